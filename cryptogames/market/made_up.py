"""Openly made-up prices, for an activity that needs every day when no real ones are kept."""

import math
import random
from datetime import date
from functools import lru_cache
from itertools import accumulate
from statistics import NormalDist

from cryptogames.base.words import phrase
from cryptogames.market.series import Prices

DAYS = 4_200
SEED = 832
"""Chosen so that the coin has a boom, a crash and a recovery to teach with."""


def coin(days: int = DAYS, seed: int = SEED) -> Prices:
    """A coin that never existed, from day 1. The same seed gives the same prices."""
    return _walk(phrase("Pretendcoin"), days, seed, growth=0.3, volatility=0.7)


def other_coin() -> Prices:
    return _walk(phrase("Pretendcoin Two"), DAYS, 1, growth=0.2, volatility=0.9)


def shares() -> Prices:
    return _walk(phrase("Pretend shares"), DAYS, 2, growth=0.06, volatility=0.17)


@lru_cache(maxsize=8)
def _walk(name: str, days: int, seed: int, growth: float, volatility: float) -> Prices:
    """Each day's move is drawn afresh from a bell curve. The growth and the volatility are a year's."""
    rng, bell = random.Random(f"{name} {seed}"), NormalDist(growth / 365, volatility / math.sqrt(365))
    logs = accumulate((bell.inv_cdf(rng.random() or 0.5) for _ in range(days - 1)), initial=0.0)
    dates = tuple(map(date.fromordinal, range(1, days + 1)))
    return Prices(dates, tuple(100 * math.exp(log) for log in logs), name, simulated=True)
