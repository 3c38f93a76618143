"""What the Ponzi scheme and the pump share: everyone chooses at once, in secret, and nobody beats anybody."""

from abc import abstractmethod
from random import Random

from cryptogames.engine import Game, IllegalMove, Move, OptionsT, Seat, ViewT


def streak(risk: float, longest: int, rng: Random) -> int:
    """How many turns pass safely if each carries the same risk, so that the past says nothing of the next."""
    turns = 0
    while turns < longest and rng.random() >= risk:
        turns += 1
    return turns


class SimultaneousGame(Game[OptionsT, ViewT]):
    """A game for one player or a whole class. Choices are kept until the last is in."""

    seating = range(1, 41)

    def set_up(self) -> None:
        self.chosen: dict[Seat, Move] = {}
        self.over = False

    @abstractmethod
    def why_not(self, seat: Seat, move: Move) -> IllegalMove:
        """The refusal of a move that is not among the legal ones."""

    @abstractmethod
    def resolve(self, moves: list[Move]) -> None:
        """Carry out one move for each seat, and set `over` if that ends the game."""

    def to_move(self) -> tuple[Seat, ...]:
        return () if self.over else tuple(seat for seat in self.seats if seat not in self.chosen)

    def apply(self, seat: Seat, move: Move) -> None:
        if move not in self.moves_for(seat):
            raise self.why_not(seat, move)
        self.chosen[seat] = move
        if len(self.chosen) == self.players:
            self.resolve([self.chosen.pop(other) for other in self.seats])

    def winners(self) -> tuple[Seat, ...]:
        """Every seat alike. To come out ahead here is luck, at someone else's cost, so it is not a win."""
        return tuple(self.seats) if self.over else ()
