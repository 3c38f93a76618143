"""A league: a short heat that finds the broken bots, the contest, and the same again on fresh shuffles."""

import os
from dataclasses import replace
from itertools import cycle, islice
from typing import cast

from tqdm.auto import tqdm

from cryptogames.base.words import Said
from cryptogames.catalog import spec_for
from cryptogames.engine import Bot
from cryptogames.experiments.referee import Entrant, entrant
from cryptogames.experiments.standings import numbered, seed_or_new, whole
from cryptogames.leagues.handins import HandIn, hand_ins
from cryptogames.leagues.places import Placing, placed
from cryptogames.leagues.process import running
from cryptogames.leagues.results import League
from cryptogames.leagues.stage import Stage, play_stage, stage_size
from cryptogames.spec import Spec

MOST_GAMES = 10_000
CORES = os.cpu_count() or 1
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
    options = league_options(spec, options)
    entries, unused = hand_ins(source)
    return replace(play_league(spec, options, entries, games, seed, progress), unused=unused)


def league_options(spec: Spec, options: dict[str, object]) -> dict[str, object]:
    """With what a league adds to them. What it cannot play is refused, before anything has started."""
    if spec.game.__module__ == "__main__":
        raise ValueError("Entrants cannot see a game that a cell defines. Put it in a file, for --games DIR.")
    if "players" in options:
        raise ValueError("league has no option 'players': the tables are of the game's usual size.")
    options = spec.in_league(spec.load(options))
    spec.game(spec.game.seating[0], 0, **options)
    return options


def benchmarks_for(spec: Spec) -> list[Entrant]:
    """The built-in bots that join a league: enough for a table, should every entrant be left out."""
    names = spec.benchmarks or tuple(dict.fromkeys(spec.usual_bots))
    return [entrant(spec, name) for name in islice(cycle(names), max(len(names), spec.game.seating[0]))]


def play_league(
    spec: Spec, options: dict[str, object], entries: list[HandIn], games: int, seed: int, progress: bool
) -> League:
    built_in = benchmarks_for(spec)
    names = _distinct([bot.name for bot in built_in] + [entry.name for entry in entries])
    benchmarks = [bot._replace(name=name) for bot, name in zip(built_in, names, strict=False)]
    entered = dict(zip(names[len(built_in) :], entries, strict=True))
    out = {name: entry.problem for name, entry in entered.items() if entry.problem}
    runnable = [name for name in entered if name not in out]

    # The finished bar stays, because Voilà shows an error in place of a widget that has been closed.
    bar = tqdm(desc="Loading the bots", total=len(runnable), unit="bot", delay=0.5, disable=not progress)
    with bar, running(spec.game.name, [entered[name].program for name in runnable]) as started:
        processes = dict(zip(runnable, started, strict=True))
        for process in started:
            process.load()
            bar.update()

        def still_in() -> list[Entrant]:
            out.update({name: f"It {process.out}" for name, process in processes.items() if process.out})
            bots = {name: cast(Bot, process) for name, process in processes.items() if name not in out}
            return [*(Entrant(name, bot, spec.usual_bots[-1]) for name, bot in bots.items()), *benchmarks]

        def play(title: str, entrants: list[Entrant], games: int, at_once: int, *stages: str) -> list[Stage]:
            bar.unit, bar.desc = "game", title
            bar.reset(len(stages) * len(entrants) * stage_size(spec, len(entrants), games).shuffles)
            seeds = [f"{seed} {stage}" for stage in stages]
            return [play_stage(spec, options, bar.update, entrants, games, own, at_once) for own in seeds]

        # All think at once in the heat, so that bots which hang are waited for together.
        [heat] = play("Trying them out", still_in(), HEAT_GAMES, len(started), "heat")
        out |= {name: heat.faults[name] for name, count in heat.failures.items() if count == heat.games}
        first, again = play("The contest and its repeat", still_in(), games, CORES, "first", "again")
        ranked = [bot.name for bot in still_in()]

    standings = tuple(first.standings[name] for name in ranked)
    rows = placed(standings, [again.standings[name] for name in ranked])
    rows = [_with_failures(row, first, again) for row in rows]
    rows += [Placing(name, problem=out[name]) for name in entered if name in out]
    rows = [
        row._replace(file=entered[row.name].file) if row.name in entered else row._replace(benchmark=True)
        for row in rows
    ]
    samples = {}
    for name in entered:
        stages = (heat, first, again) if name in out else (first, again)
        if shown := [stage.samples[name] for stage in stages if name in stage.samples]:
            samples[name] = max(shown, key=lambda sample: sample.gravity)
    return League(standings, first.games, first.players, seed, spec.game.name, options, tuple(rows), samples)


def _with_failures(row: Placing, first: Stage, again: Stage) -> Placing:
    failed, problem = first.failures[row.name] + again.failures[row.name], ""
    if failed:
        problem = Said(
            "It failed in {failed:,} of its {all:,} games, and lost those. {fault}",
            failed=failed,
            all=first.games + again.games,
            fault=(again.faults | first.faults)[row.name],
        )
    return row._replace(games=first.games, failed=failed, problem=problem)


def _distinct(names: list[str]) -> list[str]:
    while len(set(names)) < len(names):
        names = numbered(names)
    return names
