"""What every game in the catalog must do.

Each game has a `case.py` in its folder, with:

- `TABLES`: keyword arguments for `new_game`, covering its variants. The first is short, and gives the
  pinned transcript and the pinned record.
- `disguise(game, seat, rng)`: change, in place, everything that is hidden from `seat` (None: a spectator).

`CRYPTOGAMES_REPIN=1 pytest tests/games/test_conformance.py -k GAME` rewrites a transcript. A pinned record
is never rewritten once released: it is the proof that saved games still open.
"""

import json
import os
import pickle
import subprocess
import sys
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import cryptogames as cg
from cryptogames.base.words import who
from cryptogames.catalog import BUILT_IN, spec_for
from cryptogames.tables.dealer import Dealer, Player
from tests.support import FakeLoop, all_views, finish, play_on

HERE = Path(__file__).parent
REPIN = os.environ.get("CRYPTOGAMES_REPIN")
NONSENSE = [None, 7, "draw", b"\xff", {}, {"kind": "no such"}, {"kind": "time_up"}, [1], object()]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(10**30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=4,
)

pytestmark = pytest.mark.parametrize("name", BUILT_IN)


def case(name):
    return import_module(f"tests.games.{name}.case")


def deals(name):
    return [cg.new_game(name, seed=seed, **table) for seed, table in enumerate(case(name).TABLES)]


def bots(game):
    opponents = spec_for(game.name).opponents or tuple(cg.bots_for(game.name))
    return [opponents[seat % len(opponents)] for seat in game.seats]


def test_the_checks_for_anyones_game_pass(name):
    options = {option: value for option, value in case(name).TABLES[0].items() if option != "players"}
    check = cg.check_game(name, **options)
    assert check, check


def test_rules_and_bots_load_neither_numpy_nor_widgets(name):
    code = f"import sys, cryptogames as cg; cg.new_game({name!r}); cg.bots_for({name!r}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    unwanted = {"numpy", "ipywidgets", "fpdf", f"cryptogames.games.{name}.debrief"}
    assert f"cryptogames.games.{name}.bots" in loaded
    assert not unwanted & set(loaded.split())


def test_random_games_end(name):
    for game in deals(name):
        for _ in play_on(game, Random(1)):
            assert not game.winners()
        assert not game.to_move()
        assert game.winners()
        assert set(game.winners()) <= set(game.seats)
        assert all(game.legal_moves(seat) == [] for seat in game.seats)


def test_every_bot_finishes_a_game(name):
    for bot in cg.bots_for(name):
        game = deals(name)[0]
        assert finish(game, [bot] * game.players).winners()


def test_each_listed_move_and_the_default_are_accepted(name):
    rng = Random(2)
    for game in deals(name):
        for seat, _ in play_on(game, rng, moves=40):
            legal = game.legal_moves(seat)
            assert game.default_move(seat) in legal
            assert len(set(legal)) == len(legal)
            if rng.random() < 0.2:
                for move in rng.sample(legal, min(len(legal), 8)):
                    twin = cg.replay(game.record())
                    twin.play(seat, msgspec.to_builtins(move))
                    assert twin.steps[-1].move == move


def test_a_record_replays_to_the_same_views(name):
    for game in deals(name):
        for moves in (0, 7, 30, 100_000):
            record = finish(game, moves=moves).record()
            text = json.dumps(msgspec.to_builtins(record))
            for form in (record, json.loads(text), text):
                twin = cg.replay(form)
                assert all_views(twin) == all_views(game)
                assert (twin.record(), twin.winners()) == (record, game.winners())


def test_a_refused_move_changes_nothing(name):
    rng = Random(3)
    for game in deals(name):
        seen = []
        for seat, move in play_on(game, rng, moves=50):
            before = game.record(), all_views(game), game.rng.getstate()
            strangers = [other for other in (None, -1, 99, "0", *game.seats) if other not in game.to_move()]
            for attempt in [(seat, bad) for bad in NONSENSE] + [(other, move) for other in strangers]:
                with pytest.raises(cg.IllegalMove, match=r"\w"):
                    game.play(*attempt)
            assert (game.record(), all_views(game), game.rng.getstate()) == before
            seen += game.legal_moves(seat)
            twin = cg.replay(game.record())
            for stale in rng.sample(seen, min(len(seen), 4)):
                before = twin.record(), all_views(twin), twin.rng.getstate()
                try:
                    twin.play(seat, stale)
                except cg.IllegalMove:
                    assert (twin.record(), all_views(twin), twin.rng.getstate()) == before


def test_a_view_does_not_change_when_only_hidden_cards_do(name):
    rng = Random(4)
    for game in deals(name):
        for number, _ in enumerate(play_on(game, rng, moves=90)):
            if number % 6 == 0:
                seat = rng.choice((None, *game.seats))
                twin = cg.replay(game.record())
                twin.seed = 0
                twin.rng.seed(rng.random())
                case(name).disguise(twin, seat, rng)
                assert twin.view(seat) == game.view(seat)
                assert twin.to_move() == game.to_move()
                assert twin.legal_moves(seat) == game.legal_moves(seat)


def test_a_view_is_a_snapshot(name):
    game = deals(name)[0]
    kept = [(view, deepcopy(view)) for _ in play_on(game, Random(5), moves=40) for view in all_views(game)]
    assert all(view == copy for view, copy in kept)


def empty(data):
    """Clear every dict and list that public names lead to."""
    if isinstance(data, msgspec.Struct):
        parts = [getattr(data, field.lstrip("_")) for field in data.__struct_fields__]
    elif isinstance(data, (dict, list, tuple)):
        parts = [*data.values()] if isinstance(data, dict) else data
    else:
        return
    for part in parts:
        empty(part)
    if isinstance(data, (dict, list)):
        data.clear()


def test_changing_a_view_changes_nobodys_game_or_log(name):
    game = deals(name)[0]
    for number, _ in enumerate(play_on(game, Random(5), moves=60)):
        if number % 6 == 0 or not game.to_move():
            before = deepcopy((all_views(game), game.log(0)))
            empty((all_views(game), game.log(0)))
            assert (all_views(game), game.log(0)) == before


def test_changing_a_record_changes_no_game(name):
    game = deals(name)[0]
    before = msgspec.json.encode(game.record())
    empty(game.record())
    assert msgspec.json.encode(game.record()) == before


def test_a_game_can_be_sent_to_another_process(name):
    game = finish(deals(name)[0], moves=7)
    assert all_views(finish(pickle.loads(pickle.dumps(game)), moves=9)) == all_views(finish(game, moves=9))


def test_numpy_numbers_will_do_for_players_seeds_and_seats(name):
    games = []
    for whole in (int, np.int64):
        game = cg.new_game(name, whole(3), whole(7))
        seat = whole(game.to_move()[0])
        game.play(seat, game.legal_moves(seat)[0])
        games.append(msgspec.json.encode((game.record(), game.view(seat))))
    assert games[0] == games[1]


def test_the_default_seed_is_fresh(name):
    assert cg.new_game(name).seed != cg.new_game(name).seed


@pytest.mark.parametrize(
    "bad", [{"players": 0}, {"players": 10**9}, {"players": 2.0}, {"seed": "x"}, {"z": 1}]
)
def test_bad_options_are_refused(name, bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        cg.new_game(name, **bad)


def places(data):
    """Each (container, key) in JSON data, but only the first few of a long list."""
    for key in list(data) if isinstance(data, dict) else range(min(len(data), 3)):
        yield data, key
        if isinstance(data[key], (dict, list)):
            yield from places(data[key])


def test_a_damaged_record_opens_or_is_refused_clearly(name):
    text = msgspec.json.encode(finish(deals(name)[0], moves=12).record())

    @settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def damage(data):
        record = json.loads(text)
        container, key = data.draw(st.sampled_from(list(places(record))))
        container[key] = data.draw(JSON)
        try:
            game = cg.replay(record)
        except ValueError as error:
            assert 10 < len(str(error)) < 600
        else:
            assert msgspec.json.encode(all_views(finish(game, moves=20)))

    damage()


@pytest.mark.parametrize("timed", [True, False])
def test_the_dealer_runs_a_table_of_bots_from_the_default_form(name, timed):
    spec = spec_for(name)
    players = len(spec.opponents) + 1
    game = cg.new_game(name, players, 1, **spec.read_form({}, {}, players).options)
    loop = FakeLoop()
    Dealer(game, [Player(bot, bot) for bot in bots(game)], loop, timed=timed, speed=1).start()
    loop.advance(24 * 3600)
    assert game.winners()


def test_the_transcript_is_as_pinned(name):
    game = deals(name)[0]
    lines = [f"{name}, seed {game.seed}, {case(name).TABLES[0]}", ""]
    finish(game, bots(game))
    events = {}
    for seat in (None, *game.seats):
        for event in game.log(seat):
            events.setdefault(event.step, {}).setdefault(event.text, []).append(seat)
    for number, step in enumerate(game.steps):
        lines.append(f"{who(step.seat)}: {step.move}")
        for text, audience in events.get(number, {}).items():
            private = "" if None in audience else f"  [only {', '.join(map(who, dict.fromkeys(audience)))}]"
            lines.append(f"    {text}{private}")
    transcript = "\n".join([*lines, "", f"Winners: {', '.join(map(who, game.winners()))}", ""])
    path = HERE / name / "transcript.txt"
    if REPIN:
        path.write_text(transcript, encoding="utf-8")
    assert transcript == path.read_text(encoding="utf-8")


def test_the_pinned_record_still_opens(name):
    path = HERE / name / "save-format-1.json"
    if REPIN and not path.exists():
        game = deals(name)[0]
        finish(game, bots(game))
        path.write_bytes(msgspec.json.encode({"record": game.record(), "winners": game.winners()}) + b"\n")
    pinned = json.loads(path.read_bytes())
    assert list(cg.replay(pinned["record"]).winners()) == pinned["winners"]
