"""Crypto Match: any two cards share one coin, and the first to call it moves a card.

The four variants are one rule. A right call moves one top card onto another pile: towards the caller in a
bull market, away from the caller in a bear market. The game ends when the pile it came from is empty.

Play in turns goes by whole rounds, so that no seat has an edge.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, ClassVar, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from cryptogames.base.words import Refused, phrase
from cryptogames.engine import Game, IllegalMove, Move, Options, Seat, shuffled, too_late
from cryptogames.games.match.deck import ORDERS, coins, deck_size, plane

Exchange: TypeAlias = Literal["centralized", "decentralized"]
Market: TypeAlias = Literal["bull", "bear"]
Calling: TypeAlias = Literal["tap", "name"]
Card: TypeAlias = Annotated[int, Meta(ge=0, le=90)]  # a card's number in its deck
Face: TypeAlias = tuple[str, ...]  # the tickers on a card
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(min_length=2, max_length=6)]  # ticker, name, aliases

TRADED = {  # by the market, and whether the call was against the centre
    ("bull", True): phrase("{who} calls {name} and buys a card from the exchange."),
    ("bull", False): phrase("{who} calls {name} and buys a card from {whom}."),
    ("bear", True): phrase("{who} calls {name} and sells a card to the exchange."),
    ("bear", False): phrase("{who} calls {name} and sells a card to {whom}."),
}


class Call(Move, frozen=True):
    """Name the coin, by ticker or in full, that my card shares with a rival's or else with the centre's."""

    coin: Name
    mine: Card
    theirs: Card
    rival: Annotated[int, Meta(ge=0, le=7)] | None = None


class MatchOptions(Options, frozen=True):
    exchange: Exchange = "centralized"
    market: Market = "bull"
    order: int = 7  # a card has order + 1 coins
    bell: Annotated[int, Meta(ge=1, le=10_000)] | None = None  # the game ends after so many right calls
    turns: bool = False  # no race: the players have one call each, in turn
    whole_rounds: bool = True  # with `turns`: an even deal, as many calls for each, and a tie is shared
    calling: Calling = "tap"  # how screens ask for the coin
    coins: tuple[Names, ...] = ()


class Outcome(Struct, frozen=True, gc=False):
    """A call, and whether it was right."""

    seat: Seat
    rival: Seat | None
    coin: str
    right: bool
    mine: Card
    theirs: Card


class View(Struct, frozen=True, gc=False):
    """Nothing is secret but the cards under the top ones, so every seat sees the same."""

    seat: Seat | None
    counts: tuple[int, ...]
    tops: tuple[Face | None, ...]
    top_cards: tuple[Card | None, ...]
    centre: Face | None
    centre_card: Card | None
    centre_count: int
    calls: int  # right calls so far
    last: Outcome | None
    tied: tuple[Seat, ...]  # who plays the tie-break
    turn: Seat | None  # None in a race
    last_round: bool
    exchange: Exchange
    market: Market
    order: int
    coins: tuple[str, ...]  # every ticker in the deck
    bell: int | None
    calling: Calling


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


@cache
def _standard_names(size: int) -> tuple[Names, ...]:
    return tuple((coin.ticker, coin.name, *coin.aliases) for coin in coins()[:size])


@lru_cache(maxsize=16)
def _faces(tickers: tuple[str, ...], order: int) -> tuple[Face, ...]:
    return tuple(tuple(tickers[coin] for coin in card) for card in plane(order))


class Match(Game[MatchOptions, View]):
    name = "match"
    seating = range(2, 9)
    move_types = (Call,)
    options_type = MatchOptions
    earlier: ClassVar = {"whole_rounds": False}

    def settle(self, options: Mapping[str, object]) -> MatchOptions:
        chosen = super().settle(options)
        size = deck_size(chosen.order)
        for_centre = 1 if chosen.exchange == "centralized" else 0
        if self.players + for_centre > size:
            larger = ", ".join(str(order) for order in ORDERS if order > chosen.order)
            facts = {
                "order": chosen.order,
                "most": size - for_centre,
                "players": self.players,
                "larger": larger,
            }
            if for_centre:
                raise Refused(
                    "A deck of order {order} seats 2 to {most} players in a centralized game, not "
                    "{players}. The orders that seat them are {larger}.",
                    **facts,
                )
            raise Refused(
                "A deck of order {order} seats 2 to {most} players in a decentralized game, not "
                "{players}. The orders that seat them are {larger}.",
                **facts,
            )
        names = chosen.coins or _standard_names(size)
        if len(names) != size or len({ticker for ticker, *_ in names}) != size:
            raise ValueError(f"A deck of order {chosen.order} needs {size} different coins.")
        return replace(chosen, coins=names)

    def set_up(self) -> None:
        self.names = {ticker: name for ticker, name, *_ in self.options.coins}
        self.tickers = tuple(self.names)
        self.faces = _faces(self.tickers, self.options.order)
        deck = shuffled(range(len(self.faces)), self.rng)
        if self.options.exchange == "decentralized":
            in_centre = 0
        else:
            in_centre = len(deck) - self.players if self.options.market == "bull" else 1
        self.centre, dealt = deck[:in_centre], deck[in_centre:]  # a pile's top card is its last
        self.by_rounds = self.options.turns and self.options.whole_rounds
        if self.by_rounds:
            dealt = dealt[len(dealt) % self.players :]  # odd cards are set aside
        # In an uneven deal, chance decides who gets the extra cards.
        self.piles = shuffled([dealt[seat :: self.players] for seat in self.seats], self.rng)
        self.playing = tuple(self.seats)  # everyone, then only the tied, then nobody
        self.tied: tuple[Seat, ...] = ()
        self.won: tuple[Seat, ...] = ()
        # Among rivals it helps to call last, so chance decides who begins.
        self.first = shuffled(self.seats, self.rng)[0] if self.by_rounds and not self.centre else 0
        self.turn: Seat | None = self.first if self.options.turns else None
        self.last_round = False
        self.credit = dict.fromkeys([*self.seats, None], 0)  # cards that count as moved, but stayed face up
        self.calls = 0
        self.laid_out: View | None = None
        self.calls_open: dict[Seat, list[Move]] = {}  # like `laid_out`, until a card moves
        self.last: Outcome | None = None
        self.called_by: dict[Card, Seat] = {}  # who last made a right call on each card

    # Calls

    def to_move(self) -> tuple[Seat, ...]:
        return (self.turn,) if self.turn is not None and self.playing else self.playing

    def rivals(self, seat: Seat) -> Sequence[Seat | None]:
        """Whose cards this seat may call against. None is the centre."""
        if self.options.exchange == "centralized" and not self.tied:
            return (None,)
        return self.others(seat)

    def others(self, seat: Seat) -> list[Seat]:
        return [other for other in self.playing if other != seat]

    def pile(self, owner: Seat | None) -> list[Card]:
        return self.centre if owner is None else self.piles[owner]

    def moves_for(self, seat: Seat) -> list[Move]:
        if seat not in self.calls_open:
            self.calls_open[seat] = self.possible_calls(seat)
        return self.calls_open[seat].copy()

    def possible_calls(self, seat: Seat) -> list[Move]:
        mine = self.piles[seat][-1]
        calls: list[Move] = []
        for rival in self.rivals(seat):
            theirs = self.pile(rival)[-1]
            for coin in self.faces[mine]:
                calls.append(Call(coin, mine, theirs, rival))
        return calls

    def apply(self, seat: Seat, move: Move) -> None:
        assert isinstance(move, Call)
        self.check_cards(seat, move)
        coin = move.coin if move.coin in self.names else self.ticker_of(move.coin)
        right = coin in self.faces[move.mine] and coin in self.faces[move.theirs]
        self.last = Outcome(seat, move.rival, coin, right, move.mine, move.theirs)
        if not right:
            self.tell("wrong", seat, "{who} calls {name}, which is no match.", name=self.names[coin])
        elif self.tied:
            self.tell("tie_broken", seat, "{who} calls {name} and wins the tie.", name=self.names[coin])
            self.playing, self.won = (), (seat,)
        else:
            self.trade(seat, move, coin)
        if self.turn is not None and self.playing:
            self.pass_turn(seat)

    def pass_turn(self, seat: Seat) -> None:
        self.turn = next((other for other in self.playing if other > seat), self.playing[0])
        self.end_round()

    def check_cards(self, seat: Seat, call: Call) -> None:
        """A call stands only while both of its cards are still face up. A late one costs nothing."""
        rivals = self.rivals(seat)
        if call.rival not in rivals:
            if None in rivals:
                raise IllegalMove("Make your call against the centre.")
            raise IllegalMove("Make your call against {rivals:either}.", rivals=rivals)
        if call.theirs != self.pile(call.rival)[-1]:
            raise self.gone(call.theirs, seat)
        if call.mine != self.piles[seat][-1]:
            raise self.gone(call.mine, seat)

    def gone(self, card: Card, seat: Seat) -> IllegalMove:
        faster = self.called_by.get(card, seat)
        return IllegalMove("That card is not there now.") if faster == seat else too_late(faster)

    def ticker_of(self, name: str) -> str:
        """The coin that a player means, whatever their capitals and spaces."""
        said = _spelling(name)
        for names in self.options.coins:
            if said in map(_spelling, names):
                return names[0]
        raise IllegalMove("No coin in this deck is called “{name}”.", name=name)

    def trade(self, seat: Seat, call: Call, coin: str) -> None:
        giver, taker = (call.rival, seat) if self.options.market == "bull" else (seat, call.rival)
        ran_out = len(self.pile(giver)) == 1
        if ran_out and self.by_rounds:  # the rest of the round needs a card to call on
            self.credit[giver] -= 1
            self.credit[taker] += 1
        else:
            self.pile(taker).append(self.pile(giver).pop())
        self.calls += 1
        self.laid_out, self.calls_open = None, {}
        self.called_by[call.mine] = self.called_by[call.theirs] = seat
        words = TRADED[self.options.market, call.rival is None]
        self.tell("right", seat, words, name=self.names[coin], target=call.rival)
        if ran_out:
            self.close()
        elif self.calls == self.options.bell:
            self.ring_bell()

    # The end

    def time_up(self) -> None:
        if not self.tied:
            self.ring_bell()
            self.end_round()

    def ring_bell(self) -> None:
        self.tell("bell", None, "The closing bell rings.")
        self.close()

    def close(self) -> None:
        if self.by_rounds:
            self.last_round, self.laid_out = True, None
        else:
            self.count_up()

    def end_round(self) -> None:
        if self.last_round and self.turn == self.first:
            self.count_up()

    def held(self, owner: Seat | None) -> int:
        held = len(self.pile(owner)) + self.credit[owner]
        return held if held > 0 else 0

    def count_up(self) -> None:
        counts = [*map(self.held, self.seats)]
        best = max(counts) if self.options.market == "bull" else min(counts)
        leaders = tuple(seat for seat in self.seats if counts[seat] == best)
        if len(leaders) == 1:
            self.playing, self.won = (), leaders
            self.tell("won", leaders[0], "{who} wins. Cards held: {count}.", count=best)
            return
        if self.by_rounds:
            self.playing, self.won = (), leaders
            words = phrase("{between:names} share the win. Cards held: {count}.")
            self.tell("shared", None, words, between=leaders, count=best)
            return
        self.playing = self.tied = leaders
        self.laid_out, self.calls_open = None, {}
        if self.turn is not None and self.turn not in leaders:
            self.turn = leaders[0]
        for seat in leaders:
            self.piles[seat] = shuffled(self.piles[seat], self.rng)
        words = phrase("A tie between {between:names}. Each turns up a card, and the first right call wins.")
        self.tell("tie", None, words, between=leaders)

    def winners(self) -> tuple[Seat, ...]:
        return self.won

    # What is on the table

    def face_up(self) -> list[Card | None]:
        """Each seat's top card, and last the centre's. In a tie-break only the tied players show one."""
        if self.tied:
            return [*(self.piles[seat][-1] if seat in self.tied else None for seat in self.seats), None]
        return [pile[-1] if pile else None for pile in (*self.piles, self.centre)]

    def show(self, seat: Seat | None) -> View:
        """A wrong call moves no card, so the cards are laid out afresh only after a right one or a tie."""
        if self.laid_out is None:
            self.laid_out = self.lay_out()
        return replace(self.laid_out, seat=seat, last=self.last, turn=self.turn)

    def lay_out(self) -> View:
        cards, options = self.face_up(), self.options
        faces = [None if card is None else self.faces[card] for card in cards]
        return View(  # by position, which is twice as fast
            None,
            tuple([self.held(seat) for seat in self.seats]),
            tuple(faces[:-1]),
            tuple(cards[:-1]),
            faces[-1],
            cards[-1],
            self.held(None),
            self.calls,
            self.last,
            self.tied,
            self.turn,
            self.last_round,
            options.exchange,
            options.market,
            options.order,
            self.tickers,
            options.bell,
            options.calling,
        )
