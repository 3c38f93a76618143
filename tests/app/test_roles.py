"""Every route and every request of a shared server, against every role. One with no row here fails.

Ana's room holds words that nobody else's does. Whatever the others ask for, they never read those words, and
her room stays as it was.
"""

import base64
import json
import re
from typing import get_args

import msgspec
import pytest
from tornado import httpclient, web, websocket

from cryptogames.classroom.results import reports
from cryptogames.classroom.web.student import StudentConnection
from cryptogames.classroom.web.teacher import TeacherConnection
from tests.app.shared import run

HER_STUDENT = "Zuleika"
ROLES = ("visitor", "student", "signed out", "Ben", "Ana", "owner")
EVERYONE, TEACHERS, ANA, OWNER, NOBODY = ROLES, ROLES[3:], ("Ana",), ("owner",), ()

# A request, and who gets what it asks for. CODE is Ana's room.
ROUTES = {
    "GET /": EVERYONE,
    "HEAD /": EVERYONE,
    "GET /voila": EVERYONE,
    "HEAD /voila": EVERYONE,
    "GET /voila/render/moon.ipynb": EVERYONE,
    "GET /play/classroom": EVERYONE,
    "GET /play": EVERYONE,
    "GET /play/moon": EVERYONE,
    "GET /play/files/unknown.js": NOBODY,
    "GET /play/prints/unknown-a4-black.pdf": NOBODY,
    "SOCKET /play/moon/socket": EVERYONE,
    "GET /health": EVERYONE,
    "HEAD /health": EVERYONE,
    "GET /cryptogames/static/app/front.css": EVERYONE,
    "HEAD /cryptogames/static/app/front.css": EVERYONE,
    "GET /cryptogames/classroom/teach.js": EVERYONE,
    "GET /cryptogames/for-it": EVERYONE,
    "GET /teach/open": TEACHERS,
    "POST /teach/open?_xsrf=XSRF": TEACHERS,
    "GET /join": EVERYONE,
    "GET /teach": EVERYONE,  # to others, a page that says whose it is
    "GET /teach?key=wrong": NOBODY,
    "GET /cryptogames/classroom/qr.svg?link=x": TEACHERS,
    "GET /teach/devices": TEACHERS,
    "POST /teach/devices do=link": TEACHERS,
    "GET /teach/teachers": OWNER,
    "POST /teach/teachers do=add&name=Cy": OWNER,
    **{f"GET /teach/CODE/{name}": ANA for name in reports.DOWNLOADS},
    "SOCKET /cryptogames/classroom/student": EVERYONE,
    "SOCKET /cryptogames/classroom/teacher": TEACHERS,
    "GET /api/kernels": NOBODY,
    "POST /api/kernels": NOBODY,
    "GET /voila/files/moon.ipynb": NOBODY,
}

FILE = {"name": "list.csv", "data": base64.b64encode(b"name\nAda Byron\n").decode()}
# By its type, the rest of a request. Her first student and her first game are number 1, as everyone's are.
FROM_TEACHER = {
    "adjust": {"step": "x", "setting": [0]},
    "ask": {"question": "x"},
    "choose": {"game": "moon", "market": True},
    "closehomework": {"teaching": 1},
    "compare": {"lesson": 1},
    "delete": {"code": "CODE"},
    "end": {},
    "erase": {"students": [1]},
    "go": {"at": [0, 0]},
    "handins": {"uploads": [FILE]},
    "invite": {},
    "jump": {"step": 1},
    "keeplist": {"keep": True},
    "latecomers": {},
    "letin": {"askers": [[1, 1]]},
    "lock": {"locked": True},
    "merge": {"student": 1, "into": 2},
    "moretime": {"student": 1, "wanted": True},
    "name": {"name": "Period 3"},
    "newclass": {"name": "Period 3"},
    "noprices": {},
    "nudge": {},
    "open": {"code": "CODE"},
    "pace": {"own": True},
    "pause": {"paused": True},
    "ping": {},
    "place": {"student": 1, "table": 2},
    "placehandin": {"line": 0, "student": 1},
    "preview": {"lesson": "missing"},
    "prices": {},
    "putaway": {},
    "readlist": {"upload": FILE},
    "release": {"gate": 0},
    "remove": {"students": [1]},
    "rename": {"student": 1, "name": "Renamed"},
    "reopen": {},
    "replacecode": {"student": 1},
    "report": {},
    "review": {"play": 1},
    "rightchoice": {"lesson": 1, "question": "x", "answer": None},
    "putback": {"student": 1},
    "revisit": {"lesson": 1, "question": "x"},
    "sethomework": {},
    "share": {"students": [1]},
    "slips": {"join_url": "http://127.0.0.1/join"},
    "start": {},
    "studentpage": {"student": 1},
    "teach": {"lesson": "missing", "room": "Period 3"},
    "turnaway": {"number": 1},
    "voteagain": {},
    "asknow": {"text": "Why?"},
    "deletelesson": {"lesson": "my-0123456789"},
    "edit": {"lesson": "my-0123456789"},
    "export": {"what": "data"},
    "gameform": {"entry": "x", "game": "moon"},
    "importlesson": {"upload": {"name": "x.json", "data": ""}},
    "look": {"entry": "x"},
    "save": {"lesson": "my-0123456789", "writer": "x", "changes": []},
    "sharelesson": {"shared": True},
    "updatelesson": {"lesson": "my-0123456789"},
}
DEED = {"serial": 1, "teaching": 1, "act": {"type": "answer", "step": "x", "question": "x", "answer": "x"}}
FROM_STUDENT = {
    "adjust": {"step": "x", "setting": [0]},
    "back": {},
    "catchup": {},
    "do": {"deed": DEED},
    "go": {"at": [0, 0]},
    "homework": {"teaching": 1},
    "join": {"code": "CODE", "token": "0" * 32},
    "move": {"serial": 1, "deal": "1.0", "move": {"kind": "draw"}},
    "ping": {},
}


class Cast:
    """Ana and Ben each have a Period 3, with a student in it. Ana's has played a game."""

    async def gather(self, server):
        self.people = {name: await server.teacher(name) for name in ("Ana", "Ben")}
        self.people |= {"owner": await server.owner(), "visitor": server.person(), "student": server.person()}
        self.people["signed out"] = lost = await server.teacher("Ana")
        server.staff.sign_out(lost.id, server.staff.devices(lost.id)[0].id)
        hers = await self.people["Ana"].open_room("Period 3")
        self.his_code = (await self.people["Ben"].open_room("Period 3")).state["room"]["code"]
        self.code = hers.state["room"]["code"]
        await self.people["student"].join(self.code, HER_STUDENT)
        await server.person().join(self.his_code, "Yusuf")
        assert [await hers.say("start"), await hers.say("end")] == [None, None]
        self.store = server.school.rooms_of(self.people["Ana"].id).store
        self.secrets = [HER_STUDENT, hers.state["room"]["invitation"], self.code]
        self.before = self.her_room()
        return self

    def her_room(self):
        return list(self.store.rooms()), msgspec.json.encode(self.store.copy_out(self.code))

    def filled(self, fields):
        return json.loads(json.dumps(fields).replace("CODE", self.code))

    def check(self, heard, what):
        assert not [secret for secret in self.secrets if secret in heard], what
        assert self.her_room() == self.before, what


async def ask(person, row, code):
    """Whether it was granted, and what was said."""
    method, path, *form = row.replace("CODE", code).replace("XSRF", person.xsrf).split()
    if method == "SOCKET":
        try:
            await websocket.websocket_connect(person.request(person.url.replace("http", "ws") + path[1:]))
        except httpclient.HTTPClientError as error:
            assert error.code == 403
            return False, ""
        return True, ""
    body = "&".join([f"_xsrf={person.xsrf}", *form]) if method == "POST" else None
    answer = await person.get(path[1:], method=method, body=body)
    granted = answer.code < 400 or answer.code == 422  # it was let in, and its form was found wanting
    assert granted or answer.code in (403, 404, 405), (row, answer.code)
    if "html" in answer.headers.get("Content-Type", "") and answer.body:
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"], row
    return granted, answer.body.decode(errors="replace")


def test_every_route_has_a_row_for_each_of_its_methods():
    async def test(server):
        wanted, tried = set(), set()
        for pattern, handler, _ in server.app.routes:
            for method in ("get", "head", "post", "put", "patch", "delete"):
                if getattr(handler, method) is not getattr(web.RequestHandler, method):
                    wanted.add((pattern, method))
        for row in ROUTES:
            method, path, *_ = row.replace("SOCKET", "GET").split()
            path = path.partition("?")[0]
            pattern = next(pattern for pattern, *_ in server.app.routes if re.fullmatch(pattern, path))
            tried.add((pattern, method.lower()))
        assert wanted - tried == set()

    run(test)


def test_every_request_has_a_row():
    for connection, rows in ((TeacherConnection, FROM_TEACHER), (StudentConnection, FROM_STUDENT)):
        assert {kind.__struct_config__.tag for kind in get_args(connection.decoder.type)} == rows.keys()
        for kind, fields in rows.items():
            connection.decoder.decode(json.dumps({"type": kind, **fields}))


def test_each_route_answers_only_its_roles():
    async def test(server):
        cast = await Cast().gather(server)
        for row, allowed in ROUTES.items():
            for role, person in cast.people.items():
                granted, said = await ask(person, row, cast.code)
                assert granted == (role in allowed), (row, role)
                if role != "Ana":
                    cast.check(said, (row, role))
        for role, person in cast.people.items():
            assert (b"teach.js" in (await person.get("teach")).body) == (role in TEACHERS)

    run(test)


@pytest.mark.parametrize("role", ["Ben", "Ben in his room", "owner"])
def test_no_request_of_another_teacher_reaches_her_room(role):
    async def test(server):
        cast = await Cast().gather(server)
        for kind, fields in FROM_TEACHER.items():
            line = await cast.people[role.split()[0]].dashboard(cast.his_code if "room" in role else None)
            await line.say(kind, **cast.filled(fields))
            await line.say("open", code=None)
            await line.until(lambda state: state["rooms"] is not None)
            cast.check(line.heard, kind)
            line.socket.close()
        assert await cast.people["Ana"].rooms() == {"Period 3": cast.code}

    run(test)


def test_a_students_socket_takes_no_teachers_request_and_reaches_no_other_room():
    async def test(server):
        cast = await Cast().gather(server)
        for number, (kind, fields) in enumerate((FROM_TEACHER | FROM_STUDENT).items()):
            stranger = await cast.people["Ana"].connect("student")
            for line in (stranger, await server.person().join(cast.his_code, f"Pupil {number}")):
                refusal = await line.say(kind, **cast.filled(fields))
                assert kind in FROM_STUDENT or "cannot be read" in str(refusal), kind
                cast.check(line.heard, kind)
                line.socket.close()

    run(test)


def test_a_dashboard_that_is_open_when_its_device_is_signed_out_can_do_nothing_more():
    async def test(server):
        cast = await Cast().gather(server)
        for kind, fields in FROM_TEACHER.items():
            lost = await server.teacher("Ana")
            line = await lost.dashboard(cast.code)
            server.staff.sign_out(lost.id, server.staff.devices(lost.id)[0].id)
            await line.send(kind, **cast.filled(fields))
            assert (await line.told_of("dismissed"))["text"] == "This device has been signed out."
            assert cast.her_room() == cast.before, kind

    run(test)
