"""Tell a real leap in price from another unit, a total or a lost decimal mark."""

import math
from datetime import date
from itertools import pairwise

from cryptogames.base.words import Said, joined
from cryptogames.market.files.grids import Ambiguous

SUSPICIOUS_JUMP = 8


def check_leaps(closes: dict[date, float], real: bool | None, notes: list[str]) -> None:
    """Note the first, but stop at one that is later undone, or is a power of ten amid calm. No collapse is.

    Steps are measured in powers of ten: 0.05 is a move of 12%, 0.1 of 26% and 0.17 of 48%.
    """
    days, prices = list(closes), list(closes.values())
    steps = [math.log10(new / old) for old, new in pairwise(prices)]
    leaps = {i: step for i, step in enumerate(steps) if abs(step) >= math.log10(SUSPICIOUS_JUMP)}
    powers, first = set(map(round, leaps.values())), min(leaps, default=None)
    for i, step in leaps.items():
        old, new = prices[i : i + 2]
        facts = {"day": days[i + 1], "old": old, "new": new}
        note = Said("Check {day}: the price goes from {old:.8g} to {new:.8g} in one step.", **facts)
        if i == first:
            notes.append(note)
        power, days_apart = abs(round(step)), (days[i + 1] - days[i]).days
        if real or (power == 1 and days_apart > 35):
            continue
        near = steps[max(0, i - 3) : i + 4]
        if days_apart < 7:
            near = [other for other in near if abs(other) > 0.2 * min(power, 2)]
        calm = all(abs(other - round(other)) < 0.17 for other in near)
        rare = days_apart <= 35 or len(leaps) < len(near) - 2
        new_unit = calm and rare and _is_power_of_ten(old, new, days_apart)
        total = step > 0 and days_apart < 7 and i == len(steps) - 1  # The last row may be an unlabelled sum.
        undone = -round(step) in powers
        if new_unit or total or undone:
            cause = Said("If it is another unit, a split, a total or a lost decimal mark, mend the file.")
            raise Ambiguous(joined(" ", [note, cause]), "leaps", {Said("a real move"): True})


def _is_power_of_ten(old: float, new: float, days_apart: int) -> bool:
    """Give or take what the price may really have moved."""
    step = abs(math.log10(new / old))
    power = round(step)
    lost_mark = max(old, new).is_integer() and not min(old, new).is_integer()
    if lost_mark or (power > 1 and days_apart < 7):
        leeway = 0.17
    elif power > 3:
        return False
    else:
        leeway = 0.1 if power > 1 else 0.05
    return abs(step - power) < leeway
