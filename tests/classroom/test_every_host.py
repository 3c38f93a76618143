"""One script and one set of answers give the same results in a notebook, on the site and in a room."""

import json

import msgspec

from cryptogames.classroom.lesson import stops
from cryptogames.classroom.room import opening
from cryptogames.course import steps
from cryptogames.course.activities.hidden_market import CHOICES
from cryptogames.course.recording import record
from cryptogames.pages.in_browser import start
from cryptogames.ui.lesson_cards import Card
from tests.classroom.lessons import TICKET_SIZE, go, slide
from tests.course.writing import write_lesson
from tests.support import FakeLoop

SOURCE = """
from cryptogames.lessons import Lesson
lesson = Lesson("Bull and bear markets")
lesson.predict("sell-the-top")
lesson.hidden_market()
lesson.reveal("sell-the-top")
lesson.ask("What holds a peg?", ["Reserves", "Hope"], answer=0, why="Money does.")
lesson.find_the_gifts()
last = lesson.exit_ticket()
"""


def acts_at(step):
    """What the student does there."""
    if isinstance(step, steps.Market):
        return [
            {"type": "trade", "step": step.id, "made": made, "swap": made == 9}
            for made in range(1, CHOICES + 1)
        ]
    if isinstance(step, steps.Reveal):
        return []
    return [
        {
            "type": "answer",
            "step": step.id,
            "question": question.id,
            "answer": ["a", "c"] if question.kind == "gifts" else question.keys[1],
        }
        for question in steps.questions_of(step)
    ]


def results(screens):
    """By question: their answer, the right one, why, and how it came out."""
    found = {}
    for screen in screens:
        for question in screen.get("questions", ()) if screen["stage"] == "result" else ():
            outcome = screen.get("outcome") or {}
            told = question["mine"], question["right"], question["explanation"]
            found[question["id"]] = (*told, outcome.get("choice"), outcome.get("detail"))
    return found


def alone(script):
    """The message with which a reader's browser hands all of that to Python."""
    made = []
    for step in script.steps:
        made += acts_at(step)
        made += (
            [] if isinstance(step, (steps.Predict, steps.Market)) else [{"type": "check", "step": step.id}]
        )
    return {"type": "sync", "serial": 1, "work": None, "acts": made}


def in_a_notebook(script):
    names, replies = {}, []
    exec(SOURCE, names)
    card: Card = names["last"]
    card.send = replies.append
    card.receive(alone(script), [])
    return replies[-1]["screens"].values()


def on_the_site(script):
    posted = []
    worker = start(FakeLoop(), posted.append)
    worker.receive(json.dumps({"id": 1, "open": {"kind": "lesson", "script": msgspec.to_builtins(script)}}))
    worker.receive(json.dumps({"id": 1, "message": alone(script)}))
    return json.loads(posted[-1])["say"]["screens"].values()


def in_a_room(school, script, own_pace):
    school.code = opening.begin(school.rooms, stops.for_class(script), None).code
    teacher, ana = school.teacher(school.code), school.join("Ana")
    teacher.do("pace", own=own_pace)
    by_id = {step.id: step for step in script.steps}
    while (shown := slide(ana))["kind"] != "end":
        if shown["stage"] == "open" and shown["kind"] != "join":
            for act in acts_at(by_id[shown["screen"]["step"]]):
                assert ana.act(**act) is None
        yield shown["screen"]
        go(ana if own_pace else teacher)


def test_every_host_gives_the_same_results(school, tmp_path):
    script = record(write_lesson(tmp_path, SOURCE))
    expected = results(in_a_notebook(script))
    assert len(expected) == 3 + TICKET_SIZE and "below the top" in expected["sell-the-top"][-1]
    assert results(on_the_site(script)) == expected
    assert results(in_a_room(school, script, own_pace=False)) == expected
    assert results(in_a_room(school, script, own_pace=True)) == expected
