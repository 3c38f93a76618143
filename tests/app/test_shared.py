"""Teachers, their links and devices, and each one's share of a shared server."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing
from ipaddress import ip_network
from pathlib import Path

import pytest
from click.testing import CliRunner
from tornado import httpclient, httputil

from cryptogames.classroom import logs
from cryptogames.classroom.room import opening
from cryptogames.classroom.room.rooms import DAY
from cryptogames.classroom.school import quotas
from cryptogames.classroom.school.staff import OWNER, Staff
from cryptogames.classroom.web.proxy import LOOPBACK, Reach, read_public_url
from cryptogames.cli import main
from tests.app.shared import link_in, run
from tests.classroom.school import School
from tests.editor.lessons import recorded

PUBLIC = "https://games.school.example"


def teachers(*words, input=None):
    return CliRunner().invoke(main, ["teachers", *words], input=input)


async def is_in(person):
    return b"teach.js" in (await person.get("teach")).body


def test_the_owner_adds_a_teacher_whose_link_works_once_and_only_hashes_are_stored(home):
    async def test(server):
        owner, ana, finder = await server.owner(), server.person(), server.person()
        added = await owner.post("teach/teachers", do="add", name="<b>Ana</b>")
        assert b"<b>Ana" not in added.body and b"&lt;b&gt;Ana" in added.body
        link = link_in(added)
        assert [(await person.get(link)).code for person in (ana, finder)] == [302, 403]
        assert await is_in(ana) and not await is_in(finder)
        waiting = link_in(await ana.post("teach/devices", do="link"))
        (secret,) = (value for name, value in ana.cookies.items() if name.endswith("device"))
        stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
        assert [text for text in (secret, link[-32:], waiting[-32:]) if text.encode() in stored] == []
        for name, cause in (
            ("<B>ana</B>", "already"),
            (" ", "Type"),
            ("x" * 61, "at most 60"),
            ("a\u202e", "Type"),
        ):
            refused = await owner.post("teach/teachers", do="add", name=name)
            assert refused.code == 422 and cause in refused.body.decode()

    run(test)


def test_a_link_is_not_spent_by_a_chat_apps_preview_or_by_the_owner_who_passes_it_on():
    async def test(server):
        owner, chat = await server.owner(), server.person(**{"User-Agent": "Slackbot-LinkExpanding 1.0"})
        link = link_in(await owner.post("teach/teachers", do="add", name="Ana"))
        for person in (chat, owner):
            assert b"It is mine" in (await person.get(link)).body
        assert (await owner.get("teach/teachers")).code == 200 and not await is_in(chat)
        assert (await chat.get(f"{link}&sure=1")).code == 302 and await is_in(chat)

    run(test)


def test_links_and_unused_devices_expire(home, monkeypatch):
    with closing(Staff(home)) as staff:
        ana, now = staff.add("Ana").id, time.time()
        first = staff.invite(ana)
        secret = staff.redeem(staff.ticket(ana, 60), "")
        monkeypatch.setattr(time, "time", lambda: now + quotas.INVITATION_DAYS * DAY + 60)
        assert staff.redeem(first, "") is None and staff.device(secret)
        monkeypatch.setattr(time, "time", lambda: now + quotas.DEVICE_DAYS * DAY + 60)
        assert staff.device(secret) is None


def test_a_teacher_signs_out_only_their_own_devices_and_a_new_link_signs_out_them_all():
    async def test(server):
        laptop, ben, owner = await server.teacher("Ana"), await server.teacher("Ben"), await server.owner()
        phone = server.person(**{"User-Agent": "Mozilla/5.0 (iPhone; like Mac OS X) Safari/604.1"})
        await phone.get(link_in(await laptop.post("teach/devices", do="link")))
        assert b"Safari, iPhone" in (await laptop.get("teach/devices")).body
        device, line = server.staff.devices(laptop.id)[0].id, await phone.open_room("Period 3")
        await ben.post("teach/devices", do="sign out", device=device)
        assert await is_in(phone)
        await laptop.post("teach/devices", do="sign out", device=device)
        await line.told_of("dismissed")
        assert await is_in(laptop) and not await is_in(phone)

        await phone.get(link_in(await owner.post("teach/teachers", do="relink", teacher=laptop.id)))
        assert not await is_in(laptop) and list(await phone.rooms()) == ["Period 3"]

    run(test)


def test_a_form_from_another_site_does_nothing():
    async def test(server):
        owner = await server.owner()
        bare = await owner.get("teach/teachers", method="POST", body="do=add&name=Mal")
        owner.headers["Origin"] = "http://localhost:1"
        foreign = await owner.post("teach/teachers", do="add", name="Mal")
        assert (bare.code, foreign.code, server.staff.teachers()) == (403, 404, [])

    run(test)


def test_the_rooms_and_the_cookie_from_before_sharing_are_the_owners(home):
    before = School(home / "classroom" / "rooms.sqlite")
    before.open(names=["Zoe"], start=False)
    before.rooms.close()

    async def test(server):
        owner, key = server.person(), server.app.classroom.key
        owner.cookies[key.cookie] = key.text
        assert await is_in(owner) and key.text not in owner.cookies.values()
        assert list((await owner.rooms()).values()) == [before.code]
        assert await (await server.teacher("Ana")).rooms() == {}

    run(test)


@pytest.mark.parametrize("by", ["page", "command", "command, with the server stopped"])
def test_a_removed_teachers_rooms_seats_and_lessons_go_to_their_heir(by, home):
    known = {}

    async def before(server):
        ana, ben = await server.teacher("Ana"), await server.teacher("Ben")
        await ben.open_room("Period 3")
        hers = await ana.open_room("Period 3")
        student = await server.person().join(hers.state["room"]["code"], "Zoe")
        await hers.say("start")
        await hers.say("pause", paused=False)
        await student.until(lambda state: state["screen"] and state["screen"]["moves"])
        screen = student.state["screen"]
        await student.send("move", serial=1, deal=screen["deal"], move=screen["moves"][0])
        await student.until(lambda state: state["serial"] == 1)
        for person in (ana, ben):
            (folder := server.school.rooms_of(person.id).folder).mkdir()
            (folder / "mine.json").write_text(person.id)
        known.update(student.state, token=student.token, ana=ana, ids={ana.id, ben.id})
        if by == "page":
            await (await server.owner()).post("teach/teachers", do="remove", teacher=ana.id, rooms=ben.id)
        elif by == "command":
            assert (await asyncio.to_thread(teachers, "remove", "ana", "--to", "ben")).exit_code == 0
        if "stopped" not in by:
            await hers.told_of("dismissed")
            await after(server)

    async def after(server):
        ben, ana = await server.teacher("Ben"), server.person()
        ana.cookies = known["ana"].cookies
        assert not await is_in(ana) and (await ben.rooms())["Period 3 (2)"] == known["code"]
        back = await server.person().join(known["code"], None, known["token"])
        assert (back.state["name"], back.state["screen"]["view"]) == ("Zoe", known["screen"]["view"])
        assert {file.read_text() for file in server.school.rooms_of(ben.id).folder.iterdir()} == known["ids"]
        assert [folder.name for folder in (home / "classroom" / "teachers").iterdir()] == [ben.id]

    run(before)
    if "stopped" in by:
        assert teachers("remove", "Ana", "--to", "Ben").exit_code == 0
    run(after)


def test_removing_asks_about_the_rooms_and_deleting_leaves_no_trace(home):
    async def test(server):
        hers = await (await server.teacher("Anastasia")).open_room("Period 3")
        await server.person().join(hers.state["room"]["code"], "Zuleika")

    run(test)
    assert teachers("remove", "Anastasia").exit_code == 1 and "Anastasia\t1 device" in teachers("list").output
    assert "are deleted" in teachers("remove", "Anastasia", input="delete\n").output
    stored = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
    assert b"Zuleika" not in stored and b"Anastasia" not in stored
    assert "no teacher called" in teachers("remove", "Anastasia").output


def test_the_command_prints_a_link_at_the_servers_address():
    async def test(server):
        server.staff.address = server.url[:-1]
        ana, owner = server.person(), server.person()
        await ana.get(teachers("add", "Ana").stdout.strip())
        await owner.get(teachers("link").stdout.strip())
        assert await is_in(ana) and (await owner.get("teach/teachers")).code == 200
        assert "already a teacher" in teachers("add", "ANA").output

    run(test)


def test_the_teachers_of_version_1_open_and_those_of_a_later_one_are_refused(home):
    with closing(sqlite3.connect(home / "teachers.sqlite")) as db:
        db.executescript((Path(__file__).parent / "samples" / "teachers-1.sql").read_text(encoding="utf-8"))
        db.execute("UPDATE devices SET used = ?", [time.time()])
        db.commit()
        with closing(Staff(home)) as staff:
            assert staff.teacher(staff.device("1" * 32).teacher).name == "Ana Muñoz"
            assert [departure.heir for departure in staff.departures()] == [OWNER]
        db.execute("PRAGMA user_version = 2")
    with pytest.raises(ValueError, match="newer"):
        Staff(home)


def test_one_teacher_at_their_limits_leaves_the_others_theirs(monkeypatch):
    monkeypatch.setattr(quotas, "MOST_STUDENTS_AT_ONCE", 2)
    monkeypatch.setattr(quotas, "MOST_DASHBOARDS", 2)

    async def test(server):
        ana, ben = await server.teacher("Ana"), await server.teacher("Ben")
        hers, his = await ana.open_room("Period 3"), await ben.open_room("Period 3")
        code = hers.state["room"]["code"]
        seated = [await server.person().join(code, name) for name in "AB"]
        third = await server.person().connect("student")
        await third.send("join", code=code, token="0" * 32, name="C")
        assert "rooms are full" in (await third.told_of("dismissed"))["text"]
        await server.person().join(code, None, seated[0].token)
        await server.person().join(his.state["room"]["code"], "C")

        await ana.dashboard()
        assert "too many dashboards" in (await (await ana.connect("teacher")).told_of("dismissed"))["text"]
        await ben.dashboard()

        monkeypatch.setattr(quotas, "ROOMY_BYTES", 100_000)
        (folder := server.school.rooms_of(ana.id).folder).mkdir()
        (folder / "large.json").write_bytes(bytes(100_000))
        assert "share" in str(await hers.say("choose", game="moon"))
        assert await his.say("choose", game="moon") is None

    run(test)


def test_one_address_at_its_limits_leaves_the_others_theirs(monkeypatch):
    monkeypatch.setattr(quotas, "REQUESTS", (5, 0.0))
    monkeypatch.setattr(quotas, "MOST_JOINING", 2)

    async def test(server):
        busy, other = (server.person(**{"X-Forwarded-For": f"192.0.2.{number}"}) for number in (1, 2))
        waiting, oldest = await other.connect("student"), await busy.connect("student")
        for _ in range(2):
            await busy.connect("student")
        await oldest.told_of("dismissed")
        assert await waiting.say("ping") is None
        assert [(await busy.get("health")).code for _ in range(3)] == [200, 200, 429]
        assert (await other.get("health")).code == 200

    run(test, Reach(None, LOOPBACK))


def test_one_address_holds_only_so_many_connections(monkeypatch):
    monkeypatch.setattr(quotas, "MOST_CONNECTIONS", 2)

    async def test(server):
        lines = [await server.person().connect("student") for _ in range(2)]
        with pytest.raises((httpclient.HTTPClientError, OSError)):
            await server.person().connect("student")
        assert await lines[0].say("ping") is None

    run(test)


def test_a_lesson_that_many_open_at_once_is_read_once(monkeypatch):
    read = []

    async def read_lesson(*arguments):
        read.append(arguments)
        await asyncio.sleep(0)
        return recorded("scams")

    monkeypatch.setattr(opening, "read_lesson", read_lesson)

    async def test(server):
        people = [await server.teacher(name) for name in ("Ana", "Ben", "Cy")]
        lines = [await person.dashboard() for person in people]
        for line in lines:
            await line.send("teach", lesson="scams", room="Period 3")
        for line in lines:
            await line.until(lambda state: state["lesson"])
        assert len(read) == 1 and len({line.state["room"]["code"] for line in lines}) == 3

    run(test)


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("10.0.0.2", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.2", "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.2", "192.0.2.1, 10.0.0.3", "192.0.2.1"),
        ("10.0.0.2", "nonsense", "10.0.0.2"),
        ("10.0.0.2", "", "10.0.0.2"),
        ("10.0.0.2", "2001:db8::1:2", "2001:db8::/64"),
        ("10.0.0.2", "::ffff:192.0.2.1", "192.0.2.1"),
        ("192.0.2.7", "192.0.2.1", "192.0.2.7"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxy(peer, forwarded, visitor):
    headers = httputil.HTTPHeaders({"Host": "x", "X-Forwarded-For": forwarded, "X-Real-Ip": "192.0.2.99"})
    request = httputil.HTTPServerRequest(
        start_line=httputil.RequestStartLine("GET", "/", "HTTP/1.1"), headers=headers
    )
    request.remote_ip = peer
    assert Reach(None, (ip_network("10.0.0.0/24"),)).address_of(request) == visitor


def test_a_public_address_is_read_as_a_browser_writes_it():
    assert read_public_url("HTTPS://Games.School.Example:443/") == PUBLIC
    assert read_public_url("http://[::1]:8866") == "http://[::1]:8866"
    for bad in (
        "games.example",
        "ftp://x",
        "https://",
        "https://x/games",
        "https://x:y",
        "https://a@x",
        "https://a;b",
    ):
        with pytest.raises(ValueError, match=r"web address|host name"):
            read_public_url(bad)


def test_the_public_address_sets_links_origins_and_cookies_and_the_it_page_names_each_cookie():
    async def test(server):
        owner = server.person()
        signed_in = await owner.get(f"teach?key={server.app.classroom.key.text}")
        (cookie,) = signed_in.headers.get_list("Set-Cookie")
        assert cookie.startswith("__Host-") and "Secure" in cookie and "HttpOnly" in cookie
        assert link_in(await owner.post("teach/teachers", do="add", name="Ana")).startswith(
            f"{PUBLIC}/teach?"
        )
        await owner.connect("teacher", Origin=PUBLIC)
        with pytest.raises(httpclient.HTTPClientError, match="403"):
            await owner.connect("teacher", Origin="https://other.school.example")

        visitor = server.person()
        front, _, facts = [await visitor.get(path) for path in ("", "join", "cryptogames/for-it")]
        assert visitor.cookies == {}
        assert b'href="/cryptogames/for-it"' in front.body and b'href="/play/moon"' in front.body
        assert "connect-src 'self' wss://games.school.example;" in front.headers["Content-Security-Policy"]
        assert b"games.school.example, on TCP port 443" in facts.body
        await owner.get("teach?lang=es")
        named = [name for name in owner.cookies if not name.endswith("-device")]
        assert len(named) == 2 and all(name.encode() in facts.body for name in named)

    run(test, Reach(PUBLIC, LOOPBACK))


def test_the_log_says_where_a_fault_is_and_quotes_nothing():
    name = "Zuleika"
    try:
        {}[name]
    except KeyError as error:
        fault = (KeyError, error, error.__traceback__)
    record = logging.LogRecord(
        "x", logging.ERROR, "", 0, "Room %s: %r, %d times", ("BCDFGH", fault[1], 2), fault
    )
    written = logs.DiscreetFormatter().format(record)
    assert "Room …: 'KeyError', 2 times" in written and "test_shared.py" in written
    assert name not in written and "BCDFGH" not in written


def test_wrong_codes_are_counted_across_all_teachers(monkeypatch):
    monkeypatch.setattr("cryptogames.classroom.room.rooms.WRONG_CODES", (3, 0.0))

    async def test(server):
        code = (await (await server.teacher("Ana")).open_room("Period 3")).state["room"]["code"]
        told = []
        for guess in ("AAAAAA", "EEEEEE", "IIIIII", code):
            line = await server.person().connect("student")
            await line.send("join", code=guess, token="0" * 32, name="Mal")
            told.append((await line.told_of("dismissed"))["text"])
        assert "no room" in told[2] and "Too many wrong codes" in told[3]

    run(test)
