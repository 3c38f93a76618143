"""A table on one's own screen: what its browser may ask for, and what it is shown. No widget code."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cryptogames.base.words import Refused, say, told
from cryptogames.catalog import BUILT_IN, new_game, replay, spec_for
from cryptogames.engine import AnyGame, Bot, Seat, refusal
from cryptogames.spec import Setting, Upload
from cryptogames.tables.chores import Chores
from cryptogames.tables.dealer import OWN, Dealer, Loop, Player, Screen, Timer
from cryptogames.tables.saves import Autosave, Keeper, Saved, Seating, Standing, write_save
from cryptogames.tables.share_links import qr_code, read_link, write_link
from cryptogames.tables.shared_screen import SharedScreen
from cryptogames.usercode.mistakes import raised

UNWATCHED = "unwatched"
WATCH_SECONDS = 5  # bots stop when an update has gone unanswered for this long
HURRY = 4
KEEP_SECONDS = 1  # how much of a time limit a refresh can win back


class Request(Struct, frozen=True, tag_field="type", tag=str.lower):
    """A message from the browser."""


class MakeMove(Request, frozen=True, tag="move"):
    seat: Seat
    move: Any


class Look(Request, frozen=True):
    seat: Seat | None


class Watch(Request, frozen=True):
    watching: bool


class Pause(Request, frozen=True):
    paused: bool


class Hurry(Request, frozen=True):
    hurry: bool


class Deal(Request, frozen=True):
    players: tuple[Player, ...]
    answers: dict[str, str]
    uploads: dict[str, Upload] = {}


class Again(Request, frozen=True):
    twist: str | None = None  # one of the game's `Spec.twists`


class Review(Request, frozen=True):
    at: int | None  # None: back to the game


class Save(Request, frozen=True):
    pass


class Open(Request, frozen=True):
    file: Upload
    replace: bool = False  # even a game that is not finished


class Resume(Request, frozen=True):
    token: str | None  # None where the browser stores nothing
    link: str | None = None  # a shared game, which is dealt unless the tab has begun it
    earlier: str | None = None  # the token of the last game at this table, in a tab or a run that has gone


class CarryOn(Request, frozen=True):
    """The answer to the offer of an earlier game."""

    wanted: bool


class Share(Request, frozen=True):
    page: Annotated[str, msgspec.Meta(max_length=2000)]  # the link up to its code


AnyRequest = (
    MakeMove | Look | Watch | Pause | Hurry | Deal | Again | Review | Save | Open | Resume | CarryOn | Share
)


class Session:
    """Calls `show` with each new state and `reply` with each answer that is not a state."""

    dealer: Dealer
    seating: Seating
    screen: SharedScreen
    _reviewing: Dealer | None  # deals the earlier position that is being looked at

    def __init__(
        self,
        game: AnyGame,
        seating: Seating,
        loop: Loop,
        show: Callable[[dict[str, Any]], None],
        reply: Callable[[dict[str, Any]], None],
        speed: float | None = None,
        own_bots: Mapping[str, Bot] | None = None,
        keeper: Callable[[str], Keeper] = Autosave,
        chores: Chores | None = None,
    ) -> None:
        self.spec, self.loop, self.show, self.reply, self.speed = (
            spec_for(game.name),
            loop,
            show,
            reply,
            speed,
        )
        self.own_bots, self._keeper = own_bots or {}, keeper
        self._chores = chores or Chores()
        self._fault: str | None = None  # the latest mistake of someone's bot or rules
        self.answers: dict[str, str] = {}  # to the new-game form, as last given
        self._deals = 0
        self._watched = self._hurried = self._busy = self._stale = False
        self._watchdog: Timer | None = None
        self._autosave: Keeper | None = None
        self._next_keep: Timer | None = None
        self._token: str | None = None
        self._offered: Saved | None = None  # until it is answered, nothing is played or kept
        self._seat(game, seating, Standing())

    @property
    def first_person(self) -> Seat | None:
        return next(iter(self.screen.seats), None)

    def begin(self) -> None:
        """Show the first state."""
        self._publish()

    def receive(self, message: object) -> None:
        """Act on a message from the browser. Whatever goes wrong, the player is told in words."""
        request = None
        self._busy = True
        try:
            request = msgspec.convert(message, AnyRequest)
            self._handle(request)
        except ValueError as error:
            self._refuse(error, request.seat if isinstance(request, MakeMove) else None)
        except Exception as error:
            self._report(error)
        finally:
            self._busy = False
        if self._stale or not isinstance(request, Watch):
            self._publish()

    def time(self) -> float:
        return self.loop.time()

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        """The dealer's loop. Rules that fail on a bot's move must not stop the table without a word."""

        def run() -> None:
            try:
                callback()
            except Exception as error:
                self._report(error)
                self.dealer.stop()

        return self.loop.call_later(delay, run)

    def _report(self, error: Exception) -> None:
        logging.getLogger(__name__).error("A table met a fault", exc_info=error)
        if self.spec.game.name not in BUILT_IN:
            self._note_fault(f"The rules {raised(error)}")
        self._refuse(Refused("Something went wrong, and that was not done. Your game is still here."))

    def _note_fault(self, text: str) -> None:
        self._fault = text

    def close(self) -> None:
        self._autosave = None
        if self._next_keep:
            self._next_keep.cancel()
        self.dealer.close()

    def _handle(self, request: Request) -> None:
        game = self.dealer.game
        match request:
            case MakeMove(seat, move):
                self._offered = None
                self._watch(True)
                self.screen.play(seat, move)
            case Look(seat):
                self.screen.look(seat)
            case Watch(watching):
                self._watch(watching)
            case Pause(True):
                self.dealer.stop()
            case Pause(False):
                self._reviewing = None
                self.dealer.start()
            case Hurry(hurry):
                self._hurried, self.dealer.hurry = hurry, HURRY if hurry else 1
            case Deal(players, answers, uploads):
                done = partial(self._form_was_read, request)
                self._chores.read_form(self.spec, answers, uploads, len(players), done)
            case Again(twist):
                self._again(twist)
            case Review(at):
                self._review(at)
            case Save():
                name = f"{game.name}-{datetime.now():%Y-%m-%d-%H%M}.json"
                text = write_save(game, self.seating, self._standing()).decode()
                self.reply({"type": "saved", "name": name, "text": text})
            case Open(file, agreed):
                opened = self._read(file.data)
                if self._unfinished() and not agreed:
                    self.reply({"type": "unfinished"})
                else:
                    self._seat(*opened)
                    self._review(len(self.dealer.game.steps))
            case Resume() if self._autosave is None:
                self._resume(request)
            case CarryOn(wanted):
                offered, self._offered = self._offered, None
                if offered and wanted:
                    self._seat(*offered)
            case Share(page):
                link = page + write_link(game, self.seating, self.answers)
                self.reply({"type": "shared", "link": link, "qr": qr_code(link)})

    def _form_was_read(self, request: Deal, setting: Setting | ValueError) -> None:
        try:
            if isinstance(setting, ValueError):
                raise setting
            dealt = new_game(self.dealer.game.name, len(request.players), **setting.options)
            seating = Seating(request.players, setting.timed, setting.minutes)
            self._seat(dealt, seating, Standing(hurried=self._hurried, answers=request.answers))
        except ValueError as error:
            self._refuse(error)
        else:
            self._changed()

    def _resume(self, request: Resume) -> None:
        """Go on with this tab's game. One that the player may not expect here is only offered."""
        shared, fault = None, None
        try:
            shared = None if request.link is None else read_link(request.link, self.dealer.game.name)
        except ValueError as error:
            fault = told(error)
        self._token = request.token
        self._autosave = None if request.token is None else self._keeper(request.token)
        saved = self._autosave and self._autosave.read()
        own = self._read(saved) if saved else None
        other = None
        if shared and not (own and _same_deal(own[0], shared[0])):
            game, seating, answers = shared
            self._seat(game, seating, Standing(answers=answers))
            other = own
        elif own:
            self._seat(*own)
        if not own and request.earlier and (saved := self._keeper(request.earlier).read()):
            with suppress(ValueError):  # nobody asked for it, so its damage is no news
                other = self._read(saved)
        self._offered = other if other and _is_unfinished(other[0]) else None
        self._fault = fault or self._fault

    def _again(self, twist: str | None) -> None:
        game = self.dealer.game
        if twist is not None and twist not in self.spec.twists:
            raise Refused("This game cannot be played that way.")
        changes = self.spec.twists[twist](game) if twist else {}
        options = self.spec.at_table(msgspec.to_builtins(game.options), game.players)
        options |= self.spec.sequel(game) if self.spec.sequel else {}
        dealt = new_game(game.name, game.players, **options | changes)
        answers = self.answers | {name: value for name, value in changes.items() if isinstance(value, str)}
        self._seat(dealt, self.seating, Standing(hurried=self._hurried, answers=answers))

    def _unfinished(self) -> bool:
        return _is_unfinished(self.dealer.game)

    def _standing(self) -> Standing:
        dealer = self.dealer
        return Standing(
            dealer.paused, self._hurried, round(dealer.now(), 3), tuple(dealer.kept()), self.answers
        )

    def _seat(self, game: AnyGame, seating: Seating, standing: Standing) -> None:
        lost = [
            player
            for player in seating.players
            if player.bot and player.bot.startswith(OWN) and player.bot not in self.own_bots
        ]
        usual = self.spec.usual_bots[-1]
        seating = replace(
            seating,
            players=tuple(
                replace(player, bot=usual) if player in lost else player for player in seating.players
            ),
        )
        dealer = self._dealer_for(game, seating, standing.seconds)
        for seat, move in standing.kept:
            dealer.keep(seat, move)
        self._fault = (
            say("A save cannot hold a function, so {bot} now plays for {name}.", bot=usual, name=lost[0].name)
            if lost
            else None
        )
        if self._deals:
            self.dealer.close()
        self.dealer, self.seating, self.screen = dealer, seating, SharedScreen(dealer)
        self._deals += 1
        self._reviewing = self._offered = None
        self._debriefs: dict[Seat | None, object] = {}
        self._stored: tuple[int, Standing] | None = None
        self._hurried, self.answers = standing.hurried, standing.answers
        dealer.hurry = HURRY if self._hurried else 1
        self._watch(self._watched)
        if not (self.spec.wait_for_start or standing.paused):
            dealer.start()
        dealer.on_change = self._changed

    def _dealer_for(self, game: AnyGame, seating: Seating, seconds: float = 0) -> Dealer:
        players, timed, minutes = msgspec.structs.astuple(seating)
        return Dealer(
            game,
            players,
            self,
            timed=timed,
            minutes=minutes,
            elapsed=seconds,
            speed=self.speed,
            own_bots=self.own_bots,
            on_fault=self._note_fault,
        )

    def _read(self, data: bytes) -> Saved:
        game, seating, standing = self._chores.read_save(data)
        if game.name != self.dealer.game.name:
            title = spec_for(game.name).title
            raise Refused(
                "That is a saved game of {title:phrase}, so open it at that game's table.", title=title
            )
        return game, seating, standing

    def _review(self, at: int | None) -> None:
        if at is None:
            self._reviewing = None
            if not self.spec.wait_for_start:
                self.dealer.start()
        else:
            self.dealer.stop()
            self._reviewing = self._dealer_for(replay(self.dealer.game.record(), max(0, at)), self.seating)

    def _watch(self, watching: bool) -> None:
        self._watched = watching
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None
        (self.dealer.start if watching else self.dealer.stop)(UNWATCHED)

    def _refuse(self, error: Exception, seat: Seat | None = None) -> None:
        self.reply(refusal(error) | {"seat": seat})

    def _changed(self) -> None:
        self._stale = True
        if not self._busy:
            self._publish()

    def _publish(self) -> None:
        self._busy = True
        self.screen.follow()
        self._busy = self._stale = False
        screen = (self._reviewing or self.dealer).screen(self.screen.seat, face_up=bool(self._reviewing))
        self.show(self._state(screen))
        if screen.clock.running and not self._watchdog:
            self._watchdog = self.loop.call_later(WATCH_SECONDS, lambda: self._watch(False))
        if screen.over and screen.seat not in self._debriefs:
            self._debriefs[screen.seat] = None
            self.loop.call_later(0.02, lambda: self._debrief(screen.seat))  # the end screen goes first
        self._keep()
        if self._next_keep:
            self._next_keep.cancel()
        if self._autosave and screen.clock.running and screen.clock.game_left:
            # By way of an update, which must be answered, so that a closed tab stops keeping its old game.
            self._next_keep = self.loop.call_later(KEEP_SECONDS, self._publish)

    def _state(self, screen: Screen) -> dict[str, Any]:
        state = msgspec.structs.asdict(screen) | {
            "seats": self.screen.seats,
            "deal": self._deals,
            "local": True,
            "unfinished": self._unfinished(),
            "offer": self._offered and {"moves": len(self._offered[0].steps)},
            "token": self._autosave and self._token,
            "fault": self._fault,
            "hurry": self._hurried,
            "debrief": self._debriefs.get(screen.seat) if screen.over else None,
            "replay": None,
        }
        if self._reviewing:
            state |= {"moves": (), "replay": {"at": screen.step, "of": len(self.dealer.game.steps)}}
        return state

    def _debrief(self, seat: Seat | None) -> None:
        dealer = self.dealer

        def done(debrief: object) -> None:
            if dealer is self.dealer:
                self._debriefs[seat] = debrief
                self._publish()

        if not dealer.game.to_move():
            bots = [player.bot for player in dealer.players]
            self._chores.end_screen(self.spec, dealer.game, seat, bots, done)

    def _keep(self) -> None:
        game, standing = self.dealer.game, self._standing()
        if self._autosave and not self._offered and self._stored != (len(game.steps), standing):
            self._stored = len(game.steps), standing
            try:
                self._autosave.write(write_save(game, self.seating, standing))
            except OSError as error:
                self._autosave = None
                self._refuse(
                    Refused(
                        "A refresh will not bring this game back ({problem}). Use Save to keep it.",
                        problem=error.strerror,
                    )
                )


def _is_unfinished(game: AnyGame) -> bool:
    return bool(game.steps and game.to_move())


def _same_deal(one: AnyGame, other: AnyGame) -> bool:
    return (one.players, one.seed, one.options) == (other.players, other.seed, other.options)
