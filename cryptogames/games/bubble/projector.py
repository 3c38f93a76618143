"""Bubble on the class's screen. The worth is left off until the debrief."""

from collections.abc import Iterator, Sequence

from cryptogames.base.words import dollars, percent, phrase, say
from cryptogames.debriefs.panels import Line, Lines
from cryptogames.debriefs.scenes import (
    Figure,
    Scene,
    count_of,
    crash_moment,
    direction,
    fullest,
    have_chosen,
    latest_crash,
)
from cryptogames.games.bubble.rules import Bubble, near
from cryptogames.games.bubble.types import ROUNDS, WORTH, BubbleView, Buy
from cryptogames.spec import Watched


def scene(tables: Sequence[Watched]) -> Scene:
    table = fullest(tables)
    view: BubbleView = table.game.view(None)
    people, traders = len(table.students), view.players + view.crowd
    note = phrase("Columns: tokens traded. {bots} of the {traders} traders {bots:is a bot|are bots}.")
    if traders == people:
        note = phrase("Columns: tokens traded. All {traders} traders are students.")
    path = (WORTH, *view.prices)
    price = Figure(dollars(view.price), say("to start"))
    if view.prices:
        change = percent(path[-1] / path[-2] - 1, 0, signed=True)
        traded = say("{change}, with {n:,} traded", change=change, n=view.volumes[-1])
        price = Figure(price.value, traded, direction(path[-2], path[-1]))
    title = say("Round {round} of {rounds}", round=len(path), rounds=ROUNDS)
    line = Line(say("Price"), tuple(range(len(path))), path)
    return Scene(
        title,
        say(note, bots=traders - people, traders=traders),
        Lines(f"{title}: {price.value}", "", [line], ROUNDS, columns=view.volumes),
        figures=[price, count_of(have_chosen(table), people, say("have ordered"))],
        moment=crash_moment(latest_crash(path), say("The price")),
    )


def rehearsal(real: Bubble) -> Iterator[Bubble]:
    game = Bubble(1, seed=731_905)
    yield game
    game.play(0, Buy(1, near(WORTH)[-2]))
    yield game
