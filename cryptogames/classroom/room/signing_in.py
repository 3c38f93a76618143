"""A student is the same person on any device: by its token, their own code, or the teacher's word."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from cryptogames.base.words import Refused, phrase
from cryptogames.class_lists.matching import Match, match
from cryptogames.classroom import names
from cryptogames.classroom.limits import ASKING_LASTS, MOST_ASKING
from cryptogames.classroom.play.game_room import GameRoom
from cryptogames.classroom.play.table import Member, Watcher
from cryptogames.classroom.storage.rows import Student

NOT_LET_IN = phrase("Your teacher did not let you in under that name.")


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def holder(room: GameRoom, token: str) -> Member | None:
    wanted = hashed(token)
    return next((member for member in room.members.values() if wanted in member.student.tokens), None)


def add_device(room: GameRoom, student: Student, token_hash: str) -> None:
    student.add_tokens(token_hash)
    room.keep(student)


def with_code(room: GameRoom, typed: str) -> Member | None:
    code = names.read_code(typed)
    return next((member for member in room.members.values() if _same(code, member.student.code)), None)


def with_link(room: GameRoom, secret: str) -> Member | None:
    return next((member for member in room.members.values() if _same(secret, member.student.link)), None)


def _same(given: str, kept: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), kept.encode())


def full_names(room: GameRoom) -> dict[int, str]:
    return {number: member.student.full_name for number, member in room.members.items()}


@dataclass
class Asker:
    """Someone who has typed a name, and waits for the teacher to say whose it is."""

    name: str
    number: int  # on their screen and the teacher's, to tell them from a prankster
    guess: Match
    connection: Watcher
    heard_at: float
    refused: bool = False


class Doorstep:
    """Those who ask to be let in. A phone asks again whenever it reconnects, so nothing is stored."""

    def __init__(self, room: GameRoom) -> None:
        self._room = room
        self._askers: dict[str, Asker] = {}  # by their token's hash

    def _forget_those_gone(self) -> None:
        now = self._room.time()
        self._askers = {
            key: asker for key, asker in self._askers.items() if now - asker.heard_at < ASKING_LASTS
        }

    @property
    def waiting(self) -> list[Asker]:
        self._forget_those_gone()
        return [asker for asker in self._askers.values() if not asker.refused]

    def ask(self, token: str, name: str, connection: Watcher) -> Asker:
        self._forget_those_gone()
        before = self._askers.get(key := hashed(token))
        if before and before.refused and before.name == name:
            raise Refused(NOT_LET_IN)
        if not before and len(self._askers) >= MOST_ASKING:
            raise Refused("Too many are waiting for the teacher. Use your own code, or try again shortly.")
        free = sorted(set(range(100, 1000)) - {asker.number for asker in self._askers.values()})
        number = before.number if before else secrets.choice(free)
        guess = before.guess if before and before.name == name else match(name, full_names(self._room))
        self._askers[key] = Asker(name, number, guess, connection, self._room.time())
        self._room.refresh_teachers()
        return self._askers[key]

    def find(self, number: int) -> tuple[str, Asker]:
        for key, asker in self._askers.items():
            if asker.number == number:
                return key, asker
        raise Refused("They are no longer waiting.")

    def let_in(self, number: int, student: Student) -> None:
        key, asker = self.find(number)
        del self._askers[key]
        add_device(self._room, student, key)
        asker.connection.dismiss("busy", phrase("Joining…"))  # so it comes back, and its token now has a seat

    def turn_away(self, number: int) -> None:
        _, asker = self.find(number)
        asker.refused = True
        asker.connection.dismiss("refused", NOT_LET_IN)
        self._room.refresh_teachers()
