"""A league's entrants: for each student in a download, the one file that counts."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from cryptogames.leagues.bot_files import read_heading, tidy_name
from cryptogames.leagues.downloads import read_download
from cryptogames.leagues.programs import BOT, Helper, Program
from cryptogames.leagues.students import Owned, owners, revision

MOST_ENTRANTS = 100
HELPER_NAME = re.compile(r"(?i)(helpers?|utils?|conftest|setup|__init__|tests?(_.*)?|.*_tests?)\.py")
IMPORTS_BOT = re.compile(rf"(?m)^[ \t]*from .* import .*\b{BOT}\b")


class HandIn(NamedTuple):
    name: str
    file: str
    program: Program
    problem: str = ""  # why there is nothing to run


def hand_ins(source: str | os.PathLike[str]) -> tuple[list[HandIn], list[str]]:
    """The entrants, and the files that are nobody's entry."""
    if not isinstance(source, (str, os.PathLike)):
        raise ValueError(
            f"A league takes a folder or a zip, not {source!r:.60}. For functions, use tournament."
        )
    path = Path(source).expanduser()
    files = read_download(path)
    owned = owners(files)
    bots = [own for own in owned if own.file.program.has_bot]
    _check_size(path, len({own.student.id for own in bots}))
    by_student = defaultdict(list)
    for own in owned:
        if not _only_helps(own, bots):
            by_student[own.student.id].append(own)
    entered = [max(own_files, key=_precedence) for own_files in by_student.values()]
    if not any(own.file.is_code for own in entered):
        raise ValueError(f"There are no .py files or notebooks in {path}.")
    _check_size(path, len(entered))

    entered.sort(key=lambda own: str(own.file.path).casefold())
    namesakes = Counter(own.student.name for own in entered)
    entries, used = [], set()
    for own in entered:
        name = own.student.name
        if namesakes[name] > 1 and own.loose and own.file.path.parent.name:
            name = f"{name} ({own.file.path.parent.name})"
        imported = _imported_by(own, owned)
        helpers = tuple(Helper(module, helper.file.program.text) for module, helper in imported.items())
        program = own.file.program._replace(helpers=helpers)
        entries.append(HandIn(tidy_name(name) or "?", str(own.file.path), program, own.file.problem))
        used |= {own.file.path, *(helper.file.path for helper in imported.values())}
    return entries, [str(file.path) for file in files if file.path not in used]


def _check_size(path: Path, entrants: int) -> None:
    if entrants > MOST_ENTRANTS:
        raise ValueError(f"A league has up to {MOST_ENTRANTS} entrants, and {path} has {entrants:,}.")


def _precedence(own: Owned) -> tuple[object, ...]:
    """Of a student's files, the greatest counts: the latest bot, and a .py file before a notebook."""
    file = own.file
    damaged = file.is_code and bool(file.problem)
    return (
        file.program.has_bot or damaged,
        own.attempt,
        file.program.has_bot,
        file.is_code,
        read_heading(file.program.text).made,
        revision(file.path),
        not file.program.notebook,
    )


def _only_helps(own: Owned, bots: list[Owned]) -> bool:
    """Any other loose file with no bot in it is a student's try, and gets a row that says what it lacks."""
    program = own.file.program
    if not own.loose or program.has_bot:
        return False
    if HELPER_NAME.fullmatch(own.own_name) or IMPORTS_BOT.search(program.text):
        return True
    module = own.own_name.removesuffix(".py")
    return any(bot.file.program.imports(module) for bot in bots)


def _imported_by(entry: Owned, owned: list[Owned]) -> dict[str, Owned]:
    """By module, the .py files beside a bot that it imports, or that those do."""
    beside = {}
    for other in sorted(owned, key=lambda own: own.attempt):
        module = other.own_name.removesuffix(".py")
        is_theirs = other.student == entry.student or (other.loose and entry.loose)
        is_module = module != other.own_name and module.isidentifier()
        if (
            is_theirs
            and is_module
            and other is not entry
            and other.file.path.parent == entry.file.path.parent
        ):
            beside[module] = other
    imported, importers = {}, [entry]
    while importers:
        program = importers.pop().file.program
        for module in [module for module in beside if program.imports(module)]:
            imported[module] = beside.pop(module)
            importers.append(imported[module])
    return imported
