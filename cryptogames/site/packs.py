"""What the browser's worker downloads: Pyodide, our Python and its libraries, in a few compressed files."""

import gzip
import io
import json
import lzma
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from babel.core import get_global

from cryptogames.base import environment, language
from cryptogames.base.paths import PACKAGE, data_folder
from cryptogames.market import store
from cryptogames.market.files.dates import LANGUAGES
from cryptogames.pages.later import LISTED
from cryptogames.site import runtime
from cryptogames.site.kept import Kept
from cryptogames.site.output import Output
from cryptogames.site.rehearsal import STARTED

Files: TypeAlias = dict[str, bytes]

ROOT = "/site"  # where the worker unpacks
ENVIRONMENT = {"PYTHONPATH": ROOT, "CRYPTOGAMES_HOME": f"{ROOT}/home", "CRYPTOGAMES_GAMES": f"{ROOT}/games"}
LEFT_OUT = {"_data", "app", "charts", "classroom", "cli", "leagues", "paper", "play", "ui"}
LIBRARIES = ("msgspec", "babel")
SHARING = ("segno",)  # fetched only to share a game
READERS = ("chardet", "defusedxml", "et_xmlfile", "openpyxl", "tzdata")  # only for someone's file
GZIP_LEVEL = 7  # 9 takes three times as long, and saves a few thousandths
LOCALES = {"root", "en", "en_US"}  # of `words`
UNUSED = re.compile(
    r"(_pyio|_pyrepl|bdb|cProfile|doctest|ftplib|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools"
    r"|poplib|profile|pstats|pydoc|smtplib|socketserver|trace|unittest|wsgiref|xmlrpc)\b"
)
"""Of the standard library: servers, mail, debuggers, profilers and test runners."""
NOTICE = """This site holds the programs below. cryptogames is under the MIT licence.

{pyodide}: Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide. It includes CPython, under the Python Software
Foundation's licence, https://docs.python.org/3/license.html. Some modules are shipped compiled.
"""

REHEARSE = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const { root, env, games } = JSON.parse(readFileSync("job.json", "utf8"));
try {
  const python = await loadPyodide({ env: { ...env, PYTHONNODEBUGRANGES: "1" } });
  python.unpackArchive(new Uint8Array(readFileSync("all.zip")), "zip", { extractDir: root });
  python.pyimport("importlib").invalidate_caches();
  const started = python.runPython("import lzma, sys; list(sys.modules)");
  const compiled = python.pyimport("cryptogames.site.rehearsal").rehearse(python.toPy(games), started);
  writeFileSync("compiled.zip", compiled.toJs());
} catch (error) {
  console.error(error.message.trim().split("\\n").pop());
  process.exit(1);
}
"""


def pack_python(
    output: Output, archives: dict[str, Path], games: Iterable[str], kept: Kept
) -> dict[str, object]:
    """Add the worker's files to `output`, and give what widgets/site/worker.js needs to know of them."""
    with tarfile.open(archives["pyodide"]) as archive:
        pyodide = {
            PurePosixPath(member.name).name: file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }
    wheels = {name: _unzip(archives[name].read_bytes(), _wanted) for name in (*LIBRARIES, *SHARING, *READERS)}
    libraries, later, readers = (
        {path: data for name in names for path, data in wheels[name].items()}
        for names in (LIBRARIES, SHARING, READERS)
    )
    readers |= {
        path: libraries.pop(path) for path in tuple(libraries) if _locale(path) not in (None, *LOCALES)
    }
    program = _program()
    compiled = _compiled(pyodide, libraries | program, sorted(set(games)), kept)

    stdlib = _unzip(pyodide["python_stdlib.zip"], lambda it: f"{it}c" in compiled or not UNUSED.match(it))

    for files in (stdlib, libraries, program):
        unused = [path for path in files if _is_module(path) and f"{path}c" not in compiled]
        later |= {path: files.pop(path) for path in unused}
    at_start = set(compiled.pop(STARTED).decode().split())
    afterwards = [path for path in stdlib if _is_module(path) and re.split(r"[./]", path)[0] not in at_start]
    libraries |= {path: stdlib.pop(path) for path in afterwards}
    program[LISTED] = "\n".join(sorted(filter(_is_module, later))).encode()

    def zipped(files: Files) -> bytes:
        swapped = {f"{path}c" if f"{path}c" in compiled else path: data for path, data in files.items()}
        return _zip({path: compiled.get(path, data) for path, data in swapped.items()})

    add = partial(_add, output, kept)
    output.put("licences.txt", _licences(wheels))
    prices = {f"home/prices/{path.name}": path.read_bytes() for path in store.folder().glob("*.json")}
    return {
        "worker": output.add("worker.js", (data_folder("widgets") / "site" / "worker.js").read_bytes()),
        "root": ROOT,
        "env": ENVIRONMENT,
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        "files": {
            "wasm": add("python", pyodide["pyodide.asm.wasm"]),
            "stdlib": add("stdlib", zipped(stdlib)),
            "glue": add("glue", pyodide["pyodide.asm.mjs"]),
            "loader": add("loader", pyodide["pyodide.mjs"]),
            "libraries": add("libraries", _xz(zipped(libraries), kept)),
            "program": add("program", _xz(zipped(program), kept)),
            "prices": add("prices", _xz(zipped(prices), kept)),
        },
        "extras": {"later": add("later", zipped(later)), "readers": add("readers", zipped(readers))},
    }


def pack_language(output: Output, archives: dict[str, Path], kept: Kept) -> dict[str, object] | None:
    """The catalog that is being spoken, with Babel's data for it. English needs neither."""
    if (code := language.current()) == language.ENGLISH:
        return None
    locale, phrases = language.catalog()
    kin = {code, locale.language, str(locale), get_global("parent_exceptions").get(str(locale), code)}
    files = _unzip(archives["babel"].read_bytes(), lambda path: _locale(path) in kin)
    files["language.json"] = json.dumps([code, str(locale), phrases], ensure_ascii=False).encode()
    return _add(output, kept, f"language-{code}", _xz(_zip(files), kept))


def _is_module(path: str) -> bool:
    """A teacher's own games are found by their files, so they are none."""
    return path.endswith(".py") and not path.startswith("games/")


def _locale(path: str) -> str | None:
    return (
        PurePosixPath(path).stem if path.startswith("babel/locale-data/") and path.endswith(".dat") else None
    )


def _wanted(path: str) -> bool:
    """Of Babel's locales, ours and those whose months a price file may name. Norwegian's are under "no"."""
    known = (None, *LOCALES, *LANGUAGES.split(), "no")
    return _locale(path) in known and not path.endswith((".pyi", "/RECORD")) and "babel/messages/" not in path


def _program() -> Files:
    """The package without its other hosts, and the teacher's own games."""
    files = {
        f"cryptogames/{inside.as_posix()}": path.read_bytes()
        for path in PACKAGE.rglob("*")
        if path.suffix in (".py", ".toml") and (inside := path.relative_to(PACKAGE)).parts[0] not in LEFT_OUT
    }
    files["widgets/logos/coins.json"] = (data_folder("widgets") / "logos" / "coins.json").read_bytes()
    if folder := environment.games_folder():
        own = (path for path in folder.glob("[!.]*") if path.suffix in (".py", ".js", ".mjs"))
        files |= {f"games/{path.name}": path.read_bytes() for path in own}
    return files


def _compiled(pyodide: Files, files: Files, games: list[str], kept: Kept) -> Files:
    """Start the games once, in Node. That shows that they run, and spares each visitor the compiling."""
    job = json.dumps({"root": ROOT, "env": ENVIRONMENT, "games": games}).encode()
    inputs = {"all.zip": _zip(files), "job.json": job, "rehearse.mjs": REHEARSE.encode()}

    def rehearse() -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            for name, data in (pyodide | inputs).items():
                Path(scratch, name).write_bytes(data)
            failure = (
                "The games did not start on the browser's Python, which was tried in Node (18 or later)."
            )
            runtime.run([runtime.node_tool("node"), "rehearse.mjs"], Path(scratch), failure)
            return Path(scratch, "compiled.zip").read_bytes()

    return _unzip(kept.get([runtime.PYODIDE, inputs], rehearse))


def _add(output: Output, kept: Kept, name: str, data: bytes) -> dict[str, object]:
    """The worker unpacks these itself, so that they are small from any host."""
    packed = kept.get(["gzip", data], lambda: gzip.compress(data, mtime=0, compresslevel=GZIP_LEVEL))
    return {"url": output.add(f"{name}.bin", packed), "bytes": len(packed)}


def _xz(data: bytes, kept: Kept) -> bytes:
    """A quarter smaller than gzip, for what is not needed until Python can unpack it."""
    return kept.get(["xz", data], lambda: lzma.compress(data))


def _licences(wheels: dict[str, Files]) -> bytes:
    texts = [NOTICE.format(pyodide=runtime.PYODIDE.removesuffix(".tgz")).encode()]
    for files in wheels.values():
        for path, text in files.items():
            if ".dist-info/" in path and PurePosixPath(path).name.upper().startswith("LICEN"):
                texts.append(f"{path}\n\n".encode() + text)
    return f"\n{'=' * 78}\n".encode().join(texts)


def _unzip(data: bytes, wanted: Callable[[str], bool] = bool) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if wanted(name)}


def _zip(files: Files) -> bytes:
    """Undated, so that the same files have the same hash; and stored, since the whole is compressed."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return data.getvalue()
