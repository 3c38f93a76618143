"""A room's debriefs. Each is None until another process has worked it out, and is then remembered."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import msgspec

from cryptogames.base import language
from cryptogames.classroom.play.table import Member
from cryptogames.classroom.results import reports
from cryptogames.classroom.storage.rows import PlayRow
from cryptogames.classroom.storage.store import Store
from cryptogames.classroom.worker import Worker
from cryptogames.spec import Figures


class Key(NamedTuple):
    report: Callable[..., bytes]
    play: int
    language: str


class Debriefs:
    """`students` gives those whose results count, and `ready` is called when there is more to show."""

    def __init__(
        self,
        code: str,
        store: Store,
        worker: Worker,
        students: Callable[[], Iterable[int]],
        ready: Callable[[], None],
    ) -> None:
        self._code, self._store, self._worker = code, store, worker
        self._students, self._ready = students, ready
        self._found: dict[Key, dict[str, msgspec.Raw]] = {}
        self._asked: set[Key] = set()  # waiting for the worker, being worked out, or known
        self._waiting: set[Key] = set()

    def _of_game(self, report: Callable[..., bytes], play: PlayRow) -> dict[str, msgspec.Raw] | None:
        key = Key(report, play.id, language.current())

        def arguments() -> tuple[object, ...]:
            self._waiting.discard(key)
            return play.plan, self._store.tables(self._code, play.id), set(self._students())

        def done(result: bytes | None) -> None:
            self._found[key] = msgspec.json.decode(result or b"{}", type=dict[str, msgspec.Raw])
            self._ready()

        if key not in self._asked:
            self._asked.add(key)
            self._waiting.add(key)
            self._worker.submit(report, arguments, done, urgent=True)
        return self._found.get(key)

    def outdate(self, play: PlayRow) -> None:
        """More of this game has been played. What is known stands until it has been worked out again."""
        self._asked = {key for key in self._asked if key.play != play.id or key in self._waiting}

    def of_class(self, play: PlayRow) -> dict[str, msgspec.Raw] | None:
        """The whole class's, of a game that has ended."""
        return self._of_game(reports.class_debrief, play)

    def panels(self, play: PlayRow) -> int | None:
        """How many the class's debrief has, which is the same in any language."""
        asked = [key for key in self._asked if (key.report, key.play) == (reports.class_debrief, play.id)]
        found = next(filter(None, map(self._found.get, asked)), None) if asked else self.of_class(play)
        if found is None:
            return 0 if any(key in self._found for key in asked) else None
        return len(msgspec.json.decode(found.get("blocks", b"[]"), type=list[msgspec.Raw]))

    def figures(self, play: PlayRow) -> dict[int, Figures] | None:
        with language.speaking(language.ENGLISH):
            found = self._of_game(reports.figures, play)
        return None if found is None else {int(who): msgspec.json.decode(raw) for who, raw in found.items()}

    def own_result(self, play: PlayRow, member: Member) -> msgspec.Raw | None:
        """One student's, of a game that has ended, unless their table's end screen says it all."""
        return (self._of_game(reports.own_results, play) or {}).get(str(member.student.id))

    def end_screen(self, member: Member) -> msgspec.Raw | None:
        """Of a student's seat, once their table has finished."""
        table, seat = member.table, member.seat
        if table is None or not table.over:
            return None
        key = seat, language.current()

        def done(result: bytes | None) -> None:
            table.debriefs[key] = msgspec.Raw(result or b"null")
            member.refresh()

        if key not in table.debriefs:
            table.debriefs[key] = None
            self._worker.submit(
                reports.seat_debrief, lambda: (msgspec.json.encode(table.game.record()), seat), done
            )
        return table.debriefs[key]
