"""The wheel is whole, and a copy installed from a git URL serves a game outside the checkout."""

import shutil
import zipfile

import pytest

from tests.browser.installs import call, copy_repository, install, pip, play_a_move


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy of the project, with the litter that JupyterLab leaves in a checkout."""
    folder = copy_repository(tmp_path_factory.mktemp("install") / "repository")
    (folder / "notebooks/.ipynb_checkpoints").mkdir(exist_ok=True)
    shutil.copy(folder / "notebooks/moon.ipynb", folder / "notebooks/.ipynb_checkpoints")
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    pip("wheel", "--wheel-dir", repository.parent, repository)
    return next(repository.parent.glob("cryptogames-*.whl"))


@pytest.fixture(scope="module")
def git_url(repository):
    if not shutil.which("git"):
        pytest.skip("needs git")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        call("git", *command, cwd=repository)
    return f"git+{repository.as_uri()}"


def test_the_wheel_holds_every_notebook_and_widget_and_no_litter(wheel, repository):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name.removeprefix("cryptogames/_data/") for name in archive.namelist() if "/_data/" in name}
    assert packed == {
        path.relative_to(repository).as_posix()
        for folder in ("notebooks", "widgets")
        for path in (repository / folder).rglob("*")
        if path.is_file() and ".ipynb_checkpoints" not in path.parts
    }


def test_an_installed_copy_serves_the_game(git_url, tmp_path, start_app, page):
    env = install(tmp_path, git_url)
    app = start_app(command=[shutil.which("cryptogames", path=tmp_path / "bin")], env=env)
    page.goto(app.url)
    page.locator(".app-card a[href$='/moon.ipynb']").click()
    play_a_move(page)
    [kernel] = app.kernels()
    assert kernel.environ()["PYTHONPATH"] == str(tmp_path)
