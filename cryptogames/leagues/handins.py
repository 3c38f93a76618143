"""Whose code is whose, in a folder or a zip as a learning platform gives it. Nothing here runs any of it."""

import io
import json
import os
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import chardet

from cryptogames.base.words import Said
from cryptogames.market.files.grids import ENCODINGS

MOST_ENTRANTS = 100
MOST_FILES = 5_000
MOST_BYTES = 20_000_000
CODE = (".py", ".ipynb")
RENAMED = ("", ".txt", ".json")  # as Notepad and browsers leave code
MOODLE = re.compile(r"(?P<name>.+?)_(?:\d+_)?assignsubmission_")
CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_)?\d+_(?=\d+_.|(?:text|link)\.html$)")
NO_NAME = re.compile(r"(?i)(copy of )?(my[ _-]?bot|bot|build-a-bot|main|untitled)[\d ()_-]*")
NO_CODE = Said("It is not a .py file or a notebook.")


class HandIn(NamedTuple):
    name: str
    file: str
    cells: tuple[str, ...] = ()  # a .py file is one cell
    notebook: bool = False
    problem: str = ""  # why there is nothing to run

    @property
    def has_bot(self) -> bool:
        return any("my_bot" in cell for cell in self.cells)


Files = Iterator[tuple[PurePosixPath, Callable[[], IO[bytes]]]]


def hand_ins(source: str | os.PathLike[str]) -> tuple[list[HandIn], list[str]]:
    """The entrants, and the files that are nobody's entry."""
    if not isinstance(source, (str, os.PathLike)):
        raise ValueError(
            f"A league takes a folder or a zip, not {source!r:.60}. For functions, use tournament."
        )
    path = Path(source).expanduser()
    try:
        files = _in_folder(path) if path.is_dir() else _in_zip(path)
        found = [*islice((it for file in files for it in _read(*file)), MOST_FILES + 1)]
    except OSError as error:
        raise ValueError(f"Cannot open {path}: {error.strerror}.") from None
    except zipfile.BadZipFile:
        raise ValueError(f"{path} is neither a folder nor a whole zip file.") from None
    if len(found) > MOST_FILES:
        raise ValueError(
            f"{path} has more than {MOST_FILES:,} files. Give the folder that holds only the bots."
        )

    students: dict[str, list[HandIn]] = {}
    for each in sorted(found, key=lambda it: it.file.casefold()):
        student = _student(each.file)
        students.setdefault(student[0] if student else each.file, []).append(each)
    entered = []
    for own in students.values():
        code = [it for it in own if it.problem != NO_CODE] or own * bool(_student(own[0].file))
        entered += [it for it in code if it.has_bot] or code[:1]
    if not any(it.problem != NO_CODE for it in entered):
        raise ValueError(f"There are no .py files or notebooks in {path}.")
    if len(entered) > MOST_ENTRANTS:
        raise ValueError(f"A league has up to {MOST_ENTRANTS} entrants, and {path} has {len(entered):,}.")
    return _named(entered), sorted({it.file for it in found} - {it.file for it in entered})


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name in (
        "__MACOSX",
        "__pycache__",
        "desktop.ini",
        "Thumbs.db",
    )


def _in_folder(top: Path) -> Files:
    for folder, below, names in os.walk(top):
        below[:] = [name for name in below if not _is_hidden(name)]
        for path in (Path(folder, name) for name in names if not _is_hidden(name)):
            if path.is_file():
                yield PurePosixPath(path.relative_to(top).as_posix()), partial(io.FileIO, path)


def _in_zip(source: Path | IO[bytes]) -> Files:
    """Read in place, so that no name in it can reach the disk."""
    try:
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")  # macOS and Canvas use it unannounced
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(source)
    with archive:
        for member in archive.infolist():
            path = PurePosixPath(member.filename.replace("\\", "/"))
            if not member.filename.endswith(("/", "\\")) and not any(map(_is_hidden, path.parts)):
                yield path, partial(archive.open, member)


def _read(path: PurePosixPath, opener: Callable[[], IO[bytes]], inner: bool = False) -> list[HandIn]:
    """A file's code, or that of each file in a student's own zip."""
    blank = HandIn("", unicodedata.normalize("NFC", str(path).encode(errors="replace").decode()))
    suffix = path.suffix.lower()
    if suffix not in (*CODE, *RENAMED, ".zip") or (inner and suffix == ".zip"):
        return [blank._replace(problem=NO_CODE)]
    try:
        with opener() as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            return [blank._replace(problem=Said("It is larger than {n} MB.", n=MOST_BYTES // 10**6))]
        if suffix == ".zip":
            members = islice(_in_zip(io.BytesIO(data)), MOST_FILES)
            found = [it for name, member in members for it in _read(path / name, member, inner=True)]
            return found or [blank._replace(problem=NO_CODE)]
    except Exception as error:  # zipfile and zlib raise many kinds for a damaged or locked file
        return [blank._replace(problem=Said("It cannot be read: {error}", error=str(error)[:200]))]
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MOST_BYTES)["encoding"]
    text = io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8", "replace").read().lstrip("\ufeff")
    if suffix in RENAMED and "def my_bot" not in text:
        return [blank._replace(problem=NO_CODE)]
    if not re.match(r'\s*\{\s*"', text) and (suffix != ".ipynb" or "\ndef my_bot" in f"\n{text}"):
        return [blank._replace(cells=(text,))]
    try:
        cells = ("".join(it["source"]) for it in json.loads(text)["cells"] if it["cell_type"] == "code")
        return [blank._replace(cells=tuple(cells), notebook=True)]
    except (ValueError, TypeError, KeyError, RecursionError):
        return [blank._replace(problem=Said("It is a damaged notebook, or one that was cut short."))]


def _student(file: str) -> tuple[str, str] | None:
    """What a platform puts before each of a student's files, and their name in it."""
    for part in PurePosixPath(file).parts:
        if found := MOODLE.match(part) or CANVAS.match(part):
            return found[0], found["name"]
    return None


def _named(entered: list[HandIn]) -> list[HandIn]:
    """By the platform's name for the student, or else by what is particular to a file's name or folder."""
    paths = [PurePosixPath(it.file) for it in entered]
    stems = [re.sub(r"(?i)(\.(py|ipynb|txt|json|zip))+$", "", path.name) for path in paths]
    uses = Counter(part for stem in stems for part in set(stem.split(" - ")))
    names = []
    for each, path, stem in zip(entered, paths, stems, strict=True):
        parts = [part for part in stem.split(" - ") if not NO_NAME.fullmatch(part)]
        own = " - ".join(part for part in parts if uses[part] <= max(len(stems) / 2, 1))
        alone = (it for it in path.parents if sum(it in other.parents for other in paths) == 1)
        folder = [*(it.name.removesuffix(".zip") for it in alone if it.name), ""]
        student = _student(each.file)
        shared = uses[stem] > 1 and folder[0]
        name = student[1] if student else folder[-2] if folder[0] and (shared or not own) else own or stem
        names.append(name)
    clashes = Counter(names)
    for number, (name, stem) in enumerate(zip(names[:], stems, strict=True)):
        if clashes[name] > 1 and name != stem:
            file = re.sub(r".*_assignsubmission_file_|.*?_\d+_\d+_", "", paths[number].name)
            names[number] = f"{name} ({file})"
    tidy = ("".join(filter(str.isprintable, " ".join(name.split())))[:60] or "?" for name in names)
    return [each._replace(name=name) for each, name in zip(entered, tidy, strict=True)]
