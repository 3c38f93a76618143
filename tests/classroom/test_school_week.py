"""A seeded class whose teacher does anything, in any order. The test keeps its own account."""

from collections import defaultdict
from random import Random

import pytest

from cryptogames.classroom.lesson import drawings
from cryptogames.classroom.results import reports
from cryptogames.course.questions import exit_ticket
from tests.classroom.lessons import answer, go, jump_to, marks, questions, slide, teach, teach_next

LESSONS = {"scams": "Scams", "volatility": "Volatility"}
NAMES = ["Ana", "Ben", "Cy", "Dee"]


class Account:
    """What one student's phone has been sent, and has sent, by question."""

    def __init__(self, phone):
        self.phone = phone
        self.offered, self.shown, self.judged, self.sent = set(), set(), set(), {}

    def look(self):
        for question in questions(self.phone) if self.phone.connection.open else ():
            if question["right"]:
                self.shown.add(question["id"])
                self.judged |= {question["id"]} & self.sent.keys()
            elif not question["closed"]:
                self.offered.add(question["id"])

    def answer(self, rng):
        for number, question in enumerate(questions(self.phone)):
            if question["kind"] != "gifts" and slide(self.phone)["stage"] == "open" and rng.random() < 0.8:
                choice = rng.choice(question["choices"])["id"]
                if answer(self.phone, choice, number) is None:
                    assert question["id"] not in self.judged, "changed after seeing whether it was right"
                    self.sent[question["id"]] = choice
                elif question["kind"] == "exit":
                    assert question["id"] in self.shown, "closed without being shown"


def teacher_does_something(school, teacher, rng):
    action = rng.choices(
        ["next", "back", "outline", "ticket", "reopen", "pace", "lesson"], [10, 3, 1, 3, 1, 2, 1]
    )[0]
    if action in ("next", "back"):
        go(teacher, forward=action == "next")
    elif action == "outline":
        teacher.do("jump", step=rng.choice(teacher.state["lesson"]["outline"])["step"])
    elif action == "ticket":
        jump_to(teacher, "exit")
    elif action == "reopen":
        teacher.do("reopen")
    elif action == "pace":
        teacher.do("pace", own=not slide(teacher)["own_pace"])
    else:
        teach_next(school, rng.choice([*LESSONS]))


def student_does_something(account, rng):
    phone, roll = account.phone, rng.random()
    if not phone.connection.open:
        account.phone = phone.come_back() if roll < 0.4 else phone
    elif roll < 0.15:
        phone.leave()
    elif roll < 0.2:
        phone.do(
            "homework", teaching=rng.choice([None, *(open["teaching"] for open in phone.state["homework"])])
        )
    elif roll < 0.6:
        account.answer(rng)
    else:
        phone.say("go", at=slide(phone)["at"], forward=roll < 0.9)


@pytest.mark.parametrize("seed", range(8))
def test_whoever_was_not_shown_an_answer_can_give_one_and_the_gradebook_follows(school, monkeypatch, seed):
    monkeypatch.setattr(drawings, "_chart", lambda *_: b"{}")
    monkeypatch.setattr(reports, "seat_debrief", lambda *_: b"null")
    rng = Random(seed)
    teacher, *phones = teach(school, "scams", NAMES)
    accounts = dict(zip(NAMES, map(Account, phones), strict=True))
    for _ in range(300):
        roll = rng.random()
        if roll < 0.01:
            school.restart()
            teacher = school.teacher(school.code)
            for account in accounts.values():
                account.phone.connection.open = False
        elif roll < 0.35:
            teacher_does_something(school, teacher, rng)
        else:
            student_does_something(rng.choice([*accounts.values()]), rng)
        for account in accounts.values():
            account.look()

    def expected(title):
        found = defaultdict(lambda: ("", ""))
        for name, account in accounts.items():
            if asked := [question for question in exit_ticket(title) if question.id in account.offered]:
                right = [question for question in asked if account.sent.get(question.id) == question.right]
                found[name] = str(len(right)), str(len(asked))
        return {name: found[name] for name in NAMES}

    for title in LESSONS.values():
        if any(out_of for _, out_of in expected(title).values()):
            assert marks(school, title) == expected(title)

    for lesson, title in LESSONS.items():
        teach_next(school, lesson)
        for account in accounts.values():
            account.look()
        jump_to(teacher, "exit")
        for account in accounts.values():
            account.phone = account.phone.come_back()
            for number, question in enumerate(exit_ticket(title)):
                if question.id not in account.shown:
                    assert answer(account.phone, question.right, number) is None
                    account.sent[question.id] = question.right
            account.look()
        assert marks(school, title) == expected(title)
