"""What all the classroom's handlers share: who is asking, the policy, and the page that they show."""

import logging
import re
from functools import cache, cached_property
from types import TracebackType
from typing import Any, ClassVar

import jinja2
from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.base.words import say, told
from cryptogames.classroom.limits import FEW_SOCKETS
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.school.staff import OWNER, Device
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.visitor import language_of

log = logging.getLogger(__name__)


def policy(public_url: str | None) -> str:
    """Safari 15 does not count a socket as `'self'`, so its address is spelled out where that is known."""
    sockets = re.sub("^http", "ws", public_url) if public_url else "ws: wss:"
    return (
        f"default-src 'self'; connect-src 'self' {sockets}; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'self'"
    )


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(loader=jinja2.FileSystemLoader(data_folder("widgets")), autoescape=True)


class Handler(JupyterHandler):
    """Jupyter lets everyone through to these, and each checks for itself who is asking."""

    leads_to_login: ClassVar[bool] = False

    def initialize(self, classroom: Classroom) -> None:
        self.classroom = classroom

    async def prepare(self) -> None:  # type: ignore[override]
        """Installing the package adds these routes to a Jupyter Server whose owner may never teach."""
        await super().prepare()
        if not (self.classroom.rooms.expects_students or self.is_teacher or self.leads_to_login):
            self.set_status(404)
            raise web.Finish
        if FEW_SOCKETS:
            self.set_header("Connection", "close")  # or each phone keeps idle sockets beside its own

    @property
    def content_security_policy(self) -> str:
        return policy(self.settings.get("cryptogames_public_url"))

    @property
    def device_cookie(self) -> str:
        """With its prefix, no other host of the school's domain can set it."""
        assert self.classroom.key
        prefix = "__Host-" if self.classroom.reach.is_secure(self.request) else ""
        return f"{prefix}{self.classroom.key.cookie}-device"

    @property
    def has_key(self) -> bool:
        key = self.classroom.key
        return key is not None and key.fits(self.get_cookie(key.cookie) or "")

    @cached_property
    def device(self) -> Device | None:
        """On a shared server, the teacher's device that is asking."""
        if (school := self.classroom.school) is None:
            return None
        known = school.staff.device(self.get_cookie(self.device_cookie) or "")
        return known or (Device("", OWNER, "", 0) if self.has_key else None)

    @property
    def is_owner(self) -> bool:
        return self.device is not None and self.device.teacher == OWNER

    @property
    def rooms(self) -> Rooms:
        """Those of the teacher who is asking. Anyone else is turned away."""
        self.require_teacher()
        school = self.classroom.school
        return school.rooms_of(self.device.teacher) if school and self.device else self.classroom.rooms

    @property
    def is_teacher(self) -> bool:
        if self.classroom.shared:
            return self.device is not None
        return self.has_key if self.classroom.key else self.current_user is not None

    @property
    def asked_language(self) -> str:
        """A page names its own when it asks for a script or a socket."""
        return language.find(self.get_argument("lang", None)) or language.ENGLISH

    def require_teacher(self) -> None:
        if not self.is_teacher:
            raise web.HTTPError(403)

    def show(self, page: str, template: str = "page", **values: Any) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")
        # While strangers get no script, a hub needs this token to know who is asking for one.
        xsrf = None if self.classroom.rooms.expects_students else self.xsrf_token.decode()
        with language.speaking(spoken := language_of(self)):
            about = {"lang": spoken, "tag": language.catalog().tag, "languages": language.names()}
            values |= {
                "page": page,
                "classroom": self.classroom,
                "asker": self,
                "xsrf": xsrf,
                "say": say,
                "told": told,
            }
            self.finish(_templates().get_template(f"classroom/{template}.html.j2").render(about | values))

    def log_exception(
        self, typ: type[BaseException] | None, value: BaseException | None, tb: TracebackType | None
    ) -> None:
        """Tornado's own has the address, which may hold a key."""
        if not isinstance(value, web.HTTPError):
            log.error("A classroom request could not be answered", exc_info=value)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        """Jupyter's own error page is not for students: on some servers it carries a token."""
        self.show({403: "locked", 404: "missing"}.get(status_code, "failed"))

    @allow_unauthenticated
    def options(self, *args: Any, **kwargs: Any) -> None:
        raise web.HTTPError(405)
