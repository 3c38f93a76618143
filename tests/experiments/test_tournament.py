import sys
from collections import Counter

import pytest

import cryptogames as cg
from cryptogames.catalog import BUILT_IN, spec_for
from cryptogames.experiments.checking import check_bot
from cryptogames.experiments.referee import entrant
from cryptogames.experiments.scoring import over_shuffles
from cryptogames.experiments.standings import standing
from cryptogames.experiments.tournament import rotations, tournament
from cryptogames.games.moon.types import Buy, Draw, Sell


def anything(view, legal_moves, rng):
    return rng.choice(legal_moves)


@pytest.mark.parametrize("name", BUILT_IN)
def test_any_bots_play_any_game(name):
    bots = [*list(cg.bots_for(name))[:2], anything]
    result = tournament(name, bots, games=5, seed=1)
    assert result.games == 6 and not result.problems
    assert sum(result.win_rates) == pytest.approx(1)
    assert all(each.low <= each.win_rate <= each.high for each in result.standings)
    assert result.win_rates == tournament(name, bots, games=5, seed=1).win_rates
    assert check_bot(name, anything).ok


def test_every_bot_has_every_seat_on_every_shuffle():
    spec = spec_for("moon")
    entrants = [entrant(spec, bot) for bot in spec.bots]
    played = list(rotations(spec, entrants, 4, 3, 1, {"rounds": 1}))
    seats = Counter((each.game.seed, *place) for each in played for place in enumerate(each.seated))
    assert len(seats) == 3 * 4 * 6 and set(seats.values()) == {1}


def test_equal_bots_come_out_exactly_equal():
    result = tournament("moon", ["miner", "miner"], 10, seed=1, rounds=5)
    assert result.win_rates == (0.5, 0.5)
    assert result.finding() == "Too close to call between miner 1 and miner 2 in 10 games"


def test_a_race_goes_to_the_quicker_bot():
    assert tournament("match", ["gentle", "sharp"], 10, seed=1).win_rates == (0, 1)


def test_a_game_without_winners_says_so():
    assert "Nobody came out ahead" in repr(tournament("ponzi", list(cg.bots_for("ponzi")), 3))


def test_intervals_are_wilsons_and_count_a_shuffle_once_when_its_games_agree():
    assert standing("x", 0.5, 100)[2:] == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert over_shuffles("x", [0, 1] * 50, 4) == standing("x", 0.5, 100)


def test_names_stay_text():
    result = tournament("moon", {"<b>$x^$</b>": anything, "Ana": "miner"}, 2, seed=1, rounds=2)
    for html in (result._repr_html_(), result.plot().html(360)):
        assert "&lt;b&gt;$x^$" in html and "<b>" not in html


def test_a_long_tournament_shows_its_progress(monkeypatch):
    counted = []

    def bar(games, title, total, **options):
        counted.append((total, options["disable"]))
        return games

    monkeypatch.setattr("cryptogames.experiments.tournament.tqdm", bar)
    tournament("moon", ["cash", "miner"], 4, rounds=1)
    tournament("moon", ["cash", "miner"], 4, rounds=1, progress=False)
    assert counted == [(4, False), (4, True)]


def divides(view, legal_moves, rng):
    return legal_moves[1 // view.round]


def dithers(view, legal_moves, rng):
    if view.phase != "trading":
        return legal_moves[0]
    return Sell("BTC") if view.wallets[view.turn].coins["BTC"] else Buy("BTC") if view.round == 1 else Draw()


MISTAKES = [
    (divides, "raised ZeroDivisionError", "return legal_moves[1 // view.round]"),
    (lambda view, legal, rng: view.price, "raised AttributeError", "A MoonView has: turn, phase"),
    (lambda view, legal, rng: view.prices.BTC, "square brackets", "['BTC', 'ALT']"),
    (lambda view, legal, rng: Buy("BTC", 9), "9 Bitcoin would cost $180,000", "legal moves were: Ready()"),
    (lambda view, legal, rng: None, "returned nothing", "return legal_moves[0]"),
    (lambda view, legal, rng: legal, "returned a list", "one move"),
    (lambda view, legal, rng: Draw, "the class Draw", "Add brackets"),
    (lambda view, legal, rng: "draw", "returned 'draw', which is not a move", "seed"),
    (lambda view, legal, rng: sys.exit(), "raised SystemExit", "move"),
    (lambda view: None, "must take three arguments", "(view, legal_moves, rng)"),
    (dithers, "made no headway", "Sell(coin='BTC', amount=1)"),
]


@pytest.mark.parametrize(("bot", "what", "help_"), MISTAKES)
def test_a_mistake_is_explained(bot, what, help_):
    check = check_bot("moon", bot, players=1)
    assert not check and what in repr(check) and help_ in repr(check)


def test_a_broken_bot_loses_its_games_and_the_rest_play_on():
    result = tournament("moon", [divides, "cash"], 4, seed=1, rounds=3)
    assert result.win_rates[0] == 0 < result.win_rates[1]
    assert list(result.problems) == ["divides"]
    assert "failed in 4 of its 4 games" in repr(result) and "ZeroDivisionError" in result._repr_html_()


def test_the_chart_of_a_bot_that_always_crashes_shows_its_mistake_and_no_rate():
    result = tournament("moon", [divides, "miner"], 4, seed=1, rounds=3)
    assert "ZeroDivisionError" in result.mistakes[0] and result.mistakes[1] == ""
    chart = result.plot()
    assert chart.title == "divides needs a fix: it made a mistake in 4 of its 4 games"
    assert "return legal_moves[1 // view.round]" in chart.note
    assert "divides: failed in every game" in chart.html(360) and "divides 0%" not in chart.alt
    assert cg.simulate(["miner", "cash"], 2, rounds=1).mistakes == ("", "")


def test_a_sound_bot_is_told_what_it_did_and_how_little_that_proves():
    report = repr(check_bot("moon", lambda view, legal, rng: legal[0], rounds=2))
    assert "played 24 games" in report and "draw × 48, ready × 24" in report and "say little" in report


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tournament("chess", ["miner"]), "no game called"),
        (lambda: tournament("moon", "miner"), "a list of 1 to 100 bots"),
        (lambda: tournament("moon", ["minor"]), "no bot called 'minor'"),
        (lambda: tournament("moon", [Draw()]), "name or a function"),
        (lambda: tournament("match", ["sharp"]), "2 to 8 players"),
        (lambda: tournament("moon", ["miner"], players=3), "needs as many bots"),
        (lambda: tournament("moon", ["miner"], games=0), "games is a whole number"),
        (lambda: tournament("moon", ["miner"], colour="red"), "no option 'colour'"),
        (lambda: check_bot(anything, "moon"), "Name the game first"),
        (lambda: check_bot("moon", anything, players=10**9), "1 to 6 players"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
