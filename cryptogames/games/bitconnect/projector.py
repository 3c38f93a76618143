"""Dodge Bitconnect on the class's screen: the action cards, which are played face up at their tables."""

from collections.abc import Iterator, Sequence
from itertools import count

from cryptogames.base.words import say
from cryptogames.debriefs.scenes import Figure, News, Scene
from cryptogames.engine import Event
from cryptogames.games.bitconnect.cards import FACES
from cryptogames.games.bitconnect.rules import Bitconnect
from cryptogames.games.bitconnect.types import Draw, Hacker, Pick
from cryptogames.spec import Watched

MOST_NEWS = 5


def _news(table: Watched, event: Event) -> News:
    face = FACES[event.facts["card"]]
    source = say("Table {number}", number=table.number)
    return News(f"{table.number} {event.step}", source, say(face.title), face.name, colour=face.colour)


def scene(tables: Sequence[Watched]) -> Scene:
    public = [(table, event) for table in tables for event in table.game.log(None)]
    played = [(table, event) for table, event in public if event.kind == "play"]
    played.sort(key=lambda play: play[0].game.steps[play[1].step].at)
    kinds = [event.kind for _, event in public]
    stolen = kinds.count("take") + kinds.count("give")
    stopped = kinds.count("stopped")
    left = sum(table.game.view(None).pile_size for table in tables)
    return Scene(
        say("Every table has one Bitconnect. Who will end up with it?"),
        "" if played else say("Each action card lands here as it is played."),
        news=[_news(table, event) for table, event in reversed(played[-MOST_NEWS:])],
        figures=[
            Figure(f"{stolen}", say("{n:card|cards} taken from rivals", n=stolen)),
            Figure(f"{stopped}", say("{n:action|actions} stopped", n=stopped)),
            Figure(f"{left}", say("{n:card|cards} left to draw", n=left)),
        ],
    )


def _pass_to(game: Bitconnect, phase: str) -> Bitconnect:
    while game.phase != phase:
        seat = game.to_move()[0]
        game.play(seat, game.default_move(seat))
    return game


def rehearsal(real: Bitconnect) -> Iterator[Bitconnect]:
    """A Hacker takes a coin, and then the turn ends with a draw."""
    deals = (Bitconnect(2, seed) for seed in count(731_905))
    game = next(deal for deal in deals if "hacker" in deal.hands[0] and set(deal.hands[1]) <= {*deal.values})
    yield _pass_to(game, "turn")
    game.play(0, Hacker(1))
    yield _pass_to(game, "pick")
    game.play(0, Pick(0))
    yield game
    game.play(0, Draw())
    yield _pass_to(game, "turn")
