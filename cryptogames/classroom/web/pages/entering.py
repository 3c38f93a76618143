"""The students' page, and the teacher's with its ways in."""

import re

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import web
from tornado.httputil import url_concat

from cryptogames.classroom.room.rooms import DAY
from cryptogames.classroom.school.quotas import DEVICE_DAYS
from cryptogames.classroom.school.staff import Staff
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.handlers import Handler

COOKIE_DAYS = 30
WISHES = ("lesson", "preview", "edit", "room", "lang")
# A chat app fetches a link that is sent through it, to show its title.
PREVIEWER = re.compile("bot|preview|crawl|spider|externalhit|whatsapp", re.IGNORECASE)
# Each names those after it too, so the first that is found is the one.
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Mac": "Mac",
    "Linux": "Linux",
}


def device_label(agent: str) -> str:
    """Enough for a teacher to tell their devices apart, as "Firefox, Windows"."""
    found = [
        next((name for sign, name in kinds.items() if sign in agent), "") for kinds in (BROWSERS, SYSTEMS)
    ]
    return ", ".join(filter(None, found))


class JoinPage(Handler):
    @allow_unauthenticated
    def get(self) -> None:
        self.show("join")


class TeachPage(Handler):
    leads_to_login = True

    @property
    def wishes(self) -> dict[str, str]:
        return {name: self.get_argument(name) for name in WISHES if name in self.request.arguments}

    @property
    def onward(self) -> str:
        """Where a link leads, with no secret left in the address bar for a class to see."""
        if self.classroom.front_url and "front" in self.request.arguments:
            return self.classroom.front_url
        return url_concat(self.request.path, self.wishes)

    @allow_unauthenticated
    def get(self) -> None:
        key, arguments = self.classroom.key, self.request.arguments
        if key and "key" in arguments:
            if not key.fits(self.get_argument("key")):
                raise web.HTTPError(403)
            self.take_key(key)
            self.redirect(self.onward)
        elif key and "ticket" in arguments:
            self.take_ticket(key, self.get_argument("ticket"))
        elif self.is_teacher:
            self.show_dashboard()
        elif key:
            self.show("locked")
        else:
            web.authenticated(lambda handler: None)(self)  # to Jupyter's login, and back

    def show_dashboard(self) -> None:
        self.show("teach")

    def take_key(self, key: TeacherKey) -> None:
        self.keep_secret(key.cookie, key.text, COOKIE_DAYS)

    def take_ticket(self, key: TeacherKey, ticket: str) -> None:
        if key.redeem(ticket) or self.is_teacher:
            self.take_key(key)
        elif "front" not in self.request.arguments:
            raise web.HTTPError(403)
        self.redirect(self.onward)

    def keep_secret(self, cookie: str, secret: str, days: int) -> None:
        secure = self.classroom.reach.is_secure(self.request)
        self.set_cookie(cookie, secret, max_age=days * DAY, httponly=True, samesite="Lax", secure=secure)


class SharedTeachPage(TeachPage):
    """Each device has a secret of its own, so that it can be signed out."""

    @property
    def staff(self) -> Staff:
        assert self.classroom.school
        return self.classroom.school.staff

    @property
    def agent(self) -> str:
        return self.request.headers.get("User-Agent", "")

    def show_dashboard(self) -> None:
        assert self.device and self.classroom.key
        if self.device.id:
            self.staff.note_use(self.device)
            self.keep_secret(self.device_cookie, self.get_cookie(self.device_cookie) or "", DEVICE_DAYS)
        else:  # it has the cookie from before the server was shared
            self.take_key(self.classroom.key)
        super().show_dashboard()

    def take_key(self, key: TeacherKey) -> None:
        if not (self.is_owner and self.device and self.device.id):
            self._sign_in(self.staff.sign_in_owner(device_label(self.agent)))

    def take_ticket(self, key: TeacherKey, ticket: str) -> None:
        """A link works once, so it asks before it is spent on a preview, or on whoever passes it on."""
        invited = self.staff.invited(ticket)
        doubtful = PREVIEWER.search(self.agent) or (self.device and self.device.teacher != invited)
        if invited and doubtful and "sure" not in self.request.arguments:
            self.show("welcome", "forms", fields=self.wishes | {"ticket": ticket, "sure": "1"})
            return
        if secret := self.staff.redeem(ticket, device_label(self.agent)):
            self._sign_in(secret)
        elif not self.is_teacher:
            raise web.HTTPError(403)
        self.redirect(self.onward)

    def _sign_in(self, secret: str) -> None:
        assert self.classroom.key
        self.keep_secret(self.device_cookie, secret, DEVICE_DAYS)
        if self.has_key:
            self.clear_cookie(self.classroom.key.cookie)
