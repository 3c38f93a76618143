"""One turn of a game, as the screens of a phone, for the class to watch before it plays."""

from msgspec import Struct
from msgspec.structs import replace

from cryptogames.catalog import spec_for
from cryptogames.classroom import names
from cryptogames.engine import AnyGame
from cryptogames.tables.dealer import Dealer, Loop, Screen

SECONDS = 18


class Demonstration(Struct, frozen=True):
    seconds: int
    screens: tuple[Screen, ...]


def demonstration(real: AnyGame, loop: Loop) -> Demonstration | None:
    """Played on a deal of its own, so that it tells nothing of the real one. No clock is started."""
    spec = spec_for(real.name)
    if spec.rehearsal is None:
        return None
    screens = []
    for game in spec.rehearsal(real):
        players = names.players(spec, ["You", *[None] * (game.players - 1)])
        screen = Dealer(game, players, loop, timed=False).screen(0, face_up=True)
        screens.append(replace(screen, clock=replace(screen.clock, paused=False, started=True)))
    return Demonstration(SECONDS, tuple(screens))
