"""How much, how many and how long. Times are real seconds."""

import sys
from collections import OrderedDict
from collections.abc import Callable

# On Windows, Tornado waits on its sockets with select(), which fails beyond 512. A kernel takes five.
FEW_SOCKETS = sys.platform == "win32"

MOST_ROOMS = 100
MOST_STUDENTS = 200  # in one room
MOST_GAMES = 200  # in one room
MOST_QUESTIONS = 1_000  # in one room
MOST_LESSONS = 100  # in one room
MOST_ASKED_NOW = 100  # questions that one class is asked on the spot in one lesson
MOST_PREVIEWS = 5  # that one teacher has open
QUOTES_ON_A_PAGE = 4  # written answers on the class's screen
MOST_PHONES = 250 if FEW_SOCKETS else 2_000  # students connected to one server
MOST_STRANGERS = 50 if FEW_SOCKETS else 500  # sockets that have not yet joined; the oldest makes way
MOST_DEVICES = 5  # of one student; the oldest is forgotten
MOST_ASKING = 200  # at one room's door
MOST_HAND_INS = 400  # in one drop
LONGEST_NICKNAME = 20
LONGEST_FULL_NAME = 100
LONGEST_ROOM_NAME = 40
OLD_AFTER_DAYS = 30  # the dashboard points out a room that has gone unused for this long
TICKET_MINUTES = 10  # for which a teacher's link works

STUDENT_MESSAGE_BYTES = 4_096
TEACHER_MESSAGE_BYTES = 10 << 20  # a deck or price file is one message

# Each is (at once, a second).
STUDENT_MESSAGES = (40, 15.0)
TEACHER_MESSAGES = (100, 30.0)
WRONG_CODES = (100, 1.0)  # from one address, which may be a whole school's
MOST_ADDRESSES = 1_000  # whose wrong codes are remembered

JOIN_WITHIN = 15  # of opening a socket
ASKING_LASTS = 60  # since a phone that waits to be let in was last heard from
STUCK_AFTER = 30  # the dashboard points out whom a table has waited for this long
DEFAULT_AFTER = 15  # a table waits this long for someone who is away, then plays their default
COVERED_AFTER = 60  # away this long, they are not waited for at all
MISSES_BEFORE_COVER = 2  # nor is anyone who lets this many choices in a row fall to the default
LONGEST_STRETCH = 30 * 60  # that one step adds to a lesson's elapsed time
WORKER_STAYS = 15 * 60  # after a lesson's step, so that its charts and debriefs come at once
ASLEEP_AFTER = 5  # a server that has stood still for this long pauses its games


class Allowance:
    """A token bucket: so many at once, and so many more each second."""

    def __init__(self, limit: tuple[int, float], clock: Callable[[], float]) -> None:
        self._most, self._rate = limit
        self._clock = clock
        self._left, self._counted = float(self._most), clock()

    def left(self) -> float:
        now = self._clock()
        self._left = min(self._most, self._left + (now - self._counted) * self._rate)
        self._counted = now
        return self._left

    def spend(self) -> bool:
        """Take one, if there is one."""
        if self.left() < 1:
            return False
        self._left -= 1
        return True


class Allowances:
    """One for each address. Beyond `most` addresses, the one that has been quiet longest is forgotten."""

    def __init__(self, limit: tuple[int, float], most: int) -> None:
        self._limit, self._most = limit, most
        self._kept: OrderedDict[str, Allowance] = OrderedDict()

    def of(self, address: str, clock: Callable[[], float]) -> Allowance:
        allowance = self._kept.pop(address, None) or Allowance(self._limit, clock)
        self._kept[address] = allowance
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return allowance
