"""What any game must do, tried on rules that someone has just written."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import Any

import msgspec

from cryptogames.catalog import spec_for
from cryptogames.engine import AnyGame, IllegalMove, Move, Seat, plain
from cryptogames.experiments.checking import Check
from cryptogames.usercode.mistakes import Fault, raised
from cryptogames.usercode.own_games import check_class

SHUFFLES = 3
LONGEST = 20_000  # moves of random play
CLOSE_LOOKS = 15  # the first moves of each game, at which slower checks are made
MOST_TRIED = 8  # of one moment's moves
NOT_THE_SAME = (
    "The same seed and moves gave another game, so it could not be saved. Take all chance "
    "from self.rng, only "
    "in set_up and apply, and keep all state on self, made in set_up."
)


def check_game(game: type[AnyGame] | str, **options: object) -> Check:
    """Play a game's class at random, with the fewest and the most players, and explain its first fault.

    It need not be registered. The options are those of `new_game`.
    """
    rules = spec_for(game).game if isinstance(game, str) else game
    called = getattr(rules, "__name__", "That game")
    try:
        check_class(rules)
    except ValueError as error:
        return Check(False, f"✗ {called} needs a fix.", (str(error),))
    trials = [
        Trial(lambda players=players, seed=seed: rules(players, seed, **options))  # type: ignore[misc]
        for players in dict.fromkeys((rules.seating[0], rules.seating[-1]))
        for seed in range(SHUFFLES)
    ]
    for trial in trials:
        try:
            trial.run()
        except Exception as error:
            fault = error if isinstance(error, Fault) else f"It {raised(error)}"
            return Check(False, f"✗ {called} needs a fix.", (f"{fault}{trial.where()}",))
    moves = sum(len(trial.game.steps) for trial in trials)
    notes = [f"Each ended with a winner, replayed exactly and could be saved. There were {moves:,} moves."]
    if unlisted := next((trial.unlisted for trial in trials if trial.unlisted), None):
        notes.append(
            f"It accepted {unlisted!r} when moves_for did not list it. If that is against the rules, "
            "raise cg.IllegalMove in apply."
        )
    return Check(True, f"✓ {called} passed every check in {len(trials)} random games.", tuple(notes))


def need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Fault(otherwise)


class Trial:
    """One random game. `run` raises `Fault` at the first thing that is wrong."""

    game: AnyGame

    def __init__(self, deal: Callable[[], AnyGame]) -> None:
        self.deal, self.rng = deal, Random(0)
        self.seen: list[Move] = []
        self.unlisted: Move | None = None

    def where(self) -> str:
        if not hasattr(self, "game"):
            return ""
        game = self.game
        return (
            f"\nThis was at move {len(game.steps) + 1:,} of a game for {game.players}, with seed {game.seed}."
        )

    def run(self) -> None:
        game = self.game = self.deal()
        for seat, legal in islice(self._turns(), LONGEST):
            move = self.rng.choice(legal)
            if len(game.steps) < CLOSE_LOOKS:
                self._look_closely(seat, legal, move)
            else:
                self._play_listed(game, seat, move)
        need(not game.to_move(), f"It has not ended after {LONGEST:,} moves. At the end, to_move returns ().")
        self._need_seats(game.winners(), "winners")
        need(game.winners(), "It is over, but winners is empty. In a draw, everyone wins.")
        need(_state(self._twin()) == _state(game), NOT_THE_SAME)
        for event in game.log(None) + game.log(0):
            try:
                event.text  # noqa: B018
            except (LookupError, ValueError, TypeError) as error:
                raise Fault(f"It told {event.words!r:.120}, which its facts do not fill: {error!r}") from None

    def _turns(self) -> Iterator[tuple[Seat, list[Move]]]:
        game = self.game
        while seats := self._need_seats(game.to_move(), "to_move"):
            need(
                not game.winners(), "winners names someone while the game goes on. Until the end, return ()."
            )
            seat = self.rng.choice(seats)
            legal = game.moves_for(seat)
            need(isinstance(legal, (list, tuple)), f"moves_for must return a list, not {legal!r:.60}.")
            need(
                legal,
                f"Seat {seat} is to move, but moves_for gives it no move. End the game, or offer a pass.",
            )
            for move in legal:
                need(
                    type(move) in game.move_types,
                    f"moves_for lists {move!r:.60}, which is not of move_types.",
                )
            yield seat, legal

    def _need_seats(self, seats: Any, method: str) -> Any:
        good = isinstance(seats, (tuple, list)) and all(seat in self.game.seats for seat in seats)
        need(
            good,
            f"{method} must return a tuple of seats, counted from 0, such as (0,) or (), not {seats!r:.60}.",
        )
        return seats

    def _look_closely(self, seat: Seat, legal: list[Move], move: Move) -> None:
        game = self.game
        need(_state(self._twin()) == _state(game), NOT_THE_SAME)
        need(game.default_move(seat) in legal, "default_move is not one of the legal moves.")
        need(len(set(map(repr, legal))) == len(legal), "moves_for lists the same move twice.")
        tried = self.rng.sample(legal, min(len(legal), MOST_TRIED))
        for listed in tried:
            self._play_listed(self._twin(), seat, listed)
        self.seen += tried
        if stale := [earlier for earlier in self.seen if earlier not in legal]:
            self._try_unlisted(seat, self.rng.choice(stale))
        views = [game.view(viewer) for viewer in (None, seat)]
        copies = _data(views)
        self._play_listed(game, seat, move)
        need(
            _data(views) == copies,
            "A view changed after it was shown, so a bot could change the game through "
            "it. In show, copy each "
            "list and dict: tuple(self.hand), dict(self.scores).",
        )

    def _play_listed(self, game: AnyGame, seat: Seat, move: Move) -> None:
        try:
            game.play(seat, msgspec.json.encode(plain(move)))
        except IllegalMove as refusal:
            raise Fault(f"moves_for lists {move!r:.120}, but it was refused: {refusal}") from None

    def _try_unlisted(self, seat: Seat, move: Move) -> None:
        twin = self._twin()
        try:
            twin.apply(seat, move)  # `play` would put the game back
        except IllegalMove:
            changed = f"Refusing {move!r:.120} changed the game. In apply, raise before changing anything."
            need(_state(twin) == _state(self.game), changed)
            return
        except Exception:  # rules that trust their list: the same slip as accepting the move
            pass
        self.unlisted = move

    def _twin(self) -> AnyGame:
        """The same game, dealt and played again."""
        twin = self.deal()
        try:
            for step in self.game.steps:
                twin.play(step.seat, step.move)
        except IllegalMove:
            raise Fault(NOT_THE_SAME) from None
        return twin


def _state(game: AnyGame) -> object:
    views = _data([game.view(seat) for seat in (None, game.seats[0], game.seats[-1])])
    return views, len(game.log(None)), game.to_move(), game.rng.getstate()


def _data(views: list[Any]) -> object:
    try:
        return plain(views)
    except TypeError as error:
        raise Fault(
            f"show must return plain data, such as a dict of numbers, text and lists: {error}"
        ) from None
