"""On a shared server: the owner's page of teachers, and each teacher's page of devices."""

from datetime import date
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado import web

from cryptogames.base.words import Refused
from cryptogames.classroom.limits import TICKET_MINUTES
from cryptogames.classroom.school import quotas
from cryptogames.classroom.school.school import School
from cryptogames.classroom.school.staff import OWNER, Teacher
from cryptogames.classroom.web.handlers import Handler

DELETE = "delete"  # in place of an heir


class StaffPage(Handler):
    @property
    def school(self) -> School:
        assert self.classroom.school
        return self.classroom.school

    def link(self, ticket: str) -> str:
        reach, request = self.classroom.reach, self.request
        here = f"{'https' if reach.is_secure(request) else 'http'}://{request.host}"
        return f"{reach.public_url or here}{self.classroom.base_url}teach?ticket={ticket}"


class TeachersPage(StaffPage):
    async def prepare(self) -> None:  # type: ignore[override]
        await super().prepare()
        if not self.is_owner:
            raise web.HTTPError(403)

    @allow_unauthenticated
    def get(self) -> None:
        teachers = self.school.staff.teachers()
        for page in ("remove", "relink"):
            if chosen := [teacher for teacher in teachers if teacher.id == self.get_argument(page, "")]:
                rooms = self.school.count_rooms(chosen[0].id)
                self.show(
                    page,
                    "forms",
                    teacher=chosen[0],
                    rooms=rooms,
                    teachers=teachers,
                    owner=OWNER,
                    delete=DELETE,
                )
                return
        self._list()

    @allow_unauthenticated
    def post(self) -> None:
        staff = self.school.staff
        try:
            match self.get_body_argument("do"):
                case "add":
                    self._invite(staff.add(self.get_body_argument("name")))
                case "relink" if (teacher := self.get_body_argument("teacher")) != OWNER:
                    self._invite(staff.teacher(teacher))
                case "remove":
                    if not (heir := self.get_body_argument("rooms", "")):
                        raise Refused("Choose what becomes of their rooms.")
                    staff.remove(self.get_body_argument("teacher"), None if heir == DELETE else heir)
                    self.school.follow_staff()
                    self.redirect(self.request.path, status=303)
                case _:
                    raise web.HTTPError(400)
        except Refused as refusal:
            self.set_status(422)
            self._list(problem=refusal, typed=self.get_body_argument("name", ""))

    def _invite(self, teacher: Teacher) -> None:
        link = self.link(self.school.staff.invite(teacher.id))
        self.school.follow_staff()
        self._list(invited=teacher, link=link)

    def _list(self, **values: Any) -> None:
        staff = self.school.staff
        rows = [
            {
                **teacher._asdict(),
                "rooms": self.school.count_rooms(teacher.id),
                "devices": len(staff.devices(teacher.id)),
                "awaited": staff.is_awaited(teacher.id),
            }
            for teacher in staff.teachers()
        ]
        self.show("teachers", "forms", teachers=rows, unsettled=staff.departures(), quotas=quotas, **values)


class DevicesPage(StaffPage):
    @property
    def teacher(self) -> str:
        if self.device is None:
            raise web.HTTPError(403)
        return self.device.teacher

    @allow_unauthenticated
    def get(self) -> None:
        self._list()

    @allow_unauthenticated
    def post(self) -> None:
        teacher, staff = self.teacher, self.school.staff
        match self.get_body_argument("do"):
            case "link":
                self._list(link=self.link(staff.ticket(teacher, TICKET_MINUTES * 60)))
            case "sign out":
                staff.sign_out(teacher, self.get_body_argument("device"))
                self.school.follow_staff()
                stays = self.device and self.school.is_signed_in(self.device)
                self.redirect(self.request.path if stays else f"{self.classroom.base_url}teach", status=303)
            case _:
                raise web.HTTPError(400)

    def _list(self, link: str | None = None) -> None:
        staff = self.school.staff
        devices = [
            {**device._asdict(), "day": date.fromtimestamp(device.used)}
            for device in staff.devices(self.teacher)
        ]
        self.show(
            "devices",
            "forms",
            devices=devices,
            teacher=staff.teacher(self.teacher),
            link=link,
            minutes=TICKET_MINUTES,
        )
