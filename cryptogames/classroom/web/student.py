"""A student's connection: what their browser may ask for, and what it is shown."""

from typing import Literal, TypeAlias

import msgspec

from cryptogames.base.words import Refused, phrase
from cryptogames.catalog import spec_for
from cryptogames.classroom import names
from cryptogames.classroom.lesson.drawings import LatestDrawing
from cryptogames.classroom.lesson.stops import Stop
from cryptogames.classroom.limits import JOIN_WITHIN, MOST_PHONES, MOST_STRANGERS, STUDENT_MESSAGES
from cryptogames.classroom.play.play import Play
from cryptogames.classroom.play.table import ClassTable, Member
from cryptogames.classroom.room import roster, signing_in
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.storage.store import StoreError
from cryptogames.classroom.web import requests as asks
from cryptogames.classroom.web.connection import Connection, Fields, Ping, Request, Transport
from cryptogames.classroom.web.pacing import homework_list, paced
from cryptogames.course.steps import check_setting

Phase: TypeAlias = Literal["lobby", "unseated", "playing", "held", "finished", "ended"]


class StudentConnection(Connection):
    decoder = msgspec.json.Decoder(
        (asks.Join | asks.MakeMove | asks.Back | Ping)
        | (asks.Do | asks.Go | asks.Adjust | asks.CatchUp | asks.Homework)
    )
    rate = STUDENT_MESSAGES

    def __init__(self, rooms: Rooms, transport: Transport, address: str) -> None:
        super().__init__(rooms, transport)
        self.address = address
        self.room: Room | None = None
        self.student = 0
        self._asking = False
        self._drawing = LatestDrawing(rooms.drawings, "phone", self.refresh)
        rooms.strangers[self] = None
        self._deadline = self.loop.call_later(JOIN_WITHIN, lambda: self.dismiss("busy", "Nobody joined."))
        if len(rooms.strangers) > MOST_STRANGERS:
            next(iter(rooms.strangers)).dismiss("busy", "Too many are joining at once.")

    @property
    def active(self) -> bool:
        return self.room is not None and self.room.running

    def handle(self, request: Request) -> None:
        if self.room is None:
            self._join(request)
            return
        room, member = self.room, self.room.attending(self.student)
        teaching = room.teaching_of(member)
        with room.safely():
            match request:
                case asks.MakeMove(serial, deal, move) if serial > member.serial:
                    member.serial = serial
                    if (play := teaching.play_of(member)) is None or play.row.ended:
                        raise Refused("No game is being played.")
                    if member.table is None or deal != _deal(member.table, member):
                        raise Refused("That move was meant for another table.")
                    member.table.play(member, move)
                case asks.Do(deed):
                    _do(room, member, deed)
                case asks.Go(at, forward):
                    teaching.walk(member, Stop(*at), forward)
                case asks.CatchUp():
                    teaching.catch_up(member)
                case asks.Adjust(step, setting) if step == teaching.here(member).step.id:
                    check_setting(teaching.here(member).step, setting)
                    self._drawing.own = setting
                case asks.Homework(number):
                    roster.arrive(room, roster.connect(room, self.student, self, number))
                case asks.Back():
                    roster.welcome_back(room, member)
                case asks.Join():
                    raise Refused("You have already joined.")

    def _join(self, request: Request) -> None:
        """A socket has one try."""
        try:
            if not isinstance(request, asks.Join) or self._asking:
                raise Refused("Join a room first.")
            place = self._place(request)
        except StoreError:
            self.dismiss("busy", phrase("The rooms are not open."))
        except roster.NameTaken as error:
            self.dismiss("taken", error)
        except ValueError as error:
            self.dismiss("refused", error)
        else:
            if isinstance(place, signing_in.Asker):
                self._asking = True
                self.post(type="asking", number=place.number)
            elif place:
                self._sit(*place, request)
            else:
                self.dismiss(
                    "gone",
                    phrase("Your seat is no longer there: the room has closed, or you were taken out."),
                )

    def _place(self, request: asks.Join) -> tuple[Room, Member] | signing_in.Asker | None:
        """No lock keeps a student from their own seat, and no limit does but the server's size."""
        room = self.rooms.get(names.read_code(request.code))
        member = signing_in.holder(room, request.token) if room else None
        if member is None and request.name is None and not request.link:
            return None
        connected = room and member and room.attending(member.student.id).connection
        if len(self.rooms.phones) >= MOST_PHONES and not connected:
            raise Refused("This server is full: it takes {n:,} students at once.", n=MOST_PHONES)
        if room and member:
            return room, member
        if request.link or names.is_own_code(request.name or ""):
            return self._by_own_code(room, request)
        room = self.rooms.find(request.code, request.invitation, self.address)
        if room.row.layout or (request.asking and roster.called(room, request.name or "")):
            return room.doorstep.ask(request.token, names.read_full_name(request.name or ""), self)
        with room.safely():
            return room, roster.admit(room, request.name or "", request.token)

    def _by_own_code(self, room: Room | None, request: asks.Join) -> tuple[Room, Member]:
        """A link's secret is too long to guess. A typed code comes under the limit on wrong ones."""
        if request.link:
            member = signing_in.with_link(room, request.link) if room else None
        else:
            room = self.rooms.find(request.code, "", self.address)
            member = signing_in.with_code(room, request.name or "")
        if room is None or member is None:
            self.rooms.count_wrong_code(self.address)
            raise Refused(
                "That is not the code of anyone in this room. Check it, or ask your teacher for yours."
            )
        with room.safely():
            signing_in.add_device(room, member.student, signing_in.hashed(request.token))
        return room, member

    def _sit(self, room: Room, member: Member, request: asks.Join) -> None:
        self.room, self.student = room, member.student.id
        self._deadline.cancel()
        self.rooms.strangers.pop(self, None)
        self.rooms.phones.add(self)
        homework, on_screens = request.homework, room.teaching.play_of(member)
        mid_game = on_screens is not None and not on_screens.row.ended
        mid_lesson = room.teaching.here().step.kind not in ("join", "end")
        # A game or a lesson that the class left unfinished would hide the homework that they have come for.
        if homework is None and not room.teachers and (mid_game or mid_lesson):
            unfinished = [
                number for number in room.homework if room.teachings[number].left_as_homework(self.student)
            ]
            homework = max(unfinished, default=None)
        with room.safely():
            member = roster.connect(room, self.student, self, homework)
            for deed in request.deeds:
                try:
                    _do(room, member, deed)
                except Refused as refusal:
                    self.refuse(refusal)
            roster.arrive(room, member)

    def _member(self) -> Member | None:
        room = self.room
        return room.attending(self.student) if room and self.student in room.members else None

    def close(self) -> None:
        super().close()
        self._deadline.cancel()
        self.rooms.strangers.pop(self, None)
        self.rooms.phones.discard(self)
        if self.room and (member := self._member()) and member.connection is self:
            roster.disconnect(self.room, member)

    def state(self) -> Fields | None:
        room, member = self.room, self._member()
        if room is None or member is None:
            return None
        teaching = room.teaching_of(member)
        play = teaching.play_of(member)
        phase, table = _phase(play, member), member.table if play else None
        plan = play.plan if play else room.row.plan
        screen = _screen(room, table, member) if table and phase != "finished" else None
        spoiler, withheld = spec_for(plan.game).spoiler, False
        if screen and spoiler and phase != "ended" and screen["view"][spoiler]:
            screen["view"][spoiler], withheld = None, True
        return Fields(
            code=room.code,
            name=member.student.name,
            full_name=member.student.full_name,
            own_code=member.student.code,
            lesson=paced(teaching, member, self._drawing),
            homework=homework_list(room, self.student),
            at_homework=member.homework,
            game=teaching.game_of(member),
            phase=phase,
            table=table.number if table and play and not (plan.market or play.row.own_pace) else None,
            serial=member.serial,
            acted=member.acted,
            covered=member.covered and phase in ("playing", "held"),
            screen=screen,
            withheld=withheld,
            result=room.debriefs.own_result(play.row, member) if play and play.row.ended else None,
        )


def _do(room: Room, member: Member, deed: asks.Deed) -> None:
    if deed.serial > member.acted:
        member.acted = deed.serial
        if deed.teaching not in room.teachings:
            raise Refused("That question is closed.")
        room.teachings[deed.teaching].act(member, deed.act)


def _phase(play: Play | None, member: Member) -> Phase:
    if play is None:
        return "lobby"
    if play.row.ended or (play.row.own_pace and not play.live):
        return "ended"
    if member.table is None:
        return "unseated"
    if member.table.over and play.plan.market:
        return "finished"  # an end screen would tell the others what comes
    return "held" if member.table.held else "playing"


def _deal(table: ClassTable, member: Member) -> str:
    return f"{table.key}.{member.seat}"


def _screen(room: Room, table: ClassTable, member: Member) -> Fields:
    screen = table.dealer.screen(member.seat)
    state = Fields.of(screen)
    state.update(
        view=Fields(screen.view) if isinstance(screen.view, dict) else Fields.of(screen.view),
        moves=() if table.held else screen.moves,
        seats=(member.seat,),
        deal=_deal(table, member),
        local=False,
        replay=None,
        debrief=room.debriefs.end_screen(member),
    )
    return state
