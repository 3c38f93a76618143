"""A lesson over TLS on loopback, through Caddy with our Caddyfile and nginx with the manual's recipe."""

import asyncio
import csv
import io
import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from tornado import httpclient

from cryptogames.classroom.limits import WRONG_CODES
from tests.app.shared import Person, Shared, link_in, upload
from tests.browser.servers import wait_until

ROOT = Path(__file__).parents[2]
NAMES = ("Anastasia", "Zuleika", "Yusuf")


def program(name):
    if not (found := shutil.which(name) or shutil.which(name, path="/usr/sbin")):
        assert os.environ.get("CI") != "true", f"{name} is missing"
        pytest.skip(f"needs {name}")
    return found


def caddy(folder, port, upstream):
    """Its own authority signs the certificate. It is kept off the system's trust and off other ports."""
    kept_in = "{\nadmin off\nlocal_certs\nskip_install_trust\n"
    kept_in += "auto_https disable_redirects\ndefault_bind 127.0.0.1\n"
    (folder / "Caddyfile").write_text((ROOT / "Caddyfile").read_text().replace("{\n", kept_in, 1))
    env = {"DOMAIN": f"127.0.0.1:{port}", "UPSTREAM": f"127.0.0.1:{upstream}"}
    env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    return [program("caddy"), "run"], env, folder / "caddy/pki/authorities/local/root.crt"


def nginx(folder, port, upstream):
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -days 1"
    files = "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    subprocess.run(
        [program("openssl"), *certificate.split(), *files.split()],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    recipe = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/hosting/shared.md").read_text(encoding="utf-8"), re.S
    )[1]
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8866": f":{upstream}",
        "/etc/ssl/games/": f"{folder}/",
        "/var/log/nginx/": f"{folder}/",
    }
    for written, here in ours.items():
        assert written in recipe
        recipe = recipe.replace(written, here)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    settings = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {scratch} {recipe} }}"
    (folder / "nginx.conf").write_text(settings)
    return [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"], {}, folder / "certificate.pem"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def behind(proxy, folder):
    port = free_port()
    url = f"https://127.0.0.1:{port}/"
    with Shared("--public-url", url) as server, (folder / "proxy.log").open("wb") as log:
        command, env, authority = proxy(folder, port, server.port)

        def is_up():
            assert process.poll() is None, (folder / "proxy.log").read_text()
            with suppress(OSError, httpclient.HTTPClientError):
                return asyncio.run(Person(url, str(authority)).get("health")).code == 200

        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
        try:
            wait_until(is_up, "the proxy")
            yield server, lambda **headers: Person(url, str(authority), Origin=url[:-1], **headers)
        finally:
            process.kill()
            process.wait()


async def answer(student, serial):
    lesson = student.state["lesson"]
    for question in (lesson["screen"] or {}).get("questions", ()) if lesson["stage"] == "open" else ():
        given = [choice["id"] for choice in question["choices"][:2]]
        act = {"type": "answer", "step": lesson["screen"]["step"], "question": question["id"]}
        act["answer"] = given if lesson["kind"] == "gifts" else given[0] if given else "Because."
        assert (
            await student.say("do", deed={"serial": next(serial), "teaching": lesson["teaching"], "act": act})
            is None
        )


async def teach(server, person):
    owner, ana = person(), person()
    await owner.get(server.owners_link)
    link = link_in(await owner.post("teach/teachers", do="add", name=NAMES[0]))
    assert "Secure" in (await ana.get(link)).headers["Set-Cookie"]
    with pytest.raises(httpclient.HTTPClientError, match="403"):
        await ana.connect("teacher", Origin="https://localhost:1")
    board = await ana.dashboard()
    await board.send("teach", lesson="scams", room="Period 3")
    await board.until(lambda state: state["lesson"])
    code, serial = board.state["room"]["code"], iter(range(1, 1000))
    students = [await person().join(code, name) for name in NAMES[1:]]
    while (slide := board.state["lesson"]["slide"])["kind"] != "end":
        await board.send("go", at=slide["at"])
        await board.until(lambda state, at=slide["at"]: state["lesson"]["slide"]["at"] != at)
        for student in students:
            await student.until(lambda state: state["lesson"]["at"] == board.state["lesson"]["slide"]["at"])
            await answer(student, serial)
        await asyncio.sleep(0.04)  # a teacher may send only so many messages a second
    sheet = (await ana.get(f"teach/{code}/gradebook.csv")).body.decode("utf-8-sig")
    marks = {
        row["name"]: value
        for row in csv.DictReader(io.StringIO(sheet))
        for column, value in row.items()
        if column.endswith("exit_questions")
    }
    assert marks.keys() == set(NAMES[1:]) and all(int(asked) > 0 for asked in marks.values())
    everything = (await ana.get(f"teach/{code}/everything.zip")).body
    assert (await upload(owner, bytes(3_000_000) + everything)).code == 200

    told = ""
    for guess in range(2 * WRONG_CODES[0]):  # a visitor who claims to be someone else each time is still one
        line = await person(**{"X-Forwarded-For": f"192.0.2.{guess}"}).connect("student")
        await line.send("join", code="AAAAAA", token="0" * 32, name=NAMES[1])
        if "Too many" in (told := (await line.told_of("dismissed"))["text"]):
            break
    assert "Too many" in told
    assert (await person().get(link)).code == 403
    printed = server.log
    server.kill()
    assert (await person().get(link)).code == 502
    return printed, [link[-32:], code, *NAMES, "Period 3", *ana.cookies.values()]


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_a_whole_lesson_goes_through_and_no_log_has_a_secret_or_a_name(proxy, tmp_path):
    with behind(proxy, tmp_path) as (server, person):
        printed, private = asyncio.run(teach(server, person))
    logs = printed + "".join(file.read_text() for file in tmp_path.glob("*.log"))
    assert [word for word in private if word in logs] == []
