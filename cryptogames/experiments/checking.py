"""A quick trial for a bot that someone has just written."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle, islice

from cryptogames.base.rich_display import report
from cryptogames.base.words import percent
from cryptogames.catalog import spec_for
from cryptogames.engine import Bot
from cryptogames.experiments.referee import entrant
from cryptogames.experiments.scoring import Scores
from cryptogames.experiments.standings import seed_or_new
from cryptogames.experiments.tournament import rotations
from cryptogames.usercode.time_limit import MOVE_SECONDS

SHUFFLES = 6


@dataclass(frozen=True, repr=False)
class Check:
    """Shows itself as a short report. It is true if nothing was wrong."""

    ok: bool
    headline: str
    notes: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return "\n".join([self.headline, *self.notes])

    def _repr_html_(self) -> str:
        return report(self.headline, self.notes)


def check_bot(
    name: str,
    bot: str | Bot,
    seed: int | None = 0,
    *,
    players: int | None = None,
    move_seconds: float | None = MOVE_SECONDS,
    **options: object,
) -> Check:
    """Try a bot in a few games against the usual opponents, from every seat, and say what happened.

    It stops at the first mistake and explains it. A move may take `move_seconds`.
    The other options are those of `new_game`.
    """
    if not isinstance(name, str):
        raise ValueError('Name the game first, then the bot: check_bot("moon", my_bot).')
    spec = spec_for(name)
    players = max(len(spec.opponents) + 1, spec.game.seating[0]) if players is None else players
    spec.game.check_players(players)
    rivals = [*islice(cycle(spec.usual_bots), players - 1)]
    entrants = [entrant(spec, player) for player in (bot, *rivals)]
    called, games = entrants[0].name, SHUFFLES * players

    scores = Scores(players, players, SHUFFLES)
    moves: Counter[str] = Counter()
    schedule = rotations(spec, entrants, players, SHUFFLES, seed_or_new(seed), options, move_seconds)
    with closing(schedule):
        for played in schedule:
            seat = played.seated.index(0)
            if seat in played.faults:
                return Check(False, f"✗ {called} needs a fix.", (f"{called} {played.faults[seat]}",))
            moves.update(step.move.kind for step in played.game.steps if step.seat == seat)
            scores.add(played)

    notes = [f"Its moves: {', '.join(f'{kind} × {count:,}' for kind, count in moves.most_common())}."]
    if rivals:
        _, rate, low, high = scores.standings([called, *rivals])[0]
        notes.append(
            f"It won {percent(rate, 0)} against {', '.join(rivals)}; an even share is "
            f"{percent(1 / players, 0)}. So few "
            f"games say little: its true rate may be {percent(low, 0)} to {percent(high, 0)}. A "
            "tournament says more."
        )
    return Check(True, f"✓ {called} played {games} games, and every move was legal.", tuple(notes))
