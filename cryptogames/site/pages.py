"""The site's pages, in the app's own frame. Every word of them is in a template or a notebook."""

import base64
import mimetypes
import re
from collections.abc import Callable, Sequence
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import jinja2
import msgspec

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.catalog import spec_for, specs
from cryptogames.course import steps
from cryptogames.course.pages import Contents, Page, handed_out, wording
from cryptogames.market import download, store
from cryptogames.site.blocks import Block, Blocks, for_worker, lesson_for_one
from cryptogames.site.output import Output

APP = "app:/"  # the app's templates are given this as their base, and its routes are then turned into files
CLASSROOM = Page(title="Classroom", name="classroom")
OPENER = "opener"


def write_pages(
    output: Output,
    folder: Path,
    python: Callable[[set[str]], object],
    report: Callable[[str], object],
    languages: dict[str, str],
) -> None:
    """Add every page, in the language being spoken. `python` packs the worker's files for these games."""
    contents, blocks = Contents(folder), Blocks(output)
    pages = {page.name: page for page in contents.pages if page.section}
    if not pages:
        raise ValueError(f"There is no lesson or game in {folder}.")
    for name, page in pages.items():
        if name.lower() == "index" or (name.lower() == CLASSROOM.name and page.section != "tool"):
            raise ValueError(f"Rename {name}.ipynb: the site has a page of its own by that name.")

    bodies: dict[str, dict[str, Any]] = {}
    for name, page in pages.items():
        report(f"Building {_file(name)}")
        try:
            bodies[name] = _body(page, contents.files[name], blocks)
        except ValueError as error:
            raise ValueError(
                str(error) if f"{name}.ipynb" in str(error) else f"{name}.ipynb: {error}"
            ) from None
        if absent := [str(block.value) for block in bodies[name].get("blocks", ()) if block.kind == "absent"]:
            report(f"  Left out, since only a notebook can show them: cells {', '.join(absent)}.")
    for game in sorted((blocks.games | {it for it in specs() if _is_own(it)}) - pages.keys()):
        pages[game] = Page(title=spec_for(game).title, name=game)  # a shared game's link leads here
        bodies[game] = {"blocks": [Block("widget", blocks.table(steps.Game(game, "", {}, {})))]}
    pages[CLASSROOM.name], bodies[CLASSROOM.name] = CLASSROOM, {"notice": "class"}

    known = wording() | {
        "other_languages": {code: name for code, name in languages.items() if code != language.current()},
        "spoken": language.current(),
        "urls": {"base": APP, "front": _file("index")},
        "python": python(blocks.games),
        "script": blocks.page_script,
        "downloaded": download.CREDIT if any(it.origin == "downloaded" for it in store.entries()) else None,
        "added": [it.prices for it in store.entries() if it.origin == "added"],
    }

    def put(
        name: str,
        template: str,
        blocks: Sequence[Block] = (),
        lesson: steps.Script | None = None,
        **values: Any,
    ) -> None:
        widgets = msgspec.to_builtins([block.value for block in blocks if block.kind == "widget"])
        html = (
            _templates()
            .get_template(template)
            .render(
                known,
                blocks=blocks,
                widgets=widgets,
                lesson=msgspec.to_builtins(lesson),
                phrases=language.phrases_in(msgspec.json.encode(widgets)),
                **values,
            )
        )
        output.put(_file(name), _relinked(html, output, set(pages)).encode())

    for name, page in pages.items():
        guide, onward = contents.find(page.guide), contents.after(page)
        put(name, "site/page.html.j2", page=page, guide=guide, onward=onward, **bodies[name])
    opener = [block for block in bodies.get(OPENER, {}).get("blocks", ()) if block.kind == "widget"][:1]
    elsewhere = [name for name, body in bodies.items() if body.get("notice") in ("class", "app")]
    put("index", "site/front.html.j2", opener, contents=contents, elsewhere=elsewhere)


def _file(name: str) -> str:
    """Such as moon.html, and moon.es.html. A script in each leads a visitor to the one in their language."""
    return f"{name}.html" if language.current() == language.ENGLISH else f"{name}.{language.current()}.html"


def _is_own(game: str) -> bool:
    """Whether it is from the folder of `--games`."""
    return spec_for(game).game.__module__.startswith("cryptogames_own_")


def _body(page: Page, file: Path, blocks: Blocks) -> dict[str, Any]:
    if page.lab_only:
        return {"notice": "lab", "notebook": blocks.output.add(file.name, handed_out(file))}
    if page.teachable:
        script = lesson_for_one(file)
        return {"blocks": blocks.of_lesson(script), "lesson": for_worker(script)}
    found = list(blocks.of_cells(page, file))
    kinds = {block.kind for block in found}
    return {"notice": "app"} if "absent" in kinds and "widget" not in kinds else {"blocks": found}


def _templates() -> jinja2.Environment:
    widgets = data_folder("widgets")
    return jinja2.Environment(loader=jinja2.FileSystemLoader([widgets / "app", widgets]), autoescape=True)


def _relinked(html: str, output: Output, pages: set[str]) -> str:
    """Turn the app's routes, links to notebooks and inline pictures into the site's files."""

    def link(found: re.Match[str]) -> str:
        attribute, address = "src" if found[1] == "src" else "href", unescape(found[2])
        path, mark, anchor = address.removeprefix(f"{APP}voila/render/").partition("#")
        if path.startswith(f"{APP}cryptogames/static/"):
            file = data_folder("widgets") / path.removeprefix(f"{APP}cryptogames/static/")
            address = output.add(file.name, file.read_bytes())
        elif path.startswith(APP):  # teaching, and joining a class
            address = _file(CLASSROOM.name)
        elif picture := re.fullmatch(r"data:(image/[\w+.-]+);base64,([\w+/=\s]+)", address):
            name = f"picture{mimetypes.guess_extension(picture[1]) or ''}"
            return f' loading="lazy" {attribute}="{output.add(name, base64.b64decode(picture[2]))}"'
        elif path.endswith(".ipynb") and ":" not in path and path not in output.files:
            name = unquote(path).removeprefix("./").removesuffix(".ipynb")
            if name not in pages:
                return ""
            address = _file(quote(name)) + mark + anchor
        elif found[1] == "data-page" and not address.startswith(("#", "mailto:")):
            return ""
        return f' {attribute}="{escape(address)}"'

    return re.sub(r' (href|src|data-page)="([^"]*)"(?=[^<>]*>)', link, html)
