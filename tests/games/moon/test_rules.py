import json
from functools import partial
from pathlib import Path

import msgspec
import pytest

import cryptogames as cg
from cryptogames.games.moon.deck import Card, Deck
from cryptogames.games.moon.rules import affordable, cost, enough, proceeds
from cryptogames.games.moon.table import SPEC
from cryptogames.games.moon.types import Buy, BuyRig, Draw, Ready, Sell
from cryptogames.spec import Seated
from tests.games.moon.case import BOOM_AND_BUST
from tests.support import finish

DECK_FILE = Path(__file__).parent / "deck-format-1.toml"


def deal(*opening, players=2, unit="dollars", rules=None, target=None, rounds=None, **card):
    """A game on a deck of one card, where seat 0 has made these opening purchases and is about to trade."""
    deck = Deck("Test", (Card("A card", **card),), unit)
    game = cg.new_game("moon", players, 1, deck=deck, rules=rules, target=target, rounds=rounds)
    for move in opening:
        game.play(0, move)
    for seat in game.seats:
        game.play(seat, Ready())
    return game


def draw(game, times=1):
    for _ in range(times):
        game.play(game.to_move()[0], Draw())
    return game


def wallet(game, seat=0):
    return game.view(None).wallets[seat]


def test_the_start_is_as_the_rulebook_says():
    view = msgspec.to_builtins(cg.new_game("moon", players=4).view(0))
    assert view["prices"] == {"BTC": 20_000, "ALT": 20_000}
    assert view["target"] == 1_000_000
    nothing = {"BTC": 0, "ALT": 0}
    assert (
        list(view["wallets"]) == [{"cash": 50_000, "coins": nothing, "rigs": nothing, "wealth": 50_000}] * 4
    )


def test_everyone_may_buy_in_turn_before_the_first_card():
    game = cg.new_game("moon", players=2)
    game.play(0, Buy("ALT"))
    game.play(0, BuyRig("BTC"))
    for refused in (Draw(), Sell("ALT")):
        with pytest.raises(cg.IllegalMove):
            game.play(0, refused)
    game.play(0, Ready())
    game.play(1, Buy("BTC", 2))
    game.play(1, Ready())
    assert (wallet(game).cash, wallet(game).rigs["BTC"], wallet(game, 1).coins["BTC"]) == (10_000, 1, 2)
    assert game.to_move() == (0,)
    assert game.view(0).card is None


def test_trades_are_at_the_market_price_and_rigs_never_change_price():
    game = draw(deal(Buy("BTC", 2), btc=5_000), 2)
    game.play(0, Sell("BTC", 2))
    assert wallet(game).cash == 70_000
    game.play(0, BuyRig("ALT", 3))
    assert (wallet(game).cash, wallet(game).rigs) == (10_000, {"BTC": 0, "ALT": 3})


def test_a_trade_is_listed_for_one_and_for_the_most_possible():
    game = draw(deal(alt=-10_000), 2)
    assert [move.amount for move in game.legal_moves(0) if isinstance(move, Buy) and move.coin == "ALT"] == [
        5,
        1,
    ]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Buy("BTC", 3), r"3 Bitcoin would cost \$60,000 and you have \$50,000"),
        (BuyRig("ALT", 3), "3 Altcoin rigs would cost"),
        (Sell("BTC", 1), "you have 0"),
        (Ready(), "opening is over"),
        (Buy("BTC", 0), "amount"),
        (Buy("BTC", -1), "amount"),
        (Buy("BTC", 1.5), "amount"),
        (Buy("BTC", True), "amount"),
        (Buy("BTC", 10**400), "not a move"),
        (Buy("DOGE", 1), "DOGE"),
        ({"kind": "sell_rig", "coin": "BTC"}, "sell_rig"),
    ],
)
def test_a_refusal_says_why(move, reason):
    with pytest.raises(cg.IllegalMove, match=reason):
        deal().play(0, move)


def test_drawing_ends_the_turn_and_play_goes_round():
    game = draw(deal(players=3))
    with pytest.raises(cg.IllegalMove, match="Player 2"):
        game.play(0, Buy("BTC"))
    assert draw(game, 2).to_move() == (0,)


@pytest.mark.parametrize(("mine", "mined"), [("BTC", (1, 0)), ("ALT", (0, 1)), ("both", (1, 1))])
def test_a_rig_mines_its_own_coin_for_the_drawer_only(mine, mined):
    game = draw(deal(BuyRig("BTC"), BuyRig("ALT"), mine=mine), 2)
    assert tuple(wallet(game).coins.values()) == mined
    assert not any(wallet(game, 1).coins.values())


def test_each_rig_mines_one_coin():
    assert wallet(draw(deal(BuyRig("BTC", 2), mine="BTC"))).coins["BTC"] == 2


def test_a_price_stops_at_the_floor_and_has_no_ceiling():
    game = draw(deal(btc=-7_000, alt=900_000), 3)
    assert [point.btc for point in game.view(0).points] == [20_000, 13_000, 10_000, 10_000]
    assert game.view(0).prices["ALT"] == 2_720_000


def test_cash_and_bills_are_for_the_drawer_only():
    game = draw(deal(BuyRig("BTC"), BuyRig("ALT"), cash=1_000, bill=3_000))
    assert (wallet(game).cash, wallet(game, 1).cash) == (5_000, 50_000)


def test_a_payment_beyond_cash_forces_a_sale_of_the_players_choice():
    game = draw(deal(Buy("BTC"), Buy("ALT"), cash=-15_000))
    assert game.legal_moves(0) == [Sell("BTC", 1), Sell("ALT", 1)]
    with pytest.raises(cg.IllegalMove, match=r"owe \$15,000"):
        game.play(0, Draw())
    game.play(0, Sell("ALT"))
    assert (wallet(game).cash, wallet(game).coins, game.to_move()) == (15_000, {"BTC": 1, "ALT": 0}, (1,))


def test_a_forced_sale_sells_no_more_than_is_needed():
    with pytest.raises(cg.IllegalMove, match="1 Bitcoin is enough"):
        draw(deal(Buy("BTC", 2), cash=-30_000)).play(0, Sell("BTC", 2))


def test_what_cannot_be_paid_is_forgiven_and_rigs_are_kept():
    game = draw(deal(Buy("BTC"), BuyRig("BTC"), cash=-99_000))
    game.play(0, Sell("BTC"))
    assert (wallet(game).wealth, wallet(game).rigs["BTC"], game.to_move()) == (0, 1, (1,))
    assert "$69,000 was forgiven" in game.view(0).log[-1].text


def test_the_target_counts_only_at_the_start_of_ones_own_turn():
    game = draw(deal(Buy("BTC", 2), btc=25_000, target=100_000))
    assert (wallet(game).wealth, game.winners()) == (100_000, ())
    assert draw(game).winners() == (0,)


def test_the_exact_target_wins_and_rigs_count_for_nothing():
    assert draw(deal(cash=10_000, target=60_000), 2).winners() == (0,)
    assert draw(deal(BuyRig("BTC"), cash=10_000, target=60_000), 2).winners() == ()


def test_a_round_limit_ends_after_a_whole_round_and_the_richest_wins():
    game = draw(deal(Buy("BTC"), btc=-1_000, rounds=2), 3)
    assert game.to_move() == (1,)
    assert draw(game).winners() == (1,)


def test_every_game_ends_by_round_200_and_a_tie_is_shared():
    assert draw(deal(), 400).winners() == (0, 1)


def test_time_up_lets_the_round_finish():
    game = draw(deal(players=3))
    game.play(None, {"kind": "time_up"})
    assert draw(game).to_move() == (2,)
    assert draw(game).view(0).ending == "time"
    assert cg.replay(game.record()).winners() == (0, 1, 2)


def test_the_deck_is_reshuffled_and_its_order_never_depends_on_play():
    def headlines(bot):
        game = finish(cg.new_game("moon", 2, 9, rounds=50, target=10**12), [bot] * 2)
        return [point.headline for point in game.view(0).points[1:]]

    drawn = headlines("cash")
    assert drawn == headlines("miner")
    assert drawn[:50] != drawn[50:]
    assert sorted(drawn[:50]) == sorted(drawn[50:])


def test_buy_and_hold_is_two_bitcoin_and_the_change():
    assert draw(deal(btc=1_000, rounds=1), 2).view(0).buy_and_hold == (50_000, 52_000, 54_000)


HARSH = Deck("Harsh", (*BOOM_AND_BUST.cards, Card("Tax", cash=-23_000), Card("Gift", cash=9_000)), "percent")


@pytest.mark.parametrize(
    ("deck", "rules"), [("standard", "classic"), ("standard", "realistic"), (HARSH, "realistic")]
)
def test_a_yardstick_meets_the_same_cards_as_the_player_beside_it(deck, rules):
    for seed in range(12):
        game = cg.new_game("moon", 3, seed, deck=deck, rules=rules, rounds=20)
        game.play(0, Ready())
        game.play(1, Buy("BTC", 2))
        finish(game, ["cash"] * 3)
        for seat, yardstick in enumerate(["just_cash", "buy_and_hold", "just_cash"]):
            view = game.view(seat)
            assert getattr(view, yardstick) == tuple(point.wealth[seat] for point in view.points)
            assert getattr(game.view(None).yardsticks[seat], yardstick) == view.wallets[seat].wealth


def test_a_class_that_only_draws_does_not_beat_cash():
    game = finish(cg.new_game("moon", 4, 2, rounds=15), ["cash"] * 4)
    seated = [Seated(seat, game, seat, game, 0, frozenset(), False) for seat in game.seats]
    assert max(game.wealth()) > 50_000
    assert tuple(SPEC.figures([student])["cash_yardstick"] for student in seated) == game.wealth()
    assert SPEC.class_debrief(seated)[0].title.startswith("0 of 4 students beat cash")


def test_changing_a_view_does_not_change_the_game():
    game = deal()
    view = game.view(0)
    view.prices["BTC"] = view.wallets[0].coins["BTC"] = 1
    assert (game.view(0).prices["BTC"], wallet(game).coins["BTC"]) == (20_000, 0)


def test_changing_a_view_does_not_change_another_game_on_the_same_deck():
    deck = Deck("Test", (Card("Up", btc=5_000), Card("Down", btc=-5_000)))
    one, other = (cg.new_game("moon", 2, seed, deck=deck, rules="realistic") for seed in (1, 2))
    one.view(0).conversions[0].facts.clear()
    assert other.view(0).conversions[0].facts["headline"] == "Down"


# The realistic rules


def test_realistic_prices_move_by_percentages_with_no_floor():
    game = draw(deal(unit="percent", btc=-50), 3)
    assert [point.btc for point in game.view(0).points] == [20_000, 10_000, 5_000, 2_500]


def test_realistic_trades_pay_a_fee_both_ways():
    game = deal(Buy("BTC", 2), rules="realistic")
    assert wallet(game).cash == 9_600
    game.play(0, Sell("BTC", 2))
    assert wallet(game).cash == 49_200


@pytest.mark.parametrize("fee", [0, 1])
def test_the_most_affordable_and_the_fewest_needed_are_exact(fee):
    for money in (1, 99, 100, 101, 20_199, 20_200, 123_457):
        for price in (1, 7, 99, 20_000):
            most, fewest = affordable(money, price, fee), enough(money, price, fee)
            assert cost(most * price, fee) <= money < cost((most + 1) * price, fee)
            assert proceeds((fewest - 1) * price, fee) < money <= proceeds(fewest * price, fee)


def test_realistic_rigs_cost_money_at_each_draw():
    assert wallet(draw(deal(BuyRig("BTC", 2), rules="realistic"), 4)).cash == 9_600


def test_a_rigs_upkeep_follows_the_price_that_its_owner_saw():
    game = cg.new_game("moon", 1, 4, rules="realistic")
    assert game.view(0).upkeep == {"BTC": 1_710, "ALT": 1_710}  # 16% of $20,000, less $1,490
    game.play(0, BuyRig("BTC"))
    game.play(0, Ready())
    for _ in range(8):
        before = game.view(0)
        card = draw(game).view(0).card
        assert before.upkeep["BTC"] == max(before.prices["BTC"] * 16 // 100 - 1_490, 100)
        assert wallet(game).cash == before.wallets[0].cash + card.cash - card.bill - before.upkeep["BTC"]
    assert game.prices["BTC"] != 20_000


def test_realistic_cards_go_back_unless_the_deck_is_asked_for():
    def after_fifty(**options):
        games = (cg.new_game("moon", 1, seed, rules="realistic", rounds=51, **options) for seed in range(20))
        return [finish(game, ["cash"]).view(0) for game in games]

    assert all(16_640 < view.points[50].btc < 16_650 for view in after_fifty(draw="deck"))
    views = after_fifty()
    assert len({view.points[50].btc // 1_000 for view in views}) > 10
    assert all(view.pile_size == 50 and "reshuffle" not in {e.kind for e in view.log} for view in views)
    assert cg.new_game("moon").options.draw == "deck"


def test_a_history_deck_refuses_a_draw():
    with pytest.raises(ValueError, match="takes no draw"):
        cg.new_game("moon", deck=BOOM_AND_BUST, draw="deck")


@pytest.mark.parametrize("kind", ["realistic", "history"])
def test_a_save_from_before_the_draw_option_opens_as_it_was_played(kind):
    saved = json.loads(DECK_FILE.with_name(f"save-format-1-{kind}.json").read_bytes())
    game = cg.replay(saved["record"])
    assert game.options.draw == {"realistic": "deck", "history": None}[kind]
    assert [list(point.wealth) for point in game.view(0).points] == saved["wealth"]
    assert cg.replay(game.record()).view(0) == game.view(0)


def test_a_rig_whose_bill_went_unpaid_does_not_mine():
    opening, card = BuyRig("BTC", 2), {"mine": "BTC", "bill": 7_000}
    assert wallet(draw(deal(opening, rules="realistic", rounds=1, **card))).coins["BTC"] == 1
    assert wallet(draw(deal(opening, rules="classic", **card))).coins["BTC"] == 2


def test_a_coin_that_falls_to_nothing_is_delisted():
    game = draw(deal(Buy("ALT"), BuyRig("ALT"), unit="percent", alt=-100, mine="ALT"), 2)
    assert (game.view(0).prices["ALT"], wallet(game).coins["ALT"]) == (0, 0)
    assert all(getattr(move, "coin", "") != "ALT" for move in game.legal_moves(0))
    with pytest.raises(cg.IllegalMove, match="delisted"):
        game.play(0, Buy("ALT"))


def test_a_realistic_game_is_played_for_a_set_number_of_rounds():
    view = finish(cg.new_game("moon", 2, rules="realistic")).view(0)
    assert (view.target, view.round, view.ending) == (None, 15, "rounds")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"target": 50_000}, "target"),
        ({"target": 10**100}, "target"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 10**9}, "rounds"),
        ({"rules": "easy"}, "rules"),
        ({"draw": "top"}, "independent, deck"),
        ({"deck": "../standard"}, "standard, bull, bear, wild"),
        ({"deck": Deck("P", (Card("x"),), "percent"), "rules": "classic"}, "realistic"),
        ({"deck": Deck("Up", (Card("x", btc=5),)), "rules": "realistic"}, "only rises"),
    ],
)
def test_bad_options_name_their_cause(options, reason):
    with pytest.raises(ValueError, match=reason):
        cg.new_game("moon", **options)


def test_a_target_may_be_written_like_1e6():
    assert cg.new_game("moon", target=2e6).view().target == 2_000_000


def test_a_misspelt_choice_is_refused_with_those_that_work():
    with pytest.raises(ValueError, match="The choices are: classic, realistic"):
        cg.new_game("moon", rules="real")


@pytest.mark.parametrize("form", [str, Path])
def test_a_deck_may_be_given_by_its_path(form):
    path, bots = form(DECK_FILE), ["miner", "holder"]
    deck = cg.read_deck(path)
    assert cg.new_game("moon", deck=path).record().options.deck == deck
    for play in (partial(cg.simulate, bots), partial(cg.tournament, "moon", bots)):
        by_path, by_deck = (play(games=4, seed=1, rounds=5, deck=each) for each in (path, deck))
        assert by_path.standings == by_deck.standings


def test_a_saved_game_cannot_name_a_file_to_read():
    record = msgspec.to_builtins(cg.new_game("moon").record())
    with pytest.raises(ValueError, match="saved game is damaged: There is no deck called"):
        cg.replay(record | {"options": {"deck": str(DECK_FILE)}})
