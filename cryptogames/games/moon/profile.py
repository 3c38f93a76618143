"""What a deck of Bitcoin Moon! is like to play, before anyone plays it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cryptogames.base.language import ENGLISH, speaking
from cryptogames.base.words import dollars, percent, say
from cryptogames.games.moon.batch import Array, Batch
from cryptogames.games.moon.deck import COIN_NAMES, Card, Deck, conversions
from cryptogames.games.moon.rules import Moon
from cryptogames.games.moon.simulation import Simulation, simulate

TABLE = ("holder", "miner", "dip_buyer", "diversified")
GAMES = 1_000
PATH_CARDS = 60
LONG_GAME = 30  # rounds
TINY_MOVE = 100  # dollars


class Swing(NamedTuple):
    """One coin's change on one card: dollars under the classic rules, and else a share, 0.1 for 10%."""

    coin: str
    drift: float  # the mean
    volatility: float  # the standard deviation


@dataclass(frozen=True, repr=False, eq=False)
class Profile:
    """A deck under one set of rules. Drift and volatility come from its cards, before any floor."""

    deck: Deck
    rules: str
    draw: str | None
    target: int | None
    swings: tuple[Swing, ...]
    games: Simulation  # between the bots of `TABLE`
    paths: Array  # prices by card, coin and shuffle

    @property
    def length(self) -> tuple[int, ...]:
        """The median number of rounds, and the two between which nine games in ten fall."""
        return tuple(np.percentile(self.games.rounds, [50, 5, 95], method="nearest").tolist())

    def change(self, size: float, sign: str = "") -> str:
        """A drift or a volatility in words."""
        signed = bool(sign)
        return dollars(size, signed=signed) if self.rules == "classic" else percent(size, 1, signed=signed)

    def conversions(self) -> tuple[str, ...]:
        """What these rules make of each change, if they do not play it as written."""
        notes = () if self.rules == "classic" else conversions(self.deck)
        return tuple(say(note.words, **note.facts) for note in notes)

    def warnings(self) -> list[str]:
        """What its author may not have meant."""
        cards, found = self.deck.cards, []
        largest = max(max(abs(card.btc), abs(card.alt)) for card in cards)
        if not largest:
            found.append(say("No card moves a price."))
        elif self.deck.unit == "dollars" and largest <= TINY_MOVE:
            found.append(
                say(
                    "No card moves a price by more than {most:dollars}. "
                    "For percentages, set unit to percent.",
                    most=largest,
                )
            )
        elif self.deck.unit == "percent" and largest < 1:
            most = percent(largest / 100, 6, trimmed=True)
            found.append(
                say("No card moves a price by more than {most}. Write 10 for 10%, not 0.1.", most=most)
            )
        if not any(card.mine for card in cards):
            found.append(say("No card mines, so rigs never earn anything."))
        if idle := [card.headline for card in cards if card == Card(card.headline, card.why, card.topic)]:
            found.append(
                say("{n} of the cards will do nothing, such as “{headline}”.", n=len(idle), headline=idle[0])
            )
        if self.target and self.length[0] > LONG_GAME:
            found.append(
                say("The race to the target is long for a lesson. Set a number of rounds or minutes.")
            )
        if gone := (self.games.prices == 0).any(axis=1).mean():
            found.append(
                say("A coin fell to nothing and was delisted in {share} of games.", share=percent(gone, 1))
            )
        return found

    @speaking(ENGLISH)
    def __repr__(self) -> str:
        typical, short, long = self.length
        swings = (
            f"{coin}: drift {self.change(drift, '+')} and volatility {self.change(volatility)} a card."
            for coin, drift, volatility in self.swings
        )
        title = f"{self.deck.name}: {len(self.deck.cards)} cards, {self.rules} rules."
        length = f"Four bots typically play {typical} rounds ({short} to {long})."
        return "\n".join([title, *swings, length, *self.warnings(), *self.conversions()])


def profile(deck: Deck | str, rules: str | None = None) -> Profile:
    """A deck's drift, volatility and typical game length."""
    like = Moon(len(TABLE), 0, deck=deck, rules=rules)
    changes = np.array(like.reading.changes)
    swings = map(Swing, COIN_NAMES.values(), changes.mean(axis=0).tolist(), changes.std(axis=0).tolist())
    batch = Batch(like, GAMES, (0,))
    batch.remember = PATH_CARDS
    for _ in range(PATH_CARDS):
        batch.draw(0)
    games = simulate(TABLE, GAMES, 0, deck=like.deck, rules=rules)
    chosen, paths = like.options, np.array(batch.past)
    return Profile(like.deck, str(chosen.rules), chosen.draw, chosen.target, tuple(swings), games, paths)
