"""One game of a whole class: its tables, and in one market the holds that keep them together."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from math import ceil, inf

import msgspec

from cryptogames.base import language
from cryptogames.base.words import Refused
from cryptogames.catalog import new_game, spec_for
from cryptogames.classroom.limits import MOST_STUDENTS
from cryptogames.classroom.play.demonstration import SECONDS, Demonstration, demonstration
from cryptogames.classroom.play.table import SMALL_TABLE, ClassTable, Member
from cryptogames.classroom.storage.rows import MoveRow, Pending, Plan, PlayRow, TableRows
from cryptogames.classroom.storage.store import Store
from cryptogames.engine import AnyGame
from cryptogames.spec import Watched
from cryptogames.tables.dealer import Loop

SPARE_SEATS = 2  # at a large table: bots, whose seats latecomers can take
CATCHING_UP = 5  # rounds behind the class's screen, within which it spoils nothing for a latecomer


def seating(plan: Plan, members: Sequence[Member]) -> dict[int, list[Member]]:
    """Who will sit at each table: where the teacher put them, and the rest spread evenly."""
    if plan.market:
        return {number: [member] for number, member in enumerate(members, 1)}
    tables: dict[int, list[Member]] = {}
    rest = []
    for member in members:
        wanted = member.student.table
        if wanted and len(tables.setdefault(wanted, [])) < plan.size:
            tables[wanted].append(member)
        else:
            rest.append(member)
    for number in range(1, len(members) + 1):
        if len(tables) < ceil(len(members) / plan.size):
            tables.setdefault(number, [])
    for member in rest:
        tables[min(tables, key=lambda number: (len(tables[number]), number))].append(member)
    return {number: group for number, group in sorted(tables.items()) if group}


def with_sequel(plan: Plan, earlier: Iterable[TableRows], students: Set[int]) -> Plan:
    """The plan, with what the game hands on from the earlier table at which most of these students sat."""
    if sequel := spec_for(plan.game).sequel:
        for rows in earlier:
            if 2 * sum(student in students for student in rows.students) > len(students):
                return msgspec.structs.replace(plan, options=plan.options | sequel(rows.game()))
    return plan


class Play:
    """It begins paused. `changed` is called after each move at any table."""

    def __init__(
        self, code: str, row: PlayRow, store: Store, loop: Loop, changed: Callable[[], None]
    ) -> None:
        self.code, self.row, self.plan = code, row, row.plan
        self._store, self._loop, self._changed = store, loop, changed
        self.tables: dict[int, ClassTable] = {}
        self.paused = True
        self._rounds_shown = 0.0
        self._one_more = spec_for(self.plan.game).one_more
        self._demonstrations: dict[str, Demonstration | None] = {}  # by language

    def restore(self, members: Mapping[int, Member], only: int | None = None) -> None:
        """Set out the tables as the store has them. A finished table also lists those who have left it."""
        pending = self._store.rows(self.code, Pending)
        for rows in self._store.tables(self.code, self.row.id, only):
            table = self._add(rows.id, rows.number, rows.game())
            seats = {seat: members.get(student or 0) for seat, student in enumerate(rows.students)}
            for seat, member in seats.items():
                if member and member.table and table.over:
                    seats[seat] = None
                elif member and member.table:
                    member.table.sit({member.seat: None})
            table.sit(seats)
            if rows.id in pending:
                table.restore(pending[rows.id])
            for move in map(MoveRow._make, rows.moves):
                if move.serial and (member := members.get(move.student or 0)):
                    member.serial = max(member.serial, move.serial)
        self.review_holds()

    def _add(self, key: int, number: int, game: AnyGame) -> ClassTable:
        plan = msgspec.structs.replace(self.plan, timed=False) if number in self.row.untimed else self.plan
        self.tables[number] = ClassTable(
            self.code, key, number, game, plan, self._store, self._loop, self._moved
        )
        return self.tables[number]

    @property
    def live(self) -> list[ClassTable]:
        """The tables at which students are still playing."""
        return [table for table in self.tables.values() if not table.over and table.students]

    @property
    def begun(self) -> bool:
        """False while the tables are dealt, but their clocks have never run."""
        return not self.paused or any(
            table.dealer.now() or table.game.steps for table in self.tables.values()
        )

    @property
    def growing(self) -> ClassTable | None:
        """A large table that can take one more student: until it begins or, in some games, at any time."""
        if self.plan.size <= SMALL_TABLE or self.row.ended or (self.begun and not self._one_more):
            return None
        size, begun = self.plan.size, self.begun
        return next(
            (table for table in self.live if len(table.members if begun else table.students) < size), None
        )

    def _awaited(self) -> list[ClassTable]:
        """The tables in play that have a student who is here, or else all that are in play.

        The class's screen does not go all the way back for a latecomer who is far behind it.
        """
        live, now = self.live, self._loop.time()
        here = [table for table in live if any(member.expected(now) for member in table.students)]
        if abreast := [table for table in here if table.progress.rounds >= self._rounds_shown - CATCHING_UP]:
            self._rounds_shown = max(self._rounds_shown, min(table.progress.rounds for table in abreast))
        return abreast or here or live

    def _finished(self) -> list[ClassTable]:
        """The students' tables, once every one has run its course."""
        tables = [table for table in self.tables.values() if table.students]
        return tables if all(table.over for table in tables) else []

    def prices(self) -> Mapping[str, Sequence[int]] | None:
        """One market's, as far as the slowest student who is here has seen them."""
        read = spec_for(self.plan.game).prices
        if not (read and self.plan.market and (tables := self._awaited() or self._finished())):
            return None
        return read(min(tables, key=lambda table: table.progress.rounds).game.view(None))

    def projected(self) -> dict[str, object] | None:
        """For the class's screen: the game's own scene, and at the start a turn to watch."""
        draw, awaited = spec_for(self.plan.game).projected, self._awaited() or self._finished()
        if not awaited:
            return None
        waited_for = set(awaited)
        tables = [
            Watched(
                table.number, table.game, frozenset(member.seat for member in seated), table in waited_for
            )
            for table in self.tables.values()
            if (seated := table.students)
        ]
        return {
            "scene": draw(tables) if draw else None,
            "demonstration": self._demonstration(awaited[0].game) if self.live and self._starting() else None,
        }

    def _starting(self) -> bool:
        """A game that waits for its start is shown until then. Any other is shown as it begins."""
        if not self.begun or spec_for(self.plan.game).wait_for_start:
            return not self.begun
        running = not self.paused and not all(table.held for table in self.live)
        return running and all(table.dealer.now() < SECONDS for table in self.tables.values())

    def _demonstration(self, game: AnyGame) -> Demonstration | None:
        spoken = language.current()
        if spoken not in self._demonstrations:
            self._demonstrations[spoken] = demonstration(game, self._loop)
        return self._demonstrations[spoken]

    # Seats

    def deal(self, number: int, group: Sequence[Member]) -> None:
        """Open a table for these students, with bots in its other seats. An unbegun one is dealt again."""
        plan, spare = self.plan, 0 if self.row.own_pace or self._one_more else SPARE_SEATS
        seats = plan.size if plan.size <= SMALL_TABLE else min(plan.size, len(group) + spare)
        options = plan.options
        if self.tables and (plan.market or (plan.size <= SMALL_TABLE and not self.row.own_pace)):
            # All get what the first table's options settled: the same deck, or the same offers.
            options = msgspec.to_builtins(next(iter(self.tables.values())).game.options)
            for name in spec_for(plan.game).untimed:  # but not its pace
                options.pop(name, None)
                options |= {name: plan.options[name]} if name in plan.options else {}
        if plan.timed and plan.size <= SMALL_TABLE and any(member.student.more_time for member in group):
            options = options | dict(spec_for(plan.game).untimed)
            self._note_untimed(number)
        game = new_game(plan.game, seats, self.row.seed, **options)
        if before := self.tables.get(number):
            before.dealer.close()
            self._store.redeal(before.key, game.record())
        key = before.key if before else self._store.add_table(self.code, self.row.id, number, game.record())
        table = self._add(key, number, game)
        table.sit({seat: group[seat] if seat < len(group) else None for seat in game.seats})
        table.keep_seats()
        if not self.paused:
            table.dealer.start()

    def _note_untimed(self, number: int) -> None:
        stored = self._store.rows(self.code, PlayRow)[self.row.id]  # at one's own pace, `row` is a copy
        stored.untimed = self.row.untimed = (*stored.untimed, number)
        self._store.put(self.code, stored)

    def seat(self, member: Member, number: int | None) -> None:
        """Move a student to a bot's seat at this table, or with None to a new table."""
        table = self.tables.get(number or 0)
        if table is None:
            if len(self.tables) >= 2 * MOST_STUDENTS:
                raise Refused("This game has as many tables as it can take.")
            self.unseat(member)
            self.deal(max(self.tables, default=0) + 1, [member])
        elif table is not member.table:
            if table.over or all(table.members):
                if table.over:
                    raise Refused("Table {number} has finished.", number=number)
                raise Refused("Table {number} has no free seat.", number=number)
            self.unseat(member)
            table.sit({table.members.index(None): member})
            table.keep_seats()
            table.hold(False)

    def seat_latecomer(self, member: Member, inherit: bool = True) -> None:
        """They take a bot's seat at the table that has most left to play, or else open a new one."""
        if (growing := self.growing) and self.begun and self._one_more:
            growing.widen(member, self._one_more(growing.game))
        elif growing:
            self.deal(growing.number, [*growing.students, member])
        else:
            free = [table for table in self.live if inherit and not all(table.members)]
            best = min(free, key=lambda table: table.progress.share, default=None)
            self.seat(member, best.number if best else None)
        self._changed()

    def unseat(self, member: Member) -> None:
        """A bot takes over. A table with no student left stands still, and a finished one keeps its list."""
        if table := member.table:
            table.sit({member.seat: None})
            if not table.over:
                table.keep_seats()
            self.review_holds()

    # The clock

    def pause(self, paused: bool) -> None:
        self.paused, now = paused, self._loop.time()
        for table in self.tables.values():
            (table.dealer.stop if paused else table.dealer.start)()
            table.waiting_since = now
            for member in table.students:
                member.left_at = now  # time away counts only during play

    def attend(self) -> None:
        for table in self.live:
            table.attend()
        self.review_holds()

    def close(self) -> None:
        for table in self.tables.values():
            table.dealer.close()

    def end(self) -> None:
        """Stop now. Games that have a fair way to finish early take it; the others stay as they stand."""
        self.close()
        furthest = max((table.progress.rounds for table in self.tables.values()), default=0)
        for table in self.tables.values() if spec_for(self.plan.game).plays_out else ():
            if self.plan.market:
                table.play_out(rounds=furthest)
            table.call_time()
            table.play_out()
        self.row.ended = True
        self._store.put(self.code, self.row)

    def _moved(self, table: ClassTable) -> None:
        if self.plan.market and (table.progress.rounds >= self._gate() or not table.students[0].attentive):
            self.review_holds()
        self._changed()

    # Holds

    def _gate(self) -> float:
        return self.row.gate or inf

    def at_gate(self) -> tuple[list[ClassTable], list[ClassTable]]:
        """Of the students who are keeping up, the tables of those who wait and of those waited for."""
        arrived, coming, now = [], [], self._loop.time()
        for table in self.live:
            student, rounds = table.students[0], table.progress.rounds
            if rounds >= self._gate() and student.attentive:
                arrived.append(table)
            elif self.row.gate - self.plan.hold <= rounds < self._gate() and student.expected(now):
                coming.append(table)
        return arrived, coming

    def release(self) -> None:
        """Let the class go on to the next hold."""
        if not self.at_gate()[0]:
            raise Refused("Nobody is being held.")
        self.row.gate += self.plan.hold
        self._store.put(self.code, self.row)
        self.review_holds()

    def review_holds(self) -> None:
        for table in self.tables.values():
            if table.deserted or not self.plan.market:
                table.hold(table.deserted)
        if not self.plan.market:
            return
        arrived, coming = self.at_gate()
        if arrived and not coming and not self.plan.teacher_releases and not self.paused:
            self.release()
            return
        # Defaults keep an absent student up with the class, but never take them ahead of it.
        live = self.live
        slowest = min((table.progress.rounds for table in live if table.students[0].attentive), default=inf)
        for table in live:
            limit = self._gate() if table.students[0].attentive else min(self._gate(), slowest)
            table.hold(table.progress.rounds >= limit)
