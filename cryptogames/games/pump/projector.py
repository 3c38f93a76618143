"""The pump on the class's screen: the price, the chat, and how many hold the coin."""

from collections.abc import Iterator, Sequence

from cryptogames.base.words import percent, say
from cryptogames.debriefs.panels import Line, Lines
from cryptogames.debriefs.scenes import (
    Crash,
    Figure,
    News,
    Scene,
    count_of,
    crash_moment,
    direction,
    fullest,
    have_chosen,
)
from cryptogames.games.pump.rules import Buy, Pump, PumpView
from cryptogames.spec import Watched

DUMP = 0.4  # the least share of its peak that the price loses
FEWEST_COUNTED = 3  # students: from a count of two, each could work out what the other holds
SHORTEST_AXIS = 5  # turns


def crash(view: PumpView) -> Crash | None:
    """The first turn that ended far below the peak."""
    peak = 0.0
    closes = {}
    for time, price in zip(view.times, view.prices, strict=True):
        peak = max(peak, price)
        if time == int(time):
            closes[int(time)] = 1 - price / peak
    return next((Crash(turn, fall) for turn, fall in closes.items() if fall >= DUMP), None)


def scene(tables: Sequence[Watched]) -> Scene:
    table = fullest(tables)
    game: Pump = table.game
    view, people = game.view(None), len(table.students)
    price = view.prices[-1]
    figures = [Figure(percent(price - 1, 0, signed=True), say("since the signal"), direction(1, price))]
    if people >= FEWEST_COUNTED:
        holders = [seat for seat in table.students if game.traders[seat].coins]
        figures.append(count_of(len(holders), people, say("hold the coin")))
    note = say("What $100 of the coin at the signal is quoted at. It is simulated.")
    line = Line(say("Price"), view.times, [round(100 * times) for times in view.prices])
    voice, text = view.chat[-1]
    facts = {"turn": view.turn + 1, "chosen": have_chosen(table), "people": people}
    return Scene(
        say("Turn {turn} · {chosen} of {people} have chosen", **facts),
        note,
        Lines(note, "", [line], max(SHORTEST_AXIS, view.turn), axis=say("Turn")),
        [News(str(view.turn), say(voice), say(text), "message")],
        figures,
        crash_moment(crash(view), "Glowworm"),
    )


def rehearsal(real: Pump) -> Iterator[Pump]:
    game = Pump(1, seed=731_905)
    yield game
    game.play(0, Buy())
    yield game
