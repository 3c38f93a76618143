"""Where the package finds its own files, and where it keeps the user's."""

import os
import shutil
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_COPIED = "no-longer-used.txt"


def data_folder(name: str) -> Path:
    """`widgets` or `notebooks`: inside an installed package, or beside it in a checkout."""
    installed = PACKAGE / "_data" / name
    return installed if installed.is_dir() else PACKAGE.parent / name


def home() -> Path:
    """The folder for stored data: `CRYPTOGAMES_HOME`, or the user's data folder. It may not exist yet."""
    if chosen := os.environ.get("CRYPTOGAMES_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    usual = user_data_path("cryptogames", appauthor=False)
    return _outside_app_data(usual) if sys.platform == "win32" else usual


def _outside_app_data(in_app_data: Path) -> Path:
    """The Store's Python keeps AppData inside its own package, and erases it when it is uninstalled.

    So on Windows data lives in the user's own folder. What is found in AppData is copied there, once.
    """
    folder = Path.home() / ".cryptogames" / "data"
    if folder.exists() or not (earlier := _earlier_data(in_app_data)):
        return folder
    draft = folder.with_name(f".data.{os.urandom(4).hex()}.part")
    try:
        shutil.copytree(earlier, draft)
        draft.rename(folder)
        (earlier / _COPIED).write_text(f"cryptogames now uses a copy, in {folder}\n", encoding="utf-8")
    except OSError:  # the disk is full, or another process was quicker
        shutil.rmtree(draft, ignore_errors=True)
    return folder if folder.exists() else earlier


def _earlier_data(in_app_data: Path) -> Path | None:
    """Of the folders that this Python and any Store Python have kept, the one that was used last."""
    in_store = in_app_data.parent.glob("Packages/PythonSoftwareFoundation.*/LocalCache/Local/cryptogames")
    changes = [
        (file.stat().st_mtime, folder == in_app_data, folder)
        for folder in (in_app_data, *in_store)
        if not (folder / _COPIED).exists()
        for file in folder.rglob("*")
        if file.is_file()
    ]
    if not changes:
        return None
    *_, latest = max(changes)  # a Store Python sees its own files in AppData too, so a tie goes to that
    return latest


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
