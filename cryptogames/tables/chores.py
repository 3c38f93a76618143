"""The parts of a table's work that can take long. A server that many share does them in its own way."""

from collections.abc import Callable, Sequence

from cryptogames.engine import AnyGame, Seat
from cryptogames.spec import Answers, Setting, Spec, Uploads
from cryptogames.tables.saves import Saved, read_save


class Chores:
    """These do each at once. Others may call `done` later, from the table's loop."""

    def read_save(self, data: bytes) -> Saved:
        return read_save(data)

    def read_form(
        self,
        spec: Spec,
        answers: Answers,
        uploads: Uploads,
        players: int,
        done: Callable[[Setting | ValueError], None],
    ) -> None:
        done(spec.read_form(answers, uploads, players))

    def end_screen(
        self,
        spec: Spec,
        game: AnyGame,
        seat: Seat | None,
        bots: Sequence[str | None],
        done: Callable[[object], None],
    ) -> None:
        done(spec.end_screen(game, seat, bots))
