"""What a deck does to prices, over many shuffles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from cryptogames.base.words import money, phrase, say
from cryptogames.catalog import spec_for
from cryptogames.charts.chart import Chart
from cryptogames.charts.style import (
    Label,
    colour,
    compact,
    place,
    value_axis,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SIMULATED_GAMES = phrase("Simulated games")


class Profile(Protocol):
    """What is drawn of a deck's profile."""

    @property
    def deck(self) -> Any: ...
    @property
    def rules(self) -> str: ...
    @property
    def draw(self) -> str | None: ...
    @property
    def swings(self) -> Sequence[Any]: ...
    @property
    def paths(self) -> Any: ...


def _profile_of(deck: Any) -> Profile:
    deck = getattr(deck, "value", deck)  # a `DeckUpload` holds a profile
    found: Profile = deck if hasattr(deck, "paths") else spec_for("moon").profile(deck)
    return found


def deck_chart(profile: Any, coin: str = "Bitcoin") -> Chart:
    """Where a deck takes one coin's price, over many shuffles. Give the deck, its file or its profile."""
    profile = _profile_of(profile)
    names = [swing.coin for swing in profile.swings]
    if coin not in names:
        raise ValueError(f"The coins are {' and '.join(names)}, not {coin!r:.40}.")
    paths, tint = profile.paths[:, names.index(coin)], "btc" if coin == names[0] else "alt"
    cards = np.arange(len(paths))
    bands = np.percentile(paths, [5, 25, 50, 75, 95], axis=1, method="nearest")
    low, middle, high = (money(bands[row, -1]) for row in (0, 2, 4))

    def draw(axes: Axes) -> None:
        for inner in (0, 1):
            axes.fill_between(
                cards, bands[inner], bands[4 - inner], color=colour(tint), alpha=0.16, linewidth=0
            )
        axes.plot(cards, paths[:, 0], color=colour(tint))
        axes.plot(cards, bands[2], "--", color=colour("ink"), linewidth=1.2)
        highest = max(bands.max(), paths[:, 0].max())
        value_axis(
            axes, [0, highest], say("{coin}'s price", coin=coin), lambda dollars: compact(dollars, "$")
        )
        axes.set(xlim=(0, cards[-1]), xlabel=say("Cards drawn"))
        peak = int(paths[:, 0].argmax())
        labels = [
            Label(cards[-1], bands[2, -1], say("Median"), dot=True),
            Label(peak, paths[peak, 0], say("One shuffle"), tint, dot=True),
        ]
        place(axes, labels)

    title = say(
        "After {n} cards {coin} is typically at {middle}; 9 in 10 shuffles give {low} to {high}",
        n=cards[-1],
        coin=coin,
        middle=middle,
        low=low,
        high=high,
    )
    alt = say("A band of prices that starts at {start}. {title}.", start=money(paths[0, 0]), title=title)
    if profile.rules == "classic":
        words = phrase("“{deck}”, classic rules, {n:,} shuffles.")
    else:
        words = phrase("“{deck}”, realistic rules, {n:,} shuffles.")
    note = say(words, deck=say(profile.deck.name), n=paths.shape[1])
    note += " " + say("The pale band holds 9 in 10 of them, and the stronger band half.")
    if profile.draw != "independent":
        note += " " + say(
            "It can narrow as the pile runs out, because by then every shuffle has drawn the same cards."
        )
    return Chart(title, alt, draw, note, say(SIMULATED_GAMES))
