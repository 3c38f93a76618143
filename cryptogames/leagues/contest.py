"""A league: a short heat that finds the broken bots, the contest, and the same again on fresh shuffles."""

import os
from itertools import cycle, islice
from typing import cast

from tqdm.auto import tqdm

from cryptogames.base.words import Said
from cryptogames.catalog import spec_for
from cryptogames.engine import Bot
from cryptogames.experiments.referee import Entrant, entrant
from cryptogames.experiments.standings import numbered, seed_or_new, whole
from cryptogames.leagues.handins import hand_ins
from cryptogames.leagues.process import running
from cryptogames.leagues.results import League, Row, placed
from cryptogames.leagues.stage import Stage, play_stage, tables_for

MOST_GAMES = 10_000
HEAT_GAMES = 8  # a bot that fails in all of them is left out


def league(
    source: str | os.PathLike[str],
    game: str = "moon",
    games: int = 200,
    seed: int | None = None,
    *,
    progress: bool = True,
    **options: object,
) -> League:
    """Play a class's bots together: a folder or a zip of .py files or notebooks that define `my_bot`.

    Each plays `games` games, and as many again on fresh shuffles. Other options go to `new_game`.

    Each runs in a process of its own, with limits of time and memory. That guards against accidents, and is
    no sandbox: the students' code runs as you, and can do whatever you can.
    """
    spec = spec_for(game)
    games, seed = whole("games", games, 1, MOST_GAMES), seed_or_new(seed)
    if spec.game.__module__ == "__main__":
        raise ValueError("Entrants cannot see a game that a cell defines. Put it in a file, for --games DIR.")
    if "players" in options:
        raise ValueError("league has no option 'players': the tables are of the game's usual size.")
    options = spec.in_league(spec.load(options))
    least = spec.game.seating[0]
    spec.game(least, 0, **options)  # refuses a bad option before anything has started
    entries, left_out = hand_ins(source)
    built_in = spec.benchmarks or tuple(dict.fromkeys(spec.usual_bots))
    built_in = tuple(islice(cycle(built_in), max(len(built_in), least)))
    names = _distinct([*built_in, *(each.name for each in entries)])
    benchmarks = [entrant(spec, bot)._replace(name=name) for bot, name in zip(built_in, names, strict=False)]
    entered = dict(zip(names[len(built_in) :], entries, strict=True))
    out = {name: each.problem for name, each in entered.items() if each.problem}
    runnable = [name for name in entered if name not in out]

    # The finished bar stays, because Voilà shows an error in place of a widget that has been closed.
    bar = tqdm(desc="Loading the bots", total=len(runnable), unit="bot", delay=0.5, disable=not progress)
    with bar, running(game, [entered[name] for name in runnable]) as started:
        processes = dict(zip(runnable, started, strict=True))
        for process in started:
            process.load()
            bar.update()

        def still_in() -> list[Entrant]:
            out.update({name: f"It {it.out}" for name, it in processes.items() if it.out})
            bots = {name: cast(Bot, it) for name, it in processes.items() if name not in out}
            return [*(Entrant(name, bot, spec.usual_bots[-1]) for name, bot in bots.items()), *benchmarks]

        def play(title: str, entrants: list[Entrant], games: int, *stages: str) -> list[Stage]:
            bar.unit, bar.desc = "game", title
            bar.reset(len(stages) * len(entrants) * tables_for(spec, len(entrants), games)[1])
            return [play_stage(spec, options, bar.update, entrants, games, f"{seed} {it}") for it in stages]

        [heat] = play("Trying them out", still_in(), HEAT_GAMES, "heat")
        out |= {name: heat.faults[name] for name, count in heat.failures.items() if count == heat.games}
        first, again = play("The contest and its repeat", still_in(), games, "first", "again")
        ranked = [each.name for each in still_in()]

    rows = []
    for row in placed([first.standings[it] for it in ranked], [again.standings[it] for it in ranked]):
        if failed := first.failures[row.name] + again.failures[row.name]:
            fault = (again.faults | first.faults)[row.name]
            problem = Said(
                "It failed in {failed:,} of its {all:,} games, and lost those. {fault}",
                failed=failed,
                all=2 * first.games,
                fault=fault,
            )
            row = row._replace(failed=failed, problem=problem)
        rows.append(row._replace(games=first.games, benchmark=row.name not in entered))
    rows += [Row(name, problem=out[name]) for name in entered if name in out]
    rows = [row._replace(file=entered[row.name].file) if row.name in entered else row for row in rows]
    samples = {}
    for name in entered:
        stages = (heat, first, again) if name in out else (first, again)
        if shown := [it.samples[name] for it in stages if name in it.samples]:
            samples[name] = max(shown, key=lambda it: it.gravity)
    standings = tuple(first.standings[name] for name in ranked)
    return League(standings, first.games, first.players, seed, game, options, tuple(rows), samples, left_out)


def _distinct(names: list[str]) -> list[str]:
    while len(set(names)) < len(names):
        names = numbered(names)
    return names
