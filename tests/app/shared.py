"""A shared server on loopback, in this process or its own, and people who reach it over real sockets."""

import asyncio
import io
import json
import re
import secrets
import zipfile
from contextlib import asynccontextmanager
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

from tornado import httpclient, netutil, websocket

from cryptogames.app.shared import SharedApp
from cryptogames.base.paths import data_folder
from cryptogames.classroom.room import moving
from cryptogames.classroom.web.proxy import Reach
from tests.browser import servers
from tests.classroom.school import changed

SAMPLE = Path(__file__).parent / "samples" / "room-1.json"


class Line:
    """An open socket. `heard` is all the text that it has been sent."""

    def __init__(self, socket):
        self.socket, self.state, self.heard, self.told, self.closed = socket, {}, "", [], False

    async def hear(self):
        text = await self.socket.read_message()
        self.closed = text is None
        message = json.loads(text) if text else {"type": "closed"}
        self.heard += text or ""
        if message["type"] == "state":
            self.state = changed(self.state, message["changes"])
        else:
            self.told.append(message)
        return message

    async def until(self, condition):
        while not (self.state and condition(self.state)):
            assert not self.closed, self.told
            assert (await self.hear())["type"] != "refused", self.told

    async def told_of(self, *kinds):
        while (message := await self.hear())["type"] not in kinds:
            assert not self.closed, self.told
        return message

    async def send(self, type, **fields):
        await self.socket.write_message(json.dumps({"type": type, **fields}))

    async def say(self, type, **fields):
        """Send a request, and wait until it has been read. Returns the refusal, if there is one."""
        before = len(self.told)
        await self.send(type, **fields)
        await self.send("ping")
        await self.told_of("pong", "closed")
        return next((told for told in self.told[before:] if told["type"] in ("refused", "dismissed")), None)


class Person:
    """A browser: it keeps its cookies, and follows no redirection. `tls` is a certificate to trust."""

    def __init__(self, url, tls=None, **headers):
        self.url, self.tls, self.headers, self.cookies, self.lines = url, tls, headers, {}, []

    def request(self, url, headers=None, **options):
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        headers = self.headers | cookies | (headers or {})
        return httpclient.HTTPRequest(
            url, headers=headers, ca_certs=self.tls, follow_redirects=False, **options
        )

    async def get(self, path, **options):
        url = path if path.startswith("http") else self.url + path
        answer = await httpclient.AsyncHTTPClient().fetch(self.request(url, **options), raise_error=False)
        for header in answer.headers.get_list("Set-Cookie"):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(header).items()}
        return answer

    @property
    def xsrf(self):
        return self.cookies.setdefault("_xsrf", secrets.token_hex(16))

    async def post(self, path, **fields):
        return await self.get(path, method="POST", body=urlencode({"_xsrf": self.xsrf, **fields}))

    async def connect(self, role, **headers):
        url = f"{self.url.replace('http', 'ws', 1)}cryptogames/classroom/{role}"
        self.lines.append(Line(await websocket.websocket_connect(self.request(url, headers))))
        return self.lines[-1]

    async def dashboard(self, code=None):
        line = await self.connect("teacher")
        await line.send("open", code=code)
        await line.until(lambda state: state["room"] if code else state["rooms"] is not None)
        return line

    async def open_room(self, name):
        line = await self.connect("teacher")
        assert await line.say("choose", game="moon", market=True, hold=0, patience=None) is None
        assert await line.say("name", name=name) is None
        await line.until(lambda state: state["room"] and state["room"]["name"] == name)
        return line

    async def rooms(self):
        return {room["name"]: room["code"] for room in (await self.dashboard()).state["rooms"]}

    async def join(self, code, name, token=None):
        line = await self.connect("student")
        line.token = token or secrets.token_hex(16)
        await line.send("join", code=code, token=line.token, name=name)
        await line.until(lambda state: state["name"])
        return line

    def leave(self):
        for line in self.lines:
            line.socket.close()


def link_in(answer):
    return re.search(r'value="(http[^"]+ticket=\w+)"', answer.body.decode())[1]


def zipped(content, name=moving.FILE, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as files:
        files.writestr(name, content if isinstance(content, bytes) else json.dumps(content))
    return packed.getvalue()


def sample():
    return json.loads(SAMPLE.read_bytes())


async def upload(person, content, **headers):
    head = b'--edge\r\nContent-Disposition: form-data; name="zip"; filename="everything.zip"\r\n\r\n'
    headers["Content-Type"] = "multipart/form-data; boundary=edge"
    body = head + content + b"\r\n--edge--\r\n"
    return await person.get(f"teach/open?_xsrf={person.xsrf}", method="POST", body=body, headers=headers)


class Shared(servers.Server):
    """`cryptogames --shared FLAGS`."""

    def __init__(self, *flags, port=0, **options):
        super().__init__([*servers.COMMAND, "--shared", "--port", port, *flags], **options)

    @property
    def owners_link(self):
        return self.wait_for_log(r"\S+/teach\?ticket=\w+")[0]


class Server:
    def __init__(self, app, port):
        self.app, self.url, self.people = app, f"http://127.0.0.1:{port}/", []
        self.school = app.classroom.school
        self.staff = self.school.staff

    def person(self, **headers):
        self.people.append(Person(self.url, **headers))
        return self.people[-1]

    async def owner(self):
        owner = self.person()
        await owner.get(f"teach?key={self.app.classroom.key.text}")
        return owner

    async def teacher(self, name):
        person, teacher = self.person(), self.staff.named(name) or self.staff.add(name)
        person.id = teacher.id
        await person.get(f"teach?ticket={self.staff.ticket(teacher.id, 60)}")
        return person


@asynccontextmanager
async def serving(reach=None):
    app = SharedApp(data_folder("notebooks"), False, reach or Reach())
    sockets = netutil.bind_sockets(0, "127.0.0.1")
    listener = app.serve_on(sockets)
    server = Server(app, sockets[0].getsockname()[1])
    try:
        yield server
    finally:
        for person in server.people:
            person.leave()
        listener.stop()
        app.classroom.close()


def run(test, reach=None):
    async def main():
        async with serving(reach) as server:
            return await test(server)

    return asyncio.run(main())
