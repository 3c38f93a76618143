"""The front page and the frame around every page. They need no kernel, and no Voilà."""

import mimetypes
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import jinja2
from jupyter_server.base.handlers import JupyterHandler
from tornado import web
from tornado.httputil import HTTPServerRequest

from cryptogames.base import environment, language
from cryptogames.base.paths import data_folder
from cryptogames.classroom.school.once import edition
from cryptogames.classroom.web.routes import Route
from cryptogames.classroom.web.visitor import language_of
from cryptogames.course.pages import Contents, wording

WIDGETS = data_folder("widgets")
TEMPLATES = WIDGETS / "app"


@dataclass(frozen=True)
class Front:
    """What differs from one host to another."""

    base_url: str  # ends with a slash
    front_url: str
    notebooks: Path  # the folder that the front page lists

    def page_url(self, request: HTTPServerRequest) -> str:
        """Where this visitor's links to a game, a lesson or a guide lead. Its name goes in place of NAME."""
        return f"{self.base_url}play/NAME"


@cache
def templates() -> jinja2.Environment:
    return jinja2.Environment(loader=jinja2.FileSystemLoader(TEMPLATES), autoescape=True)


class AppHandler(JupyterHandler):
    """Renders pages, errors included, in the app's own frame."""

    def initialize(self, site: Front) -> None:
        self.site = site

    @property
    def urls(self) -> dict[str, str]:
        return {
            "base": self.site.base_url,
            "front": self.site.front_url,
            "page": self.site.page_url(self.request),
        }

    @cached_property
    def language(self) -> str:
        return language_of(self, environment.language())

    def show(self, template: str, **values: Any) -> None:
        self.set_header("Cache-Control", "no-store")
        with language.speaking(self.language):
            self.finish(
                templates().get_template(f"{template}.html.j2").render(wording(), urls=self.urls, **values)
            )

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.show("notice", notice="missing" if status_code == 404 else "failed", status=status_code)


class Missing(AppHandler):
    def get(self) -> None:
        self.send_error(404)


@lru_cache(maxsize=1)
def _contents(notebooks: Path, as_of: Hashable) -> Contents:
    """Anyone may ask for the front page, and reading every notebook would hold up the classes."""
    return Contents(notebooks)


class FrontPage(AppHandler):
    @web.authenticated
    def get(self) -> None:
        self.show("front", contents=_contents(self.site.notebooks, edition(self.site.notebooks)))

    head = get


class AssetHandler(web.StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # revalidate, so that an upgrade shows at once


def set_media_types() -> None:
    """Python reads them from Windows' registry, where `.js` is often plain text, which no browser runs."""
    for suffix, kind in {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(kind, suffix)


def front_routes(site: Front) -> list[Route]:
    set_media_types()
    base = site.base_url
    return [
        (f"{base}voila(?:/tree)?/?", FrontPage, {"site": site}),
        (
            rf"{base}cryptogames/static/((?:app|kit)/[\w-]+\.(?:css|js|svg))",
            AssetHandler,
            {"path": str(WIDGETS)},
        ),
    ]
