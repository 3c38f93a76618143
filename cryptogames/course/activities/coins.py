"""The quiz on coins' logos."""

from cryptogames.games.match.deck import coins

FEWEST = 4  # a question has four answers


def best_known(count: int) -> tuple[str, ...]:
    if type(count) is not int or not FEWEST <= count <= len(coins()):
        raise ValueError(f"The trainer takes {FEWEST} to {len(coins())} coins, not {count!r:.40}.")
    return tuple(coin.ticker for coin in coins()[:count])
