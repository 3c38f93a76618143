"""The Ponzi scheme on the class's screen: the class's money in and out. The true books stay shut."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from cryptogames.base.words import dollars, say
from cryptogames.debriefs.panels import Line, Lines
from cryptogames.debriefs.scenes import Figure, Moment, News, Scene, fullest, have_chosen
from cryptogames.games.ponzi.rules import Ponzi, Stay
from cryptogames.spec import Watched

FEWEST_SUMMED = 3  # students: from the sum of two, each could work out what the other chose
SHORTEST_AXIS = 6  # months


def scene(tables: Sequence[Watched]) -> Scene:
    table = fullest(tables)
    game: Ponzi = table.game
    view = game.view(None)
    facts = {"month": view.month, "chosen": have_chosen(table), "people": len(table.students)}
    title = say("Month {month} · {chosen} of {people} have chosen", **facts)
    voice, text = view.news[-1]
    news = [News(str(view.month), say(voice), say(text), "message")]
    numbers, axis = tuple(range(1, view.month + 1)), max(SHORTEST_AXIS, view.month)
    if len(table.students) < FEWEST_SUMMED:
        note = say("{stake:dollars} left alone now shows", stake=view.stake)
        chart = Lines(note, "", [Line(say("On screens"), numbers, view.advertised)], axis, axis=say("Month"))
        return Scene(title, "", chart, news, [Figure(dollars(view.advertised[-1]), note, "up")])

    months = list(zip(*(game.statements[seat] for seat in table.students), strict=True))
    shown = [sum(statement.balance for statement in month) for month in months]
    paid_in = list(accumulate(sum(statement.added for statement in month) for month in months))
    paid_out = list(accumulate(sum(statement.received for statement in month) for month in months))
    lines = [
        Line(say("On screens"), numbers, shown),
        Line(say("Money in"), numbers, paid_in),
        Line(say("Money out"), numbers, paid_out),
    ]
    note = say("The whole class’s money, added up. It is pretend.")
    figures = [Figure(dollars(paid_in[-1]), say("paid in")), Figure(dollars(paid_out[-1]), say("taken out"))]
    asked = sum(statement.asked for statement in months[-1])
    received = sum(statement.received for statement in months[-1])
    run = None
    if received < asked:
        words = say("The class asked for {asked:dollars} and got {got:dollars}.", asked=asked, got=received)
        run = Moment("run", say("The money is not coming"), words)
    return Scene(title, note, Lines(note, "", lines, axis, axis=say("Month")), news, figures, run)


def rehearsal(real: Ponzi) -> Iterator[Ponzi]:
    game = Ponzi(1, seed=731_905)
    yield game
    game.play(0, Stay())
    yield game
