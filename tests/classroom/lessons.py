"""A teacher and students in a lesson, with no browser."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptogames.classroom.lesson import stops
from cryptogames.classroom.room import opening
from cryptogames.course.questions import exit_ticket
from cryptogames.course.recording import record
from tests.course.reading import FOLDER
from tests.course.writing import START, write_lesson

TICKET_SIZE = len(exit_ticket("Scams"))
ALL = str(TICKET_SIZE)  # as a gradebook gives it

# Short lessons under the titles of those that ship, so that rewriting those moves no step of these.
SAMPLES = {
    "bull-and-bear": (
        "Bull and bear markets",
        "md:## Guess",
        'lesson.predict("sell-the-top")',
        "md:## Play",
        'lesson.meet_the_coins()\nlesson.play("match", order=4)',
        "md:## Trade",
        'lesson.hidden_market()\nlesson.reveal("sell-the-top")',
        "md:## Climb",
        'lesson.reveal("climb-back", lessons.climb_back, fall=0.8)',
    ),
    "volatility": (
        "Volatility",
        "md:## Guess",
        ("md:For the teacher.", "notes"),
        'lesson.predict("luck-or-skill")',
        "md:## Play\n\nRace to a million.",
        'lesson.play("moon", rules="classic")\nlesson.reveal("luck-or-skill", lessons.luck_or_skill)',
        "md:## Gifts",
        'lesson.find_the_gifts()\nlesson.reveal("after-a-fall")',
        "md:## Again",
        'lesson.predict("without-gifts")',
        'lesson.play("moon", rules="realistic", rounds=10)\nlesson.reveal("without-gifts")',
        'lesson.reveal("beside-shares")',
    ),
    "scams": (
        "Scams",
        "md:## Guess",
        'lesson.predict("dodge")',
        "md:## Play\n\nDodge the scam.",
        'lesson.play("bitconnect", players=3)\nlesson.reveal("dodge")',
        "md:## The promise",
        'monthly = Slider("Promised each month", 0.01, 0.4, value=0.4, step=0.01)',
        'lesson.reveal("forty-a-month", lessons.promise, monthly=monthly)\nlesson.run_a_ponzi()',
        "md:## Offers",
        'lesson.predict("spot-the-scam")\nlesson.play("offers", rounds=5, timed=False)',
        'lesson.reveal("spot-the-scam")',
    ),
    "bubbles": (
        "Bubbles",
        "md:## Trade",
        'lesson.predict("bubble-peak")\nlesson.play("bubble")\nlesson.reveal("bubble-peak")',
        "md:## Again",
        'lesson.predict("second-market")\nlesson.play("bubble")\nlesson.reveal("second-market")',
    ),
}


@cache
def shipped(name):
    return stops.for_class(record(FOLDER / f"{name}.ipynb"))


@cache
def script(name):
    """One of `SAMPLES`, or else the notebook of that name that ships."""
    if name not in SAMPLES:
        return shipped(name)
    title, *cells = SAMPLES[name]
    opening_cells = f"md:# {title}", START.replace("Stablecoins", title)
    ending = "md:## Exit ticket", "lesson.exit_ticket()", ("md:## Second period\n\nThere is more.", "extra")
    with TemporaryDirectory() as folder:
        return stops.for_class(record(write_lesson(Path(folder), *opening_cells, *cells, *ending, name=name)))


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
