"""The product's servers, started by their real commands on loopback. Each works in a `with` block."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import expect

from cryptogames.base.paths import data_folder

COMMAND = (sys.executable, "-m", "cryptogames")
SPEED = 20  # clocks run this many times as fast
PATIENCE = 90  # seconds; a busy two-core machine starts kernels slowly


def wait_until(condition, what, seconds=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return value


def write_notebook(folder, cells, metadata=None):
    """Save a one-off notebook and return its name. A cell is code, or Markdown if it starts with `md:`."""
    name = "test-" + hashlib.sha256(repr((cells, metadata)).encode()).hexdigest()[:10]
    notebook = nbformat.v4.new_notebook(
        cells=[
            nbformat.v4.new_markdown_cell(cell[3:])
            if cell.startswith("md:")
            else nbformat.v4.new_code_cell(cell)
            for cell in cells
        ],
        metadata={
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            **({"cryptogames": metadata} if metadata else {}),
        },
    )
    nbformat.write(notebook, folder / f"{name}.ipynb")
    return name


def wait_for_widgets(page):
    """Wait until a page of the app has drawn all its outputs, as after `page.reload()`."""
    page.wait_for_selector("body.app:not(.app-loading)", timeout=PATIENCE * 1000)


class Server:
    """A process that prints its address. It gets scratch folders for the product's and Jupyter's data."""

    def __init__(self, command, *, home=None, env=None, cwd=None, ready=r"http://127\.0\.0\.1:\d+/"):
        self.scratch = Path(tempfile.mkdtemp(prefix="cryptogames-test-"))
        self.home = Path(home or self.scratch / "home")
        own_folders = {
            name: str(self.scratch / name.lower())
            for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        }
        settings = {
            "CRYPTOGAMES_HOME": str(self.home),
            "CRYPTOGAMES_PRICES_URL": "about:blank",
            "CRYPTOGAMES_SPEED": str(SPEED),
            "PYTHONUTF8": "1",
        }
        with (self.scratch / "log").open("wb") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                env={**os.environ, **own_folders, **settings, **(env or {})},
                cwd=cwd or self.scratch,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            self.url = self.wait_for_log(ready)[0]
        except BaseException:
            self.stop()
            raise
        self.port = int(re.search(r":(\d+)", self.url)[1])

    @property
    def log(self):
        """All that the server has printed."""
        return (self.scratch / "log").read_text(encoding="utf-8", errors="replace")

    def wait_for_log(self, pattern):
        def found():
            assert self.process.poll() is None, f"The server stopped:\n{self.log}"
            return re.search(pattern, self.log)

        return wait_until(found, f"the server to print {pattern}")

    def kernels(self):
        """The kernel processes that the server is running."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def kill(self):
        """End the server as a power cut would, with its kernels. Its `home` stays, for a restart."""
        if self.process.poll() is None:
            server = psutil.Process(self.process.pid)
            for process in [server, *server.children(recursive=True)]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()

    def stop(self):
        """End the server in good order, and delete its scratch folders."""
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()


class App(Server):
    """`cryptogames FLAGS`. With `scratch_notebooks`, it serves copies, to which `run` can add.

    Unless it is `warm`, its only kernels are those of its pages.
    """

    def __init__(self, *flags, port=0, scratch_notebooks=False, warm=False, command=COMMAND, **options):
        flags = flags if warm else (*flags, "--cold")
        self.copies = Path(tempfile.mkdtemp(prefix="cryptogames-notebooks-")) if scratch_notebooks else None
        if self.copies:
            shutil.copytree(data_folder("notebooks"), self.copies, dirs_exist_ok=True)
            flags = (*flags, "--notebooks", self.copies)
        super().__init__([*command, "--no-browser", "--port", port, *flags], **options)

    def open(self, page, name, query=""):
        """Open notebooks/NAME.ipynb and wait for its widgets."""
        page.goto(f"{self.url}voila/render/{name}.ipynb{query}", timeout=PATIENCE * 1000)
        wait_for_widgets(page)
        expect(page.locator(".app-problem"), f"A cell failed:\n{self.log[-3000:]}").to_have_count(0)
        return page

    def run(self, page, *cells):
        """Open a one-off notebook of these cells, with `cg` imported."""
        return self.open(page, write_notebook(self.copies, ["import cryptogames as cg", *cells]))

    def stop(self):
        super().stop()
        if self.copies:
            shutil.rmtree(self.copies, ignore_errors=True)


class Lab(Server):
    """`cryptogames lab`, on fresh copies of the notebooks in `folder`."""

    TOKEN = "test-token"

    def __init__(self, *, env=None, **options):
        env = {"JUPYTER_TOKEN": self.TOKEN, **(env or {})}
        command = [*COMMAND, "lab", "notebooks", "--no-browser", "--port", 0]
        super().__init__(command, env=env, ready=r"http://127\.0\.0\.1:[1-9]\d*/", **options)
        self.folder = self.scratch / "notebooks"

    def open(self, page, name):
        """Open NAME.ipynb in a new kernel and run all its cells. Returns the notebook's panel."""
        return run_in_lab(page, self.url, f"{name}.ipynb", self.TOKEN)

    def run(self, page, *cells):
        """The same for a one-off notebook of these cells, with `cg` imported."""
        return self.open(page, write_notebook(self.folder, ["import cryptogames as cg", *cells]))


def run_in_lab(page, url, path, token):
    """Open a notebook in the JupyterLab at `url`, alone and in a new kernel, and run all its cells."""
    key = {"Authorization": f"token {token}"}
    for session in page.request.get(f"{url}api/sessions", headers=key).json():
        page.request.delete(f"{url}api/sessions/{session['id']}", headers=key)
    page.goto(f"{url}lab/tree/{path}?reset&token={token}", timeout=PATIENCE * 1000)
    return run_all_cells(page)


def run_all_cells(page):
    """Run the notebook that JupyterLab is opening, as a user does from the menu."""
    timeout = PATIENCE * 1000
    panel = page.locator(".jp-NotebookPanel:visible")
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle", timeout=timeout)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
    prompts = panel.locator(".jp-CodeCell .jp-InputPrompt")
    expect(prompts.filter(has_text=re.compile(r"\d")).first).to_be_attached(timeout=timeout)
    expect(prompts.filter(has_text="*")).to_have_count(0, timeout=timeout)
    expect(panel.locator("[data-mime-type='application/vnd.jupyter.error']")).to_have_count(0)
    return panel
