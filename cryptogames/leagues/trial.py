"""Trying a student's file as the league will play it: in a fresh process, which sees no notebook."""

from typing import cast

from cryptogames.engine import Bot
from cryptogames.experiments.referee import Entrant
from cryptogames.leagues.contest import benchmarks_for
from cryptogames.leagues.process import running
from cryptogames.leagues.programs import BOT, script_program
from cryptogames.leagues.stage import play_stage
from cryptogames.spec import Spec
from cryptogames.usercode.mistakes import Fault

GAMES = 24


def try_file(spec: Spec, options: dict[str, object], text: str) -> int:
    """Gives the number of games that it played. A mistake raises `Fault`."""
    with running(spec.game.name, [script_program(text)]) as [process]:
        process.load()
        if process.out:
            raise Fault(f"It {process.out}")
        entrants = [Entrant(BOT, cast(Bot, process), spec.usual_bots[-1]), *benchmarks_for(spec)]
        stage = play_stage(spec, options, lambda: None, entrants, GAMES, "trial", at_once=1)
    if BOT in stage.faults:
        raise Fault(stage.faults[BOT])
    return stage.games
