"""Binder's links. As there, binder/ sets up a plain JupyterLab that runs below a URL prefix."""

import os
import re
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.installs import call, copy_repository, install, play_a_move
from tests.browser.servers import PATIENCE, Server, run_all_cells, wait_until
from tests.market.stand_in import HISTORY, StandIn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="binder/postBuild is a shell script")

PREFIX = "/binder/jupyter/user/someone-abc123/"
TOKEN = "binder-token"


@pytest.fixture(scope="module")
def binder(tmp_path_factory):
    image = tmp_path_factory.mktemp("binder")
    repository = copy_repository(image / "repository")
    env = install(image / "packages", "-r", "binder/requirements.txt", cwd=repository) | {
        "CRYPTOGAMES_HOME": str(image / "home"),
        "JUPYTER_CONFIG_DIR": str(image / "config"),
        "JUPYTER_TOKEN": TOKEN,
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
    }
    with StandIn(page=len(HISTORY)) as price_site:
        call(repository / "binder/postBuild", cwd=repository, env=env | price_site.env)
    options = ["--ip=127.0.0.1", "--port=0", "--no-browser", "--allow-root", f"--ServerApp.base_url={PREFIX}"]
    address = rf"http://127\.0\.0\.1:[1-9]\d*{PREFIX}"
    with Server(
        [sys.executable, "-m", "jupyterlab", *options], env=env, cwd=repository, ready=address
    ) as server:
        yield server


def test_the_app_link_opens_the_front_page_and_a_game(binder, page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{binder.url}voila?token={TOKEN}")
    page.locator(".app-card a[href$='/moon.ipynb']").click()
    play_a_move(page)
    code = page.get_by_role("link", name="See the code")
    expect(code).to_have_attribute("href", f"{PREFIX}lab/tree/notebooks/moon.ipynb")

    [kernel] = binder.kernels()
    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.get_by_role("heading", name="Games", exact=True)).to_be_visible()
    wait_until(lambda: kernel not in binder.kernels(), "the kernel of the page that left to end")
    assert [url for url in requested if url.startswith("http") and not url.startswith(binder.url)] == []


def test_the_readmes_link_for_teachers_opens_on_the_lessons_code(binder, page):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    path = unquote(re.search(r"\[Teach on Binder\]\(\S+urlpath=([^)]+)", readme)[1])
    page.goto(f"{binder.url}{path}&token={TOKEN}")
    expect(page.locator(".cr-big-code")).to_be_visible(timeout=PATIENCE * 1000)
    assert TOKEN not in page.url
    expect(page.get_by_role("group", name="Real prices")).to_have_count(0)  # the build has fetched them


def test_the_jupyterlab_link_opens_the_game(binder, page):
    assert "Extension Manager is 'readonly'" in binder.log  # so JupyterLab has read binder/'s settings
    page.goto(f"{binder.url}lab/tree/notebooks/moon.ipynb?token={TOKEN}")
    run_all_cells(page)
    play_a_move(page)
    expect(page.get_by_text("Jupyter news")).to_have_count(0)


@pytest.mark.parametrize("path", ["voila", "voila/render/moon.ipynb"])
def test_without_the_token_the_app_asks_for_a_login(binder, page, path):
    response = page.request.get(binder.url + path, max_redirects=0)
    assert response.status == 302
    assert response.headers["location"].startswith(f"{PREFIX}login")
