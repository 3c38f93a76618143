"""run.py, on the computers that teachers have."""

import importlib.util
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path, PureWindowsPath

import pytest

ROOT = Path(__file__).parent.parent
# As the app starts its kernels and workers: in another folder, and with no help from the current one.
MAIN = """import subprocess, sys
child = [sys.executable, "-P", "-c", "import cryptogames; print(ascii(cryptogames.__file__))"]
sys.exit(subprocess.run(child, cwd=sys.prefix).returncode)
"""
# Writes the .pth file as the real one does, in UTF-8, or else fails with the words that it is given.
PIP = """import json, os, pathlib, sys, sysconfig
with open(os.path.join(sys.prefix, "pip-calls"), "a") as calls:
    print(json.dumps(sys.argv[1:]), file=calls)
if "PIP_SAYS" in os.environ:
    sys.exit(os.environ["PIP_SAYS"])
pathlib.Path(sysconfig.get_path("purelib"), "_cryptogames.pth").write_bytes(os.getcwd().encode())
"""


class Project:
    """run.py beside stand-ins for the package and for pip."""

    def __init__(self, folder):
        self.folder, self.venv = folder, folder / ".venv"
        self.package = folder / "cryptogames" / "__init__.py"
        self.package.parent.mkdir(parents=True)
        self.package.touch()
        self.package.with_name("__main__.py").write_text(MAIN)
        for name in ("run.py", "pyproject.toml"):
            shutil.copy(ROOT / name, folder)
        venv.create(self.venv, symlinks=os.name != "nt")
        places = sysconfig.get_paths("venv", {"base": self.venv, "platbase": self.venv})
        Path(places["scripts"], "pip").touch()
        Path(places["purelib"], "pip.py").write_text(PIP)
        self.pth = Path(places["purelib"], "_cryptogames.pth")
        (self.venv / "installed-app.txt").write_text("an earlier release")

    def run(self, **env):
        return subprocess.run(
            [sys.executable, self.folder / "run.py"],
            cwd=self.folder.parent,
            env=os.environ | {"PYTHONPATH": ""} | env,
            capture_output=True,
            text=True,
        )

    def assert_runs(self, **env):
        done = self.run(**env)
        assert done.returncode == 0, done.stderr
        assert done.stdout.splitlines()[-1] == ascii(str(self.package))

    def pip_calls(self):
        return [json.loads(line) for line in (self.venv / "pip-calls").read_text().splitlines()]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path.resolve() / "games")


@pytest.fixture
def run_py():
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_it_installs_once_and_only_wheels(project):
    project.assert_runs()
    project.assert_runs()
    [call] = project.pip_calls()
    assert "--only-binary=:all:" in call


def test_kernels_find_the_package_with_no_pth_file(project):
    project.assert_runs()
    project.pth.unlink()
    project.assert_runs()


@pytest.mark.parametrize("user", ["José", "Álvaro"])
def test_a_folder_may_have_an_accent_where_the_locale_is_not_utf_8(tmp_path, user):
    project = Project(tmp_path.resolve() / user / "games")
    as_on_windows = {"LC_ALL": "C", "PYTHONUTF8": "1"}  # paths are Unicode, and .pth files are not
    project.assert_runs(**as_on_windows)
    project.pth.write_bytes(str(project.folder).encode())  # as an earlier release left it
    project.assert_runs(**as_on_windows)
    assert len(project.pip_calls()) == 1


@pytest.mark.parametrize(
    ("pip_says", "cause"),
    [
        ("WARNING: Retrying (Retry(total=0))\nERROR: No matching distribution found", "needs the internet"),
        ("ERROR: No matching distribution found for nh3>=0.3", "no ready-made version for Python 3."),
        ("OSError: [Errno 28] No space left on device", "pip says why above"),
    ],
)
def test_a_failed_installation_names_its_cause_and_is_tried_again(project, pip_says, cause):
    failed = project.run(PIP_SAYS=pip_says)
    assert failed.returncode == 1
    assert pip_says in failed.stderr
    assert cause in failed.stderr.splitlines()[-1]
    project.assert_runs()
    assert len(project.pip_calls()) == 2


def test_on_windows_a_new_environment_has_a_short_path_and_one_that_works_is_kept(
    run_py, tmp_path, monkeypatch
):
    user = tmp_path / "maria.fernandez-lopez"
    folder = user / "OneDrive - Springfield Unified School District" / "Documents" / "cryptogames-main"
    monkeypatch.setattr(Path, "home", lambda: user)
    run_py.WINDOWS, run_py.ROOT = True, folder
    (folder / ".venv").mkdir(parents=True)  # left by an installation that failed
    on_windows = PureWindowsPath("C:/Users", run_py.find_venv().relative_to(tmp_path), "Lib/site-packages")
    packages = Path(sysconfig.get_path("purelib"))
    longest = max(len(str(path.relative_to(packages))) for path in packages.glob("j*/**/*"))
    assert len(str(on_windows)) + 1 + longest <= 259
    assert {"AppData", folder.name}.isdisjoint(on_windows.parts)

    (folder / ".venv" / "installed-app.txt").touch()
    assert run_py.find_venv() == folder / ".venv"


def test_arm_windows_is_told_which_python_it_needs(run_py, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs Python 3\.12 or later"):
        patch.setattr(sys, "version_info", (3, 11, 9))
        run_py.check_python()
