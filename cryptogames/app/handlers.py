"""The pages that have a kernel, the same under the `cryptogames` command and under a Jupyter Server."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from tornado import web
from tornado.httputil import HTTPServerRequest
from traitlets.config import Config
from voila.configuration import VoilaConfiguration
from voila.handler import VoilaHandler

from cryptogames.app.for_it import for_it_route
from cryptogames.app.front import TEMPLATES, AppHandler, Front, front_routes
from cryptogames.app.kernels import Claim, Kernels, KernelStarter
from cryptogames.app.scripts import FrontEnd
from cryptogames.base import language
from cryptogames.base.words import told
from cryptogames.classroom.web.routes import Route
from cryptogames.course import prose
from cryptogames.course.notebooks import files
from cryptogames.course.pages import Cell, Contents, read_notebook, shown_alone, wording

RETRY_SECONDS = 15
# Voilà looks for an extension's script below `voila/labextensions/NAME/`.
PLUGIN = {"name": "cryptogames", "load": "../../../cryptogames/static/app/plugin.js", "extension": "plugin"}


@dataclass(frozen=True)
class Site(Front):
    """A host that has kernels."""

    kernels: Kernels
    lab_root: Path | None = None  # the folder that JupyterLab shows, if it runs beside the app

    def page_url(self, request: HTTPServerRequest) -> str:
        return f"{self.base_url}voila/render/NAME.ipynb"

    def locate(self, path: str) -> Path | None:
        """The notebook at a path of `/voila/render/`. Beside JupyterLab, the user's own come first."""
        parts = path.split("/")
        if not path.endswith(".ipynb") or any(
            part[:1] in ("", ".") or set(part) & set("\\:\0") for part in parts
        ):
            return None
        candidates = [self.lab_root / path] if self.lab_root else []
        if len(parts) == 1:
            candidates.append(self.notebooks / path)
        try:
            found = next((candidate for candidate in candidates if candidate.is_file()), None)
        except OSError:  # a name too long for the file system
            return None
        return found or Contents(self.notebooks).files.get(path.removesuffix(".ipynb"))

    def lab_url(self, notebook: Path) -> str | None:
        if self.lab_root and notebook.is_relative_to(self.lab_root):
            return f"{self.base_url}lab/tree/{notebook.relative_to(self.lab_root).as_posix()}"
        return None


class NotebookReader:
    """Voilà's contents manager. A cell that a reader alone may not see is tagged `unshown`, but still run."""

    def __init__(self, file: Path) -> None:
        self.file = file

    def get(self, path: str) -> dict[str, Any]:
        notebook = files.load(self.file)
        for stored in notebook.cells:
            cell = msgspec.convert(stored, Cell)
            stored.metadata["tags"] = cell.tags if shown_alone(cell) else ["unshown"]
            if "skip-execution" in cell.tags:
                stored.source = ""
            if cell.cell_type == "markdown" and shown_alone(cell):
                stored.source = prose.contained(cell.text, cell.attachments, self.file.parent).markdown
        return {"type": "notebook", "path": path, "content": notebook}


class NotebookPage(AppHandler, VoilaHandler):  # type: ignore[misc]
    """A notebook with its code hidden. One that is all prose is served at once, with no kernel."""

    site: Site
    file: Path
    place: Claim
    gone = False

    def initialize(self, site: Front) -> None:
        AppHandler.initialize(self, site)
        config = Config(TemplateExporter={"filters": {"markdown2html": partial(prose.html, whole_page=True)}})
        VoilaHandler.initialize(
            self, voila_configuration=voila_configuration(), template_paths=[str(TEMPLATES)], config=config
        )

    @property
    def contents_manager(self) -> Any:
        return NotebookReader(self.file)

    @property
    def kernel_manager(self) -> Any:
        return KernelStarter(self.site.kernels.manager, self.place, self.site.kernels.warm, self.language)

    @web.authenticated
    async def get(self, path: str) -> None:
        if not (file := self.site.locate(path)):
            self.send_error(404)
            return
        try:
            page, notebook = read_notebook(file)
        except ValueError as error:
            self.set_status(422)
            with language.speaking(self.language):
                self.show("notice", notice="damaged", reason=told(error))
            return
        contents = Contents(file.parent)
        frame = {
            "page": page,
            "guide": contents.find(page.guide),
            "onward": contents.after(page),
            "lab_url": self.site.lab_url(file),
        }
        if (page.name, page.section) == ("classroom", "tool"):
            self.redirect(f"{self.site.base_url}teach")  # the same dashboard, with no kernel to wait for
        elif page.lab_only:
            self.show("notice", notice="lab", **frame)
        elif not notebook.has_code:
            cells = [cell for cell in notebook.cells if cell.cell_type == "markdown" and shown_alone(cell)]
            self.show("reading", cells=cells, folder=file.parent, taught=contents.lesson_of(page), **frame)
        elif place := await self.site.kernels.admit():
            self.file, self.place = file, place
            with language.speaking(self.language):
                await self.stream(path, frame | wording())
        else:
            self.set_status(503)
            self.set_header("Retry-After", RETRY_SECONDS)
            self.show("notice", notice="full", retry=RETRY_SECONDS, limit=self.site.kernels.limit)

    async def stream(self, path: str, frame: dict[str, Any]) -> None:
        """Run the notebook and send each cell as it finishes."""
        self.xsrf_token  # noqa: B018 (sets the cookie that the page needs to release its kernel)
        self.voila_configuration.config.VoilaConfiguration.resources = {"urls": self.urls, "frame": frame}
        sent = False
        try:
            async for html in self.get_generator(path=path):
                self.write(html)
                self.flush()
            sent = not self.gone
        finally:
            self.site.kernels.loaded(self.place)
            if not sent:
                await self.site.kernels.release(self.place)

    def on_connection_close(self) -> None:
        self.gone = True


def voila_configuration() -> VoilaConfiguration:
    """Code and tracebacks are hidden by default. Here, no address or notebook can pick another look."""
    return VoilaConfiguration(
        config=Config(),
        allow_template_override="NO",
        allow_theme_override="NO",
        page_config_hook=our_page,
        extension_denylist=["jupyterlab_pygments"],  # it colours code, which the app hides
    )


def our_page(page_config: dict[str, Any], **_: Any) -> dict[str, Any]:
    """With no address for MathJax, Voilà uses the one that it ships and asks no outside host."""
    extensions = [*page_config["federated_extensions"], PLUGIN]
    return {**page_config, "federated_extensions": extensions, "fullMathjaxUrl": None, "mathjaxConfig": None}


class PageKernel(AppHandler):
    """A page asks whether it still has its kernel, and gives it back on leaving."""

    site: Site

    @web.authenticated
    def get(self, kernel_id: str) -> None:
        place = self.site.kernels.find(kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.finish({"connected": place is not None and self.site.kernels.connected(place)})

    @web.authenticated
    async def post(self, kernel_id: str) -> None:
        if place := self.site.kernels.find(kernel_id):
            await self.site.kernels.release(place)
        self.set_status(204)


def routes(site: Site) -> list[Route]:
    """The app's routes. They go before Voilà's own, some of which they replace."""
    base, shared = site.base_url, {"site": site}
    return [
        *front_routes(site),
        for_it_route(site),
        (f"{base}voila/render/(.*)", NotebookPage, shared),
        (rf"{base}voila/api/shutdown/([\w-]+)", PageKernel, shared),
        (rf"{base}cryptogames/kernels/([\w-]+)", PageKernel, shared),
        (rf"{base}cryptogames/voila\.js", FrontEnd, {}),
    ]
