"""What a reader has just played, as plain numbers for the exercises in JupyterLab."""

from random import Random
from typing import Any

from cryptogames.catalog import new_game, spec_for
from cryptogames.course.activities import hidden_market
from cryptogames.engine import AnyGame
from cryptogames.experiments.referee import entrant, play_out
from cryptogames.games.bubble.rules import Bubble
from cryptogames.games.bubble.types import Buy, Sell


def hidden_year(year: int = 0) -> tuple[int, ...]:
    """Its price on each day."""
    return hidden_market.play(year, [False] * hidden_market.CHOICES).prices


def game_of(card: Any) -> AnyGame:
    """The game that was finished at this card from `lesson.play`. Until then, one that bots have played."""
    if card.child and not card.child.game.to_move():
        finished: AnyGame = card.child.game
        return finished
    spec, game = spec_for(card.step.game), new_game(card.step.game, seed=1)
    play_out(spec, game, [entrant(spec, spec.usual_bots[0])] * game.players, Random(1))
    return game


def limits_of(market: Bubble, round_number: int) -> tuple[list[int], list[int]]:
    """In this round, the most that buyers would pay and the least that sellers would take, token by token."""
    if round_number not in range(1, len(market.prices) + 1):
        raise ValueError(f"This market had rounds 1 to {len(market.prices)}, not {round_number!r:.20}.")
    orders = [wallet.receipts[round_number - 1].order for wallet in market.wallets]
    bids = [order.limit for order in orders if isinstance(order, Buy) for _ in range(order.tokens)]
    asks = [order.limit for order in orders if isinstance(order, Sell) for _ in range(order.tokens)]
    return bids, asks
