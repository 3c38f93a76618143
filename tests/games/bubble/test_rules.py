import json
from pathlib import Path
from random import Random

import pytest

import cryptogames as cg
from cryptogames.engine import TimeUp, plain
from cryptogames.games.bubble import Bubble, Buy, Sell, SitOut
from cryptogames.games.bubble.clearing import clear
from cryptogames.games.bubble.findings import bots_alone, bubble_rates, result, shape
from cryptogames.games.bubble.table import SPEC
from tests.games.bubble.support import market_of, people, play_round


def told(game, seat):
    return [event.text for event in game.log(seat) if event.kind == "order"][-1]


def volume_at(price, orders):
    wanted = sum(it.tokens for it in orders if isinstance(it, Buy) and it.limit >= price)
    return min(wanted, sum(it.tokens for it in orders if isinstance(it, Sell) and it.limit <= price))


def keener_than(price, orders):
    """The tokens bid for above this price, and those offered below it."""
    wanted = sum(order.tokens for order in orders if isinstance(order, Buy) and order.limit > price)
    return wanted, sum(order.tokens for order in orders if isinstance(order, Sell) and order.limit < price)


def test_one_eager_order_does_not_set_the_price():
    buyer = Buy(1, 9000), Buy(1, 990), Sell(1, 1000), Sell(1, 1020), Sell(1, 1040)
    assert play_round(people(), *buyer).prices == (1010,)
    assert play_round(people(), Sell(1, 1), Buy(1, 1000), Buy(1, 980)).prices == (990,)
    assert play_round(people(clearing="last_pair"), *buyer).prices == (5000,)


def test_the_market_after_an_old_save_clears_by_todays_rule():
    old = cg.replay(json.loads(Path(__file__).with_name("save-format-1.json").read_bytes())["record"])
    again = Bubble(2, 0, **plain(old.options) | SPEC.sequel(old))
    assert again.options == Bubble(2, 0, earlier=old.prices).options


def test_clearing_agrees_with_trying_every_price_and_fills_better_limits_first():
    rng = Random(0)
    for _ in range(1500):
        orders = [
            rng.choice([Buy, Sell])(rng.randint(1, 4), rng.randint(1, 12)) for _ in range(rng.randrange(14))
        ]
        cleared = clear([*orders, SitOut()], rng)
        volumes = {price: volume_at(price, orders) for price in range(1, 13)}
        best = [price for price, volume in volumes.items() if volume == max(volumes.values()) > 0]
        fair = [price for price in best if max(keener_than(price, orders)) <= volumes[price]]
        assert cleared.price == ((fair[0] + fair[-1]) // 2 if best else None)
        assert cleared.volume == max(volumes.values()) == sum(max(0, fill) for fill in cleared.fills)
        assert sum(cleared.fills) == cleared.fills[-1] == 0
        for side, sign in ((Buy, 1), (Sell, -1)):
            queue = [(it, sign * n) for it, n in zip(orders, cleared.fills, strict=False) if type(it) is side]
            for order, done in queue:
                assert 0 <= done <= order.tokens
                if done:
                    assert sign * order.limit >= sign * cleared.price
                    assert all(n == it.tokens for it, n in queue if sign * it.limit > sign * order.limit)


@pytest.mark.parametrize("players", [1, 5, 12, 40])
def test_cash_and_tokens_are_conserved_apart_from_interest_dividends_and_the_buy_back(players):
    for seed in range(8):
        rng, game = Random(seed), Bubble(players, seed, cash=2000 * (seed + 1), tokens=seed + 1)
        tokens = sum(wallet.tokens for wallet in game.wallets)
        while game.to_move():
            before = list(game.wallets)
            for seat in rng.sample(game.seats, players):
                wallet, limit = before[seat], rng.randint(1, 3000)
                buy, sell = rng.randint(0, wallet.cash // limit), rng.randint(0, wallet.tokens)
                game.play(seat, rng.choice([buy and Buy(buy, limit), sell and Sell(sell, limit)]) or SitOut())
            receipts = [wallet.receipts[-1] for wallet in game.wallets]
            traded = [old.cash - it.tokens * game.price for old, it in zip(before, receipts, strict=True)]
            paid = sum(cash // 20 for cash in traded) + tokens * (game.dividends[-1] + 1000 * game.over)
            assert min(traded) >= 0 and min(wallet.tokens for wallet in game.wallets) >= 0
            assert sum(it.cash for it in game.wallets) == sum(it.cash for it in before) + paid
            assert sum(it.tokens for it in game.wallets) == (0 if game.over else tokens)
        assert len(game.view(0).prices) == 15
        gains = sum(result(game, trader).gain for trader in range(len(game.wallets)))
        assert abs(gains) < 22 * len(game.wallets)  # each round's lost cents, with their interest


def test_a_round_trades_then_pays_interest_and_the_dividend():
    game = people()
    game.coming[0] = 100
    play_round(game, Buy(2, 1300), Sell(3, 1200))
    buyer, seller = game.view(0).wallet, game.view(1).wallet
    assert (game.prices, game.volumes) == ((1200,), (2,))
    assert (buyer.cash, buyer.tokens) == (7600 + 380 + 600, 6)
    assert (seller.cash, seller.tokens) == (12_400 + 620 + 200, 2)


def test_dividends_are_fair_and_no_order_changes_them():
    assert 0.45 < sum(Bubble(1, seed).coming.count(100) for seed in range(100)) / 1500 < 0.55
    assert market_of(*[1200] * 15).dividends == bots_alone(0).dividends


def test_each_trader_is_told_what_became_of_the_order_and_why():
    game = play_round(people(), Buy(1, 1500), Buy(2, 1400), Buy(1, 1300), Buy(1, 900), Sell(2, 1000))
    assert [told(game, seat) for seat in range(5)] == [
        "You bought 1 token at $1,400.",
        "You bought 1 of 2 at $1,400. No more were left for sale at that price.",
        "You bought nothing: your $1,300 was below the price.",
        "You bought nothing: your $900 was below the price.",
        "You sold 2 tokens at $1,400.",
    ]
    play_round(game, Buy(1, 900), Sell(1, 901))
    assert (game.prices, told(game, 1)) == ((1400, 1400), "You sold nothing: nobody would pay $901.")
    assert not any(event.kind == "order" for event in game.log(None) + game.log(5))
    play_round(game, Buy(1, 1500), Buy(1, 1300), Sell(1, 1000), Sell(1, 1301))
    assert told(game, 1) == "You bought nothing: the tokens went to bids above your $1,300."


def test_ties_go_by_the_seed_and_never_by_speed():
    orders, served = [Buy(1, 1100), Buy(1, 1100), Sell(1, 1000)] + [SitOut()] * 9, []
    for seed in range(40):
        forwards, backwards = play_round(people(seed), *orders), people(seed)
        for seat in reversed(backwards.seats):
            backwards.play(seat, orders[seat])
        assert forwards.wallets == backwards.wallets
        served.append(forwards.wallets[1].tokens == 5)
        assert "you lost the draw" in told(forwards, 1 - served[-1])
    assert 10 < sum(served) < 30


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Buy(3, 4000), r"could cost \$12,000, and you have \$10,000"),
        (Sell(5, 1000), "you hold 4 tokens"),
        (Buy(0, 1000), "1 token or more"),
        (Sell(-3, 1000), "1 token or more"),
        (Buy(10**400, 1), "1 token or more"),
        (Buy(1, 0), r"from \$1 to"),
        (Sell(1, 10**7), r"from \$1 to"),
        (SitOut(-5), r"from \$1 to"),
        ({"kind": "buy", "tokens": 1, "limit": 10.5}, "limit"),
    ],
)
def test_no_borrowing_no_short_selling_and_no_nonsense(order, cause):
    with pytest.raises(cg.IllegalMove, match=cause):
        people().play(0, order)


@pytest.mark.parametrize(("players", "bots"), [(1, 11), (11, 1), (12, 0), (200, 0)])
def test_bots_fill_the_market_to_twelve(players, bots):
    game = cg.new_game("bubble", players)
    assert (game.view(0).crowd, game.view(0).prices, game.default_move(0)) == (bots, (), SitOut())


def test_a_market_stopped_early_buys_back_at_once_and_open_orders_lapse():
    game = market_of(1500, 1600)
    game.play(0, Buy(1, 2000))
    before = game.wallets[0]
    game.play(None, TimeUp())
    assert (game.to_move(), game.prices) == ((), (1500, 1600))
    assert game.wallets[0].cash == before.cash + 17 * 1000
    assert result(game, 5).gain == 0


def test_the_bots_usually_make_a_bubble_that_crashes():
    bubbles, crashes = bubble_rates(300)
    assert 0.67 <= bubbles <= 0.97
    assert crashes >= 0.55


def test_value_traders_alone_trade_at_the_worth():
    for seed in range(30):
        game = bots_alone(seed, crowd=["value_trader"])
        assert sum(game.volumes) > 15
        assert all(980 <= price <= 1020 for price in game.prices)


def test_more_cash_makes_larger_bubbles_and_experience_smaller_ones():
    def peaks(**options):
        return sum(shape(bots_alone(seed, **options).prices).peak for seed in range(20))

    assert peaks(cash=5000) < peaks() < peaks(cash=20_000)
    assert peaks(earlier=bots_alone(2).prices) < 0.9 * peaks()


def test_a_record_carries_the_bots_habits_and_the_pinned_one_keeps_its_prices():
    tame = bots_alone(2, habits={"premium": 0})
    assert cg.replay(tame.record()).prices == tame.prices != bots_alone(2).prices
    pinned = json.loads(Path(__file__).with_name("save-format-1.json").read_bytes())
    assert cg.replay(pinned["record"]).prices == (
        1072,
        1165,
        1266,
        1369,
        1402,
        1447,
        1439,
        1457,
        1495,
        1397,
        1228,
        1009,
        890,
        989,
        994,
    )
