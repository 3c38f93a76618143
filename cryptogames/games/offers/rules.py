"""Offers: check a message, mark what worries you, and call it a scam, honest but risky, or safe."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from cryptogames.debriefs.scams import Inquiry, Note, Verdict, guide
from cryptogames.engine import Event, Game, IllegalMove, Move, Options, Seat, shuffled
from cryptogames.games.offers.deck import MOST_PHRASES, QUESTIONS, VERDICTS, Channel, Offer, deck

TOKENS = 2  # given with each offer; those not spent are kept
MOST_ROUNDS = 20
MOST_UNMARKS = 30  # on one offer, so that every game ends

Outcome: TypeAlias = Literal["right", "missed_scam", "false_alarm", "misjudged_risk", "no_answer"]
POINTS: dict[Outcome, int] = {
    "right": 3,
    "missed_scam": -3,
    "false_alarm": -3,
    "misjudged_risk": 0,
    "no_answer": 0,
}
PhraseNumber: TypeAlias = Annotated[int, Meta(ge=0, lt=MOST_PHRASES)]


class Check(Move, frozen=True):
    """Spend a token to have a question answered."""

    question: Inquiry


class Mark(Move, frozen=True):
    phrase: PhraseNumber


class Unmark(Move, frozen=True):
    phrase: PhraseNumber


class Judge(Move, frozen=True):
    verdict: Verdict


class Pass(Move, frozen=True):
    """Give no answer, and score nothing."""


class Next(Move, frozen=True):
    """Finish reading the answer."""


class OffersOptions(Options, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 8
    offers: Annotated[tuple[Offer, ...], Meta(max_length=MOST_ROUNDS)] = ()  # if given: these, in order


class Score(Struct, frozen=True):
    """How one player did on one offer. Each flag caught is worth 1 point, and each harmless mark -1."""

    verdict: Verdict | None
    outcome: Outcome
    caught: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    harmless: tuple[int, ...] = ()
    points: int = 0


class Message(Struct, frozen=True):
    """An offer as it arrives."""

    channel: Channel
    sender: str
    subject: str
    phrases: tuple[str, ...]


class Reveal(Struct, frozen=True):
    offer: Offer
    scheme: str
    flags: tuple[Note | None, ...]  # one for each phrase
    case: Note
    results: tuple[Score, ...]  # one for each seat


class OffersView(Struct, frozen=True):
    round: int  # from 1
    rounds: int
    message: Message
    tokens: int
    findings: dict[Inquiry, str]
    marks: tuple[int, ...]
    verdict: Verdict | None
    reveal: Reveal | None
    scores: tuple[int, ...]
    outcomes: tuple[Outcome, ...]  # this seat's so far
    log: tuple[Event, ...]


@dataclass
class Notes:
    """One player's secret work on the present offer."""

    checks: list[Inquiry] = field(default_factory=list)
    marks: set[int] = field(default_factory=set)
    unmarks: int = 0
    verdict: Verdict | None = None


def deal(rounds: int, rng: Random) -> tuple[Offer, ...]:
    """No kind of scam twice, and a mix that is never lopsided but cannot be counted on."""
    cards = shuffled(deck(), rng)
    scams = list({offer.scheme: offer for offer in cards if offer.verdict == "scam"}.values())
    risky, sound = ([o for o in cards if o.verdict == kind][: len(scams) // 2] for kind in VERDICTS[1:])
    while True:
        hand = shuffled(scams + risky + sound, rng)[:rounds]
        verdicts = [offer.verdict for offer in hand]
        if rounds < 4 or (
            set(verdicts) == set(VERDICTS) and 1 / 3 <= verdicts.count("scam") / rounds <= 2 / 3
        ):
            return tuple(hand)


def outcome_of(verdict: Verdict, truth: Verdict) -> Outcome:
    if verdict == truth:
        return "right"
    if truth == "scam":
        return "missed_scam"
    return "false_alarm" if verdict == "scam" else "misjudged_risk"


def score(notes: Notes, offer: Offer) -> Score:
    if notes.verdict is None:
        return Score(None, "no_answer")
    flags = {place for place, phrase in enumerate(offer.phrases) if phrase.flag}
    caught, missed, harmless = (
        tuple(sorted(places)) for places in (notes.marks & flags, flags - notes.marks, notes.marks - flags)
    )
    outcome = outcome_of(notes.verdict, offer.verdict)
    points = POINTS[outcome] + len(caught) - len(harmless)
    return Score(notes.verdict, outcome, caught, missed, harmless, points)


class Offers(Game[OffersOptions, OffersView]):
    name = "offers"
    seating = range(1, 9)
    move_types = (Check, Mark, Unmark, Judge, Pass, Next)
    options_type = OffersOptions

    def settle(self, options: Mapping[str, object]) -> OffersOptions:
        settled = super().settle(options)
        offers = settled.offers or deal(settled.rounds, self.rng)
        return replace(settled, rounds=len(offers), offers=offers)

    def set_up(self) -> None:
        self.tokens = [0] * self.players
        self.results: list[tuple[Score, ...]] = []  # by round, then by seat
        self.round = 0
        self.open_offer()

    @property
    def offer(self) -> Offer:
        return self.options.offers[self.round - 1]

    @property
    def revealed(self) -> bool:
        return len(self.results) == self.round

    def open_offer(self) -> None:
        self.round += 1
        self.tokens = [tokens + TOKENS for tokens in self.tokens]
        self.notes = [Notes() for _ in self.seats]
        self.waiting = tuple(self.seats)
        self.tell(
            "offer",
            None,
            "Offer {round} is from {sender:phrase}.",
            round=self.round,
            sender=self.offer.sender,
        )

    def reveal(self) -> None:
        self.results.append(tuple(score(notes, self.offer) for notes in self.notes))
        self.waiting = tuple(self.seats)
        self.tell(
            "reveal", None, "The answer: {answer:phrase}.", answer=guide().verdicts[self.offer.verdict].title
        )
        for seat, result in enumerate(self.results[-1]):
            self.tell("points", seat, "Points for {who}: {points}.", only=(seat,), points=result.points)

    def to_move(self) -> tuple[Seat, ...]:
        return self.waiting

    def moves_for(self, seat: Seat) -> list[Move]:
        if self.revealed:
            return [Next()]
        notes = self.notes[seat]
        return [
            Pass(),
            *map(Judge, VERDICTS),
            *(
                Check(question)
                for question in QUESTIONS
                if self.tokens[seat] and question not in notes.checks
            ),
            *(Mark(place) for place in range(len(self.offer.phrases)) if place not in notes.marks),
            *(Unmark(place) for place in sorted(notes.marks) if notes.unmarks < MOST_UNMARKS),
        ]

    def apply(self, seat: Seat, move: Move) -> None:
        if move not in self.moves_for(seat):
            raise self.why_not(seat, move)
        notes = self.notes[seat]
        match move:
            case Check(question):
                self.tokens[seat] -= 1
                notes.checks.append(question)
                self.tell(
                    "check", seat, "{finding:phrase}", only=(seat,), finding=self.offer.findings[question]
                )
            case Mark(place):
                notes.marks.add(place)
            case Unmark(place):
                notes.marks.remove(place)
                notes.unmarks += 1
            case Judge(verdict):
                notes.verdict = verdict
                self.finish(seat)
            case Pass() | Next():
                self.finish(seat)

    def why_not(self, seat: Seat, move: Move) -> IllegalMove:
        notes = self.notes[seat]
        match move:
            case _ if self.revealed:
                return IllegalMove("The answer is out, so it is too late for that.")
            case Check(question) if question in notes.checks:
                return IllegalMove("You have already made that check.")
            case Check():
                return IllegalMove(
                    "You have no tokens left. You get {tokens} more with the next offer.", tokens=TOKENS
                )
            case Mark(place) | Unmark(place) if place >= len(self.offer.phrases):
                return IllegalMove("This offer has only {phrases} phrases.", phrases=len(self.offer.phrases))
            case Mark():
                return IllegalMove("That phrase is already marked.")
            case Unmark(place) if place not in notes.marks:
                return IllegalMove("That phrase is not marked.")
            case Unmark():
                return IllegalMove("You can take back at most {most} marks on one offer.", most=MOST_UNMARKS)
        return IllegalMove("Make your call on this offer first.")

    def finish(self, seat: Seat) -> None:
        """This seat is done. When all are, the game moves on."""
        self.waiting = tuple(other for other in self.waiting if other != seat)
        if self.waiting:
            return
        if not self.revealed:
            self.reveal()
        elif self.round < self.options.rounds:
            self.open_offer()

    def scores(self) -> tuple[int, ...]:
        return tuple(sum(results[seat].points for results in self.results) for seat in self.seats)

    def winners(self) -> tuple[Seat, ...]:
        scores = self.scores()
        return () if self.waiting else tuple(seat for seat in self.seats if scores[seat] == max(scores))

    def show(self, seat: Seat | None) -> OffersView:
        offer, notes = self.offer, Notes() if seat is None else self.notes[seat]
        return OffersView(
            round=self.round,
            rounds=self.options.rounds,
            message=Message(offer.channel, offer.sender, offer.subject, tuple(p.text for p in offer.phrases)),
            tokens=0 if seat is None else self.tokens[seat],
            findings={question: offer.findings[question] for question in notes.checks},
            marks=tuple(sorted(notes.marks)),
            verdict=notes.verdict,
            reveal=self.answer() if self.revealed else None,
            scores=self.scores(),
            outcomes=() if seat is None else tuple(results[seat].outcome for results in self.results),
            log=self.log(seat),
        )

    def answer(self) -> Reveal:
        offer, words = self.offer, guide()
        return Reveal(
            offer=replace(offer, findings=dict(offer.findings)),
            scheme=words.schemes.get(offer.scheme, ""),
            flags=tuple(words.flags.get(phrase.flag) for phrase in offer.phrases),
            case=words.cases[offer.case],
            results=self.results[-1],
        )
