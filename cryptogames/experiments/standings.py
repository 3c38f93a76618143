"""What tournaments and simulations share: win rates, how sure they are, and how they are shown."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from random import SystemRandom
from typing import TYPE_CHECKING, Any, NamedTuple

from cryptogames.base import rich_display
from cryptogames.base.words import percent, say

if TYPE_CHECKING:
    from cryptogames.charts.chart import Chart

Z_95 = 1.96
MOST_BARS = 8


class Standing(NamedTuple):
    """A bot's share of wins, with its 95% confidence interval. A shared win is split evenly."""

    name: str
    win_rate: float
    low: float
    high: float


def standing(name: str, win_rate: float, trials: float) -> Standing:
    """Wilson's interval, which stays sensible for a bot that always or never wins."""
    pull = Z_95**2 / trials
    centre = (win_rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * win_rate * (1 - win_rate) + pull**2 / 4) / (1 + pull)
    return Standing(
        name, win_rate, max(min(centre - reach, win_rate), 0), min(max(centre + reach, win_rate), 1)
    )


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """Shows itself as a table. `standings` are in the order in which the bots were given."""

    standings: tuple[Standing, ...]
    games: int
    players: int
    seed: int

    @property
    def win_rates(self) -> tuple[float, ...]:
        return tuple(bot.win_rate for bot in self.standings)

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Beside each of `win_rates`, the report on a bot that lost games by a mistake, or else no text."""
        return ("",) * len(self.standings)

    @property
    def ranking(self) -> list[Standing]:
        return sorted(self.standings, key=lambda bot: -bot.win_rate)

    def finding(self) -> str:
        """Who won most, unless the lead is within what luck can do."""
        best, *others = self.ranking
        if not others:
            return say("{name} played {games:,} games alone", name=best.name, games=self.games)
        if best.low <= others[0].high:
            return say(
                "Too close to call between {name} and {other} in {games:,} games",
                name=best.name,
                other=others[0].name,
                games=self.games,
            )
        return say("{name} won most: {share} of its games", name=best.name, share=percent(best.win_rate, 0))

    def notes(self) -> list[str]:
        """The small print."""
        raise NotImplementedError

    def plot(self) -> Chart:
        """The win rates and their intervals, as a chart."""
        from cryptogames.charts.win_rates import WinRate, win_rate_chart

        shown = self.ranking[:MOST_BARS]
        bars = [WinRate(*bot, instead=self._in_place_of_rate(bot.name)) for bot in shown]
        notes = self.notes()
        if len(shown) < len(self.standings):
            notes.append(say("The best {n} are shown.", n=MOST_BARS))
        return win_rate_chart(self.finding(), bars, self.players, "\n".join(notes))

    def _in_place_of_rate(self, name: str) -> str:
        """Words for a bot whose rate says nothing of how it plays."""
        return ""

    def _cells(self, bot: Standing) -> tuple[str, str, str]:
        if instead := self._in_place_of_rate(bot.name):
            return bot.name, "–", instead
        return bot.name, percent(bot.win_rate, 1), f"{percent(bot.low, 1)} to {percent(bot.high, 1)}"

    def __repr__(self) -> str:
        width = max(len(bot.name) for bot in self.standings)
        cells = map(self._cells, self.ranking)
        rows = [f"  {name:{width}} {rate:>7}  ({interval})" for name, rate, interval in cells]
        return "\n".join([f"{self.finding()}.", *rows, *self.notes()])

    def _repr_html_(self) -> str:
        rows = []
        for bot in self.ranking:
            bar = (
                "" if self._in_place_of_rate(bot.name) else rich_display.bar(bot.win_rate, bot.low, bot.high)
            )
            rows.append((*self._cells(bot), bar))
        table = rich_display.table(("Bot", "Wins", "95% interval", "From 0% to 100%"), rows)
        return rich_display.report(f"{self.finding()}.", self.notes(), table)

    def to_pandas(self) -> Any:
        """A row for each bot, in the order given: its name, its win rate and the ends of its interval."""
        return rich_display.pandas().DataFrame(self.standings)


def numbered(names: Sequence[str]) -> list[str]:
    """Tell equal names apart: "miner 1", "miner 2"."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(f"{name} {seen[name]}" if names.count(name) > 1 else name)
    return distinct


def whole(name: str, number: object, least: int, most: int) -> int:
    """A checked argument. numpy's whole numbers will do."""
    if isinstance(number, bool) or not isinstance(number, Integral) or not least <= int(number) <= most:
        raise ValueError(f"{name} is a whole number from {least:,} to {most:,}, not {number!r:.40}.")
    return int(number)


def seed_or_new(seed: object) -> int:
    return SystemRandom().getrandbits(32) if seed is None else whole("seed", seed, 0, 2**64 - 1)
