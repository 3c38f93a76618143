"""One server's classroom, as its handlers see it."""

import hashlib
import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tornado.ioloop import IOLoop, PeriodicCallback

from cryptogames.base.paths import data_folder, home
from cryptogames.classroom.room.rooms import Rooms
from cryptogames.classroom.school.school import School
from cryptogames.classroom.school.staff import OWNER
from cryptogames.classroom.storage.store import StoreError, check_sqlite
from cryptogames.classroom.web.access import TeacherKey
from cryptogames.classroom.web.proxy import Reach
from cryptogames.classroom.worker import Worker

# In seconds.
TIDY_EVERY = 10 * 60
FOLLOW_STAFF_EVERY = 1


@dataclass
class Classroom:
    """With no `key`, the teacher is whoever has logged in to Jupyter. If `shared`, it is the owner's."""

    base_url: str  # ends with a slash
    front_url: str | None = None
    key: TeacherKey | None = None
    addresses: Callable[[], Sequence[str]] = tuple  # of this machine on its networks, if it listens there
    root: str = ""  # a Jupyter Server's folder, which tells it from others that share the store
    notebooks: Callable[[], Path] = lambda: data_folder("notebooks")  # where the lessons are
    reach: Reach = field(default_factory=Reach)
    shared: bool = False
    rooms: Rooms = field(init=False)  # the only teacher's, or the owner's
    school: School | None = field(init=False, default=None)
    _timers: list[PeriodicCallback] = field(init=False, default_factory=list)

    def start(self) -> None:
        """Call this on the thread of the server's loop."""
        loop, folder = IOLoop.current().asyncio_loop, home() / "classroom"  # type: ignore[attr-defined]
        if self.shared:
            self.school = School(folder, loop, Worker())
            self.rooms = self.school.rooms_of(OWNER)
            self.school.follow_staff()
            self._repeat(self.school.follow_staff, FOLLOW_STAFF_EVERY)
        else:
            # A hub's servers may share a data folder, and each has a base URL of its own.
            name = "rooms" + re.sub(r"[^\w-]", lambda found: f"_{ord(found[0]):x}", self.base_url[:-1])
            place = hashlib.sha256(self.root.encode(errors="replace")).hexdigest()
            sign = None if self.key else folder / f"{name}.opened-{place[:12]}"
            self.rooms = Rooms(folder / f"{name}.sqlite", loop, Worker(), sign)
            try:
                check_sqlite()
            except StoreError as error:
                logging.getLogger(__name__).warning(error)
        self._repeat((self.school or self.rooms).tidy, TIDY_EVERY)

    def _repeat(self, job: Callable[[], None], seconds: float) -> None:
        self._timers.append(timer := PeriodicCallback(job, seconds * 1000))
        timer.start()

    def close(self) -> None:
        for timer in self._timers:
            timer.stop()
        (self.school or self.rooms).close()
