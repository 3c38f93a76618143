"""The package stays easy to find one's way in. `.importlinter` holds its layers."""

import ast
import subprocess
import sys
from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).parent.parent / "cryptogames"


def modules(package):
    """Each file, by the name that imports it."""
    files = {}
    for path in package.rglob("*.py"):
        parts = path.relative_to(package.parent).with_suffix("").parts
        files[".".join(parts).removesuffix(".__init__")] = path
    return files


def imports(name, files):
    """The package's modules that this one imports anywhere: at the top, in a function or only for types."""
    folder = name.split(".") if files[name].stem == "__init__" else name.split(".")[:-1]
    found = set()
    for node in ast.walk(ast.parse(files[name].read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            above = folder[: len(folder) + 1 - node.level] if node.level else []
            source = ".".join([*above, node.module] if node.module else above)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                found.add(submodule if submodule in files else source)
    return (found & files.keys()) - {name}


def reached(start, graph):
    found, waiting = set(), [start]
    while waiting:
        new = graph[waiting.pop()] - found
        found |= new
        waiting += new
    return found


def cycles(package):
    """Each group of modules that import each other, directly or through others."""
    files = modules(package)
    graph = {name: imports(name, files) for name in files}
    reach = {name: reached(name, graph) for name in graph}
    groups = {frozenset(other for other in reach[name] if name in reach[other]) for name in graph}
    return groups - {frozenset()}


def test_no_two_files_import_each_other():
    assert [sorted(group) for group in cycles(PACKAGE)] == []


def test_a_cycle_is_found_through_a_lazy_a_relative_and_a_typing_import(tmp_path):
    sources = {
        "__init__": "from toy import a",
        "a": "def later():\n    from toy import b",
        "b": "from .c import thing",
        "c": "if TYPE_CHECKING:\n    import toy.a",
        "d": "import toy.a",
    }
    (tmp_path / "toy").mkdir()
    for name, source in sources.items():
        (tmp_path / "toy" / f"{name}.py").write_text(source)
    assert cycles(tmp_path / "toy") == {frozenset({"toy.a", "toy.b", "toy.c"})}


def test_the_root_has_at_most_8_modules_and_no_folder_over_20():
    sizes = Counter(path.parent for path in PACKAGE.rglob("*.py"))
    assert sizes[PACKAGE] <= 8
    assert {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_a_server_starts_without_what_only_its_worker_needs():
    code = "import sys, cryptogames.app.shared; print(sorted({'fpdf', 'matplotlib'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
