"""The rules of Dodge Bitconnect, one by one."""

from collections import Counter
from datetime import date
from random import Random

import msgspec
import pytest

import cryptogames as cg
from cryptogames.games.bitconnect.cards import FACES
from tests.games.bitconnect.support import answer, arranged, deal, move, pile_of, resolved
from tests.support import finish, play_on

PRICES = {"BTC": 100, "BCH": 20, "ETH": 10, "XMR": 5, "LTC": 1}


def refused(game, seat, kind, reason, **fields):
    with pytest.raises(cg.IllegalMove, match=reason):
        move(game, seat, kind, **fields)


def kinds(game, seat):
    return {legal.kind for legal in game.legal_moves(seat)}


def ended(*hands, **options):
    game = arranged(*hands, pile="", **options)
    for seat in game.seats:
        resolved(game, seat, "end_turn")
    return game


# Setting up


@pytest.mark.parametrize("players", range(2, 7))
def test_each_player_is_dealt_three_cards_and_the_rest_are_the_pile(players):
    view = cg.new_game("bitconnect", players).view(0)
    assert view.hand_sizes == (3,) * players
    assert view.pile_size == sum(face.count for face in FACES.values()) - 3 * players


def test_there_are_three_of_each_coin_and_one_bitconnect():
    game = cg.new_game("bitconnect")
    cards = Counter(game.pile + [card for hand in game.hands for card in hand])
    assert [cards[card] for card in ("BTC", "XMR", "ETH", "BCH", "LTC", "bitconnect")] == [3, 3, 3, 3, 3, 1]


def test_the_cards_are_shuffled():
    assert len({tuple(cg.new_game("bitconnect", seed=seed).pile) for seed in range(10)}) == 10


def test_the_players_choose_who_starts_or_draw_lots():
    game = cg.new_game("bitconnect", first=2)
    answer(game)
    assert game.to_move() == (2,)
    assert {cg.new_game("bitconnect", seed=seed, first=None).view().turn for seed in range(30)} == {
        0,
        1,
        2,
        3,
    }


def test_the_card_counts_are_data_and_a_record_carries_them_all():
    game = cg.new_game("bitconnect", cards={"hacker": 0, "skip": 12})
    cards = Counter(game.pile + [card for hand in game.hands for card in hand])
    assert (cards["hacker"], cards["skip"], cards["sec"]) == (0, 12, FACES["sec"].count)
    game.record().options.cards.clear()  # a record has its own copy
    assert game.record().options.cards.keys() == FACES.keys()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"first": 4}, "cannot go first"),
        ({"cards": {"joker": 1}}, "joker"),
        ({"cards": {"bitconnect": 2}}, "only one Bitconnect"),
        ({"cards": {"stop": 10**9}}, "<= 12"),
        ({"cards": dict.fromkeys(FACES, 0)}, "too few"),
        ({"day": "2019-01-01"}, "No prices come with the game for 2019-01-01"),
        ({"prices": {"BTC": 1}}, "lack Bitcoin Cash"),
        ({"prices": PRICES | {"DOGE": 1}}, "DOGE"),
        ({"prices": PRICES | {"ETH": -1}}, "price of Ether"),
        ({"prices": PRICES | {"ETH": float("nan")}}, "price of Ether"),
        ({"bought_on": "2024-12-31"}, "later day"),
        ({"bought_on": "2021-11-08", "day": "2018-01-16"}, "later day"),
        ({"bought_on": "2018-01-01", "bought_at": PRICES | {"LTC": 0}}, "price of Litecoin"),
        ({"bought_at": PRICES}, "needs bought_on"),
    ],
)
def test_bad_options_are_refused_with_the_cause(options, reason):
    with pytest.raises(ValueError, match=reason):
        cg.new_game("bitconnect", **options)


# Turns


def test_drawing_ends_the_turn():
    game = arranged("futures", "", pile="BTC ETH")
    resolved(game, 0, "draw")
    assert (game.view(0).hand, game.to_move()) == (("BTC", "futures"), (1,))
    refused(game, 0, "futures", "not your move")


def test_any_number_of_actions_may_come_before_the_draw():
    game = arranged("futures shuffle airdrop futures", "LTC", pile="BTC ETH XMR")
    for card in ("futures", "shuffle", "airdrop", "futures"):
        resolved(game, 0, card)
        assert game.to_move() == (0,)
    assert game.view().discards == ("futures", "shuffle", "airdrop", "futures")


def test_a_turn_cannot_end_without_a_draw_while_there_is_a_pile():
    game = arranged("BTC", "ETH")
    refused(game, 0, "end_turn", "by drawing")
    refused(game, 0, "pass", "by drawing")


def test_only_stop_and_sec_are_played_out_of_turn():
    game = arranged(
        "futures", "hacker ico futures skip shuffle airdrop bitconnect bitconnect_free stop sec", "BTC"
    )
    move(game, 0, "futures")
    assert kinds(game, 1) == {"pass", "stop"}
    answer(game)
    move(game, 0, "draw")
    assert kinds(game, 1) == set()
    answer(game)
    move(game, 1, "draw")
    assert kinds(game, 1) == {"pass", "sec"}


def test_a_card_must_be_held_to_be_played():
    refused(arranged("BTC", "hacker"), 0, "hacker", "no Hacker", target=1)


# Hacker


def test_a_hacker_takes_one_card_from_the_chosen_rival():
    game = arranged("hacker", "ETH", "BTC")
    resolved(game, 0, "hacker", target=2)
    refused(game, 0, "pick", "Pick one", index=1)
    move(game, 0, "pick", index=0)
    assert (game.hands, game.to_move()) == ([("BTC",), ("ETH",), ()], (0,))


def test_a_hackers_pick_is_blind():
    taken = Counter()
    for seed in range(90):
        game = arranged("hacker", "BTC ETH skip", seed=seed)
        resolved(game, 0, "hacker", target=1)
        move(game, 0, "pick", index=0)
        taken.update(game.hands[0])
    assert len(taken) == 3
    assert min(taken.values()) > 18


@pytest.mark.parametrize("card", ["hacker", "ico"])
@pytest.mark.parametrize("target", [0, 1, 5])
def test_a_robbery_needs_a_rival_who_holds_a_card(card, target):
    refused(arranged(card, "", "BTC"), 0, card, "rival who holds", target=target)


@pytest.mark.parametrize("card", ["hacker", "ico"])
def test_a_robbery_finds_nothing_if_the_victims_last_card_was_a_stop(card):
    game = arranged(f"{card} stop", "stop")
    move(game, 0, card, target=1)
    move(game, 1, "stop")
    move(game, 0, "stop")
    assert (game.hands, game.view().phase, game.to_move()) == ([(), ()], "turn", (0,))
    assert game.view().log[-1].text == "Player 2 had no card left."


# ICO


@pytest.mark.parametrize("gift", ["BTC", "LTC", "bitconnect"])
def test_an_icos_victim_chooses_the_value_card_and_bitconnect_counts(gift):
    game = arranged("ico", "BTC LTC bitconnect skip")
    resolved(game, 0, "ico", target=1)
    refused(game, 1, "give", "value cards", card="skip")
    refused(game, 1, "give", "value cards", card="ETH")
    refused(game, 1, "give_nothing", "who has none")
    move(game, 1, "give", card=gift)
    assert (game.hands[0], game.to_move()) == ((gift,), (0,))
    assert gift not in game.hands[1]


def test_an_ico_that_finds_no_value_card_is_spent_for_nothing():
    game = arranged("ico", "skip")
    resolved(game, 0, "ico", target=1)
    move(game, 1, "give_nothing")
    assert (game.hands, game.view().discards, kinds(game, 0)) == ([(), ("skip",)], ("ico",), {"draw"})


@pytest.mark.parametrize("reply", ["demand_proof", "pass"])
def test_with_the_optional_rule_proof_may_be_demanded_and_only_its_demander_sees_it(reply):
    game = arranged("ico", "futures skip", "BTC", proof=True)
    resolved(game, 0, "ico", target=1)
    move(game, 1, "give_nothing")
    move(game, 0, reply)
    shown = [
        [event.facts["cards"] for event in game.log(seat) if event.kind == "shown"] for seat in (0, 2, None)
    ]
    assert shown == [[("futures", "skip")] if reply == "demand_proof" else [], [], []]
    assert game.view().phase == "turn"


# Futures and Airdrop


@pytest.mark.parametrize("pile", ["BTC skip ETH LTC", "BTC skip", ""])
def test_futures_secretly_shows_up_to_three_cards_and_keeps_their_order(pile):
    game = arranged("futures", "BTC", pile=pile)
    resolved(game, 0, "futures")
    assert game.view(0).known == tuple(enumerate(pile.split()[:3]))
    assert game.view(1).known == game.view().known == ()
    assert pile_of(game) == pile.split()


def test_whoever_peeked_knows_what_the_others_draw():
    game = arranged("futures", "LTC", "LTC", pile="ETH BTC XMR LTC")
    resolved(game, 0, "futures")
    resolved(game, 0, "draw")
    resolved(game, 1, "draw")
    assert game.view(0).known == ((0, "XMR"),)
    assert [game.log(seat)[-1].text for seat in (0, 2)] == ["The card was Bitcoin.", "Player 2 drew a card."]


def test_an_airdrop_makes_two_cards_in_a_turn():
    game = arranged("airdrop", "LTC", pile="BTC ETH XMR")
    resolved(game, 0, "airdrop")
    assert (game.hands[0], game.to_move()) == (("BTC",), (0,))
    move(game, 0, "draw")
    assert game.hands[0] == ("BTC", "ETH")


@pytest.mark.parametrize("pile", ["BTC", ""])
def test_an_airdrop_on_a_short_pile_takes_what_there_is(pile):
    game = arranged("airdrop", "LTC", pile=pile)
    resolved(game, 0, "airdrop")
    assert (game.hands[0], kinds(game, 0)) == (tuple(pile.split()), {"end_turn"})


# SEC


def test_an_sec_just_before_a_turn_takes_it_away_draw_and_all():
    game = deal("hacker stop", "ETH", "sec", pile="BTC")
    refused(game, 2, "sec", "on that player", target=1)
    move(game, 2, "sec", target=0)
    assert kinds(game, 0) == {"pass", "stop"}
    answer(game)
    assert (game.to_move(), game.hands[0], pile_of(game)) == ((1,), ("hacker", "stop"), ["BTC"])


def test_an_sec_cannot_be_played_in_or_before_ones_own_turn():
    game = deal("sec", "ETH")
    assert game.to_move() == (1,)
    answer(game)
    refused(game, 0, "sec", "end your turn", target=1)


def test_a_stopped_sec_leaves_the_turn_and_another_may_follow():
    game = deal("stop", "sec", "sec")
    move(game, 1, "sec", target=0)
    move(game, 0, "stop")
    move(game, 2, "pass")
    assert kinds(game, 2) == {"pass", "sec"}
    move(game, 2, "pass")
    assert (game.view().phase, game.to_move()) == ("turn", (0,))


# STOP


@pytest.mark.parametrize("card", ["hacker", "ico", "futures", "skip", "shuffle", "airdrop"])
def test_a_stop_cancels_any_action_and_the_turn_goes_on(card):
    game = arranged(card, "BTC", "stop", pile="BTC ETH XMR LTC BCH")
    move(game, 0, card, **({"target": 1} if card in ("hacker", "ico") else {}))
    resolved(game, 2, "stop")
    view = game.view(0)
    assert (game.hands, pile_of(game)) == ([(), ("BTC",), ()], ["BTC", "ETH", "XMR", "LTC", "BCH"])
    assert (view.discards, view.known, view.phase, game.to_move()) == ((card, "stop"), (), "turn", (0,))


@pytest.mark.parametrize("length", range(10))
def test_an_odd_number_of_stops_cancels_and_all_are_spent(length):
    game = arranged("airdrop LTC" + " stop" * 5, "LTC" + " stop" * 5, pile="BTC ETH")
    move(game, 0, "airdrop")
    for link in range(length):
        move(game, (link + 1) % 2, "stop")
    assert len(game.view().action.stops) == length
    answer(game)
    assert ("BTC" in game.hands[0]) == (length % 2 == 0)
    assert game.view().discards.count("stop") == length


def test_everyone_else_with_any_card_is_asked_whatever_it_is():
    game = arranged("futures stop", "BTC", "", "stop")
    move(game, 0, "futures")
    assert game.to_move() == (1, 3)
    refused(game, 1, "stop", "no STOP")


def test_whoever_passed_is_asked_again_after_a_stop():
    game = arranged("futures", "stop", "stop")
    move(game, 0, "futures")
    move(game, 1, "pass")
    move(game, 2, "stop")
    assert kinds(game, 1) == {"pass", "stop"}


def test_a_stop_that_comes_second_does_not_undo_the_first():
    game = arranged("futures", "stop", "stop")
    move(game, 0, "futures")
    late = game.legal_moves(2)[-1]
    move(game, 1, "stop")
    with pytest.raises(cg.IllegalMove, match="came first"):
        game.play(2, late)


# Bitconnect-free


@pytest.mark.parametrize("depth", range(4))
def test_bitconnect_goes_back_anywhere_in_secret_with_no_stop_and_the_draw_follows(depth):
    game = arranged("bitconnect bitconnect_free", "stop", pile="BTC ETH XMR")
    refused(game, 0, "bitconnect_free", "at most 3", depth=4)
    move(game, 0, "bitconnect_free", depth=depth)
    assert (pile_of(game).index("bitconnect"), game.hands[0]) == (depth, ())
    assert (game.view(0).known, game.view(1).known) == (((depth, "bitconnect"),), ())
    assert (game.to_move(), kinds(game, 0)) == ((0,), {"draw"})


def test_hiding_bitconnect_shifts_what_its_hider_knows_and_spoils_what_others_do():
    game = arranged("futures", "futures bitconnect bitconnect_free", pile="LTC BTC ETH XMR")
    resolved(game, 0, "futures")
    resolved(game, 0, "draw")
    resolved(game, 1, "futures")
    move(game, 1, "bitconnect_free", depth=1)
    assert game.view(1).known == ((0, "BTC"), (1, "bitconnect"), (2, "ETH"), (3, "XMR"))
    assert game.view(0).known == ()


def test_with_no_pile_bitconnect_is_discarded():
    game = arranged("bitconnect bitconnect_free", "stop", pile="")
    move(game, 0, "bitconnect_free")
    assert (game.view().discards, game.view().pile_size) == (("bitconnect_free", "bitconnect"), 0)


def test_bitconnect_free_needs_bitconnect():
    refused(arranged("bitconnect_free", "BTC"), 0, "bitconnect_free", "needs the Bitconnect")


# Skip and Shuffle


def test_skip_ends_the_turn_with_no_draw_and_actions_may_come_first():
    game = arranged("futures skip", "LTC", pile="bitconnect")
    resolved(game, 0, "futures")
    resolved(game, 0, "skip")
    assert (game.hands[0], pile_of(game), game.to_move()) == ((), ["bitconnect"], (1,))


def test_a_shuffle_mixes_the_whole_pile_and_each_rival_may_demand_one_more():
    pile = "BTC BCH ETH XMR LTC skip stop sec ico hacker"
    game = arranged("futures shuffle", "", "", pile=pile)
    move(game, 0, "futures")
    orders = [pile_of(game)]
    for seat, kind in [(0, "shuffle"), (2, "demand_shuffle"), (1, "demand_shuffle")]:
        move(game, seat, kind)
        orders.append(pile_of(game))
        assert seat not in game.to_move() or game.view().phase == "turn"
    assert len(set(map(tuple, orders))) == 4
    assert all(sorted(order) == sorted(pile.split()) for order in orders)
    assert (game.view(0).known, game.to_move()) == ((), (0,))


# The end


def test_play_goes_on_after_the_pile_until_everyone_in_a_row_has_passed():
    game = arranged("", "BTC", "hacker", pile="LTC")
    resolved(game, 0, "draw")
    resolved(game, 1, "end_turn")
    resolved(game, 2, "hacker", target=1)
    move(game, 2, "pick", index=0)
    for seat in (2, 0, 1, 2):
        assert not game.winners()
        resolved(game, seat, "end_turn")
    assert (game.to_move(), game.winners()) == ((), (2,))


def test_a_turn_lost_to_an_sec_is_not_a_pass():
    game = arranged("sec", "BTC", pile="")
    move(game, 0, "end_turn")
    resolved(game, 0, "sec", target=1)
    resolved(game, 0, "end_turn")
    assert game.to_move() == (1,)
    resolved(game, 1, "end_turn")
    assert game.winners() == (1,)


def test_the_biggest_portfolio_wins_and_action_cards_count_for_nothing():
    game = ended("BCH BCH ETH LTC", "ETH XMR skip stop", prices=PRICES)
    assert [portfolio.total for portfolio in game.view().portfolios] == [51, 15]
    assert game.winners() == (0,)


def test_bitconnect_is_worth_nothing_and_halves_the_total():
    game = ended("BTC LTC bitconnect", "BCH BCH BCH", prices=PRICES)
    halved = game.view().portfolios[0]
    assert (halved.subtotal, halved.total, game.winners()) == (101, 50.5, (1,))


def test_a_tie_is_shared_even_where_floats_would_differ():
    assert ended("BCH ETH", "BTC", "", prices=PRICES | {"BTC": 0.3, "BCH": 0.1, "ETH": 0.2}).winners() == (
        0,
        1,
    )


def test_a_landmark_gives_dated_prices():
    view = cg.new_game("bitconnect", day="2021-11-08").view()
    assert (view.day, view.values["BTC"], view.values["LTC"]) == (date(2021, 11, 8), 67_617, 229)


def test_the_second_valuation_is_a_thousand_dollars_a_card_sold_later():
    game = ended("BTC", "ETH", bought_on="2018-12-15", day="2021-11-08")
    assert [portfolio.total for portfolio in game.view().portfolios] == [20_888.79, 57_321.43]


def test_the_second_valuations_last_day_is_drawn_for_each_deal_and_secret_until_the_end():
    options = msgspec.to_builtins(cg.new_game("bitconnect", bought_on="2020-03-12").options)
    days = set()
    for seed in range(12):
        game = cg.new_game("bitconnect", 2, seed, **options)
        assert (game.view(0).day, set(game.view(0).values.values())) == (date(2020, 3, 12), {1000})
        days.add(str(finish(game).view(0).day))
    assert days == {"2021-11-08", "2022-11-21", "2024-12-31"}


def test_no_card_is_ever_lost_and_hands_are_turned_over_only_at_the_end():
    for seed in range(10):
        game = cg.new_game("bitconnect", 2 + seed % 5, seed, proof=True)
        for _ in play_on(game, Random(seed)):
            held = [card for hand in game.hands for card in hand]
            assert Counter([*held, *game.pile, *game.discards]) == game.options.cards
            assert game.view().hands == game.view().portfolios == ()
        assert game.view().hands == tuple(game.hands)


def test_empty_buying_prices_are_refused_at_the_deal():
    with pytest.raises(ValueError, match="needs bought_on"):
        cg.new_game("bitconnect", bought_at={})
