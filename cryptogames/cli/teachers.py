"""`cryptogames teachers`: who may teach on a shared server. It works whether or not the server is running."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from cryptogames.app import DEFAULT_PORT, PUBLIC_URL
from cryptogames.base.paths import home
from cryptogames.base.words import count
from cryptogames.classroom.limits import TICKET_MINUTES
from cryptogames.classroom.school.quotas import INVITATION_DAYS
from cryptogames.classroom.school.school import AlreadyRunning, School
from cryptogames.classroom.school.staff import OWNER, Departure, Staff, Teacher
from cryptogames.classroom.web.proxy import read_public_url
from cryptogames.classroom.worker import Worker

PATIENCE = 60  # seconds, for a running server to move a teacher's rooms


@contextmanager
def _staff() -> Iterator[Staff]:
    try:
        with closing(Staff(home() / "classroom")) as staff:
            yield staff
    except (ValueError, OSError, sqlite3.Error) as error:
        raise click.ClickException(str(error)) from None


def _find(staff: Staff, name: str) -> Teacher:
    if teacher := staff.named(name):
        return teacher
    raise ValueError(f"There is no teacher called {name!r}. `cryptogames teachers list` shows them all.")


def _link(staff: Staff, ticket: str) -> str:
    given = os.environ.get(PUBLIC_URL)
    address = read_public_url(given) if given else staff.address or f"http://127.0.0.1:{DEFAULT_PORT}"
    return f"{address}/teach?ticket={ticket}"


def _invite(staff: Staff, teacher: Teacher) -> None:
    click.echo(
        f"Give this link to {teacher.name} alone. It works once, within {INVITATION_DAYS} days.", err=True
    )
    click.echo(_link(staff, staff.invite(teacher.id)))


@click.group("teachers")
def command() -> None:
    """Add, list and remove the teachers of a --shared server."""


@command.command()
@click.argument("name")
def add(name: str) -> None:
    """Add a teacher, and print the link that signs them in."""
    with _staff() as staff:
        _invite(staff, staff.add(name))


@command.command()
@click.argument("name", required=False)
def link(name: str | None) -> None:
    """Replace a teacher's lost link, which signs out all their devices. With no NAME, sign the owner in."""
    with _staff() as staff:
        if name is None:
            click.echo(f"The owner's link works once, for {TICKET_MINUTES} minutes.", err=True)
            click.echo(_link(staff, staff.ticket(OWNER, TICKET_MINUTES * 60)))
        else:
            _invite(staff, _find(staff, name))


@command.command("list")
def list_teachers() -> None:
    """List the teachers."""
    with _staff() as staff:
        for teacher in staff.teachers():
            waiting = ", and a link that has not been opened" if staff.is_awaited(teacher.id) else ""
            click.echo(f"{teacher.name}\t{count(len(staff.devices(teacher.id)), 'device')}{waiting}")
        if not staff.teachers():
            click.echo("There are no teachers yet. Add one with: cryptogames teachers add NAME", err=True)


@command.command()
@click.argument("name")
@click.option(
    "--rooms",
    type=click.Choice(["keep", "delete"]),
    help="Keep their rooms and lessons, which become the owner's, or delete them.  [default: ask]",
)
@click.option("--to", metavar="NAME", help="Give their rooms and lessons to this teacher.")
def remove(name: str, rooms: str | None, to: str | None) -> None:
    """Remove a teacher, and hand over or delete their rooms."""
    if rooms == "delete" and to:
        raise click.UsageError("Rooms are either deleted or given --to someone.")
    with _staff() as staff:
        teacher = _find(staff, name)
        heir = _find(staff, to) if to else Teacher(OWNER, "the owner")
        if not (rooms or to):
            question = (
                f"Keep the rooms of {teacher.name}, which become the owner's, or delete them and their marks?"
            )
            rooms = click.prompt(question, type=click.Choice(["keep", "delete"]))
        departure = Departure(teacher.id, None if rooms == "delete" else heir.id)
        staff.remove(*departure)
        try:
            _settle(staff, departure)
        except (ValueError, OSError, sqlite3.Error) as error:
            raise ValueError(
                f"{teacher.name} is signed out, but their rooms are still where they were. {error} "
                "A shared server tries again as it runs."
            ) from None
    fate = f"now belong to {heir.name}" if departure.heir else "are deleted"
    click.echo(f"Removed {teacher.name}. Their rooms {fate}.")


def _settle(staff: Staff, departure: Departure) -> None:
    """A server that is running has the stores to itself, and does this when it sees the change."""
    try:
        with (
            closing(asyncio.new_event_loop()) as loop,
            closing(School(home() / "classroom", loop, Worker())) as school,
        ):
            school.settle(departure)
    except AlreadyRunning:
        deadline = time.monotonic() + PATIENCE
        while departure in staff.departures():
            if time.monotonic() > deadline:
                raise ValueError("The server's log says why.") from None
            time.sleep(0.1)
