"""The two connections on a shared server, where each is held to one teacher's rooms and share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

from cryptogames.base.words import Refused, phrase
from cryptogames.classroom import names
from cryptogames.classroom.limits import TICKET_MINUTES
from cryptogames.classroom.room import signing_in
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.school import quotas
from cryptogames.classroom.school.school import SIGNED_OUT, School
from cryptogames.classroom.school.staff import OWNER, Device, Staff
from cryptogames.classroom.web import requests as asks
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.connection import Request, Transport
from cryptogames.classroom.web.student import StudentConnection
from cryptogames.classroom.web.teacher import TeacherConnection
from cryptogames.course.steps import Script


def check_space(rooms: Rooms) -> None:
    """Before anything new is begun, so that what is under way has room to end."""
    files = sum(file.stat().st_size for file in rooms.folder.rglob("*"))
    if rooms.most_bytes and rooms.store.size() + files > quotas.ROOMY_BYTES:
        raise Refused(
            "Your rooms take more than {n} MB, which is one teacher’s share. Download and delete one first.",
            n=quotas.ROOMY_BYTES // 1_000_000,
        )


@dataclass(frozen=True)
class DeviceLinks:
    staff: Staff
    teacher: str

    def ticket(self) -> str:
        return self.staff.ticket(self.teacher, TICKET_MINUTES * 60)


class SharedTeacher(TeacherConnection):
    def __init__(
        self,
        school: School,
        device: Device,
        transport: Transport,
        addresses: Callable[[], Sequence[str]],
        notebooks: Callable[[], Path],
    ) -> None:
        self._school, self._device = school, device
        links = cast(TeacherKey, DeviceLinks(school.staff, device.teacher))
        super().__init__(school.rooms_of(device.teacher), transport, addresses, links, notebooks)
        if len(self.rooms.teachers) > quotas.MOST_DASHBOARDS:
            self.dismiss("refused", phrase("You have too many dashboards open. Close one, and reload this."))
        if self.open:
            school.dashboards[self] = device

    def handle(self, request: Request) -> None:
        if not self._school.is_signed_in(self._device):
            self.dismiss("refused", SIGNED_OUT)
            return
        if isinstance(request, asks.Choose | asks.Teach | asks.NewClass | asks.HandIns):
            check_space(self.rooms)
        super().handle(request)

    @property
    def is_owner(self) -> bool:
        return self._device.teacher == OWNER

    def count_download(self) -> None:
        if not self._school.price_downloads.spend():
            raise Refused("This server has just downloaded prices. Try again in ten minutes.")

    async def _read_lesson(self, name: str) -> Script:
        return await self._school.lessons.get(self._notebooks, name, partial(super()._read_lesson, name))

    def colleagues(self) -> Iterable[Rooms]:
        school = self._school
        return map(school.rooms_of, [OWNER, *(teacher.id for teacher in school.staff.teachers())])

    def close(self) -> None:
        super().close()
        self._school.dashboards.pop(self, None)


def _is_one_too_many(rooms: Rooms, code: str, token: str) -> bool:
    """Not a phone that comes back before its last socket is known to be dead."""
    room = rooms.loaded.get(code)
    member = signing_in.holder(room, token) if room else None
    if room and member and room.attending(member.student.id).connection:
        return False
    return sum(len(room.connections) for room in rooms.loaded.values()) >= quotas.MOST_STUDENTS_AT_ONCE


class SharedStudent(StudentConnection):
    """Its code decides whose rooms it is among. The owner's refuse a code that is nobody's."""

    def __init__(self, school: School, transport: Transport, address: str) -> None:
        super().__init__(school.rooms_of(OWNER), transport, address)
        self._codes = school.commons.codes
        joining = [
            other
            for other in self.rooms.strangers
            if isinstance(other, StudentConnection) and other.address == address
        ]
        if len(joining) > quotas.MOST_JOINING:
            joining[0].dismiss("busy", "Too many are joining at once.")

    def handle(self, request: Request) -> None:
        if self.room is None and isinstance(request, asks.Join):
            code = names.read_code(request.code)
            self.rooms = rooms = self._codes.get(code, self.rooms)
            if code in self._codes and _is_one_too_many(rooms, code, request.token):
                full = Refused(
                    "Your teacher’s rooms are full: they take {n:,} students at once.",
                    n=quotas.MOST_STUDENTS_AT_ONCE,
                )
                self.dismiss("refused", full)
                return
        super().handle(request)
