"""Voilà's scripts, compressed once: doing so for each visitor would hold up a class on the same server."""

import gzip
import re
from functools import cache, lru_cache
from pathlib import Path

from tornado.web import RequestHandler, StaticFileHandler
from voila.paths import collect_static_paths

# How Voilà's script asks for a piece before it starts, six at a time. It still fetches any that is missed.
_ASKS_FOR_PIECE = re.compile(rb"\.e\((\d+)\)")


@cache
def _joined() -> tuple[bytes, bytes]:
    """Plain and compressed. Each piece announces itself, so Voilà finds it there and does not ask for it."""
    folders = [Path(folder) for folder in reversed(collect_static_paths(["voila"], "lab"))]
    files = {path.name: path for folder in folders for path in folder.glob("*voila.js")}
    main = files["voila.js"].read_bytes()
    names = {f"{number.decode()}.voila.js" for number in _ASKS_FOR_PIECE.findall(main)}
    pieces = (files[name].read_bytes() for name in sorted(names & files.keys()))
    script = b"".join(b"(() => {%b\n})();" % piece for piece in pieces) + main
    return script, gzip.compress(script, 6, mtime=0)


class FrontEnd(RequestHandler):
    """Voilà's script and its pieces, in one answer."""

    def get(self) -> None:
        plain, compressed = _joined()
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        if "gzip" not in self.request.headers.get("Accept-Encoding", ""):
            return self.write(plain)
        self.set_header("Content-Encoding", "gzip")
        return self.write(compressed)


@lru_cache(maxsize=512)
def _compressed(path: str, modified: object) -> bytes:
    return gzip.compress(Path(path).read_bytes(), 6)


class CompressedOnce(StaticFileHandler):
    """Goes before another static handler, which finds the file and refuses what lies outside its folders."""

    async def get(self, path: str, include_body: bool = True) -> None:
        if not (
            include_body
            and path.endswith(".js")
            and "gzip" in self.request.headers.get("Accept-Encoding", "")
        ):
            return await super().get(path, include_body)
        self.path = self.parse_url_path(path)
        found = self.get_absolute_path(self.root, self.path)
        self.absolute_path = self.validate_absolute_path(self.root, found)
        if self.absolute_path is None:
            return None
        self.modified = self.get_modified_time()
        self.set_headers()
        if self.should_return_304():
            return self.set_status(304)
        self.set_header("Content-Encoding", "gzip")
        return self.write(_compressed(self.absolute_path, self.modified))
