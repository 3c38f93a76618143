"""Pages with no kernel, in the app's own frame. Every word of them is in a template or a notebook."""

import base64
import mimetypes
import re
from collections.abc import Callable, Container, Sequence
from functools import cache
from html import escape, unescape
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import quote, unquote

import jinja2
import msgspec

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.catalog import spec_for, specs
from cryptogames.course import steps
from cryptogames.course.pages import Contents, Page, handed_out, wording
from cryptogames.market import download, store
from cryptogames.site.blocks import Block, Blocks
from cryptogames.site.output import Output

APP = (
    "app:/"  # the app's templates are given this as their base, and its routes are then turned into addresses
)
CLASSROOM = Page(title="Classroom", name="classroom")


class Addresses(NamedTuple):
    """Where a host's links lead, from any of its pages."""

    front: str
    page: Callable[[str], str]  # by its name
    route: Callable[[str], str]  # one of the classroom's, such as "join"


class Body(NamedTuple):
    blocks: Sequence[Block] = ()
    lesson: dict[str, Any] | None = None  # how to open its reader
    notice: Literal["class", "lab", "app"] | None = None  # what it needs, if that is more than a browser
    notebook: str | None = None  # to download


class Pages:
    """Those of a folder of notebooks, by name. Each is made in the language being spoken."""

    def __init__(self, folder: Path) -> None:
        self.contents = Contents(folder)
        listed = {page.name: page for page in self.contents.pages if page.section}
        # A shared game's link leads to that game's own page.
        tables = {game: Page(title=spec_for(game).title, name=game) for game in specs() if game not in listed}
        self.named = listed | tables | {CLASSROOM.name: CLASSROOM}

    def body(self, name: str, blocks: Blocks) -> Body:
        """A notebook that does not work raises a ValueError that names it."""
        if name == CLASSROOM.name:
            return Body(notice="class")
        if not (page := self.named[name]).section:
            return Body([Block("widget", blocks.own_table(steps.Game(name, "", {}, {})))])
        try:
            return _body(page, self.contents.files[name], blocks)
        except ValueError as error:
            named = f"{name}.ipynb" in str(error)
            raise ValueError(str(error) if named else f"{name}.ipynb: {error}") from None

    def html(self, name: str | None, body: Body, blocks: Blocks, addresses: Addresses, **values: Any) -> str:
        """With no name, the front page. `values` are what the templates need of the host."""
        if name:
            page = self.named[name]
            values |= {
                "page": page,
                "guide": self.contents.find(page.guide),
                "onward": self.contents.after(page),
                "taught": self.contents.lesson_of(page),
            }
        widgets = msgspec.to_builtins([block.value for block in body.blocks if block.kind == "widget"])
        prices = store.entries()
        known = {
            "contents": self.contents,
            "urls": {"base": APP, "front": addresses.front},
            "script": blocks.page_script,
            "downloaded": download.CREDIT if any(entry.origin == "downloaded" for entry in prices) else None,
            "added": [entry.prices for entry in prices if entry.origin == "added"],
            "widgets": widgets,
            "lesson": msgspec.to_builtins(body.lesson),
            "phrases": language.phrases_in(msgspec.json.encode(widgets)),
        }
        template = _templates().get_template("site/page.html.j2" if name else "site/front.html.j2")
        html = template.render(wording() | body._asdict() | known | values)
        return _relinked(html, blocks.output, self.named, addresses)


def _body(page: Page, file: Path, blocks: Blocks) -> Body:
    if page.lab_only:
        return Body(notice="lab", notebook=blocks.output.add(file.name, handed_out(file)))
    if page.teachable:
        script = blocks.lesson(file)
        return Body(blocks.of_lesson(script), blocks.opening(script))
    found = list(blocks.of_cells(page, file))
    kinds = {block.kind for block in found}
    return Body(notice="app") if "absent" in kinds and "widget" not in kinds else Body(found)


@cache
def _templates() -> jinja2.Environment:
    widgets = data_folder("widgets")
    return jinja2.Environment(loader=jinja2.FileSystemLoader([widgets / "app", widgets]), autoescape=True)


def _relinked(html: str, output: Output, pages: Container[str], addresses: Addresses) -> str:
    """Turn the app's routes, links to notebooks and inline pictures into this host's addresses."""

    def link(found: re.Match[str]) -> str:
        attribute, address = "src" if found[1] == "src" else "href", unescape(found[2])
        path, mark, anchor = address.removeprefix(f"{APP}voila/render/").partition("#")
        if path.startswith(f"{APP}cryptogames/static/"):
            file = data_folder("widgets") / path.removeprefix(f"{APP}cryptogames/static/")
            address = output.add(file.name, file.read_bytes())
        elif path.startswith(APP):  # teaching, and joining a class
            address = addresses.route(path.removeprefix(APP))
        elif picture := re.fullmatch(r"data:(image/[\w+.-]+);base64,([\w+/=\s]+)", address):
            name = f"picture{mimetypes.guess_extension(picture[1]) or ''}"
            return f' loading="lazy" {attribute}="{output.add(name, base64.b64decode(picture[2]))}"'
        elif path.endswith(".ipynb") and ":" not in path and path not in output.files:
            name = unquote(path).removeprefix("./").removesuffix(".ipynb")
            if name not in pages:
                return ""
            address = addresses.page(quote(name)) + mark + anchor
        elif found[1] == "data-page" and not address.startswith(("#", "mailto:")):
            return ""
        return f' {attribute}="{escape(address)}"'

    return re.sub(r' (href|src|data-page)="([^"]*)"(?=[^<>]*>)', link, html)
