"""Ponzi: your balance grows every month. Stay, add or withdraw."""

from collections.abc import Mapping

from msgspec import Struct

from cryptogames.base.words import phrase
from cryptogames.engine import Event, IllegalMove, Move, Options, Seat
from cryptogames.market.ponzi import RUN_MONTHS, STAKE, Month, Scheme, Terms, run_scheme
from cryptogames.simultaneous import SimultaneousGame, streak

SAVINGS = 2_000  # of which one stake is already in the scheme
MOST_GOOD_MONTHS = 9

GOOD_NEWS = (
    ("Plumvault", phrase("Welcome! Our trading bot has made your first profit already.")),
    (phrase("Your friend"), phrase("Told you. I took some out to test it and it arrived the same day.")),
    ("Plumvault", phrase("Markets fell this month, but our bot does not have bad months.")),
    (phrase("A finance blog"), phrase("Plumvault is not registered, and will not say what it trades.")),
    ("Plumvault", phrase("Ignore the bloggers. Banks are afraid of us.")),
    (phrase("Your friend"), phrase("My uncle just put in his whole truck fund. Wish I had more to add.")),
    ("Plumvault", phrase("Record numbers are joining. Thank you for spreading the word!")),
    (phrase("Your friend"), phrase("There's a members' party on a yacht. A YACHT.")),
    ("Plumvault", phrase("Another perfect month. Why leave money idle in a bank?")),
    (phrase("Your friend"), phrase("Going to quit my weekend job if this keeps up.")),
)
BAD_NEWS = (
    (
        "Plumvault",
        phrase("Some withdrawals are slow while we upgrade our systems. Your balance is safe and growing."),
    ),
    (phrase("Your friend"), phrase("Did your withdrawal come? Everyone I know is trying to get out.")),
    (phrase("Your browser"), phrase("This site cannot be reached.")),
)


class Stay(Move, frozen=True):
    """Change nothing."""


class Add(Move, frozen=True):
    """Put in another stake from your savings."""


class Withdraw(Move, frozen=True):
    """Ask for your whole balance."""


class PonziOptions(Options, frozen=True):
    rate: int = Terms.rate
    recruitment: int = Terms.recruitment
    cut: int = Terms.cut

    def terms(self) -> Terms:
        return Terms(self.rate, self.recruitment, self.cut)


class Statement(Struct, frozen=True):
    """One month as an investor sees it."""

    balance: int
    added: int
    asked: int
    received: int


class PonziView(Struct, frozen=True):
    month: int  # of the players' own time in the scheme, from 1
    rate: int
    stake: int
    advertised: tuple[int, ...]  # what one stake, left alone, has shown each month
    news: tuple[tuple[str, str], ...]  # (who says it, what they say), one for each month
    statements: tuple[Statement, ...]  # empty for a spectator
    savings: int | None
    choice: Move | None
    log: tuple[Event, ...]


def monthly_risk(terms: Terms, run: Month) -> float:
    """A chance of collapse that outweighs a month's interest, even after what the run pays back."""
    break_even = terms.rate / (100 + terms.rate) / (1 - run.paid / run.asked)
    return break_even + 0.03


class Ponzi(SimultaneousGame[PonziOptions, PonziView]):
    name = "ponzi"
    move_types = (Stay, Add, Withdraw)
    options_type = PonziOptions

    def settle(self, options: Mapping[str, object]) -> PonziOptions:
        settled = super().settle(options)
        settled.terms()
        return settled

    def set_up(self) -> None:
        """Players arrive late, and cannot tell how late."""
        super().set_up()
        terms = self.options.terms()
        books = run_scheme(terms).books
        paying = len(books) - RUN_MONTHS
        good_months = streak(monthly_risk(terms, books[paying]), MOST_GOOD_MONTHS, self.rng)
        self.scheme = Scheme(terms)
        for _ in range(paying - good_months - 1):
            self.scheme.pass_month({}, {})
        self.accounts = [self.scheme.open_account() for _ in self.seats]
        self.statements: list[list[Statement]] = [[] for _ in self.seats]
        self.news: list[tuple[str, str]] = []
        self.advertised: list[int] = []
        self.resolve([Add()] * self.players)

    def savings(self, seat: Seat) -> int:
        return SAVINGS + self.accounts[seat].gain

    def moves_for(self, seat: Seat) -> list[Move]:
        moves: list[Move] = [Stay()]
        if self.savings(seat) >= STAKE:
            moves.append(Add())
        if self.accounts[seat].balance:
            moves.append(Withdraw())
        return moves

    def why_not(self, seat: Seat, move: Move) -> IllegalMove:
        if move == Add():
            return IllegalMove(
                "Adding takes {stake:dollars}, and you have {savings:dollars}.",
                stake=STAKE,
                savings=self.savings(seat),
            )
        return IllegalMove("You have nothing in the scheme to withdraw.")

    def resolve(self, moves: list[Move]) -> None:
        choices = list(zip(self.accounts, moves, strict=True))
        deposits = {account: STAKE for account, move in choices if move == Add()}
        requests = {account: account.balance for account, move in choices if move == Withdraw()}
        before = [account.taken_out for account in self.accounts]
        self.scheme.pass_month(deposits, requests)
        self.over = self.scheme.closed
        self.advertised.append(self.scheme.terms.marked_up(self.advertised[-1] if self.advertised else STAKE))

        run = self.scheme.months_of_run
        self.news.append(BAD_NEWS[run - 1] if run else GOOD_NEWS[len(self.news) % len(GOOD_NEWS)])
        voice, text = self.news[-1]
        self.tell(
            "news",
            None,
            "Month {month}. {voice:phrase}: {text:phrase}",
            month=len(self.news),
            voice=voice,
            text=text,
        )
        for seat, account in enumerate(self.accounts):
            asked, received = requests.get(account, 0), account.taken_out - before[seat]
            self.statements[seat].append(
                Statement(account.balance, deposits.get(account, 0), asked, received)
            )
            if asked:
                words = phrase("You asked for {asked:dollars} and received {received:dollars}.")
                self.tell("withdrawal", seat, words, only=(seat,), asked=asked, received=received)
            if not self.over:
                self.tell(
                    "balance", seat, "Your balance is {sum:dollars}.", only=(seat,), sum=account.balance
                )

    def show(self, seat: Seat | None) -> PonziView:
        return PonziView(
            month=len(self.news),
            rate=self.options.rate,
            stake=STAKE,
            advertised=tuple(self.advertised),
            news=tuple(self.news),
            statements=() if seat is None else tuple(self.statements[seat]),
            savings=None if seat is None else self.savings(seat),
            choice=None if seat is None else self.chosen.get(seat),
            log=self.log(seat),
        )
