"""Who gets through each route, over real sockets on loopback."""

import asyncio
import base64
import json
import time
from contextlib import asynccontextmanager
from datetime import date, timedelta

import pytest
from jupyter_server.auth import IdentityProvider
from tornado import httpclient, netutil, web, websocket

from cryptogames.app import network
from cryptogames.classroom import limits
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.classroom import Classroom
from cryptogames.classroom.web.routes import classroom_routes
from tests.classroom.school import changed


class Site:
    def __init__(self, port, classroom, settings):
        self.settings = settings
        self.url, self.classroom = f"http://127.0.0.1:{port}/school/", classroom
        key = classroom.key
        self.teacher = {"Cookie": f"{key.cookie}={key.text}"} if key else {"Authorization": "token login"}

    async def get(self, path, **headers):
        client = httpclient.AsyncHTTPClient()
        return await client.fetch(self.url + path, headers=headers, raise_error=False, follow_redirects=False)

    async def socket(self, role, **headers):
        url = f"{self.url.replace('http', 'ws')}cryptogames/classroom/{role}"
        return await websocket.websocket_connect(httpclient.HTTPRequest(url, headers=headers))

    async def open_room(self):
        socket, state = await self.socket("teacher", **self.teacher), {}
        await socket.write_message(json.dumps({"type": "choose", "game": "moon", "market": True}))
        while not state.get("room"):
            state = changed(state, json.loads(await socket.read_message()).get("changes", {}))
        socket.close()
        return state["room"]["code"]


@asynccontextmanager
async def serving(key, root=""):
    """With a key, as the command does: Jupyter lets everyone in. Without one, behind Jupyter's login."""
    classroom = Classroom("/school/", "/school/front", key, root=root)
    classroom.start()
    application = web.Application(
        classroom_routes(classroom),
        identity_provider=IdentityProvider(token="" if key else "login"),
        cookie_secret="for tests",
        login_url="/school/login",
        allow_origin="*",
        last_activity_times={},
    )
    sockets = netutil.bind_sockets(0, "127.0.0.1")
    server = network.LimitedServer(application)
    server.add_sockets(sockets)
    try:
        yield Site(sockets[0].getsockname()[1], classroom, application.settings)
    finally:
        server.stop()
        classroom.close()


@pytest.fixture
def key(home):
    return TeacherKey(home / "key")


def run(key, test):
    async def main():
        async with serving(key) as site:
            await test(site)

    asyncio.run(main())


@pytest.mark.parametrize("by", ["key", "login"])
def test_only_the_teacher_runs_rooms_and_reads_results(key, by):
    async def test(site):
        code = await site.open_room()
        for stranger in ({}, {"Cookie": f"{key.cookie}={'0' * 32}", "Authorization": "token guess"}):
            with pytest.raises(httpclient.HTTPClientError, match="403"):
                await site.socket("teacher", **stranger)
            assert (await site.get(f"teach/{code}/results.csv", **stranger)).code == 403
            assert b"teach.js" not in (await site.get("teach", **stranger)).body
            assert b"join.js" in (await site.get("join", **stranger)).body
        assert b"teach.js" in (await site.get("teach", **site.teacher)).body
        assert (await site.get("teach/BBBBBB/results.csv", **site.teacher)).code == 404

    run(key if by == "key" else None, test)


def test_the_link_trades_the_key_for_a_cookie_and_a_ticket_works_once(key, home):
    async def test(site):
        assert (await site.get("teach?key=wrong")).code == 403
        ticket = f"teach?ticket={key.ticket()}&front=1"
        answers = [await site.get(path) for path in (f"teach?key={key.text}", ticket, ticket)]
        assert [it.headers["Location"] for it in answers] == ["/school/teach", *["/school/front"] * 2]
        given = [[it for it in answer.headers.get_list("Set-Cookie") if key.text in it] for answer in answers]
        assert [len(cookies) for cookies in given] == [1, 1, 0] and "HttpOnly" in given[0][0]

    run(key, test)
    assert TeacherKey(home / "key").text == key.text != TeacherKey(home / "another").text


async def hear(socket, kind):
    while (message := json.loads(await socket.read_message()))["type"] != kind:
        pass
    return message


def test_the_dashboard_makes_a_link_for_another_device_which_expires(key, monkeypatch):
    async def test(site):
        socket, links = await site.socket("teacher", **site.teacher), []
        for _ in range(2):
            await socket.write_message('{"type": "invite"}')
            links.append(f"teach?ticket={(await hear(socket, 'ticket'))['ticket']}")
        socket.close()
        assert [(await site.get(links[0])).code for _ in range(2)] == [302, 403]
        later = time.time() + limits.TICKET_MINUTES * 60
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: later)
            assert not key.redeem(links[1].partition("=")[2])

    run(key, test)


def test_a_jupyter_server_tells_strangers_nothing_until_a_room_is_opened_there(home):
    async def answers(root, open_room=False):
        async with serving(None, root) as site:
            if open_room:
                await site.open_room()
            assert (await site.get("teach")).headers["Location"].startswith("/school/login")
            assert (await site.get("cryptogames/classroom/teach.js", **site.teacher)).code == 200
            paths = ["join", "cryptogames/classroom/join.js", "cryptogames/classroom/student"]
            return [(it.code, bool(it.body)) for it in [await site.get(path) for path in paths]]

    assert asyncio.run(answers("mine")) == [(404, False)] * 3
    assert asyncio.run(answers("mine", open_room=True))[0] == (200, True)
    assert asyncio.run(answers("mine"))[0] == (200, True), "after a restart"
    assert asyncio.run(answers("another")) == [(404, False)] * 3


def test_an_open_dashboard_is_activity_and_a_closed_socket_is_let_go(key):
    async def test(site):
        activity, rooms = site.settings["last_activity_times"], site.classroom.rooms
        for role, counts in (("student", False), ("teacher", True)):
            socket = await site.socket(role, **site.teacher)
            await socket.write_message('{"type": "ping"}')
            await hear(socket, "pong")
            assert bool(activity) == counts
            socket.close()
            while await socket.read_message():
                pass
        await site.get("join")
        assert not rooms.teachers and not rooms.strangers

    run(key, test)


def test_where_sockets_are_few_one_too_many_is_turned_away_and_the_rest_go_on(key, monkeypatch):
    monkeypatch.setattr(network, "MOST_SOCKETS", 2)

    async def test(site):
        sockets = [await site.socket("student") for _ in range(2)]
        with pytest.raises((httpclient.HTTPClientError, OSError, websocket.WebSocketError)):
            await site.socket("student")
        await sockets[0].write_message('{"type": "ping"}')
        await hear(sockets[0], "pong")
        sockets[1].close()
        await sockets[1].read_message()
        assert (await site.get("join")).code == 200
        sockets[0].close()

    run(key, test)


@pytest.mark.parametrize("role", ["student", "teacher"])
def test_a_socket_from_another_origin_is_refused_even_where_jupyter_allows_all(key, role):
    async def test(site):
        with pytest.raises(httpclient.HTTPClientError, match="403"):
            await site.socket(role, Origin="http://localhost:1", **site.teacher)
        (await site.socket(role, Origin=site.url.removesuffix("/school/"), **site.teacher)).close()

    run(key, test)


def test_a_message_that_is_too_large_closes_the_socket(key):
    async def test(site):
        socket = await site.socket("student")
        await socket.write_message(" " * (limits.STUDENT_MESSAGE_BYTES + 1))
        assert await socket.read_message() is None and socket.close_code == 1009

    run(key, test)


@pytest.mark.parametrize("frame", ["message", "ping"])
def test_a_flood_is_cut_off(key, frame):
    async def test(site):
        socket = await site.socket("student")
        send = socket.ping if frame == "ping" else socket.write_message
        for _ in range(limits.STUDENT_MESSAGES[0] * 2):
            send('{"type": "ping"}')
        async with asyncio.timeout(limits.JOIN_WITHIN / 2):
            while await socket.read_message():
                pass
        assert not site.classroom.rooms.strangers

    run(key, test)


def test_a_teachers_own_price_file_makes_a_room_and_a_bad_one_is_refused(key):
    async def test(site):
        socket = await site.socket("teacher", **site.teacher)
        days = (date(2020, 1, 1) + timedelta(day) for day in range(366))
        prices = "date,close\n" + "".join(f"{day},{100 + day.day}\n" for day in days)
        for content, expected in ((b"nonsense", "refused"), (prices.encode(), "chosen")):
            upload = {"name": "mine.csv", "data": base64.b64encode(content).decode()}
            answers = {"deck": "history", "btc": "file", "alt": "file"}
            choice = {"answers": answers, "uploads": {"btc_file": upload, "alt_file": upload}}
            await socket.write_message(
                json.dumps({"type": "choose", "game": "moon", "market": True, **choice})
            )
            while (answer := json.loads(await socket.read_message()))["type"] == "state":
                pass
            assert answer["type"] == expected, answer
        socket.close()

    run(key, test)
