"""A teacher and students in a lesson, with no browser."""

from functools import cache

from cryptogames.classroom.lesson import stops
from cryptogames.classroom.room import opening
from cryptogames.course.recording import record
from tests.course.reading import FOLDER


@cache
def script(name):
    return stops.for_class(record(FOLDER / f"{name}.ipynb"))


def teach(school, name, names=("Ana", "Ben"), room=""):
    school.code = opening.begin(school.rooms, script(name), None, room).code
    return school.teacher(school.code), *map(school.join, names)


def teach_next(school, lesson):
    """In the same room. `lesson` is a name or a script."""
    opening.begin(
        school.rooms, script(lesson) if isinstance(lesson, str) else lesson, school.rooms.get(school.code)
    )
    school.wait(0.5)


def slide(browser):
    browser.school.wait(0.5)
    lesson = browser.state["lesson"]
    return lesson.get("slide", lesson)


def go(browser, forward=True):
    browser.do("go", at=slide(browser)["at"], forward=forward)
    return slide(browser)


def go_to(browser, kind, stage=None):
    for _ in range(200):
        if (shown := go(browser))["kind"] == kind and stage in (None, shown["stage"]):
            return shown
    raise AssertionError(f"Next does not lead to {kind}")


def jump_to(teacher, kind):
    steps = teacher.school.rooms.get(teacher.school.code).teaching.steps
    teacher.do("jump", step=[step.kind for step in steps].index(kind))
    return slide(teacher)


def questions(browser):
    return (slide(browser)["screen"] or {}).get("questions", [])


def answer(student, choice, number=0):
    """`choice` is a place among the choices, or written words."""
    question = questions(student)[number]
    given = question["choices"][choice]["id"] if isinstance(choice, int) else choice
    return student.act("answer", question=question["id"], answer=given)


def act(student, choice=0):
    """Whatever the step asks, short of a game."""
    shown = slide(student)
    if shown["stage"] == "open":
        for number, question in enumerate(questions(student)):
            given = ["b", "d"] if shown["kind"] == "gifts" else choice if question["choices"] else "Because."
            assert question["closed"] or answer(student, given, number) is None
        while shown["kind"] == "market" and not (screen := slide(student)["screen"])["view"]["ending"]:
            assert student.act("trade", made=screen["made"], swap=screen["made"] == 12 + 5 * choice) is None


def finish_alone(student, choice=0, play=False):
    """At their own pace, as far as the end."""
    while (shown := slide(student))["kind"] != "end":
        act(student, choice)
        if play and shown["stage"] == "play":
            student.school.play_on([student])
        go(student)


def marks(school, title):
    """By name: right, and out of."""
    rows = school.sheet("gradebook.csv")
    return {row["name"]: (row[f"{title}: exit_right"], row[f"{title}: exit_questions"]) for row in rows}
