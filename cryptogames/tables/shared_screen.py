"""One screen and the people at it: whose view it shows, and the curtain between secret hands."""

from cryptogames.engine import IllegalMove, Seat, plain
from cryptogames.tables.dealer import Dealer

HANDOVER = "handover"


class SharedScreen:
    """With nothing to hide, the screen follows whoever is to move. Secret hands are shown only on request.

    Behind the curtain everyone watches the spectator's view. Anyone may ask to look at any time, whatever
    they hold, and the clock then waits for them: that is how to interrupt.
    """

    def __init__(self, dealer: Dealer) -> None:
        self.dealer = dealer
        self.seats = tuple(seat for seat, player in enumerate(dealer.players) if player.bot is None)
        self.curtained = bool(dealer.spec.secret) and len(self.seats) > 1
        self.seat: Seat | None = self.seats[0] if self.seats and not self.curtained else None

    def look(self, seat: Seat | None) -> None:
        """Show this person's hand, or with None draw the curtain."""
        if seat is not None and seat not in self.seats:
            raise IllegalMove("That seat is not at this screen.")
        if self.curtained:
            self.seat = seat

    def play(self, seat: Seat, move: object) -> None:
        """Move for a person at this screen, but never over the head of someone whose hand is on show.

        The curtain then falls by itself, unless the player moves again or has a new secret to read.
        """
        if seat not in self.seats or (self.curtained and self.seat not in (seat, None)):
            raise IllegalMove("It is not your move.")
        secrets, asked = self._secrets(seat), seat in self.dealer.game.to_move()
        self.dealer.play(seat, move)
        if self.curtained and asked and not self._deciding(seat) and self._secrets(seat) == secrets:
            self.seat = None

    def follow(self) -> None:
        """Catch up with the game. The clock waits while the screen changes hands or someone interrupts."""
        dealer = self.dealer
        waiting = [seat for seat in dealer.game.to_move() if seat in self.seats]
        if not self.curtained and dealer.spec.secret is None and self._first_secret():
            self.curtained, self.seat = True, None
        if not self.curtained:
            self.seat = waiting[0] if waiting and self.seat not in waiting else self.seat
            return
        if self.seat is None:
            held_up = dealer.pace.limit is not None and any(map(self._deciding, waiting))
        else:
            held_up = not self._deciding(self.seat)
        (dealer.stop if held_up else dealer.start)(HANDOVER)

    def _first_secret(self) -> bool:
        """In a game that has not said whether it has secrets: whether someone here now knows one."""
        game = self.dealer.game
        public = plain(game.view(None))
        knows = (plain(game.view(seat)) != public or self._secrets(seat) for seat in self.seats)
        return len(self.seats) > 1 and any(knows)

    def _deciding(self, seat: Seat) -> bool:
        """Whether the table needs this seat's answer, as opposed to allowing one in a fixed pause."""
        return seat in self.dealer.game.to_move() and not self.dealer.pace.fixed

    def _secrets(self, seat: Seat) -> int:
        game = self.dealer.game
        return len(game.log(seat)) - len(game.log(None))
