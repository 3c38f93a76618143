"""What the package needs is declared, and what it leans on inside Voilà is still there."""

import ast
import inspect
import re
import sys
import tomllib
from importlib import import_module, metadata
from operator import attrgetter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ADVICE = "This Voilà has moved a part that the app leans on. Adapt {}."


def plain(name):
    return re.match(r"[\w.-]+", name)[0].lower().replace("-", "_")


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [name for names in project["optional-dependencies"].values() for name in names]
    declared = set(map(plain, [*project["dependencies"], *extras]))
    imported = set()
    for path in (ROOT / "cryptogames").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    owners = metadata.packages_distributions()
    outside = imported - sys.stdlib_module_names - {"cryptogames"}
    assert {name for name in outside if declared.isdisjoint(map(plain, owners.get(name, [name])))} == set()


@pytest.mark.parametrize(
    ("module", "name", "uses"),
    [
        ("voila.handler", "VoilaHandler.get_generator", "self.kernel_manager.start_kernel("),
        ("voila.handler", "VoilaHandler.get_generator", "self.kernel_manager.get_kernel("),
        ("voila.handler", "VoilaHandler.get_generator", "contents_manager=self.contents_manager"),
        ("voila.notebook_renderer", "NotebookRenderer.initialize", "config.VoilaConfiguration.resources"),
        ("jupyter_server.services.contents.filemanager", "FileContentsManager", "self.mark_trusted_cells("),
    ],
)
def test_voila_still_calls_what_the_handlers_override(module, name, uses):
    try:
        source = inspect.getsource(attrgetter(name)(import_module(module)))
    except (ImportError, AttributeError):
        source = ""
    assert uses in source, ADVICE.format("cryptogames/app/handlers.py")


def test_voila_still_names_its_app_to_the_page():
    from voila.paths import collect_static_paths

    scripts = (
        path for folder in collect_static_paths(["voila"], "lab") for path in Path(folder).glob("*voila.js")
    )
    found = any(b"window.jupyterapp=" in path.read_bytes() for path in scripts)
    assert found, ADVICE.format("widgets/app/notebook.js")
