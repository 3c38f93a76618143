"""A game of one's own, from `register` to a table."""

import json
import random
from pathlib import Path
from typing import Literal

import msgspec
import pytest

import cryptogames as cg
from cryptogames.base.bundle import bundle
from cryptogames.catalog import spec_for
from cryptogames.tables.dealer import Player
from cryptogames.tables.saves import Seating
from cryptogames.tables.session import Session
from tests.support import FakeLoop, finish, worded
from tests.usercode.nim import Nim, Take


def greedy(view, legal_moves, rng):
    return legal_moves[-1]


class Screen:
    def __init__(self, name, players, own_bots=None):
        self.loop, self.said = FakeLoop(), []
        game = cg.new_game(name, len(players), 1)
        self.session = Session(game, Seating(players), self.loop, self.show, self.said.append, 1, own_bots)
        self.send("watch", watching=True)

    def show(self, state):
        self.state = json.loads(msgspec.json.encode(state))

    def send(self, type, **fields):
        self.session.receive({"type": type, **fields})

    def take(self, seat, count):
        self.send("move", seat=seat, move={"kind": "take", "count": count})


def test_six_methods_are_enough_for_everything():
    cg.register(Nim)
    game = finish(cg.new_game("nim", seed=1), ["random", "random"])
    assert cg.replay(msgspec.json.encode(game.record())).winners() == game.winners() != ()
    assert cg.check_bot("nim", greedy)
    assert sum(cg.tournament("nim", [greedy, "random"], games=10, progress=False).win_rates) == pytest.approx(
        1
    )
    assert [player.bot for player in cg.table("nim").players] == [None, "random"]
    assert "accepted Take(" in repr(cg.check_game(Nim))


def test_running_the_cell_again_replaces_the_game_but_never_a_built_in_one():
    cg.register(Nim)
    again = cg.register(type("Nim", (Nim,), {}))
    assert type(cg.new_game("nim")) is again
    with pytest.raises(ValueError, match="built-in"):
        cg.register(type("Moon", (Nim,), {"name": "moon"}))


@pytest.mark.parametrize(
    ("game", "more", "cause"),
    [
        (Take, {}, "begins `class"),
        (type("Half", (cg.Game,), {"name": "half"}), {}, "still needs: seating, move_types, apply"),
        (type("Odd", (Nim,), {"name": "../x"}), {}, "letters"),
        (type("Two", (Nim,), {"seating": 2}), {}, "range"),
        (Nim, {"bots": greedy}, "list of functions"),
        (Nim, {"renderer": "none.js"}, "no renderer"),
        (Nim, {"colour": 1}, "no argument 'colour'"),
    ],
)
def test_what_is_wrong_with_a_registration_is_named(game, more, cause):
    with pytest.raises(ValueError, match=cause):
        cg.register(game, **more)


def test_options_become_the_new_game_form():
    class Settings(cg.Options, frozen=True):
        stones: int = 9
        misere: bool = False
        size: Literal["small", "large"] = "small"

    cg.register(type("Nim", (Nim,), {"options_type": Settings}))
    read = spec_for("nim").read_form
    assert read({"stones": "12", "misere": "True"}, {}, 2).options == {
        "stones": 12,
        "misere": True,
        "size": "small",
    }
    with pytest.raises(ValueError, match="Stones cannot be “many”"):
        read({"stones": "many"}, {}, 2)


def test_a_table_takes_only_listed_moves_and_needs_no_curtain_without_secrets():
    cg.register(Nim)
    screen = Screen("nim", (Player("A"), Player("B")))
    screen.take(0, 250)
    assert worded(screen.said[-1]) == "That is not one of your moves now."
    screen.take(0, 100)
    assert (screen.state["seat"], screen.state["view"]["stones"]) == (1, 150)


def test_the_curtain_falls_as_soon_as_a_view_holds_a_secret():
    def show(self, seat):
        return {"hand": [] if seat is None or self.stones == 250 else [seat]}

    cg.register(type("Nim", (Nim,), {"show": show}))
    screen = Screen("nim", (Player("A"), Player("B")))
    screen.take(0, 1)
    assert (screen.state["seat"], screen.state["view"]["hand"]) == (None, [])


def test_a_bot_that_raises_is_reported_and_its_default_is_played():
    cg.register(Nim)
    screen = Screen("nim", (Player("Mine", "own:mine"), Player("B")), {"own:mine": lambda v, m, r: 1 / 0})
    screen.loop.advance(2)
    assert screen.state["fault"].startswith("Mine raised ZeroDivisionError")
    assert screen.session.dealer.game.steps[0].move == Take(1)

    screen.send("save")
    elsewhere = Screen("nim", (Player("A"), Player("B")))
    elsewhere.send("open", file={"name": "x", "data": screen.said[-1]["text"].encode()})
    assert "random now plays for Mine" in elsewhere.state["fault"]
    assert elsewhere.state["view"]["stones"] == 249


def test_rules_that_raise_on_a_bots_move_pause_the_table_and_say_why():
    cg.register(type("Nim", (Nim,), {"apply": lambda self, seat, move: {}["pile"]}))
    screen = Screen("nim", (Player("Bot", "random"), Player("B")))
    screen.loop.advance(2)
    assert "The rules raised KeyError: 'pile'" in screen.state["fault"]
    assert screen.state["clock"]["paused"]


def failing_halfway(error):
    """Nim in which taking 13 raises, after the stones have gone and chance and the log have been used."""

    def apply(self, seat, move):
        self.rng.random()
        Nim.apply(self, seat, move)
        if move.count == 13:
            self.left_over = True
            raise error

    return type("Nim", (Nim,), {"apply": apply})


@pytest.mark.parametrize("error", [KeyError("pile"), ValueError("No."), cg.IllegalMove("Unlucky.")])
def test_a_move_that_raises_halfway_is_not_done(error):
    rules = cg.register(failing_halfway(error))
    screen = Screen("nim", (Player("A"), Player("B")))
    screen.take(0, 50)
    screen.take(1, 13)
    assert (screen.state["to_move"], screen.state["view"]["stones"]) == ([1], 200)
    game, untouched = screen.session.dealer.game, rules(2, 1)
    untouched.play(0, Take(50))
    assert (game.log(0), game.rng.getstate()) == (untouched.log(0), untouched.rng.getstate())
    assert not hasattr(game, "left_over")
    screen.take(1, 200)
    assert screen.state["winners"] == [1] and cg.replay(game.record()).winners() == (1,)


def test_a_move_that_the_rules_cannot_show_is_not_done():
    cg.register(type("Nim", (Nim,), {"show": lambda self, seat: {"share": 1 / (self.stones - 200)}}))
    screen = Screen("nim", (Player("A"), Player("B")))
    screen.take(0, 50)
    assert "that was not done" in worded(screen.said[-1]) and "ZeroDivisionError" in screen.state["fault"]
    assert (screen.state["step"], screen.session.dealer.game.stones) == (0, 250)


def test_a_refusal_never_deals_again_a_game_that_cannot_be_replayed():
    def set_up(self):
        self.stones, self.turn = random.getrandbits(60), 0

    def apply(self, seat, move):
        raise cg.IllegalMove("No.")

    game = type("Nim", (Nim,), {"set_up": set_up, "apply": apply})(2)
    before = game.view(0)
    with pytest.raises(cg.IllegalMove):
        game.play(0, Take(1))
    assert game.view(0) == before


def test_a_bot_whose_unlisted_move_breaks_the_rules_loses_that_game():
    rules = failing_halfway(KeyError("pile"))
    cg.register(type("Nim", (rules,), {"moves_for": lambda self, seat: [Take(50)]}))
    results = cg.tournament("nim", {"odd": lambda *_: Take(13), "plain": "random"}, 4, 1, progress=False)
    assert results.win_rates == (0, 0.5) and "the rules raised KeyError" in results.problems["odd"]


def test_a_save_whose_game_is_missing_names_it():
    with pytest.raises(ValueError, match="no game called 'nim'"):
        cg.replay(Nim(2).record())


def leaky_set_up(self):
    Nim.set_up(self)
    self.taken = []


def leaky_apply(self, seat, move):
    Nim.apply(self, seat, move)
    self.taken.append(move.count)


def hasty_apply(self, seat, move):
    Nim.apply(self, seat, move)
    if self.stones < 0:
        raise cg.IllegalMove("Too many.")


@pytest.mark.parametrize(
    ("methods", "explanation"),
    [
        ({"to_move": lambda self: self.turn}, "to_move must return a tuple"),
        ({"moves_for": lambda self, seat: []}, "gives it no move"),
        ({"winners": lambda self: (0,)}, "while the game goes on"),
        ({"winners": lambda self: ()}, "winners is empty"),
        (
            {"apply": lambda self, seat, move: None, "moves_for": lambda self, seat: [Take(1)]},
            "has not ended",
        ),
        ({"apply": lambda self, seat, move: move.amount}, "A Take has: count"),
        ({"apply": hasty_apply}, "raise before changing"),
        ({"show": lambda self, seat: random.random()}, "self.rng"),
        ({"show": lambda self, seat: self}, "plain data"),
        ({"set_up": leaky_set_up, "apply": leaky_apply, "show": lambda self, seat: self.taken}, "copy each"),
    ],
)
def test_check_game_explains_the_first_failure(methods, explanation):
    check = cg.check_game(type("Broken", (Nim,), methods))
    assert not check
    assert explanation in repr(check)


def test_the_bundler_reports_an_import_cycle(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.js").write_text(f'import {{ x }} from "./{other}.js";\n')
    with pytest.raises(ValueError, match=r"cycle: .*a\.js → .*b\.js → .*a\.js"):
        bundle(tmp_path / "a.js")


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs" / "python" / "own-game.md").read_text(encoding="utf-8")
    exec(page.partition("```python")[2].partition("```")[0], {"__name__": __name__})
    assert cg.new_game("nim").view(0) == {"stones": 15}
