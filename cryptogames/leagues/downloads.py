"""The files in a folder or a zip that a teacher has downloaded, and the code in them. Nothing is run."""

import io
import json
import os
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import chardet

from cryptogames.base.words import Said
from cryptogames.leagues.programs import Program, notebook_program, script_program
from cryptogames.market.files.grids import ENCODINGS

MOST_FILES = 5_000
MOST_BYTES = 20_000_000
CODE = (".py", ".ipynb")
RENAMED = ("", ".txt", ".json")  # as Notepad and browsers leave code
HIDDEN = ("__MACOSX", "__pycache__", "desktop.ini", "Thumbs.db")
NO_CODE = Said("It is not a .py file or a notebook.")

Opener = Callable[[], IO[bytes]]


class HandedFile(NamedTuple):
    path: PurePosixPath  # in the download
    program: Program = Program()
    problem: str = ""  # why there is nothing to run

    @property
    def is_code(self) -> bool:
        """Or it may have been, before it was damaged."""
        return self.problem != NO_CODE


def read_download(source: Path) -> list[HandedFile]:
    """In the order of their paths."""
    try:
        members = _in_folder(source) if source.is_dir() else _in_zip(source)
        read = chain.from_iterable(_read(path, opener) for path, opener in members)
        files = list(islice(read, MOST_FILES + 1))
    except OSError as error:
        raise ValueError(f"Cannot open {source}: {error.strerror}.") from None
    except zipfile.BadZipFile:
        raise ValueError(f"{source} is neither a folder nor a whole zip file.") from None
    if len(files) > MOST_FILES:
        raise ValueError(
            f"{source} has more than {MOST_FILES:,} files. Give the folder that holds only the bots."
        )
    return sorted(files, key=lambda file: str(file.path).casefold())


def _is_hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name in HIDDEN


def _in_folder(top: Path) -> Iterator[tuple[PurePosixPath, Opener]]:
    for folder, below, names in os.walk(top):
        below[:] = [name for name in below if not _is_hidden(name)]
        for path in (Path(folder, name) for name in names if not _is_hidden(name)):
            if path.is_file():
                yield PurePosixPath(path.relative_to(top).as_posix()), partial(io.FileIO, path)


def _in_zip(source: Path | IO[bytes]) -> Iterator[tuple[PurePosixPath, Opener]]:
    """Read in place, so that no name in it can reach the disk."""
    try:
        archive = zipfile.ZipFile(source, metadata_encoding="utf-8")  # macOS and Canvas use it unannounced
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(source)
    with archive:
        for member in archive.infolist():
            path = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
            if not member.filename.endswith(("/", "\\")) and not any(map(_is_hidden, path.parts)):
                yield path, partial(archive.open, member)


def _read(path: PurePosixPath, opener: Opener, inner: bool = False) -> list[HandedFile]:
    """A file, or each file in a student's own zip."""
    path = PurePosixPath(unicodedata.normalize("NFC", str(path).encode(errors="replace").decode()))
    suffix = path.suffix.lower()
    if suffix not in (*CODE, *RENAMED, ".zip") or (inner and suffix == ".zip"):
        return [HandedFile(path, problem=NO_CODE)]
    try:
        with opener() as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            return [HandedFile(path, problem=Said("It is larger than {n} MB.", n=MOST_BYTES // 10**6))]
        if suffix == ".zip":
            found = []
            for name, member in islice(_in_zip(io.BytesIO(data)), MOST_FILES):
                found += _read(path / name, member, inner=True)
            return found or [HandedFile(path, problem=NO_CODE)]
    except Exception as error:  # zipfile and zlib raise many kinds for a damaged or locked file
        return [HandedFile(path, problem=Said("It cannot be read: {error}", error=str(error)[:200]))]
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MOST_BYTES)["encoding"]
    text = io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8", "replace").read().lstrip("\ufeff")
    return [_with_code(path, text)]


def _with_code(path: PurePosixPath, text: str) -> HandedFile:
    """A notebook and a script are told apart by their text, since students rename one to the other."""
    suffix = path.suffix.lower()
    if suffix in RENAMED and "def my_bot" not in text:
        return HandedFile(path, problem=NO_CODE)
    if not re.match(r'\s*\{\s*"', text) and (suffix != ".ipynb" or "\ndef my_bot" in f"\n{text}"):
        return HandedFile(path, script_program(text))
    try:
        return HandedFile(path, notebook_program(json.loads(text)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return HandedFile(path, problem=Said("It is a damaged notebook, or one that was cut short."))
