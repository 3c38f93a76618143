"""A made-up price for a card, which each right call moves. It scores nothing."""

from cryptogames.games.match.rules import Market, Match

BULL_START, RISE = 100, 20  # dollars
BEAR_START, FALL = 500, 0.08  # dollars, and a share


def price_after(calls: int, market: Market) -> int:
    """Each purchase is made at a higher price than the last, and each sale at a lower one."""
    if market == "bull":
        return BULL_START + RISE * calls
    return max(1, round(BEAR_START * (1 - FALL) ** calls))


def trades(game: Match) -> list[tuple[int, int]]:
    """For each call that moved a card: its place among the game's steps, and its price."""
    places = [event.step for event in game.log(None) if event.kind == "right"]
    return [(place, price_after(calls, game.options.market)) for calls, place in enumerate(places, 1)]
