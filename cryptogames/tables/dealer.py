"""One live table: who sits where, bots, countdowns and the pause. It turns time into recorded moves."""

import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import force_setattr

from cryptogames.base.words import Refused
from cryptogames.catalog import BUILT_IN, spec_for
from cryptogames.engine import AnyGame, Bot, IllegalMove, Move, Seat, Step, TimeUp, plain, too_late
from cryptogames.usercode.mistakes import Fault, move_bot

log = logging.getLogger(__name__)

LONGEST_NAME = 24
MOST_MINUTES = 600
PAUSED = "paused"
OWN = "own:"  # begins the name of a bot that is someone's function, which no save can hold
LOG_LINES = 60


class Timer(Protocol):
    def cancel(self) -> None: ...


class Loop(Protocol):
    """The part of an asyncio loop that a dealer uses."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer: ...


class Player(Struct, frozen=True):
    """A person, or the bot of that name. `you` marks a person whom screens address rather than name."""

    name: str
    bot: str | None = None
    you: bool = False

    def __post_init__(self) -> None:
        if self.name == "You" and not self.bot:  # as people type it, and as saves of format 1 may have it
            force_setattr(self, "you", True)


class Clock(Struct, frozen=True):
    """Real seconds still to run when the screen was made. The browser counts them down."""

    timed: bool
    paused: bool
    running: bool
    started: bool
    hold: float
    left: float | None
    limit: float | None
    fixed: bool
    locked: tuple[float, ...]  # one for each seat
    game_left: float | None


class Screen(Struct, frozen=True):
    """Everything that one seat's browser is told about a game."""

    game: str
    title: str
    seat: Seat | None
    players: tuple[Player, ...]
    view: Any
    about: str
    props: Any
    moves: tuple[Move, ...]
    to_move: tuple[Seat, ...]
    passed: bool  # this seat's pass is being kept until the fixed pause ends
    armed: Move | None  # what this seat has sent ahead of time
    over: bool
    winners: tuple[Seat, ...]
    step: int
    clock: Clock


def default_speed() -> float:
    """How fast clocks run: 1, unless `CRYPTOGAMES_SPEED` says otherwise, as tests and demos do."""
    with suppress(ValueError):
        if 0 < (speed := float(os.environ.get("CRYPTOGAMES_SPEED", "1"))) < inf:
            return speed
    return 1.0


def check_table(game: AnyGame, players: Sequence[Player], minutes: float | None) -> None:
    """Refuse a seating or a time limit that cannot be dealt."""
    bots = spec_for(game.name).bots
    if len(players) != game.players:
        raise ValueError(f"This game has {game.players} seats, but {len(players)} players were named.")
    for player in players:
        if not 0 < len(player.name.strip()) <= LONGEST_NAME:
            raise Refused("Every player needs a name of 1 to {most} characters.", most=LONGEST_NAME)
        if player.bot is not None and player.bot not in bots and not player.bot.startswith(OWN):
            raise ValueError(f"There is no bot called {player.bot!r:.40}. The bots are: {', '.join(bots)}.")
    if minutes is not None and not (isinstance(minutes, (int, float)) and 0 < minutes <= MOST_MINUTES):
        raise Refused("A time limit is more than 0 and at most {most} minutes.", most=MOST_MINUTES)
    if minutes is not None and not game.has_time_limit():
        raise Refused("This game has no time limit.")


class Dealer:
    """Runs a game in real time, turning the passing of time into recorded moves.

    Its clock stands still while any reason given to `stop` remains, and a new dealer is paused. It calls
    `on_move` with each move once the rules have accepted it, and then `on_change`. A bot's mistake goes to
    `on_fault`, and its default move is played. Use it from one thread.
    """

    def __init__(
        self,
        game: AnyGame,
        players: Sequence[Player],
        loop: Loop,
        *,
        timed: bool = True,
        minutes: float | None = None,
        elapsed: float = 0,
        patience: float | None = None,
        speed: float | None = None,
        own_bots: Mapping[str, Bot] | None = None,
        on_fault: Callable[[str], None] = log.warning,
        on_move: Callable[[Step], None] = lambda step: None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        check_table(game, players, minutes)
        self.game, self.spec, self.players = game, spec_for(game.name), list(players)
        self.timed, self.minutes, self.on_move, self.on_change = timed, minutes, on_move, on_change
        self.bots, self.on_fault = {**self.spec.bots, **(own_bots or {})}, on_fault
        self.patience = patience  # the limit wherever the game's pace sets none
        self.hurry = 1.0  # bots think this many times faster
        self.stand_ins: set[Seat] = set()
        self.unhurried: set[Seat] = set()  # no limit runs out on these, but a fixed pause's
        self._loop, self._speed = loop, speed or default_speed()
        self._choices, self._delays = Random(f"bots {game.seed}"), Random(f"delays {game.seed}")
        self._stops = {PAUSED}
        self._elapsed = self._began = max(elapsed, game.steps[-1].at / 1000 if game.steps else 0.0)
        self._ran_from = 0.0
        self._time_called = any(step.seat is None for step in game.steps)
        self._public = game.view(None)
        self.pace = self.spec.pace_at(game, self._public, timed)
        self._thinking: dict[Seat, float] = {}  # when each bot will move
        self._passed: set[Seat] = set()
        self._armed: dict[Seat, Move] = {}  # kept out of the record, where it would be a tell
        self._turned_up = -inf  # the end of the last hold that was waited out
        self._locked: dict[Seat, float] = {}  # when each seat that has been locked out may try again
        self._timer: Timer | None = None

    # The clock

    def now(self) -> float:
        """Seconds of play so far."""
        return self._elapsed + (0 if self._stops else (self._loop.time() - self._ran_from) * self._speed)

    @property
    def paused(self) -> bool:
        return PAUSED in self._stops

    def stop(self, reason: str = PAUSED) -> None:
        """Stop the clock and the bots. People may still move, unless the reason is `PAUSED`."""
        if reason not in self._stops:
            self._elapsed = self.now()
            self._stops.add(reason)
            self._changed()

    def start(self, reason: str = PAUSED) -> None:
        """Withdraw one reason for the clock to stand still."""
        if reason in self._stops:
            self._stops.remove(reason)
            self._ran_from = self._loop.time()
            self._changed()

    def close(self) -> None:
        """Stop for good, and call nobody."""
        self.on_change = lambda: None
        self.stop()
        self.stop("closed")

    def stand_in(self, seat: Seat, away: bool) -> None:
        """Sit out for an absent person whenever it is their move, or give them their seat back."""
        self._thinking.pop(seat, None)
        (self.stand_ins.add if away else self.stand_ins.discard)(seat)
        self._changed()

    # Moves that have been made, and are not yet in the record

    def kept(self) -> list[tuple[Seat, Move]]:
        """Passes that wait for the end of a fixed pause, and moves sent ahead of time."""
        passes = [
            (seat, self.game.default_move(seat)) for seat in self.game.to_move() if seat in self._passed
        ]
        return [*passes, *self._armed.items()]

    def keep(self, seat: Seat, move: Move) -> None:
        """Take back one of `kept`, in a game that is being resumed."""
        if isinstance(move, self.spec.ahead):
            self._armed[seat] = move
        elif self.pace.fixed:
            self._passed.add(seat)

    def forget(self, seats: Iterable[Seat]) -> None:
        """These seats have changed hands."""
        for seat in seats:
            self._passed.discard(seat)
            self._armed.pop(seat, None)
            self._thinking.pop(seat, None)
            self.stand_ins.discard(seat)
        self._changed()

    def widen(self, game: AnyGame) -> None:
        """Go on with the same game, dealt again with more seats. Then give it `players` for them."""
        self.game, self._public = game, game.view(None)

    # Moves

    def play(self, seat: Seat, move: object) -> None:
        """A person's move. A refusal raises `IllegalMove`."""
        if self.paused:
            raise IllegalMove("The game is paused.")
        if seat in self.game.to_move():
            if self.now() < self._opens():
                faster = self.pace.beaten_by
                raise IllegalMove("Not yet: wait for the countdown.") if faster is None else too_late(faster)
            if self.now() < self._locked.get(seat, 0):
                raise IllegalMove("Wait a moment before you try again.")
        move = self.game.read_move(move)
        if (
            isinstance(move, self.spec.ahead)
            and self.game.to_move()
            and move not in self.game.legal_moves(seat)
        ):
            if self._armed.pop(seat, None) != move:  # sending it again withdraws it
                self._armed[seat] = move
        elif not self.spec.renderer and seat in self.game.to_move() and move not in self.game.moves_for(seat):
            raise IllegalMove("That is not one of your moves now.")  # a beginner's rules may trust their list
        else:
            self._offer(seat, move)
        self._changed()

    def _offer(self, seat: Seat, move: Move) -> None:
        if self.pace.fixed and seat in self.game.to_move() and move == self.game.default_move(seat):
            self._passed.add(seat)
        else:
            self._record(seat, move)

    def _record(self, seat: Seat | None, move: Move) -> None:
        now = self.now()
        self.game.play(seat, move, round(now * 1000))
        if self.game.name not in BUILT_IN:
            self._try_showing()
        self.on_move(self.game.steps[-1])
        self._public = self.game.view(None)
        before, self.pace = self.pace, self.spec.pace_at(self.game, self._public, self.timed)
        if self.pace.moment != before.moment:
            self._began = now
            self._thinking.clear()
            self._passed.clear()
        if seat is not None:
            self._thinking.pop(seat, None)
            if self.pace.lockout:
                self._locked[seat] = now + self.pace.lockout
            else:
                self._locked.pop(seat, None)
        ready = [holder for holder, armed in self._armed.items() if armed in self.game.legal_moves(holder)]
        if ready:
            self._record(ready[0], self._armed.pop(ready[0]))

    def _try_showing(self) -> None:
        """Take the last move back if the rules fail on what it led to, before anyone stores or sees it."""
        game = self.game
        try:
            self.spec.pace_at(game, game.view(None), self.timed)
            game.winners()
            for seat in game.seats:
                self._drawable(game.view(seat), seat)
                game.legal_moves(seat)
        except Exception:
            game.put_back(len(game.steps) - 1)
            raise

    def _plays_itself(self, seat: Seat) -> bool:
        return self.players[seat].bot is not None or (seat in self.stand_ins and not self.pace.race)

    def _move_for(self, seat: Seat) -> None:
        self._thinking.pop(seat, None)
        if (bot := self.players[seat].bot) is None:
            self._offer(seat, self.spec.sit_out(self.game, seat))
            return
        try:
            move_bot(self.game, seat, self.bots[bot], self._choices, self._offer)
        except Fault as fault:
            self.on_fault(f"{self.players[seat].name} {fault}\nIts default move was played.")
            self._offer(seat, self.game.default_move(seat))

    def _run_out(self) -> None:
        """The limit has passed: bots still thinking decide now, and everyone else gets their default."""
        moment = self.pace.moment
        for seat in self.game.to_move():
            if self.pace.moment == moment and seat in self._thinking:
                self._move_for(seat)
        for seat in self.game.to_move():
            if self.pace.moment == moment and seat in self.game.to_move() and self._is_hurried(seat):
                self._record(seat, self.spec.sit_out(self.game, seat))
        self._began = self.now()

    # What is due, and when

    def _is_hurried(self, seat: Seat | None) -> bool:
        return self.pace.fixed or seat not in self.unhurried

    def _opens(self) -> float:
        return self._began + self.pace.hold

    def _limit(self) -> float | None:
        return self.patience if self.pace.limit is None and not self.pace.race else self.pace.limit

    def _turns_up(self) -> float:
        """When the cards that lie face down for a hold may be seen."""
        opens = self._opens()
        return opens if self.spec.face_down and self.now() < opens and self._turned_up != opens else inf

    @property
    def face_down(self) -> bool:
        """Whether screens are sent the backs of the cards."""
        return bool(self.spec.face_down and self.game.to_move() and (self.paused or self._turns_up() < inf))

    def _closes(self) -> float:
        limit = 0 if self._nothing_to_hide() else self._limit()
        return inf if limit is None else self._opens() + limit

    def _nothing_to_hide(self) -> bool:
        """With one person at the table, a fixed pause ends as soon as nobody has a choice left to make."""

        def decided(seat: Seat) -> bool:
            choices = [move for move in self.game.legal_moves(seat) if not isinstance(move, self.spec.ahead)]
            return seat in self._passed or (self.players[seat].bot is None and len(choices) == 1)

        if not self.pace.fixed:
            return False
        alone = sum(player.bot is None for player in self.players) == 1
        return alone and all(map(decided, self.game.to_move()))

    def _ends(self) -> float:
        return inf if self.minutes is None or self._time_called else self.minutes * 60

    def _changed(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        now, waiting = self.now(), self.game.to_move()
        self._thinking = {seat: due for seat, due in self._thinking.items() if seat in waiting}
        for seat in waiting:
            if self._plays_itself(seat) and seat not in self._thinking and seat not in self._passed:
                bot = self.players[seat].bot or ""
                like = bot if bot in self.spec.bots else self.spec.usual_bots[-1]
                thought = self.spec.think(like, self._public, self._delays) / self.hurry
                self._thinking[seat] = max(now, self._opens(), self._locked.get(seat, 0)) + thought
        due = min([self._closes(), self._ends(), self._turns_up(), *self._thinking.values()])
        if waiting and not self._stops and due < inf:
            self._timer = self._loop.call_later(max(0, due - now) / self._speed, lambda: self._wake(due))
        self.on_change()

    def _wake(self, due: float) -> None:
        if due == self._ends():
            self._time_called = True
            self._record(None, TimeUp())
        elif due == self._closes():
            self._run_out()
        elif due in self._thinking.values():
            self._move_for(min(self._thinking, key=self._thinking.__getitem__))
        else:
            self._turned_up = due
        self._changed()

    # What a seat is shown

    def _drawable(self, view: object, seat: Seat | None) -> object:
        """Our own games' views are ready as they are. Any other becomes a dict with a `log`."""
        if self.game.name in BUILT_IN:
            return view
        data = plain(view._asdict() if hasattr(view, "_asdict") else view)
        return (data if isinstance(data, dict) else {"view": data}) | {
            "log": plain(self.game.log(seat, LOG_LINES))
        }

    def screen(self, seat: Seat | None, face_up: bool = False) -> Screen:
        """All that this seat's browser may be sent. `face_up` is for looking back over a game."""
        game, now, limit = self.game, self.now(), self._limit() if self._is_hurried(seat) else None

        def until(time: float) -> float:
            return round(max(0, time - now) / self._speed, 3)

        waiting, locked = tuple(game.to_move()), [0.0] * game.players
        for other, time in self._locked.items():
            locked[other] = until(time)
        clock = Clock(
            timed=self.timed,
            paused=self.paused,
            running=not self._stops and bool(waiting),
            started=bool(game.steps) or now > 0 or not self.paused,
            hold=until(self._opens()),
            left=None if limit is None else until(self._closes()),
            limit=None if limit is None else limit / self._speed,
            fixed=self.pace.fixed,
            locked=tuple(locked),
            game_left=None if self.minutes is None else until(self.minutes * 60),
        )
        view, moves = game.view(seat), () if seat is None else tuple(game.legal_moves(seat))
        if self.spec.face_down and self.face_down and not face_up:
            view, moves = self.spec.face_down(view), ()
        return Screen(
            game=game.name,
            title=self.spec.title,
            seat=seat,
            players=tuple(self.players),
            view=self._drawable(view, seat),
            about=self.spec.about,
            props=self.spec.props(view),
            moves=moves,
            to_move=waiting,
            passed=seat in self._passed,
            armed=None if seat is None else self._armed.get(seat),
            over=not waiting,
            winners=tuple(game.winners()),
            step=len(game.steps),
            clock=clock,
        )
