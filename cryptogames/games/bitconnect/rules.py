"""Dodge Bitconnect: collect coins, rob your rivals, and don't be the one left holding the scam.

Who is asked a question never depends on a hidden card: only on whether a player holds any card at all.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from cryptogames.base.words import phrase
from cryptogames.engine import Game, IllegalMove, Move, Seat, shuffled, without
from cryptogames.games.bitconnect.cards import (
    BITCONNECT,
    COINS,
    FACES,
    STAKE,
    VALUE_CARDS,
    Card,
    Portfolio,
    portfolios,
    richest,
)
from cryptogames.games.bitconnect.types import (
    DEALT,
    MOST_CARDS,
    SEATING,
    Action,
    Airdrop,
    BitconnectFree,
    BitconnectOptions,
    BitconnectView,
    DemandProof,
    DemandShuffle,
    Draw,
    EndTurn,
    Futures,
    Give,
    GiveNothing,
    Hacker,
    Ico,
    Pass,
    Phase,
    Pick,
    Sec,
    Shuffle,
    Skip,
    Stop,
    settle_cards,
    settle_prices,
    valuation_of,
)

PASS, DRAW, END_TURN = Pass(), Draw(), EndTurn()
PLAIN = {move.kind: move for move in (Futures(), Airdrop(), Skip(), Shuffle())}
AIMED = {"hacker": Hacker, "ico": Ico}
HIDING_PLACES = [BitconnectFree(depth) for depth in range(MOST_CARDS)]
RANK = {card: rank for rank, card in enumerate(FACES)}
OPTIONAL = frozenset(("sec", "stop", "proof", "reshuffle"))  # the questions that may be passed
ASKED = {
    "sec": phrase("A turn is about to start: play an SEC on that player, or pass."),
    "turn": phrase("Play an action card, or end your turn: by drawing while there is a pile."),
    "stop": phrase("An action is on the table: play a STOP, or pass."),
    "pick": phrase("Pick one of your victim's cards, counting from 0."),
    "give": phrase("Give one of your value cards. Only a player who has none may give nothing."),
    "proof": phrase("Demand to see the hand, or pass."),
    "reshuffle": phrase("Demand another shuffle, or pass."),
}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=RANK.__getitem__))


def titles(cards: Iterable[Card]) -> tuple[str, ...]:
    return tuple(FACES[card].title for card in cards)


class Bitconnect(Game[BitconnectOptions, BitconnectView]):
    name = "bitconnect"
    seating = SEATING
    options_type = BitconnectOptions
    move_types = (
        *(Draw, EndTurn, Pass, Pick, Give, GiveNothing, DemandProof, DemandShuffle),
        *(Hacker, Ico, Futures, Airdrop, Skip, Shuffle, BitconnectFree, Sec, Stop),
    )

    def settle(self, options: Mapping[str, object]) -> BitconnectOptions:
        return settle_prices(settle_cards(super().settle(options), self.players))

    def set_up(self) -> None:
        counts, first = self.options.cards, self.options.first
        self.faces = tuple(replace(face, count=counts[card]) for card, face in FACES.items())
        self.valuation = valuation_of(self.options, self.rng)
        secret = self.valuation.bought_on is not None
        self.values = dict.fromkeys(COINS, float(STAKE)) if secret else self.valuation.values()
        self.day = self.valuation.bought_on or self.valuation.day
        self.pile = shuffled(
            [card for card in FACES for _ in range(counts[card])], self.rng
        )  # the top is last
        self.hands = [in_order(self.pile.pop() for _ in range(DEALT)) for _ in self.seats]
        self.seen: list[set[int]] = [set() for _ in self.seats]  # the places in the pile that each seat knows
        self.others = [tuple(other for other in self.seats if other != seat) for seat in self.seats]
        self.discards: tuple[Card, ...] = ()
        self.portfolios: tuple[Portfolio, ...] = ()
        self.action: Action | None = None
        self.question = self.passes = 0
        self.turn = int(self.rng.random() * self.players) if first is None else first
        self.tell("start", self.turn, "{who} went first.")
        self.offer_sec()

    # Who may do what

    def to_move(self) -> tuple[Seat, ...]:
        return self.waiting

    def moves_for(self, seat: Seat) -> list[Move]:
        """The first is the default: pass, draw, or give away what is worth least."""
        hand = self.hands[seat]
        match self.phase:
            case "sec":
                return [PASS, Sec(self.turn)] if "sec" in hand else [PASS]
            case "stop":
                return [PASS, Stop(len(self.pending.stops))] if "stop" in hand else [PASS]
            case "turn":
                return self.open_moves.copy()
            case "pick":
                return list(map(Pick, range(len(self.hands[self.victim]))))
            case "give":
                return self.gifts(hand)
            case "proof":
                return [PASS, DemandProof()]
        return [PASS, DemandShuffle()]

    def gifts(self, hand: tuple[Card, ...]) -> list[Move]:
        held = [card for card in VALUE_CARDS if card in hand]
        held.sort(key=lambda card: self.values.get(card, -1))
        return [Give(card) for card in held] or [GiveNothing()]

    def turn_moves(self, seat: Seat) -> list[Move]:
        moves: list[Move] = [DRAW if self.pile else END_TURN]
        before = None
        for card in self.hands[seat]:
            if card == before:  # a hand is in order, so copies lie together
                continue
            before = card
            if card in PLAIN:
                moves.append(PLAIN[card])
            elif card in AIMED:
                moves += map(AIMED[card], self.holders(but=seat))
            elif card == "bitconnect_free" and BITCONNECT in self.hands[seat]:
                moves += HIDING_PLACES[: len(self.pile) + 1]
        return moves

    def holders(self, but: Seat) -> tuple[Seat, ...]:
        """Everyone else who holds any card."""
        if all(self.hands):
            return self.others[but]
        return tuple(seat for seat in self.others[but] if self.hands[seat])

    def refusal(self, seat: Seat, move: Move) -> str:
        """Why a move that is not among the seat's legal ones is refused."""
        hand = self.hands[seat]
        if move.kind in FACES and move.kind not in hand:
            return phrase("You hold no {title:phrases} card.")
        match self.phase, move:
            case "stop", Stop():
                return phrase("Someone else's STOP came first. Look at the chain again.")
            case "turn", Hacker() | Ico():
                return phrase("Choose a rival who holds a card.")
            case "turn", BitconnectFree() if BITCONNECT not in hand:
                return phrase("Bitconnect-free needs the Bitconnect card, and you don't hold it.")
            case "turn", BitconnectFree():
                return phrase("Bitconnect can go under at most {pile} cards.")
        return ASKED[self.phase]

    @property
    def pending(self) -> Action:
        assert self.action is not None
        return self.action

    @property
    def victim(self) -> Seat:
        assert self.pending.target is not None
        return self.pending.target

    # Moves

    def apply(self, seat: Seat, move: Move) -> None:
        if type(move) is Pass and self.phase in OPTIONAL:
            self.answered(seat)
        else:
            self.act(seat, move)

    def act(self, seat: Seat, move: Move) -> None:
        if type(move) is Stop and move.after is None and self.phase == "stop":
            move = Stop(len(self.pending.stops))
        if move not in self.moves_for(seat):
            raise IllegalMove(
                self.refusal(seat, move), title=titles({move.kind} & FACES.keys()), pile=len(self.pile)
            )
        match move:
            case Draw():
                self.draw(seat)
                self.next_turn()
            case EndTurn():
                self.passes += not self.acted
                words = phrase("{who} ended the turn.") if self.acted else phrase("{who} passed.")
                self.tell("end_turn", seat, words)
                self.next_turn()
            case Hacker(target) | Ico(target) | Sec(target):
                self.announce(Action(seat, move.kind, target))
            case Futures() | Airdrop() | Skip() | Shuffle():
                self.announce(Action(seat, move.kind, None))
            case Stop():
                self.spend(seat, "stop")
                self.action = replace(self.pending, stops=(*self.pending.stops, seat))
                self.ask("stop", self.holders(but=seat))
            case BitconnectFree(depth):
                self.hide_bitconnect(seat, depth)
            case Pick(index):
                card = shuffled(self.hands[self.victim], self.rng)[index]
                self.hand_over(card, "take", phrase("{who} took a card from {whom}."))
            case Give(card):
                self.hand_over(card, "give", phrase("{whom} gave {who} a value card."))
            case GiveNothing():
                self.tell("nothing", self.turn, "{whom} had no value card to give.", target=seat)
                self.ask("proof", (self.turn,) if self.options.proof else ())
            case DemandProof():
                cards, victim = self.hands[self.victim], self.victim
                self.tell("proof", seat, "{whom} showed {who} the whole hand as proof.", target=victim)
                self.tell(
                    "shown",
                    victim,
                    "It held: {names:phrases}.",
                    (seat, victim),
                    cards=cards,
                    names=titles(cards),
                )
                self.play_on()
            case DemandShuffle():
                self.shuffle(seat, phrase("{who} demanded another shuffle, and shuffled the pile."))
                self.answered(seat)

    # Questions to the table

    def ask(self, phase: Phase, seats: tuple[Seat, ...]) -> None:
        self.phase, self.waiting = phase, seats
        self.question += 1
        if not seats:
            self.all_answered()

    def answered(self, seat: Seat) -> None:
        self.waiting = without(self.waiting, seat)
        if not self.waiting:
            self.all_answered()

    def all_answered(self) -> None:
        if self.phase == "sec":
            self.acted = False
            self.play_on()
        elif self.phase == "stop":
            self.resolve(self.pending)
        else:
            self.play_on()

    # Turns

    def offer_sec(self) -> None:
        self.action = None
        self.ask("sec", self.holders(but=self.turn))

    def play_on(self) -> None:
        self.action = None
        self.open_moves = self.turn_moves(self.turn)  # listed once, to be offered and to be checked
        self.ask("turn", (self.turn,))

    def next_turn(self) -> None:
        if self.passes < self.players:
            self.turn = (self.turn + 1) % self.players
            self.offer_sec()
        else:
            self.phase, self.waiting = "over", ()
            self.portfolios = portfolios(self.hands, self.valuation)
            self.values, self.day = self.valuation.values(), self.valuation.day
            self.tell(
                "over", None, "Everyone passed. The biggest portfolio: {best:names}.", best=self.winners()
            )

    # Action cards

    def announce(self, action: Action) -> None:
        self.spend(action.seat, action.card, action.target)
        self.action = action
        self.ask("stop", self.holders(but=action.seat))

    def resolve(self, action: Action) -> None:
        """Nobody has another STOP to add: an odd number of them cancels the action."""
        seat, card = action.seat, action.card
        if len(action.stops) % 2:
            self.tell("stopped", seat, "The {title:phrase} was stopped.", card=card, title=FACES[card].title)
            return self.offer_sec() if card == "sec" else self.play_on()
        match card:
            case "sec":
                self.tell("blocked", self.turn, "{who} lost the turn.")
                return self.next_turn()
            case "skip":
                self.tell("skipped", seat, "{who} ended the turn without drawing.")
                return self.next_turn()
            case "hacker" | "ico" if self.hands[self.victim]:
                return self.ask("pick", (seat,)) if card == "hacker" else self.ask("give", (self.victim,))
            case "hacker" | "ico":
                self.tell("nothing", seat, "{whom} had no card left.", target=self.victim)
            case _ if not self.pile:
                self.tell("nothing", seat, "The pile is gone, so nothing happened.")
            case "shuffle":
                self.shuffle(seat, phrase("{who} shuffled the pile."))
                return self.ask("reshuffle", self.others[seat])
            case "futures":
                self.peek(seat)
            case "airdrop":
                self.draw(seat)
        return self.play_on()

    def peek(self, seat: Seat) -> None:
        cards = tuple(self.pile[:-4:-1])
        self.seen[seat].update(range(len(self.pile) - len(cards), len(self.pile)))
        self.tell("peek", seat, "{who} looked at the top of the pile.")
        self.tell("peeked", seat, "From the top: {names:phrases}.", (seat,), cards=cards, names=titles(cards))

    def shuffle(self, seat: Seat, words: str) -> None:
        self.pile = shuffled(self.pile, self.rng)
        self.seen = [set() for _ in self.seats]
        self.tell("shuffled", seat, words)

    def hide_bitconnect(self, seat: Seat, depth: int) -> None:
        """Nobody may answer this. The others no longer know where anything lies."""
        self.spend(seat, "bitconnect_free")
        self.remove(seat, BITCONNECT)
        if self.pile:
            place = len(self.pile) - depth
            self.pile.insert(place, BITCONNECT)
            mine = {place} | {known + (known >= place) for known in self.seen[seat]}
            self.seen = [mine if other == seat else set() for other in self.seats]
            self.tell("hidden", seat, "{who} hid Bitconnect in the pile.")
            self.tell(
                "hidden_at", seat, "It went in as card {number} from the top.", (seat,), number=depth + 1
            )
        else:
            self.discards += (BITCONNECT,)
            self.tell("discarded", seat, "The pile is gone, so Bitconnect left the game.")
        self.play_on()

    # Moving cards

    def draw(self, seat: Seat) -> None:
        card = self.pile.pop()
        place = len(self.pile)
        witnesses = [seat]
        for other, seen in enumerate(self.seen):
            if place in seen:
                seen.remove(place)
                witnesses.append(other)
        words = phrase("{who} drew a card.") if self.pile else phrase("{who} drew the last card.")
        self.tell("draw", seat, words)
        self.receive(seat, card, witnesses)

    def hand_over(self, card: Card, kind: str, words: str) -> None:
        self.tell(kind, self.turn, words, target=self.victim, held=len(self.hands[self.victim]))
        self.remove(self.victim, card)
        self.receive(self.turn, card, (self.turn, self.victim))
        self.play_on()

    def receive(self, seat: Seat, card: Card, witnesses: Sequence[Seat]) -> None:
        self.hands[seat] = in_order((*self.hands[seat], card))
        self.tell("card", seat, "The card was {title:phrase}.", witnesses, card=card, title=FACES[card].title)

    def spend(self, seat: Seat, card: Card, target: Seat | None = None) -> None:
        self.remove(seat, card)
        self.discards += (card,)
        self.acted, self.passes = True, 0
        words = (
            phrase("{who} played {title:phrase}.")
            if target is None
            else phrase("{who} played {title:phrase} on {whom}.")
        )
        self.tell("play", seat, words, card=card, title=FACES[card].title, target=target)

    def remove(self, seat: Seat, card: Card) -> None:
        self.hands[seat] = without(self.hands[seat], card)

    # What can be seen

    def winners(self) -> tuple[Seat, ...]:
        return richest(self.portfolios)

    def known_to(self, seat: Seat) -> tuple[tuple[int, Card], ...]:
        """The cards in the pile that this seat has seen, with their depths, from the top."""
        top = len(self.pile) - 1
        return tuple((top - place, self.pile[place]) for place in sorted(self.seen[seat], reverse=True))

    def show(self, seat: Seat | None) -> BitconnectView:
        return BitconnectView(  # by position, which is twice as fast
            seat,
            () if seat is None else self.hands[seat],
            tuple(map(len, self.hands)),
            len(self.pile),
            self.known_to(seat) if seat is not None and self.seen[seat] else (),
            self.discards,
            self.turn,
            self.phase,
            self.question,
            self.action,
            self.passes,
            self.faces,
            self.values.copy(),
            self.day,
            self.valuation.source,
            self.valuation.bought_on,
            tuple(self.hands) if self.portfolios else (),
            self.portfolios,
            self.log(seat),
        )
