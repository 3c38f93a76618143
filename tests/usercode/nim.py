"""A game as a beginner would write it. Tests import it, run it as a cell, and load it as a teacher's file."""

import cryptogames as cg


class Take(cg.Move, frozen=True):
    count: int


class Nim(cg.Game):
    """Take the last stone to win."""

    name, seating, move_types = "nim", range(2, 5), (Take,)

    def set_up(self):
        self.stones, self.turn = 250, 0

    def to_move(self):
        return (self.turn,) if self.stones else ()

    def moves_for(self, seat):
        return [Take(count) for count in range(1, min(self.stones, 200) + 1)]

    def apply(self, seat, move):
        self.stones -= move.count
        self.tell("take", seat, "{who} took {n:,} {n:stone|stones}.", n=move.count)
        if self.stones:
            self.turn = (seat + 1) % self.players

    def show(self, seat):
        return {"stones": self.stones}

    def winners(self):
        return () if self.stones else (self.turn,)
