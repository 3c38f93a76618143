"""Whose file is whose: by a learning platform's naming, a folder each, or the file itself."""

import os
import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from cryptogames.leagues.bot_files import read_heading
from cryptogames.leagues.downloads import HandedFile

DATED = r"(20\d\d_\d\d?|(\d\d?_){1,2}20\d\d|\d\d?_\d\d?)_"  # a date or a school year, and no pair of ids
PLATFORMS = {
    "Moodle": r"(?P<id>(?P<name>[^/]+?)_(\d+_)?assignsubmission_)(file_)?",
    "Blackboard": r"(?P<id>(?P<name>[^/]+))_attempt_(?P<attempt>\d{4}(-\d\d){5})_?",
    "Canvas": rf"(?![^/\d]*{DATED})(?P<id>(?P<name>[^/]+?)_(LATE_)?\d+_)"
    r"((?P<attempt>\d+)_(?=.)|(?=(text|link)\.html$))",
    "Teams": r"(Submitted files|Archivos enviados)/(?P<id>(?P<name>[^/]+))/[^/]+/Versi\S+ (?P<attempt>\d+)/",
    "nbgrader": r"(?P<id>(?P<name>[^/+]+))\+[^/+]+\+(?P<attempt>\d{4}-\d\d-\d\d [\d:._-]+)[^/]*/",
}
SUBMITTED = ("submitted", "Submitted files")
BESIDE_SUBMITTED = ("source", "release", "autograded", "feedback", "Working files")  # nbgrader's and Teams'
SUFFIXES = re.compile(r"(?i)(\.(py|ipynb|txt|json|zip))+$")
TITLE = re.compile(r"(?i)(?<![^\W_])(copy of|build[ _-]a[ _-]bot|(my[ _-]?)?bot|main|untitled)\d*(?![^\W_])")
REVISION = re.compile(
    r"(?i)\((\d+)\)|(?<![^\W_])(?:(?:v|versi[oó]n ?|copy)(\d+)|(final|new|old|copy))(?![^\W_])"
)
REVISION_WORDS = {"old": -1, "copy": 0, "new": 1, "final": 1000}


class Owner(NamedTuple):
    id: str  # tells two of one name apart
    name: str


class Owned(NamedTuple):
    file: HandedFile
    student: Owner
    own_name: str  # the file's, without what a platform put before it
    attempt: tuple[int, ...] = ()  # a later one is greater
    loose: bool = False  # only the file itself says whose it is


def owners(files: list[HandedFile]) -> list[Owned]:
    """Those of the files that are some student's."""
    files = _without_drafts(files)
    on_platform = _by_platform(files)
    known = {owned.file.path for owned in on_platform}
    rest = [file for file in files if file.is_code and file.path not in known]
    return on_platform + _by_folder(rest, depth=0)


def revision(path: PurePosixPath) -> list[int]:
    """Greater for `bot (2).py`, `bot_v2.py` and `bot final.py` than for `bot.py`."""
    marks = REVISION.findall(str(path))
    return [int(copy or version or REVISION_WORDS[word.lower()]) for copy, version, word in marks] or [0]


def _without_drafts(files: list[HandedFile]) -> list[HandedFile]:
    folders = {folder for file in files for folder in file.path.parents}
    drafts = {
        folder.with_name(name) for folder in folders if folder.name in SUBMITTED for name in BESIDE_SUBMITTED
    }
    return [file for file in files if drafts.isdisjoint(file.path.parents)]


def _by_platform(files: list[HandedFile]) -> list[Owned]:
    owned = []
    for platform, pattern in PLATFORMS.items():
        matches = {file: re.search(f"(?:^|/){pattern}", str(file.path)) for file in files}
        files = [file for file in files if not matches[file]]
        found = {file: match for file, match in matches.items() if match}
        title = _assignment([match["name"] for match in found.values()]) if platform == "Blackboard" else ""
        for file, match in found.items():
            student = Owner(match["id"].replace("_LATE_", "_"), match["name"].removeprefix(title))
            attempt = tuple(map(int, re.findall(r"\d+", match.groupdict().get("attempt") or "")))
            owned.append(Owned(file, student, PurePosixPath(match.string[match.end() :]).name, attempt))
    return owned


def _assignment(names: list[str]) -> str:
    """Blackboard joins the assignment's title to each user's name by a _, which either may hold too."""
    shared = os.path.commonprefix(names)  # noqa: RUF071
    return shared[: shared.rfind("_") + 1]


def _by_folder(files: list[HandedFile], depth: int) -> list[Owned]:
    """Folders side by side are students' if most hold one bot, and otherwise classes or the like."""
    loose, folders = [], defaultdict(list)
    for file in files:
        if len(file.path.parts) <= depth + 1:
            loose.append(file)
        else:
            folders[PurePosixPath(*file.path.parts[: depth + 1])].append(file)
    bots = {folder: _bots_in(folder, inside) for folder, inside in folders.items()}
    uses = Counter(name for names in bots.values() for name in names)
    titles = {name for name, count in uses.items() if count > max(len(folders) / 2, 2)}  # such as lesson4
    with_one_bot = [folder for folder, names in bots.items() if len(names - titles) <= 1]
    only_wraps = len(folders) == 1 and not any(file.program.has_bot for file in loose)
    owned = _by_file(loose)
    for folder, inside in folders.items():
        name = _particular(folder.name)
        if name and not only_wraps and len(with_one_bot) > len(folders) / 2:
            for file in inside:
                owned.append(Owned(file, Owner(str(folder), name), file.path.name))
        else:
            owned += _by_folder(inside, depth + 1)
    return owned


def _bots_in(folder: PurePosixPath, files: list[HandedFile]) -> set[str]:
    """A name for each, in however many revisions."""
    names = set()
    for file in files:
        if file.program.has_bot:
            parts = map(_particular, file.path.relative_to(folder).parts)
            names.add(_signed(file) or "".join(parts).casefold())
    return names - {""}


def _by_file(files: list[HandedFile]) -> list[Owned]:
    """The files of one folder. What most of their names share is the assignment's title."""
    parts = {file: [_particular(part) for part in file.path.name.split(" - ")] for file in files}
    uses = Counter(part for own in parts.values() for part in set(own))
    titles = {
        part for part, count in uses.items() if count > max(len(files) / 2, 2) or count == len(files) > 1
    }
    bots = [file for file in files if file.program.has_bot]
    owned = []
    for file in files:
        name = _signed(file) or " - ".join(part for part in parts[file] if part and part not in titles)
        if name:
            student = Owner(f"{file.path.parent}/{name.casefold()}", name)
        elif bots == [file] and file.path.parent.name:
            student = Owner(str(file.path), SUFFIXES.sub("", file.path.parent.name))
        else:
            student = Owner(str(file.path), SUFFIXES.sub("", file.path.name))
        owned.append(Owned(file, student, file.path.name, loose=True))
    return owned


def _signed(file: HandedFile) -> str:
    return read_heading(file.program.text).student


def _particular(name: str) -> str:
    """A file's or a folder's name without the lesson's title and marks of revision."""
    name = REVISION.sub("", TITLE.sub("", SUFFIXES.sub("", name))).replace("()", "").strip(" _-.,")
    return name[1:-1] if re.fullmatch(r"\([^()]*\)|\[[^][]*\]", name) else name
