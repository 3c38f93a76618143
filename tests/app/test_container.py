"""What can be checked of the image and of compose.yaml with no container engine."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.installs import install
from tests.browser.servers import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the image's command is a shell's")

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8")


def instructions(name):
    return re.findall(rf"(?m)^{name} (.*)", DOCKERFILE)


def test_the_files_that_the_image_copies_install_and_its_command_passes_its_health_check(tmp_path):
    source, allowed = tmp_path / "app", (ROOT / ".dockerignore").read_text(encoding="utf-8").split()
    source.mkdir()
    for name in (name for line in instructions("COPY") for name in line.split()[:-1]):
        assert f"!{name}" in allowed
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    env = install(tmp_path / "packages", ".", cwd=source)
    env |= {"PATH": f"{tmp_path / 'packages' / 'bin'}:/usr/bin:/bin", "PORT": "0"}
    (command,), (check,) = instructions("CMD"), instructions("HEALTHCHECK CMD")
    assert "--lan" in command and instructions("USER") == ["1000"]
    with Server(json.loads(command.replace(" --lan", "")), env=env) as server:  # tests stay on loopback
        check = [sys.executable, *json.loads(check)[1:]]
        assert subprocess.run(check, env={"PORT": str(server.port)}).returncode == 0
        server.process.terminate()
        assert server.process.wait() == 0


def test_compose_trusts_the_address_that_it_gives_caddy():
    compose = (ROOT / "compose.yaml").read_text(encoding="utf-8")
    assert re.search(r"CRYPTOGAMES_PROXY: (\S+)", compose)[1] == re.search(r"ipv4_address: (\S+)", compose)[1]
    assert f"cryptogames:{instructions('EXPOSE')[0]}" in (ROOT / "Caddyfile").read_text(encoding="utf-8")
