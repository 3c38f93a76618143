"""What the app knows about a notebook: the entry under `cryptogames` in the notebook's metadata."""

import logging
import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.base.words import say
from cryptogames.course.prose import translated

Section = Literal["lesson", "game", "tool", "guide"]
log = logging.getLogger(__name__)

_LESSON = re.compile(r"""^[^#\n]*\bLesson\(\s*(?:title\s*=\s*)?(?:(["'])(.+?)\1)?""", re.MULTILINE)


def picture(name: str | None) -> str:
    """Its markup. It goes inline, so that it takes the page's palette."""
    path = data_folder("widgets") / "pictures" / f"{name}.svg"
    return path.read_text(encoding="utf-8") if path.is_file() else ""


def wording() -> dict[str, Any]:
    """What the pages' templates need in order to be in the language that is being spoken."""
    others = {code: name for code, name in language.names().items() if code != language.current()}
    return {"say": say, "tag": language.catalog().tag, "other_languages": others}


class Page(msgspec.Struct, frozen=True):
    """A notebook's card on the front page, and its links to other notebooks, which it calls by name."""

    section: Section | None = None  # with none, the notebook is served but not listed
    order: int = 0
    title: str = ""
    minutes: int | None = None
    teaches: str = ""
    picture: Annotated[str, msgspec.Meta(pattern=r"^[\w-]*$")] | None = None
    guide: str | None = None
    next: str | None = None
    lab_only: bool = False
    only_as: str | None = None  # a template's entry holds under this name alone, and not for its copies
    name: str = ""
    teachable: bool = False  # it has a `Lesson`, and needs no JupyterLab

    @property
    def own(self) -> bool:
        return self.order == OWN_LESSON.order

    @property
    def named(self) -> str:
        """Its title, for a reader. A teacher's own lesson stays as it is written."""
        return self.title if self.own else say(self.title)

    def prose(self, markdown: str) -> str:
        return markdown if self.own or self.only_as else translated(markdown)

    @property
    def svg(self) -> str:
        return picture(self.picture)


OWN_LESSON = Page("lesson", order=1000, picture="classroom")
"""The entry of a lesson that has none."""


class Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]
    metadata: dict[str, Any] = {}
    id: str = ""
    attachments: dict[str, dict[str, Any]] = {}

    @property
    def tags(self) -> list[str]:
        return list(self.metadata.get("tags") or ())

    @property
    def text(self) -> str:
        return "".join(self.source)


class Metadata(msgspec.Struct):
    cryptogames: Page = Page()


class Notebook(msgspec.Struct):
    cells: list[Cell]
    metadata: Metadata

    @property
    def has_code(self) -> bool:
        return any(cell.cell_type == "code" and cell.text.strip() for cell in self.cells)


def read_notebook(path: Path) -> tuple[Page, Notebook]:
    """A notebook's entry and cells. A damaged one raises ValueError."""
    try:
        notebook = msgspec.json.decode(path.read_bytes(), type=Notebook)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise ValueError(f"{path.name} can't be read as a notebook: {error}") from error
    page = notebook.metadata.cryptogames
    if page.only_as not in (None, path.stem):
        page = Page()
    lesson = _LESSON.search("\n".join(cell.text for cell in notebook.cells if cell.cell_type == "code"))
    if lesson and page == Page():
        page = replace(OWN_LESSON, title=lesson[2] or "")
    teachable = lesson is not None and not page.lab_only
    return replace(page, name=path.stem, title=page.title or path.stem, teachable=teachable), notebook


class Contents:
    """The pages of a folder of notebooks, in order. A damaged notebook is left out, and the log says why.

    A folder with lessons, but with no entry that lists anything, is shown beside the notebooks that ship.
    """

    def __init__(self, folder: Path) -> None:
        self.files: dict[str, Path] = {}
        pages = []
        for path in folder.glob("[!.]*.ipynb"):
            try:
                pages.append(read_notebook(path)[0])
                self.files[path.stem] = path
            except ValueError as error:
                log.warning("%s", error)
        if (listed := [page for page in pages if page.section]) and all(page.own for page in listed):
            ours = Contents(data_folder("notebooks"))
            pages += [page for page in ours.pages if page.name not in self.files]
            self.files = ours.files | self.files
        self.pages: list[Page] = sorted(pages, key=lambda page: (page.order, page.name))

    def section(self, section: Section) -> list[Page]:
        return [page for page in self.pages if page.section == section]

    def find(self, name: str | None) -> Page | None:
        wanted = (name or "").removesuffix(".ipynb")
        return next((page for page in self.pages if page.name == wanted), None)

    def after(self, page: Page) -> Page | None:
        """Where a page leads: to its `next`, from a guide to its lesson, or else along its section."""
        if named := self.find(page.next):
            return named
        if lesson := self.lesson_of(page):
            return lesson
        peers = self.section(page.section) if page.section else []
        later = peers[peers.index(page) + 1 :] if page in peers else []
        return later[0] if later else None

    def lesson_of(self, guide: Page) -> Page | None:
        return next((page for page in self.pages if self.find(page.guide) == guide), None)

    def tools(self) -> list[Page]:
        """The tools, then the reading that belongs to no one lesson, such as the glossary."""
        return self.section("tool") + [page for page in self.section("guide") if not self.lesson_of(page)]


def find_notebooks(root: Path) -> Path:
    """The user's copies or the repository's, if the server shows them; otherwise the package's own."""
    for folder in (root, root / "notebooks"):
        if (folder / "moon.ipynb").is_file() and Contents(folder).section("game"):
            return folder
    return data_folder("notebooks")
