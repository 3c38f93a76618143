from datetime import timedelta

import msgspec
import numpy as np
import pytest

import cryptogames as cg
from cryptogames.games.moon import replay_batch, replay_singly
from cryptogames.games.moon.batch import Batch
from cryptogames.games.moon.bots import BOTS
from cryptogames.games.moon.debrief import table_debrief
from cryptogames.games.moon.deck import Card, Deck, History
from cryptogames.games.moon.luck import luck, luck_of_all
from cryptogames.games.moon.replay_batch import follow
from cryptogames.games.moon.retrace import plays
from cryptogames.games.moon.types import Buy, BuyRig, Ready
from cryptogames.market import made_up
from tests.support import finish

TABLE = ["holder", "miner", "dip_buyer", "diversified"]


def buys_once(seed, *purchases, **options):
    game = cg.new_game("moon", 1, seed, **options)
    for move in (*purchases, Ready()):
        game.play(0, move)
    return finish(game, ["cash"])


@pytest.mark.parametrize("rules", ["classic", "realistic"])
@pytest.mark.parametrize("bots", [TABLE, [None] * 4])
@pytest.mark.parametrize("seed", range(3))
def test_on_the_games_own_shuffle_a_replay_gives_the_games_own_result(seed, bots, rules, monkeypatch):
    game = finish(cg.new_game("moon", 4, seed, rules=rules), TABLE)
    twin = cg.new_game("moon", 4, seed, rules=rules)
    piles = iter([twin.pile, *(twin.new_pile() for _ in range(20))])
    monkeypatch.setattr(
        "cryptogames.games.moon.batch.shuffles", lambda *_, **__: np.array([next(piles)[::-1]])
    )
    seats = plays(game, bots)
    assert [play.bot for play in seats] == bots
    assert follow(game, seats, Batch(game, 1, ())).wealth()[:, 0].tolist() == list(game.wealth())


@pytest.mark.parametrize("options", [{}, {"rounds": 12, "target": 10**12}, {"rules": "realistic"}], ids=str)
def test_every_bot_is_judged_against_what_it_really_makes(options):
    bots = list(BOTS)
    truth = cg.simulate(bots, 4_000, 9, **options).wealth
    games = (finish(cg.new_game("moon", 6, seed, **options), bots) for seed in range(16))
    judged = [luck_of_all(game, 300, bots) for game in games]
    for seat, results in enumerate(zip(*judged, strict=True)):
        real = truth[:, seat]
        assert np.percentile(real, 40) <= results[0].same.median <= np.percentile(real, 60), bots[seat]
        for each in results:
            place = (real < each.wealth).mean() + (real == each.wealth).mean() / 2
            assert each.replayed == "bot" and each.beaten == pytest.approx(place, abs=0.09), bots[seat]
        assert sum(each.verdict.startswith("This looks lucky") for each in results) <= 8, bots[seat]


@pytest.mark.parametrize("options", [{}, {"rules": "realistic"}, {"deck": "bear", "rounds": 25}], ids=str)
@pytest.mark.parametrize(("bots", "raced"), [(TABLE, True), (TABLE, False), ([None] * 4, False)])
@pytest.mark.parametrize("floor", [True, False])
def test_without_numpy_the_same_shuffle_gives_the_same_replay(floor, bots, raced, options, monkeypatch):
    game = finish(cg.new_game("moon", 4, 1, **options), TABLE)
    seats = plays(game, bots)
    for seed in range(2, 6):
        twin = cg.new_game("moon", 4, seed, **options)
        piles = iter([twin.pile, *(twin.new_pile() for _ in range(20))])
        monkeypatch.setattr(
            "cryptogames.games.moon.batch.shuffles",
            lambda *_, piles=piles, **__: np.array([next(piles)[::-1]]),
        )
        expected = replay_batch.replays(game, seats, 1, floor, raced)
        assert replay_singly.replays(game, seats, 1, floor, raced, seed) == expected


def test_without_numpy_there_are_fewer_shuffles_and_a_history_is_shuffled(monkeypatch):
    monkeypatch.setattr("cryptogames.games.moon.luck.find_spec", lambda name: None)
    cards = (Card("Rise", btc=50), Card("Fall", btc=-50))
    game = cg.new_game(
        "moon", 1, 1, deck=Deck("Past", cards, "percent", history=History("a", "b", ("2020-01-01",) * 3))
    )
    for move in (Buy("BTC"), Ready(), {"kind": "draw"}):
        game.play(0, move)
    result = luck(game, bots=[None])
    assert (result.shuffles, result.same.low, result.same.high) == (200, 39_800, 59_800)


def test_a_race_is_run_again_only_if_every_seat_can_be_repeated():
    bots = ["holder", "miner", "dip_buyer"]
    game = cg.new_game("moon", 3, 3)
    for move in (Buy("ALT"), BuyRig("BTC"), Ready()):
        game.play(0, move)
    finish(game, ["cash", *bots[1:]])
    opener, miner, _ = luck_of_all(game, 200, [None, *bots[1:]])
    assert opener.replayed == "opening" and "raced to its own end" in miner.method
    assert 100_000 < opener.same.median < 1_000_000 and 0.3 < miner.richest < 0.7
    assert "as many cards" in luck(game, 1, 200, [None, "miner", None]).method


def test_a_bot_is_known_by_its_moves_and_not_by_its_name_alone():
    game = finish(cg.new_game("moon", 4, 3), TABLE)
    assert [play.bot for play in plays(game)] == TABLE
    assert [play.bot for play in plays(game, ["miner", "miner", None, "own:mine"])] == [
        None,
        "miner",
        None,
        None,
    ]


def test_a_person_who_answered_the_cards_gets_only_a_hint():
    game = finish(cg.new_game("moon", 4, 3), TABLE)
    _, miner, person, _ = luck_of_all(game, 50, [*TABLE[:2], None, TABLE[3]])
    assert (
        person.verdict.startswith(("This may be", "Reshuffle the cards"))
        and "the same trades on the same turns" in person.method
    )
    assert person.richest is miner.richest is None and "the miner bot" in miner.method


def test_a_forced_sale_is_not_a_choice():
    game = buys_once(1, Buy("ALT"), BuyRig("BTC"), deck=Deck("Bill", (Card("Pay", cash=-15_000),)), rounds=2)
    assert "had to sell" in " ".join(event.text for event in game.log(None))
    assert plays(game)[0].trades == {-1: [Buy("ALT"), BuyRig("BTC")]} and luck(game).replayed == "opening"


def test_for_someone_who_buys_once_every_place_in_the_spread_is_as_likely():
    places = [luck(buys_once(seed, Buy("BTC", 2), rules="realistic")).beaten for seed in range(160)]
    assert all(24 <= count <= 56 for count in np.histogram(places, 4, (0, 1))[0])


def test_the_verdict_follows_the_place_and_never_credits_skill():
    results = [luck(buys_once(seed, Buy("BTC", 2), rules="realistic"), 0, 200) for seed in range(25)]
    results.sort(key=lambda each: each.wealth)
    assert results[0].verdict.startswith("This looks unlucky")
    assert results[12].verdict.startswith("An ordinary result")
    assert results[-1].verdict.startswith("This looks lucky")
    assert not any("skill" in each.verdict for each in results)


@pytest.mark.parametrize("numpy", [True, None])
@pytest.mark.parametrize("skipped", [0, 100, 300])
def test_rounding_makes_no_history_lucky(skipped, numpy, monkeypatch):
    monkeypatch.setattr("cryptogames.games.moon.luck.find_spec", lambda name: numpy)
    first = made_up.coin().dates[0] + timedelta(skipped)
    deck = cg.history_deck(made_up.coin(), made_up.other_coin(), first, first + timedelta(730), 24)
    result = luck(buys_once(1, Buy("BTC", 2), deck=deck), bots=[None])
    assert result.same.low < result.same.high
    assert result.beaten == 0.5 and result.verdict.startswith("The order of the cards made no difference")


def test_without_the_floor_a_coin_can_fall_to_nothing():
    deck = Deck("Down", (Card("Fall", btc=-15_000),))
    result = luck(buys_once(1, Buy("BTC", 2), deck=deck, rounds=3), bots=[None])
    assert result.wealth == result.same.median == 30_000 and result.other.median == 10_000
    assert result.other.label == "Without the floor" and "nothing in 100%" in result.other.finding
    assert result.verdict.startswith("No luck either way") and result.richest is None


def test_with_no_floor_to_remove_the_comparison_is_cash():
    deck = Deck("Up", (Card("Rise", btc=10),) * 2, "percent", history=History("a", "b", ("2020-01-01",) * 3))
    result = luck(buys_once(1, Buy("BTC"), deck=deck))
    assert result.other.label == "Never buying anything" and result.other.median == 50_000
    assert "beats that in 100%" in result.other.finding and "other orders" in result.method


def test_the_debrief_covers_every_seat_and_luck_picks_the_winner():
    game = finish(cg.new_game("moon", 4, 3), TABLE)
    everyone = msgspec.json.decode(msgspec.json.encode(table_debrief(game, None)))
    assert [each["seat"] for each in everyone] == [0, 1, 2, 3]
    assert sum(each["richest"] for each in everyone) == pytest.approx(1)
    for each in everyone:
        assert sum(each["same"]["counts"]) == sum(each["other"]["counts"]) == 1000
        assert each["wealth"] < each["bar"] * len(each["same"]["counts"])
    assert luck(game).seat == game.winners()[0]
    assert luck(game).other.label == "Without the floor"


@pytest.mark.parametrize("moves", [0, 3, 30])
def test_an_unfinished_game_is_taken_as_it_stands(moves):
    game = finish(cg.new_game("moon", 4, 3), TABLE, moves=moves)
    assert [each.wealth for each in luck_of_all(game, 50)] == list(game.wealth())


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="needs a game of Bitcoin Moon"):
        luck(cg.new_game("match"))
    with pytest.raises(ValueError, match="seat is a whole number from 0 to 3"):
        luck(cg.new_game("moon"), 4)
