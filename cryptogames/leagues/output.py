"""Where a league is written: a CSV, and a folder of reports beside it. No league replaces another."""

import os
from collections.abc import Iterable
from itertools import chain, count
from pathlib import Path


def csv_path(path: str | os.PathLike[str]) -> Path:
    """The suffix also keeps a student's file from being moved or written over."""
    if (path := Path(path).expanduser()).suffix.lower() != ".csv":
        raise ValueError(f"The output's name must end in .csv, and {path} does not.")
    return path


def reports_folder(sheet: Path) -> Path:
    return sheet.with_name(f"{sheet.stem}-reports")


def new_path() -> Path:
    """league.csv in the working folder, or else league-2.csv, and so on."""
    return _first_free(chain([Path("league.csv")], (Path(f"league-{number}.csv") for number in count(2))))


def set_aside(sheet: Path) -> Path | None:
    """Rename any league that has this name, with its reports, and give its new name."""
    if not _is_taken(sheet):
        return None
    earlier = _first_free(sheet.with_stem(f"{sheet.stem}-earlier-{number}") for number in count(1))
    if os.path.lexists(sheet):
        sheet.rename(earlier)
    if os.path.lexists(reports_folder(sheet)):
        reports_folder(sheet).rename(reports_folder(earlier))
    return earlier


def _is_taken(sheet: Path) -> bool:
    return os.path.lexists(sheet) or os.path.lexists(reports_folder(sheet))


def _first_free(sheets: Iterable[Path]) -> Path:
    return next(sheet for sheet in sheets if not _is_taken(sheet))
