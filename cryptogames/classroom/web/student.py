"""A student's connection: what their browser may ask for, and what it is shown."""

from typing import Literal, TypeAlias

import msgspec

from cryptogames.base.words import Refused, phrase
from cryptogames.catalog import spec_for
from cryptogames.classroom import names
from cryptogames.classroom.lesson import answering
from cryptogames.classroom.lesson.drawings import Easel, check_setting
from cryptogames.classroom.lesson.lesson import Lesson
from cryptogames.classroom.limits import JOIN_WITHIN, MOST_PHONES, MOST_STRANGERS, STUDENT_MESSAGES
from cryptogames.classroom.play.play import Play
from cryptogames.classroom.play.table import ClassTable, Member
from cryptogames.classroom.room import polls, roster
from cryptogames.classroom.room.room import Room
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.storage.store import StoreError
from cryptogames.classroom.web import requests as asks
from cryptogames.classroom.web.connection import Connection, Fields, Ping, Request, Transport
from cryptogames.classroom.web.slides import slide

Phase: TypeAlias = Literal["lobby", "unseated", "playing", "held", "finished", "ended"]


class StudentConnection(Connection):
    decoder = msgspec.json.Decoder(
        asks.Join
        | asks.MakeMove
        | asks.Answer
        | asks.Back
        | Ping
        | asks.Go
        | asks.Adjust
        | asks.Trade
        | asks.Named
    )
    rate = STUDENT_MESSAGES

    def __init__(self, rooms: Rooms, transport: Transport, address: str) -> None:
        super().__init__(rooms, transport)
        self.address = address
        self.room: Room | None = None
        self.student = 0
        self._easel = Easel(rooms.drawings, "phone", self.refresh)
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
        room, member = self.room, self.room.member(self.student)
        with room.safely():
            match request:
                case asks.MakeMove(serial, deal, move) if serial > member.serial:
                    member.serial = serial
                    if (play := room.play_of(member)) is None or play.note.ended:
                        raise Refused("No game is being played.")
                    if member.table is None or deal != _deal(member.table, member):
                        raise Refused("That move was meant for another table.")
                    member.table.play(member, move)
                case asks.Answer() | asks.Go() | asks.Adjust() | asks.Trade() | asks.Named() if room.lesson:
                    self._in_lesson(room.lesson, member, request)
                case asks.Answer(poll, int(choice)):
                    polls.answer(room, member, poll, choice)
                case asks.Answer():
                    raise Refused("That is not one of the answers.")
                case asks.Back():
                    roster.welcome_back(room, member)
                case asks.Join():
                    raise Refused("You have already joined.")

    def _in_lesson(self, lesson: Lesson, member: Member, request: Request) -> None:
        index, step, _ = lesson.at(member)
        match request:
            case asks.Answer(poll, choice):
                answering.answer(lesson, member, poll, choice)
            case asks.Go(at, forward):
                lesson.walk(member, at, forward)
            case asks.Adjust(setting=setting) if request.step == index:
                check_setting(step, setting)
                self._easel.own = setting
            case asks.Trade(made, swap):
                answering.trade(lesson, member, made, swap)
            case asks.Named():
                answering.finish_quiz(lesson, member)

    def _join(self, request: Request) -> None:
        """A socket has one try."""
        try:
            if not isinstance(request, asks.Join):
                raise Refused("Join a room first.")
            place = self._place(request)
        except StoreError:
            self.dismiss("busy", phrase("The rooms are not open."))
        except ValueError as error:
            self.dismiss("refused", error)
        else:
            if place:
                self._sit(*place)
            else:
                self.dismiss(
                    "gone",
                    phrase("Your seat is no longer there: the room has closed, or you were taken out."),
                )

    def _place(self, request: asks.Join) -> tuple[Room, Member] | None:
        """No lock keeps a student from their own seat, and no limit does but the server's size."""
        room = self.rooms.get(names.read_code(request.code))
        member = roster.holder(room, request.token) if room else None
        if member is None and request.name is None:
            return None
        if len(self.rooms.phones) >= MOST_PHONES and not (member and member.connection):
            raise Refused("This server is full: it takes {n:,} students at once.", n=MOST_PHONES)
        if room and member:
            return room, member
        room = self.rooms.find(request.code, request.invitation, self.address)
        with room.safely():
            return room, roster.admit(room, request.name or "", request.token)

    def _sit(self, room: Room, member: Member) -> None:
        self.room, self.student = room, member.student.id
        self._deadline.cancel()
        self.rooms.strangers.pop(self, None)
        self.rooms.phones.add(self)
        with room.safely():
            roster.connect(room, member, self)

    def close(self) -> None:
        super().close()
        self._deadline.cancel()
        self.rooms.strangers.pop(self, None)
        self.rooms.phones.discard(self)
        if self.room and (member := self.room.members.get(self.student)) and member.connection is self:
            roster.disconnect(self.room, member)

    def state(self) -> Fields | None:
        room = self.room
        if room is None or (member := room.members.get(self.student)) is None:
            return None
        play, poll = room.play_of(member), room.polls.get(room.head.poll or 0)
        phase, table = _phase(play, member), member.table if play else None
        plan = play.plan if play else room.head.plan
        screen = _screen(room, table, member) if table and phase != "finished" else None
        spoiler, withheld = spec_for(plan.game).spoiler, False
        if screen and spoiler and phase != "ended" and screen["view"][spoiler]:
            screen["view"][spoiler], withheld = None, True
        return Fields(
            code=room.code,
            name=member.student.name,
            lesson=room.lesson and slide(room.lesson, member, self._easel),
            game=plan.game if play or not room.lesson else None,
            title=None if room.lesson else spec_for(plan.game).title,
            phase=phase,
            table=table.number if table and play and not (plan.market or play.note.own_pace) else None,
            serial=member.serial,
            covered=member.covered and phase in ("playing", "held"),
            poll=poll and {**polls.state(poll), "mine": poll.choices.get(self.student)},
            screen=screen,
            withheld=withheld,
            result=room.debriefs.own_result(play.note, member) if play and play.note.ended else None,
        )


def _phase(play: Play | None, member: Member) -> Phase:
    if play is None:
        return "lobby"
    if play.note.ended or (play.note.own_pace and not play.live):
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
