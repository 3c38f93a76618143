"""A deck and a game of Bitcoin Moon! at the end of a notebook's cell."""

from collections import Counter

from cryptogames.base import rich_display
from cryptogames.base.words import dollars, fill, who
from cryptogames.games.moon.deck import COIN_NAMES, Deck, card_percent
from cryptogames.games.moon.types import MoonView


def deck_html(deck: Deck) -> str:
    headline = fill("{name}: {n} {n:card|cards}", {"name": deck.name, "n": len(deck.cards)})
    if deck.history:
        return rich_display.report(
            headline, [deck.about, "Its cards stay face down, since they come in order."]
        )

    def change(size: float, unit: str = deck.unit) -> str:
        if not size:
            return ""
        return dollars(size, signed=True) if unit == "dollars" else card_percent(size / 100, signed=True)

    mined = {"": "", "both": "Both", **COIN_NAMES}
    rows = (
        (it.headline, n, change(it.btc), change(it.alt), mined[it.mine], *money)
        for it, n in Counter(deck.cards).items()
        for money in [(change(it.cash, "dollars"), change(-it.bill, "dollars"))]
    )
    headings = ("Card", "Copies", *COIN_NAMES.values(), "Mines", "Cash", "Each rig")
    return rich_display.report(
        headline, [deck.about] if deck.about else [], rich_display.table(headings, rows)
    )


def position(view: MoonView) -> list[rich_display.Html]:
    """The prices so far, and the wallets."""
    rows = (
        (who(seat), dollars(it.wealth), dollars(it.cash), *it.coins.values(), sum(it.rigs.values()))
        for seat, it in enumerate(view.wallets)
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
