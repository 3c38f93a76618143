import json
import os
from base64 import b64encode
from pathlib import Path

import msgspec
import pytest

import cryptogames as cg
from cryptogames.base.paths import home
from cryptogames.catalog import BUILT_IN
from cryptogames.tables.dealer import Player
from cryptogames.tables.saves import Autosave, Seating
from cryptogames.tables.session import Session
from tests.support import FakeLoop

ANA, BEN, BOT = Player("Ana"), Player("Ben"), Player("Bot", "miner")
SAMPLE = (Path(__file__).parent / "table-format-1.json").read_bytes()


class Browser:
    """Keeps what a session sends, and answers each update while `watching`."""

    def __init__(self, *players, game="moon", **options):
        self.loop, self.said = FakeLoop(), []
        dealt = cg.new_game(game, len(players), 1, **options)
        self.session = Session(dealt, Seating(players), self.loop, self.show, self.said.append, 1)
        self.session.begin()

    def show(self, state):
        self.state = json.loads(msgspec.json.encode(state))

    def send(self, kind, **fields):
        self.session.receive({"type": kind, **fields})
        return self

    def move(self, kind, seat=0):
        return self.send("move", seat=seat, move={"kind": kind})

    def open(self, data, **agreed):
        return self.send("open", file={"name": "game.json", "data": b64encode(data).decode()}, **agreed)

    def refresh(self, token):
        """Another page, as after a refresh or a restart. This one's kernel gets no warning."""
        return Browser(BEN, BOT if self.state["game"] == "moon" else ANA, game=self.state["game"]).send(
            "resume", token=token
        )

    def watch(self, seconds):
        for _ in range(seconds):
            self.send("watch", watching=True).loop.advance(1)
        return self


def test_bots_wait_for_a_watcher():
    browser = Browser(BOT, BOT)
    browser.loop.advance(60)
    assert browser.state["step"] == 0
    assert browser.watch(20).state["step"] > 10


@pytest.mark.parametrize("says_goodbye", [True, False])
def test_bots_stop_when_the_watcher_goes(says_goodbye):
    browser = Browser(BOT, BOT).watch(3)
    if says_goodbye:
        browser.send("watch", watching=False)
    browser.loop.advance(3600)
    assert browser.state["step"] < 14
    assert not any(timer.callback for *_, timer in browser.loop.timers)


def test_a_shared_screen_follows_the_turn():
    browser = Browser(ANA, BOT, BEN).move("ready").watch(5)
    assert (browser.state["seat"], browser.state["seats"]) == (2, [0, 2])
    assert browser.state["moves"]


def test_nobody_moves_for_a_bot():
    browser = Browser(BOT, ANA).move("ready")
    assert (browser.state["step"], browser.said[0]["words"]) == (0, "It is not your move.")


def test_a_saved_game_opens_steps_back_and_goes_on():
    first = Browser(ANA, BOT).move("ready").watch(5).move("draw").send("save")
    second = Browser(BEN).open(first.said[-1]["text"].encode())
    assert second.state["view"] == first.state["view"]
    assert second.state["players"] == first.state["players"]
    second.send("review", at=1).watch(5)
    assert second.state["replay"] == {"at": 1, "of": first.state["step"]}
    assert (second.state["view"]["phase"], second.state["moves"]) == ("opening", [])
    assert second.send("review", at=None).watch(9).state["step"] > first.state["step"]


def test_the_released_format_opens_at_a_table_and_in_python():
    state = Browser(BEN).open(SAMPLE).state
    assert [player["name"] for player in state["players"]] == ["Ana", "Bot"]
    assert state["step"] == len(cg.replay(SAMPLE).steps) == 12


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_games_released_record_comes_back_from_a_tabs_copy_with_its_ending(name):
    pinned = json.loads((Path(__file__).parents[1] / "games" / name / "save-format-1.json").read_bytes())
    Autosave("9" * 32).write(json.dumps(pinned["record"]).encode())
    browser = Browser(ANA, BEN, game=name).send("resume", token="9" * 32).watch(1)
    assert (browser.said, browser.state["winners"]) == ([], pinned["winners"])
    assert browser.state["over"] and browser.state["step"] == len(pinned["record"]["moves"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_a_text_editor(encoding):
    text = json.dumps(json.loads(SAMPLE), indent=2).replace("\n", "\r\n")
    assert Browser(BEN).open(text.encode(encoding)).state["step"] == 12


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a saved game"),
        (b"\x89PNG\r\n", "not a saved game"),
        (b"[" * 100_000, "not a saved game"),
        (SAMPLE[:-40], "cut short"),
        (SAMPLE.replace(b'"format":1', b'"format":2'), "newer cryptogames"),
        (SAMPLE.replace(b'"ready"', b'"draw"', 1), "damaged at move"),
        (SAMPLE.replace(b'"miner"', b'"oracle"'), "damaged: There is no bot"),
        (SAMPLE.replace(b'"table":', b'"standing":{"seconds":-1},"table":'), "damaged"),
        (SAMPLE.replace(b'"table":', b'"standing":{"kept":[[7,{"kind":"draw"}]]},"table":'), "damaged"),
        (msgspec.json.encode(cg.new_game("match").record()), "Crypto Match"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_explained_and_the_game_is_kept(data, reason):
    browser = Browser(ANA).move("ready").open(data)
    assert reason in browser.said[-1]["words"]
    assert (browser.state["step"], browser.state["replay"]) == (1, None)


def test_a_refresh_resumes_this_tabs_game_only():
    first = Browser(ANA, BOT).send("resume", token="a" * 32).move("ready").watch(5)
    assert Browser(BEN).send("resume", token="a" * 32).state["view"] == first.state["view"]
    assert Browser(BEN).send("resume", token="b" * 32).state["step"] == 0


def test_opening_asks_before_it_replaces_a_game_in_progress():
    browser = Browser(BEN).move("ready").open(SAMPLE)
    assert (browser.said, browser.state["step"]) == ([{"type": "unfinished"}], 1)
    assert browser.open(SAMPLE, replace=True).state["step"] == 12


def test_a_refresh_keeps_the_pause_the_time_limit_and_the_form():
    token, answers = "d" * 32, {"deck": "bear", "rules": "realistic", "realistic": "minutes 5"}
    players = [{"name": "Cy"}, {"name": "B", "bot": "cash"}]
    first = Browser(ANA).send("resume", token=token).send("deal", players=players, answers=answers)
    second = first.send("hurry", hurry=True).watch(100).refresh(token)
    assert (second.state["clock"]["game_left"], second.state["clock"]["paused"]) == (200, False)
    assert (second.session.answers, second.state["hurry"]) == (answers, True)
    third = second.move("ready").send("pause", paused=True).refresh(token).watch(30)
    assert (third.state["step"], third.state["clock"]["paused"]) == (1, True)
    assert third.state["clock"]["game_left"] == 200


def test_a_closed_tabs_time_limit_stops():
    browser = Browser(ANA).send("resume", token="e" * 32)
    browser.send("deal", players=[{"name": "Cy"}], answers={"classic": "minutes 5"}).watch(1)
    browser.loop.advance(3600)
    assert browser.refresh("e" * 32).state["clock"]["game_left"] > 290
    assert not any(timer.callback for *_, timer in browser.loop.timers)


@pytest.mark.parametrize("by_file", [False, True])
def test_an_armed_sec_and_a_held_pass_outlast_a_refresh_and_a_save(by_file):
    token = "f" * 31 + str(int(by_file))
    first = Browser(ANA, Player("Bot", "careful"), game="bitconnect").send("resume", token=token)
    first.send("pause", paused=False).send("move", seat=0, move={"kind": "sec", "target": 1})
    first.watch(1).move("draw").move("pass").send("save")
    second = Browser(ANA, BEN, game="bitconnect").open(first.said[-1]["text"].encode()) if by_file else None
    second = second.send("review", at=None) if second else first.refresh(token)
    assert (second.state["armed"], second.state["passed"]) == ({"kind": "sec", "target": 1}, True)


def test_old_tabs_are_forgotten():
    Browser(ANA).send("resume", token="c" * 32).move("ready")
    os.utime(home() / "tables" / f"{'c' * 32}.json", (0, 0))
    assert Browser(ANA).send("resume", token="c" * 32).state["step"] == 0


def test_a_token_is_not_a_path():
    assert "cannot be found" in Browser(ANA).send("resume", token="../x").said[0]["words"]


def test_the_form_deals_a_new_game():
    answers = {"deck": "bear", "rules": "realistic", "realistic": "minutes 5"}
    state = (
        Browser(ANA)
        .send("deal", players=[{"name": "Cy"}, {"name": "B", "bot": "cash"}], answers=answers)
        .state
    )
    assert (state["view"]["deck"], state["view"]["rules"]) == ("Bear market", "realistic")
    assert (state["clock"]["game_left"], len(state["players"])) == (300, 2)


@pytest.mark.parametrize(
    "message", [None, {}, {"type": "review", "at": "x"}, {"type": "deal", "players": [], "answers": {}}]
)
def test_a_bad_message_is_refused_and_the_game_is_kept(message):
    browser = Browser(ANA).move("ready")
    browser.session.receive(message)
    assert (browser.said[-1]["type"], browser.state["step"]) == ("refused", 1)


def test_play_again_keeps_the_options_and_shuffles_afresh():
    browser = Browser(ANA, rounds=3).move("ready").send("again")
    assert (browser.state["step"], browser.state["view"]["rounds"]) == (0, 3)
    assert browser.session.dealer.game.seed != 1
