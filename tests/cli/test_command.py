"""The command's options and messages. The servers that it starts are tested in browser/."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from cryptogames.app import network
from cryptogames.app.server import App
from cryptogames.base.paths import data_folder
from cryptogames.classroom.web.proxy import Reach
from cryptogames.cli import lab, main


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


@pytest.fixture
def interfaces(monkeypatch):
    """Give the machine made-up network interfaces. One named `down` is unplugged."""

    def set_interfaces(**addresses):
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in addresses.items()
        }
        states = {name: SimpleNamespace(isup=name != "down") for name in addresses}
        monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: entries)
        monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)

    return set_interfaces


def banner(lan):
    listening = SimpleNamespace(getsockname=lambda: ("127.0.0.1", 8866))
    return "\n".join(
        App([listening], data_folder("notebooks"), lan=lan, max_kernels=1, reach=Reach()).banner()
    )


def test_help_lists_the_options_and_finds_the_subcommands():
    result = run("--help")
    assert result.exit_code == 0
    for word in ("--port", "--no-browser", "--lan", "open them in JupyterLab"):
        assert word in result.output


def test_the_command_loads_nothing_heavy_until_it_is_needed():
    code = "import sys, cryptogames.cli; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"voila", "jupyterlab", "tornado", "numpy", "matplotlib", "ipywidgets"} & set(loaded.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--port", 70000], "not in the range"),
        (["--max-kernels", 0], "not in the range"),
        (["--notebooks", "no-such-folder"], "does not exist"),
        (["lap"], "No such command"),
        (["--port", 9000, "lab"], "go after that word"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    result = run(*arguments)
    assert result.exit_code == 2
    assert message in result.output


def test_a_port_that_was_asked_for_and_is_in_use_is_named(taken_port):
    result = run("--port", taken_port)
    assert result.exit_code == 1
    assert f"Port {taken_port} is already in use" in result.output


def test_with_no_port_asked_for_the_next_free_one_is_used(taken_port, monkeypatch):
    monkeypatch.setattr(network, "DEFAULT_PORT", taken_port)
    [listening] = network.bind(None, lan=False)
    with listening:
        host, port = listening.getsockname()
    assert host == "127.0.0.1"
    assert taken_port < port < taken_port + network.PORTS_TRIED


def test_lan_listens_on_every_interface(monkeypatch):
    monkeypatch.setattr(network, "bind_sockets", lambda port, address: [(address, port)])
    assert network.bind(9000, lan=True) == [("0.0.0.0", 9000)]


def test_lan_prints_the_likeliest_address_first(interfaces):
    interfaces(
        lo="127.0.0.1", docker0="172.17.0.1", down="10.0.0.9", eth0="169.254.3.4", wlan0="192.168.1.20"
    )
    assert network.lan_addresses() == ["192.168.1.20", "172.17.0.1"]
    assert "On the local network: http://192.168.1.20:8866/" in banner(lan=True)
    assert "192.168.1.20" not in banner(lan=False)


def test_lan_says_so_when_there_is_no_network(interfaces):
    interfaces(lo="127.0.0.1")
    assert "on no network" in banner(lan=True)


@pytest.fixture
def opened(monkeypatch):
    folders = []
    monkeypatch.setattr(lab, "run_jupyterlab", lambda folder, *_, **__: folders.append(folder))
    return folders


def test_lab_copies_every_notebook_and_never_overwrites(tmp_path, opened):
    originals = sorted(data_folder("notebooks").glob("*.ipynb"))
    folder = tmp_path / "my class" / "notebooks"
    assert f"{len(originals)} copied" in run("lab", folder).output
    assert [(folder / path.name).read_bytes() for path in originals] == [
        path.read_bytes() for path in originals
    ]

    edited, deleted = folder / originals[0].name, folder / originals[-1].name
    deleted.unlink()
    edited.write_text("my work", encoding="utf-8")
    run("lab", folder)
    assert edited.read_text(encoding="utf-8") == "my work"
    assert deleted.exists()
    assert opened == [folder.resolve()] * 2


def test_lab_explains_a_folder_that_cannot_be_made(tmp_path, opened):
    (tmp_path / "file").touch()
    result = run("lab", tmp_path / "file" / "notebooks")
    assert result.exit_code == 1
    assert "Cannot copy the notebooks" in result.output
    assert not opened
