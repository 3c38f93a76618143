"""A game of Bitcoin Moon! at the end of a notebook's cell."""

from cryptogames.base import rich_display
from cryptogames.base.words import dollars, fill, who
from cryptogames.games.moon.deck import COIN_NAMES
from cryptogames.games.moon.types import MoonView


def position(view: MoonView) -> list[rich_display.Html]:
    """The prices so far, and the wallets."""
    rows = (
        (who(seat), dollars(held.wealth), dollars(held.cash), *held.coins.values(), sum(held.rigs.values()))
        for seat, held in enumerate(view.wallets)
    )
    wallets = rich_display.table(("Wallet", "Wealth", "Cash", *COIN_NAMES.values(), "Rigs"), rows)
    if len(view.points) < 2:
        return [wallets]
    prices = [[point.btc for point in view.points], [point.alt for point in view.points]]
    caption = fill(
        "Prices after each card. Bitcoin (solid) is at {BTC:dollars}, and Altcoin (dashed) at {ALT:dollars}.",
        {str(coin): price for coin, price in view.prices.items()},
    )
    return [rich_display.lines(range(len(view.points)), prices, caption), wallets]
