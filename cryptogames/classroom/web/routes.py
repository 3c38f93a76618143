"""The classroom on the web: the same routes under the `cryptogames` command and under a Jupyter Server."""

import re
from typing import Any

from tornado import web

from cryptogames.catalog import specs
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.pages.entering import JoinPage, SharedTeachPage, TeachPage
from cryptogames.classroom.web.pages.files import Download, QRCode, Script
from cryptogames.classroom.web.pages.staff import DevicesPage, TeachersPage
from cryptogames.classroom.web.pages.uploading import OpenRoomPage
from cryptogames.classroom.web.sockets import StudentSocket, TeacherSocket

Route = tuple[str, type[web.RequestHandler], dict[str, Any]]


def classroom_routes(classroom: Classroom) -> list[Route]:
    inner = "cryptogames/classroom"
    handlers: dict[str, type[web.RequestHandler]] = {
        "join/?": JoinPage,
        "teach/?": SharedTeachPage if classroom.shared else TeachPage,
        "teach/open": OpenRoomPage,
        r"teach/([A-Z]+)/([a-z0-9-]+\.[a-z]+)": Download,
        rf"{inner}/(join|teach|notice|forms|coins|editor|games/(?:{'|'.join(specs())}))\.js": Script,
        rf"{inner}/qr\.svg": QRCode,
        f"{inner}/student": StudentSocket,
        f"{inner}/teacher": TeacherSocket,
    }
    if classroom.shared:
        handlers |= {"teach/teachers": TeachersPage, "teach/devices": DevicesPage}
    base = re.escape(classroom.base_url)
    return [(base + pattern, handler, {"classroom": classroom}) for pattern, handler in handlers.items()]
