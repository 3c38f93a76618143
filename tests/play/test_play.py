"""/play over real sockets: what it serves, what it refuses, and what one visitor may use."""

import asyncio
import json
import pickle
import re
import shutil
import time
from types import SimpleNamespace

import msgspec
import pytest

import cryptogames as cg
from cryptogames.base.paths import data_folder
from cryptogames.catalog import BUILT_IN, spec_for
from cryptogames.course import hand_in
from cryptogames.course.pages import Contents
from cryptogames.games.moon.rules import Moon
from cryptogames.play import jobs, limits
from cryptogames.play.crowd import Budget
from cryptogames.play.jobs import Turns
from cryptogames.play.library import Library
from tests.app.shared import run
from tests.course.writing import START, write_lesson
from tests.play.visiting import Visitor, upload
from tests.support import finish

LESSON = [
    ("md:A NOTE for me", "notes"),
    START + 'lesson.ask("What holds a peg?", ["Reserves", "Hope"], answer=0, why="Money does.")',
    'lesson.chart(lessons.seesaw, swing=Slider("Swing", 0.1, 0.2, step=0.1, text="{:.0%}"))',
    "lesson.run_a_ponzi()\nlesson.answers()",
]


async def at(server, name):
    visitor = await Visitor(server.person()).load(name)
    assert await visitor.connect() is None
    return visitor


def saved(game):
    return msgspec.json.encode(game.record()).decode()


@pytest.fixture
def own_lesson(tmp_path, monkeypatch):
    write_lesson(tmp_path, *LESSON)
    monkeypatch.setattr("tests.app.shared.data_folder", lambda name: tmp_path)
    return tmp_path


def test_every_page_is_served_with_its_files_and_no_script_in_it():
    async def test(server):
        person, contents = server.person(), Contents(data_folder("notebooks"))
        names = {page.name for page in contents.pages if page.section} - {"classroom"}
        for name in (*names, *BUILT_IN, "moon?lang=es"):
            page = await person.get(f"play/{name}")
            html = page.body.decode()
            assert page.code == 200 and "default-src 'self';" in page.headers["Content-Security-Policy"]
            assert not re.search(r'<script(?![^>]*(src=|application/json))|<[^<>]* on\w+="', html), name
            for file in set(re.findall(r'"(files/[^"]+)', html)):
                assert (await person.get(f"play/{file}")).code == 200, file
        assert 'lang="es' in html and "lang=es" in html
        assert b"python run.py" in (await person.get("play/lab")).body
        assert (await person.get("play/prints/pump-a4-black.pdf")).body.startswith(b"%PDF")
        for missing in ("nothing", "..%2Fpyproject", "files/x.js", "prints/x-a4-black.pdf", "x/socket"):
            assert (await person.get(f"play/{missing}")).code == 404

    run(test)


def test_a_game_goes_on_from_the_browsers_copy_and_its_ending_comes_from_the_worker(monkeypatch):
    game = finish(cg.new_game("moon", 1, 3, rounds=2))
    ending = msgspec.json.decode(msgspec.json.encode(spec_for("moon").end_screen(game, 0, [None])))
    monkeypatch.delattr("cryptogames.spec.Spec.end_screen")

    async def test(server):
        first = await at(server, "moon")
        state = await first.sit()
        await first.ask("move", seat=0, move=state["moves"][-1])
        state = await first.state(lambda state: state["step"] == 1)
        save = await first.hear("keep")
        assert (await (await at(server, "moon")).sit(save))["view"] == state["view"]
        last = await at(server, "moon")
        await last.sit(saved(game))
        assert (await last.state(lambda state: state["debrief"]))["debrief"] == ending

    run(test)


def test_a_lesson_keeps_its_key_on_the_server_and_is_drawn_on_demand(own_lesson):
    async def test(server):
        reader = await at(server, "pegs")
        assert not re.search("Money does|A NOTE|<svg.*Swing", reader.html)
        ask, chart, books, _ = reader.data["widgets"]
        first = ask["traits"]["state"]["first"]
        acts = [
            {"type": "answer", "step": first["step"], "question": first["questions"][0]["id"], "answer": "b"},
            {"type": "check", "step": first["step"]},
        ]
        await reader.order(0, open=reader.data["lesson"])
        await reader.ask("sync", serial=1, acts=acts)
        synced = await reader.hear("say")
        assert "Money does." in str(synced["screens"][first["step"]])
        await reader.ask("pack", work=synced["work"], sign={"step": "", "name": "Ana", "thought": ""})
        assert hand_in.read((await reader.hear("say"))["foot"].encode()).work.name == "Ana"
        await reader.order(1, open=chart["open"])
        for stop in (0, 1):
            await reader.order(1, message={"type": "draw", "setting": [stop], "size": "page"})
        assert "20%" in (await reader.hear("drawing"))["title"]
        await reader.order(2, open=books["open"])
        terms = books["traits"]["state"]["first"]["setting"]
        await reader.order(2, message={"type": "draw", "setting": terms, "size": "phone"})
        assert "problem" not in await reader.hear("drawing")

        write_lesson(own_lesson, *LESSON[:2])
        assert await reader.connect() == "changed"
        write_lesson(own_lesson, START + "SECRET_NAME")
        broken = await reader.person.get("play/pegs")
        assert broken.code == 422 and b"SECRET_NAME" not in broken.body

    run(test)


def test_a_draft_is_not_served(tmp_path):
    shutil.copy(data_folder("notebooks") / "moon.ipynb", tmp_path)
    write_lesson(tmp_path, "md:A DRAFT", name="draft")
    assert asyncio.run(Library(tmp_path).page("draft", "en")) is None


@pytest.mark.parametrize(
    "opened",
    [
        {"kind": "table", "game": "moon", "options": {}},
        {"widget": 0, "options": {"rounds": 1}},
        {"widget": 0, "follows": {"seed": 1}},
        {"widget": 0, "follows": {"earlier": "x"}},
        {"widget": 1},
        {"widget": -1},
    ],
)
def test_a_browser_can_describe_nothing(opened):
    async def test(server):
        visitor = await at(server, "bubble")
        await visitor.order(0, open=opened)
        assert await visitor.hear("status") == "failed"
        assert server.app.play.crowd.use.visits == 0

    run(test)


def test_a_widget_is_open_once_at_a_time():
    async def test(server):
        visitor = await at(server, "moon")
        await visitor.sit()
        await visitor.order(0)
        await visitor.sit()
        await visitor.order(1, open={"widget": 0})
        assert await visitor.hear("status") == "failed"

    run(test)


def test_a_file_is_read_only_from_its_bytes_and_a_long_save_is_refused(tmp_path):
    (deck := tmp_path / "deck.csv").write_text("headline,btc\nA rise,5000\nA hack,-5000\n")
    record = json.loads(saved(cg.new_game("moon", 1, 1)))
    naming = record | {"options": record["options"] | {"deck": str(deck)}}
    long = record | {"moves": [0] * (limits.MOST_SAVED_MOVES + 1)}

    async def test(server):
        visitor = await at(server, "moon")
        await visitor.sit()
        for save, cause in ((naming, "damaged"), (long, "10,000 moves")):
            await visitor.ask("open", file=upload("save.json", json.dumps(save).encode()))
            assert cause in (await visitor.hear("say"))["words"]
        you = [{"name": "You"}]
        await visitor.ask("deal", players=you, answers={"deck": str(deck)})
        assert "not one of the choices" in (await visitor.hear("say"))["words"]
        await visitor.ask(
            "deal", players=you, answers={"deck": "file"}, uploads={"deck_file": upload("d.csv", b"")}
        )
        assert "empty" in (await visitor.hear("say"))["words"]
        files = {"deck_file": upload("d.csv", deck.read_bytes())}
        await visitor.ask("deal", players=you, answers={"deck": "file"}, uploads=files)
        assert "A hack" in await visitor.hear("keep")

    run(test)


def test_a_visit_that_would_stall_the_server_is_ended_and_others_play_on(monkeypatch):
    def hang(*_):
        while True:
            pass

    async def test(server):
        slow, other = await at(server, "moon"), await at(server, "bubble")
        move = (await slow.sit())["moves"][-1]
        monkeypatch.setattr(Moon, "play", hang)
        monkeypatch.setattr(limits, "DEARER", 1)
        await slow.ask("move", seat=0, move=move)
        assert await slow.hear("status") == "failed"
        assert (await other.sit())["game"] == "bubble"

    run(test)


def test_one_address_has_only_its_share_of_sockets_bytes_and_games(monkeypatch):
    monkeypatch.setattr(limits, "MOST_VISITS_EACH", 2)

    async def test(server):
        first, second = await at(server, "moon"), await at(server, "moon")
        late = await Visitor(server.person()).load("moon")
        assert await late.connect() == "full"
        await first.sit()
        crowd = server.app.play.crowd
        monkeypatch.setattr(limits, "MOST_HELD_EACH", crowd.use.held)
        await second.sit()
        assert await second.hear("status") == "full"
        await first.socket.write_message("x" * (limits.MESSAGE_BYTES + 1))
        assert await first.hear("status") is None
        assert await late.connect() is None
        assert (crowd.use.visits, crowd.use.held) == (1, 0)

    run(test)


def test_a_file_that_takes_too_long_to_read_is_told_the_limit(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_JOB", 0.05)
    monkeypatch.setattr(jobs, "spec_for", lambda game: SimpleNamespace(read_form=lambda *_: time.sleep(5)))
    assert "the limit here is 0.05 seconds" in str(pickle.loads(jobs._setting("moon", {}, {}, 2)))


def test_what_is_spent_beyond_a_budget_is_waited_off():
    async def test():
        budget = Budget((10, 0.001))
        budget.spend(9)
        assert budget.wait() == 0
        budget.spend(3)
        assert budget.wait() == pytest.approx(2000, rel=0.1)

    asyncio.run(test())


def test_addresses_take_turns_at_the_worker_which_has_one_job_at_a_time():
    class Worker:
        def stay(self, seconds):
            pass

        def submit(self, function, arguments, done):
            given.append((arguments(), done))

    given, results = [], []
    turns = Turns(Worker())
    for name in ("a1", "a2", "a3", "a4", "b1", "gone"):
        turns.submit(
            bytes, name.upper, results.append, address=name[0], wanted=lambda name=name: name != "gone"
        )
    while given:
        ((name, done),) = given
        given.clear()
        done(name)
    assert [name for name in results if name] == ["A1", "A2", "B1", "A3", "A4"] and None in results
