"""Rooms and a game behind a real JupyterHub and its proxy, all on loopback."""

import json
import shutil
import socket
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cryptogames as cg
from cryptogames.base.paths import PACKAGE
from tests.browser.classroom import download, join, open_room, press
from tests.browser.servers import PATIENCE, Server, wait_for_widgets

ROOT = Path(__file__).parents[2]
PROXY = shutil.which("configurable-http-proxy", path=ROOT / "node_modules" / ".bin")


def free_ports(count):
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@pytest.fixture
def hub(tmp_path, private_servers):
    """Both teachers' servers get the same data folder, so only the product keeps their rooms apart."""
    if not (PROXY and find_spec("jupyterhub")):
        pytest.skip("needs JupyterHub and its proxy: run `pip install .[hub]` and `npm install`")
    public, inner, control = free_ports(3)
    config = {
        "JupyterHub": {
            "bind_url": f"http://127.0.0.1:{public}/school/",
            "hub_bind_url": f"http://127.0.0.1:{inner}",
            "authenticator_class": "dummy",
            "spawner_class": "simple",
        },
        "Authenticator": {"allow_all": True},
        "ConfigurableHTTPProxy": {"command": [PROXY], "api_url": f"http://127.0.0.1:{control}"},
        "SimpleLocalProcessSpawner": {"home_dir_template": str(tmp_path / "{username}")},
        "Spawner": {
            "cmd": [sys.executable, "-m", "jupyterhub.singleuser"],
            "args": ["--allow-root", "--ServerApp.allow_unauthenticated_access=False"],
            "env_keep": ["PATH", "PYTHONPATH", "CRYPTOGAMES_HOME"],
            "environment": {"JUPYTER_CONFIG_PATH": str(PACKAGE / "app" / "jupyter-config")},
            "default_url": "/teach",
            "http_timeout": PATIENCE,
            "start_timeout": PATIENCE,
        },
    }
    own = tmp_path / "bo" / ".jupyter"  # one of them has enabled the app too
    own.mkdir(parents=True)
    enabled = {"ServerApp": {"jpserver_extensions": {"cryptogames.app": True}}}
    (own / "jupyter_server_config.json").write_text(json.dumps(enabled), encoding="utf-8")
    (tmp_path / "hub.json").write_text(json.dumps(config), encoding="utf-8")
    command = [sys.executable, "-m", "jupyterhub", "-f", tmp_path / "hub.json"]
    ready = r"(?<=JupyterHub is now running at )http://127\.0\.0\.1:\d+/school/"
    return private_servers.enter_context(Server(command, ready=ready))


def log_in(page, hub, name):
    page.goto(f"{hub.url}hub/login")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("anything")
    page.get_by_role("button", name="Sign in").click(no_wait_after=True)
    return page


def test_two_teachers_have_separate_rooms_and_students_need_no_login(hub, new_page, tmp_path):
    new_page.allow("403")
    ada, bo = (log_in(new_page(), hub, name) for name in ("ada", "bo"))
    urls, codes = [f"{hub.url}user/{name}/" for name in ("ada", "bo")], []
    for teacher, url in zip((ada, bo), urls, strict=True):
        teacher.locator(".cr-plan").wait_for(timeout=PATIENCE * 1000)
        codes.append(open_room(teacher, "moon"))
        assert teacher.locator(".cr-address").get_attribute("href").startswith(f"{url}join?code={codes[-1]}")
        teacher.wait_for_function("document.querySelector('.cr-way-in img').naturalWidth > 0")

    student, other = join(new_page(width=360), urls[0], codes[0], "Ana"), new_page(width=360)
    other.goto(f"{urls[1]}join?code={codes[0]}")
    other.get_by_label("Nickname").fill("Ben")
    press(other, "Join")
    expect(other.get_by_text("There is no room with that code")).to_be_visible()
    join(other, urls[1], codes[1], "Ben")

    press(ada, "Start")
    press(student, "Done buying")
    student.reload()
    expect(student.locator(".cg-table[data-step='1']")).to_be_visible()
    for label in ("End game", "Yes, end game"):
        press(ada, label)
    expect(ada.locator(".cr-spread").first).to_be_visible(timeout=60_000)
    assert [row["name"] for row in cg.read_results(download(ada, "results.csv", tmp_path))] == ["Ana"]
    expect(other.get_by_text("You’re in", exact=True)).to_be_visible()

    for outsider in (student, bo):
        for path in ("api/kernels", f"teach/{codes[0]}/results.csv"):
            assert outsider.request.get(urls[0] + path, max_redirects=0).status == 403
    student.goto(f"{urls[0]}teach")
    expect(student.get_by_label("Username")).to_be_visible()
    press(bo, "All rooms")
    expect(bo.locator(".cr-list:not(.cr-lessons) > li")).to_have_count(1)

    bo.clock.install()
    bo.goto(f"{urls[1]}voila/render/moon.ipynb", timeout=PATIENCE * 1000)
    wait_for_widgets(bo)
    with bo.expect_response("**/cryptogames/kernels/*") as check:
        bo.clock.fast_forward(30_000)
    assert check.value.status == 200 and check.value.json() == {"connected": True}
    bo.clock.fast_forward(10_000)
    press(bo, "Done buying")
    expect(bo.locator(".cg-table:not([data-step='0'])")).to_be_visible()
    expect(bo.get_by_text("lost its link")).to_be_hidden()
