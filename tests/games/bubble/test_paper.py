from random import Random

from cryptogames.games.bubble import Buy, Sell
from cryptogames.games.bubble.clearing import clear
from tests.paper.printed import printed


def test_there_is_a_slip_for_each_round_and_the_worked_example_is_how_the_game_clears():
    pages = [page.text() for page in printed("bubble")[1]]
    (slips,) = (text for text in pages if "Order slips" in text)
    assert slips.count("Forecast of the price") == 15
    assert any("Clearing sheet" in text for text in pages)
    orders = [*(Buy(1, limit) for limit in (1300, 1200, 1100)), *(Sell(1, it) for it in (900, 1000, 1250))]
    assert f"the price is ${clear(orders, Random(0)).price:,}" in pages[0]


def test_the_sheets_middle_two_of_four_limits_give_the_games_price():
    rng = Random(0)
    for _ in range(300):
        bids, asks = ([rng.randint(1, 30) for _ in range(rng.randrange(6))] for _ in range(2))
        orders = [*(Buy(1, limit) for limit in bids), *(Sell(1, limit) for limit in asks)]
        rows = list(zip([*sorted(bids, reverse=True), 0], [*sorted(asks), 99], strict=False))
        traded = sum(bid >= ask for bid, ask in rows)
        price = sum(sorted(rows[traded - 1] + rows[traded])[1:3]) // 2 if traded else None
        assert clear(orders, rng).price == price
