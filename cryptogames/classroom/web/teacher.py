"""The teacher's connection: what the dashboard may ask for."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from cryptogames.base import language
from cryptogames.base.paths import data_folder
from cryptogames.base.words import Refused, told
from cryptogames.catalog import new_game, spec_for
from cryptogames.classroom.editor.lessons import Lessons
from cryptogames.classroom.editor.shelf import Shelf
from cryptogames.classroom.lesson.drawings import LatestDrawing
from cryptogames.classroom.lesson.stops import Stop
from cryptogames.classroom.limits import TEACHER_MESSAGES
from cryptogames.classroom.room import merging, opening, preview, roster
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.storage import rescue
from cryptogames.classroom.storage.rows import Plan
from cryptogames.classroom.storage.store import StoreError
from cryptogames.classroom.web import dashboard
from cryptogames.classroom.web import requests as asks
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.connection import Connection, Fields, Ping, Request, Transport
from cryptogames.classroom.web.editing import Editing
from cryptogames.classroom.web.lectern import lectern
from cryptogames.classroom.web.office import Office
from cryptogames.course.recording import Running
from cryptogames.course.steps import Script, check_setting
from cryptogames.market import consent
from cryptogames.tables.dealer import Player, check_table


class PriceDownload(msgspec.Struct, frozen=True):
    share: float | None = None  # that is done. None: no download is under way
    came: bool = False
    problem: str = ""


def read_plan(choice: asks.Choose) -> Plan:
    """Check the teacher's form by dealing the game once."""
    spec = spec_for(choice.game)
    if choice.market and not spec.one_market:
        raise ValueError(f"{spec.title} cannot be played as one market.")
    size = 1 if choice.market else choice.size
    spec.game.check_players(size)
    setting = spec.read_form(choice.answers, choice.uploads, size)
    game = new_game(choice.game, size, **setting.options)
    check_table(game, [Player("Student")] * size, setting.minutes)
    return Plan(
        game=choice.game,
        options=msgspec.to_builtins(setting.options),
        timed=setting.timed,
        minutes=setting.minutes,
        size=size,
        market=choice.market,
        hold=choice.hold if choice.market else 0,
        teacher_releases=choice.teacher_releases,
        patience=choice.patience,
        answers=choice.answers,
        notes=setting.notes,
    )


class TeacherConnection(Connection):
    """Whoever makes one has checked that this is the teacher."""

    decoder = msgspec.json.Decoder(
        (asks.Choose | asks.NewClass | asks.Open | asks.Delete | asks.Invite | asks.Name | Ping)
        | (asks.Prices | asks.NoPrices)
        | (asks.Start | asks.Pause | asks.Release | asks.Nudge | asks.End | asks.Review)
        | (asks.Lock | asks.Rename | asks.MoveStudent | asks.Latecomers | asks.Remove | asks.Erase)
        | (asks.LetIn | asks.TurnAway | asks.ReplaceCode | asks.MoreTime | asks.Merge)
        | (asks.Teach | asks.Preview | asks.Ask | asks.PutAway | asks.SetHomework | asks.CloseHomework)
        | (
            asks.Go
            | asks.Jump
            | asks.Pace
            | asks.Reopen
            | asks.VoteAgain
            | asks.Revisit
            | asks.RightChoice
            | asks.PutBack
            | asks.Adjust
            | asks.Share
        )
        | (asks.InOffice | asks.SlowInOffice)
        | (asks.AskNow | asks.UpdateLesson | asks.OnShelf | asks.InEditor)
    )
    rate = TEACHER_MESSAGES

    def __init__(
        self,
        rooms: Rooms,
        transport: Transport,
        addresses: Callable[[], Sequence[str]] = tuple,
        key: TeacherKey | None = None,
        notebooks: Callable[[], Path] = lambda: data_folder("notebooks"),
    ) -> None:
        super().__init__(rooms, transport)
        self._key, self._notebooks = key, notebooks()
        self._lessons = Lessons(Shelf(rooms.folder), self._notebooks, self._read_lesson)
        self.editing = Editing(self, self._lessons, self._slowly, self.colleagues)
        self._drawing = LatestDrawing(rooms.drawings, "board", self.refresh)
        self._task: asyncio.Task[None] | None = None
        self._busy: dict[str, Any] | None = None  # as with a lesson that is opening
        self._prices = PriceDownload()
        self._downloading: asyncio.Task[None] | None = None
        self._asking = False  # whether to download real prices
        self._room: Room | None = None
        self._office: Office | None = None
        self._reviewing: int | None = None
        try:
            rooms.store.rooms()
        except StoreError as error:
            self.dismiss("refused", error)
            return
        with language.speaking(transport.language):
            self._menu = dashboard.menu(addresses(), key is not None, opening.lessons(self._notebooks))
        rooms.teachers.add(self)

    @property
    def active(self) -> bool:
        return True

    @property
    def room(self) -> Room | None:
        """The room that is open, unless it has been deleted."""
        return self._room if self._room and self.rooms.loaded.get(self._room.code) is self._room else None

    def handle(self, request: Request) -> None:
        match request:
            case asks.Choose() if request.uploads:
                self._slowly("choosing", lambda: self._choose_with_files(request))
            case asks.Teach():
                self._slowly("opening", lambda: self._teach(request))
            case asks.Prices():
                self._start_download()
            case asks.NoPrices():
                self._answer_about_prices(download=False)
            case asks.Preview():
                self._slowly("opening", lambda: self._preview(request))
            case asks.UpdateLesson(lesson) if room := self.room:
                self._slowly("updating", partial(self._update_lesson, room, lesson))
            case _ if isinstance(request, asks.OnShelf | asks.InEditor):
                self.editing.handle(request)
            case asks.SetHomework(str(lesson), missed_only) if room := self.room:
                self._slowly("opening", partial(self._set_homework, room, lesson, missed_only))
            case asks.NewClass(name):
                self._open(opening.new_class(self.rooms, name).code)
            case _ if isinstance(request, asks.SlowInOffice) and self._office and self.room:
                self._slowly("reading", partial(self._office.handle_slowly, request))
            case _ if isinstance(request, asks.InOffice) and self._office and (room := self.room):
                with room.safely():
                    self._office.handle(request)
            case asks.Choose():
                self._choose(read_plan(request))
            case asks.Open(code):
                self._open(code)
            case asks.Delete(code):
                self.rooms.delete(code)
            case asks.Invite():
                if self._key is None:
                    raise Refused("On this server, log in on the other device.")
                self.post(type="ticket", ticket=self._key.ticket())
            case _ if room := self.room:
                with room.safely():
                    self._run(room, request)
                if isinstance(request, (asks.Erase, asks.Merge)):
                    room.store.scrub()
            case _:
                raise Refused("Open a room first.")

    def _run(self, room: Room, request: Request) -> None:
        teaching = room.teaching
        if isinstance(room, preview.PreviewRoom):
            room.hurry_classmates()
        match request:
            case asks.Go(at, forward):
                teaching.go(Stop(*at), forward)
            case asks.Jump(to):
                teaching.jump(to)
            case asks.Pace(own):
                teaching.pace(own)
            case asks.VoteAgain():
                teaching.vote_again()
            case asks.Reopen():
                teaching.reopen()
            case asks.Adjust(step, setting) if step == teaching.here().step.id:
                check_setting(teaching.here().step, setting)
                teaching.adjust(setting)
            case asks.Share(students, page):
                teaching.quote(students, page)
            case asks.Start():
                teaching.start()
                self._reviewing = None
            case asks.Pause(paused):
                teaching.pause(paused)
            case asks.Ask(question, result):
                room.ask(question, result)
            case asks.AskNow(text, choices, answer):
                room.ask_now(text, choices, answer)
                self.post(type="asked")
            case asks.PutAway():
                room.put_question_away()
            case asks.SetHomework(missed_only=missed_only):
                room.set_homework(teaching, missed_only)
            case asks.Revisit(lesson, question):
                room.revisit(lesson, question)
                roster.bring_back(room)
            case asks.RightChoice(lesson, question, answer):
                room.change_right_choice(lesson, question, answer)
            case asks.CloseHomework(number):
                room.close_homework(number)
                roster.bring_back(room)
            case asks.Name(name):
                opening.rename(self.rooms, room, name)
            case asks.Release(gate) if gate == room.game_on().row.gate:
                room.game_on().release()
            case asks.Nudge():
                for live in room.game_on().live:
                    live.nudge()
            case asks.End():
                room.end()
            case asks.Review(play):
                if play is not None and not (play in room.plays and room.plays[play].ended):
                    raise Refused("That game has no debrief.")
                self._reviewing = play
            case asks.Lock(locked):
                room.row.locked = locked
                room.keep()
            case asks.Rename(student, name):
                roster.rename(room, room.member(student), name)
            case asks.MoveStudent(student, table):
                roster.place(room, room.member(student), table)
            case asks.Latecomers():
                roster.seat_latecomers(room)
            case asks.LetIn(askers):
                for number, who in askers:
                    roster.let_in(room, number, who)
            case asks.TurnAway(number):
                room.doorstep.turn_away(number)
            case asks.ReplaceCode(student):
                roster.replace_code(room, room.member(student))
            case asks.MoreTime(student, wanted):
                roster.give_more_time(room, room.member(student), wanted)
            case asks.Merge(student, into):
                merging.merge(room, student, into)
            case asks.Erase(students):
                for student in room.students.keys() & students:
                    roster.erase(room, student)
            case asks.PutBack(student) if student in room.students.keys() - room.members.keys():
                roster.put_back(room, room.students[student])
            case asks.Remove(students):
                for student in room.members.keys() & students:
                    roster.remove(room, room.member(student))

    def _slowly(self, doing: str, work: Callable[[], Awaitable[None]]) -> None:
        """What takes too long to do on the loop, one thing at a time."""

        async def run() -> None:
            try:
                with language.speaking(self.transport.language if doing == "reading" else language.ENGLISH):
                    await work()
            except Exception as error:
                self.refuse(error)
            self._busy = None
            self.refresh()

        if self._busy:
            raise Refused("Wait a moment: the last thing that you asked for is still being done.")
        self._busy = {"doing": doing, "share": 0}
        self._task = asyncio.get_running_loop().create_task(run())

    def _progress(self, share: float) -> None:
        self._busy = self._busy and self._busy | {"share": share}
        self.refresh()

    async def _choose_with_files(self, request: asks.Choose) -> None:
        self._choose(await asyncio.to_thread(read_plan, request))

    async def _read_lesson(self, name: str) -> Script:
        """A notebook, never a lesson from the editor."""

        def progress(running: Running) -> None:
            self._progress((running.cell or running.cells) / running.cells)

        return await opening.read_lesson(self._notebooks, name, progress)

    async def _teach(self, request: asks.Teach) -> None:
        room = self.room
        script = await self._lessons.for_class(request.lesson)
        if self.open and room is self.room:
            lasting = None if isinstance(room, preview.PreviewRoom) else room
            self._open(opening.begin(self.rooms, script, lasting, request.room).code)
            self.rooms.sync()
            self.post(type="chosen")

    async def _set_homework(self, room: Room, lesson: str, missed_only: bool) -> None:
        script = await self._lessons.for_class(lesson)
        if room is self.room:
            with room.safely():
                room.set_homework(room.add_lesson(script), missed_only)

    async def _update_lesson(self, room: Room, lesson: str) -> None:
        script = await self._lessons.for_class(lesson)
        if room is self.room:
            with room.safely():
                room.update_lesson(script)

    async def _lesson_titled(self, title: str) -> Script:
        with language.speaking(language.ENGLISH):
            return await self._lessons.titled(title)

    async def _preview(self, request: asks.Preview) -> None:
        script = await self._lessons.for_class(request.lesson)
        made = (await self._lessons.built(request.lesson)).made.get(request.entry) if request.entry else None
        if self.open:
            room, ids = preview.begin(self.rooms, script), [step.id for step in script.steps]
            if made and made[0].id in ids:
                with room.safely():
                    room.teaching.jump(ids.index(made[0].id))
            self._open(room.code)
            self.post(type="chosen")

    def colleagues(self) -> Iterable[Rooms]:
        """Those whose links to lessons this teacher can follow."""
        return [self.rooms]

    @property
    def is_owner(self) -> bool:
        return True

    def _may_download(self) -> bool:
        return self.is_owner or consent.answer() is True

    def _answer_about_prices(self, download: bool) -> None:
        if not self.is_owner:
            raise Refused("Only this server’s owner can decide whether it downloads real prices.")
        consent.remember(download)
        for teacher in self.rooms.teachers:
            teacher.refresh()

    def _start_download(self) -> None:
        """It runs beside whatever else the teacher does, so that no lesson waits for it."""
        if self._prices.share is not None:
            return
        if consent.answer() is not True:
            self._answer_about_prices(download=True)
        self.count_download()
        self._prices = PriceDownload(share=0)
        self._downloading = asyncio.get_running_loop().create_task(self._download())

    def count_download(self) -> None:
        """A shared server refuses too many."""

    async def _download(self) -> None:
        from cryptogames.market.download import download

        loop = asyncio.get_running_loop()

        def show(news: PriceDownload) -> None:
            self._prices = news
            self.refresh()

        def progress(share: float, doing: str) -> None:
            loop.call_soon_threadsafe(show, PriceDownload(share=share))

        try:
            await asyncio.to_thread(download, progress=progress)
            show(PriceDownload(came=True))
        except Refused as error:
            with language.speaking(self.transport.language):
                show(PriceDownload(problem=told(error)))
        except Exception as error:
            show(PriceDownload())
            self.refuse(error)
        for rooms in self.colleagues():  # even a download that failed may have brought some coins
            for room in rooms.loaded.values():
                room.prices_read = object()
                room.refresh_all()

    def _price_state(self) -> Fields:
        self._asking = self._asking and consent.answer() is None  # it may be given on another device
        return Fields(Fields.of(self._prices), asking=self._asking, allowed=self._may_download())

    def _choose(self, plan: Plan) -> None:
        if room := self.room:
            with room.safely():
                room.leave_lesson()
                room.choose(plan)
            self._reviewing = None
        elif self.open:
            self._open(self.rooms.create(plan))
        self.rooms.sync()
        self.post(type="chosen")

    def _open(self, code: str | None) -> None:
        if before := self._room:
            before.teachers.discard(self)
            if isinstance(before, preview.PreviewRoom) and not before.teachers and before.code != code:
                self.rooms.unload(before.code)
        self._room = self._reviewing = self._office = None
        if code is not None:
            self._room = self.rooms.get(code)
            if self._room is None:
                raise Refused("That room has been deleted.")
            self._room.teachers.add(self)
            self._asking = self.is_owner and consent.worth_asking()
            self._prices = PriceDownload(share=self._prices.share)  # how an earlier one ended is old news
            self._office = Office(self.rooms, self._room, self._lesson_titled)
            if not isinstance(self._room, preview.PreviewRoom):
                self.rooms.expect_students(True)

    def close(self) -> None:
        super().close()
        self.rooms.teachers.discard(self)
        self._open(None)

    def state(self) -> Fields:
        room = self.room
        return Fields(
            menu=self._menu,
            damage=[] if room else rescue.notices(self.rooms.path),
            rooms=None if room else dashboard.room_list(self.rooms),
            room=room and dashboard.room_state(room, self._reviewing),
            lesson=room and lectern(room.teaching, self._drawing),
            office=room and self._office and self._office.state(),
            busy=self._busy,
            prices=self._price_state(),
            own_lessons=self.editing.listed(),
            edited=self.editing.edited_since(room) if room else [],
            editor=self.editing.state(),
        )
