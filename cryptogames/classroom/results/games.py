"""Whose result is whose. It is read from the moves, each of which says who held the seat and who moved."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cryptogames.catalog import spec_for
from cryptogames.classroom.storage.rows import MoveRow, TableRows
from cryptogames.engine import Seat
from cryptogames.spec import Figures, Seated


class Result(NamedTuple):
    """One student's part in one game of the class."""

    student: int
    table: int  # the number of the table of their main seat
    seats: list[Seated]  # the main one last
    made_for_them: int

    @property
    def main(self) -> Seated:
        return self.seats[-1]

    @property
    def own_moves(self) -> int:
        return sum(len(seated.own) for seated in self.seats)

    @property
    def finished(self) -> bool:
        return not self.main.game.to_move()

    @property
    def won(self) -> bool | None:
        """None where there was no contest, or where the seat's standing was someone else's work."""
        game = self.main.game
        if game.players == 1 or not spec_for(game.name).contest or self.main.inherited:
            return None
        return bool(self.main.own) and self.main.seat in game.winners()

    @property
    def figures(self) -> Figures:
        return spec_for(self.main.game.name).figures(self.seats)


@dataclass
class _Stay:
    student: int
    seat: Seat
    since: int
    inherited: bool
    own: set[int] = field(default_factory=set)
    until: int | None = None


def _seats(table: TableRows) -> Iterator[Seated]:
    """Each unbroken stay of a student in a seat. A seat is inherited once anyone has chosen for it."""
    game = table.game(0)
    stays: list[_Stay] = []
    latest: dict[Seat, _Stay] = {}
    shaped: set[Seat] = set()

    def stay(student: int, seat: Seat, place: int) -> _Stay:
        if seat not in latest or latest[seat].student != student or latest[seat].until is not None:
            latest[seat] = _Stay(student, seat, place, seat in shaped)
            stays.append(latest[seat])
        return latest[seat]

    for place, row in enumerate(map(MoveRow._make, table.moves)):
        move = game.read_move(row.move)
        if (seat := row.seat) is not None:
            chosen = row.mover != "default" and (
                spec_for(game.name).miss is not None or move != game.default_move(seat)
            )
            # In a store of version 1, a bot may have chosen in the name of a student who was away.
            student = None if chosen and row.mover == "bot" else row.student
            if (last := latest.get(seat)) and last.student != student and last.until is None:
                last.until = place
            if student:
                stay(student, seat, place).own.update([place] if row.mover == "student" else [])
            if chosen:
                shaped.add(seat)
        game.play(row.seat, move, row.at)
    for seat, student in enumerate(table.students):
        if student:
            stay(student, seat, len(table.moves))
    for past in stays:
        stood = game if past.until is None else table.game(past.until)
        yield Seated(past.student, stood, past.seat, game, past.since, frozenset(past.own), past.inherited)


def results(tables: Sequence[TableRows], students: Container[int]) -> list[Result]:
    """These students' results, by table and seat.

    Of several seats the main one is, in this order: one in which they moved, one that they did not inherit,
    one in which they finished, the one in which they moved most, and the one in which they ended.
    """
    found: defaultdict[int, list[tuple[TableRows, Seated]]] = defaultdict(list)
    made_for: defaultdict[int | None, int] = defaultdict(int)
    for table in tables:
        for seated in _seats(table):
            if seated.student in students:
                found[seated.student].append((table, seated))
        for move in map(MoveRow._make, table.moves):
            if move.mover != "student":
                made_for[move.student] += 1

    def weight(pair: tuple[TableRows, Seated]) -> tuple[int, ...]:
        table, seated = pair
        finished, last = not seated.game.to_move(), table.students[seated.seat] == seated.student
        return bool(seated.own), not seated.inherited, finished, len(seated.own), last

    everyone = []
    for student, seats in found.items():
        seats.sort(key=weight)
        main_table, _ = seats[-1]
        everyone.append(
            Result(student, main_table.number, [seated for _, seated in seats], made_for[student])
        )
    return sorted(everyone, key=lambda result: (result.table, result.main.seat, result.main.since))


def played_through(game: str, tables: Sequence[TableRows]) -> set[int]:
    """Those who made more of their moves than were made for them after their last one.

    In a game against the clock silence is a choice, so there one move is enough.
    """
    own: Counter[int] = Counter()
    made_since: Counter[int] = Counter()
    for table in tables:
        for move in map(MoveRow._make, table.moves):
            if move.student and move.mover == "student":
                own[move.student] += 1
                made_since[move.student] = 0
            elif move.student:
                made_since[move.student] += 1
    against_clock = spec_for(game).wait_for_start
    return {student for student in own if against_clock or own[student] > made_since[student]}
