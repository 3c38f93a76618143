"""A lesson's cards in another language, with answers that were stored in English."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser import pseudo
from tests.course.test_browser import SAMPLE_NOTES

OURS = """
from cryptogames.lessons import Lesson
lesson = Lesson("Bull and bear markets")
lesson.predict("sell-the-top")
lesson.meet_the_coins(5)
lesson.hidden_market()
lesson.reveal("sell-the-top")
lesson.reveal("climb-back")
lesson.find_the_gifts()
lesson.exit_ticket()
lesson.answers()
"""
KEY = "cryptogames lesson Bull and bear markets"


def work_through(page, check):
    """By place and not by words. It gives the download."""
    cards = page.locator(".cg.course")
    check(cards)
    cards.first.locator("li button").click()
    market = page.locator(".course-market")
    market.scroll_into_view_if_needed()
    moves = market.locator(".course-moves button")
    for place in (1, *[0] * 19):
        before = market.text_content()
        moves.nth(place).press("Enter")
        expect(market).not_to_have_text(before)
        if place:
            check(cards)
    expect(moves).to_have_count(0)
    cards.nth(4).get_by_role("button").click()
    for gift in page.locator(".cr-picks button").all()[:2]:
        gift.press("Enter")
    check(cards)
    cards.nth(5).get_by_role("button").last.click()
    for question in page.locator(".course-exit fieldset").all():
        question.get_by_role("radio").first.check()
    page.locator(".course-exit button").click()
    expect(page.locator(".course-exit button")).to_have_count(0)
    check(cards)
    with page.expect_download() as download:
        cards.last.get_by_role("button").first.click()
    return Path(download.value.path()).read_text(encoding="utf-8")


def opened(start_app, new_page, code, *cells):
    app, page = start_app(scratch_notebooks=True, env={"CRYPTOGAMES_LANG": code}), new_page(width=360)
    pseudo.install(app.home)
    page.goto(f"{app.url}?lang={code}")
    page.evaluate(
        "([key, notes]) => localStorage.setItem(key, notes)", [KEY, SAMPLE_NOTES.read_text("utf-8")]
    )
    return app.run(page, *cells)


def test_no_card_bypasses_the_catalog(start_app, new_page):
    page = opened(start_app, new_page, pseudo.CODE, OURS)

    def check(cards):
        for number, card in enumerate(cards.all()):
            card.evaluate("(card, number) => (card.id = `card-${number}`)", number)
            kept = "Aa", "Sample", "Pretendcoin"
            pseudo.assert_translated(page, *kept, within=f"#card-{number}")

    work_through(page, check)


def test_answers_stay_english_and_a_teachers_question_as_written(start_app, new_page):
    own = 'lesson.ask("Who knew?", ["Nobody at all", "A few"], answer=0)'
    page = opened(start_app, new_page, "es", OURS.replace("lesson.answers()", f"{own}\nlesson.answers()"))
    text = work_through(page, lambda cards: None)
    expect(page.get_by_role("radio", name="A 10% o menos del máximo")).to_be_checked()
    expect(page.get_by_role("group", name="Who knew?").get_by_role("radio", name="A few")).to_be_visible()
    assert text.startswith("cryptogames: Mercados alcistas y bajistas\nNombre: Sample")
    for line in (
        "Mi respuesta: Un mercado alcista",
        "Pregunta: Who knew?\n  Mi respuesta: (ninguna)",
        "Un precio deja",
    ):
        assert line in text
    stored = page.evaluate("key => localStorage.getItem(key)", KEY)
    assert '"name-the-market":{"offered":true,"answer":"' in stored and "Your best sale was {" in stored
    assert "Tu mejor venta" not in stored and "alcista" not in stored
