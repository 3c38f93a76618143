"""Copies of the notebooks for the user to change, and JupyterLab to change them in."""

import json
from pathlib import Path

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.course.prose import translated

# JupyterLab asks outside hosts for news, updates and a list of extensions unless it is told not to.
SETTINGS = (
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--ServerApp.jpserver_extensions=cryptogames.app=True",
    "--ServerApp.allow_root=True",  # in a container there is often no other user
)


def copy_notebooks(folder: Path) -> tuple[list[str], list[str]]:
    """Copy the notebooks that `folder` lacks. Returns the names copied, and the names left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    copied, kept = [], []
    for original in sorted(data_folder("notebooks").glob("*.ipynb")):
        copy = folder / original.name
        try:
            copy.touch(exist_ok=False)
        except FileExistsError:
            kept.append(copy.name)
            continue
        try:
            copy.write_bytes(_translated(original))
        except OSError:
            copy.unlink()  # or the next run would take the broken copy for the user's work
            raise
        copied.append(copy.name)
    return copied, kept


def _translated(path: Path) -> bytes:
    if language.current() == language.ENGLISH:
        return path.read_bytes()
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = translated("".join(cell["source"])).splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def run_jupyterlab(folder: Path, port: int | None, open_browser: bool, lan: bool = False) -> None:
    """Serve `folder` on this machine, or with `lan` on its networks, until the user stops it."""
    from jupyterlab.labapp import LabApp

    arguments = [*SETTINGS, f"--ServerApp.root_dir={folder}", "--ip=0.0.0.0" if lan else "--ip=127.0.0.1"]
    if port is not None:
        arguments += [f"--port={port}", "--ServerApp.port_retries=0"]
    if not open_browser:
        arguments.append("--no-browser")
    LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
