"""The deck's memory, and what followed Bitcoin's real falls."""

from datetime import date, timedelta

import cryptogames as cg
from cryptogames.course.figures.replays import REAL_FALLS, after_a_fall, rebounds
from cryptogames.course.questions import QUESTIONS


def test_only_a_deck_that_remembers_makes_a_rise_due():
    assert rebounds("deck") > 0.99 and 0.35 < rebounds("independent") < 0.5


def test_the_question_and_the_chart_count_the_same_falls():
    assert "3 times in 7" in after_a_fall().title
    asked = QUESTIONS["after-a-fall"]
    assert "seven times" in asked.text and "higher three times and lower four" in asked.explanation


def test_the_real_falls_are_all_that_there_were(shared):
    btc = cg.read_prices(shared / "prices" / "btc.csv")
    falls, record, counted = [], 0, False
    for day, close in zip(btc.dates, btc.closes, strict=True):
        if close > record:
            record, counted = close, False
        elif close <= 0.7 * record and not counted:
            counted = True
            if date(2013, 12, 1) <= day <= date(2024, 12, 31):
                falls.append((day, round(close), round(btc.on(day + timedelta(365)))))
    assert falls == list(REAL_FALLS)
