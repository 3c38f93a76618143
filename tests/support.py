"""Ways to play games quickly, for any test."""

import heapq
import itertools
from random import Random

import cryptogames as cg
from cryptogames.base.words import fill


def play_on(game, rng, bots=None, moves=100_000):
    """Let bots (one name a seat), or else chance, play on. Yields (seat, move) before each is made."""
    known = cg.bots_for(game.name)
    for _ in range(moves):
        if not game.to_move():
            return
        seat = rng.choice(game.to_move())
        legal = game.legal_moves(seat)
        move = known[bots[seat]](game.view(seat), legal, rng) if bots else rng.choice(legal)
        yield seat, move
        game.play(seat, move)


def finish(game, bots=None, seed=0, moves=100_000):
    for _ in play_on(game, Random(seed), bots, moves):
        pass
    return game


def all_views(game):
    return [game.view(seat) for seat in (None, *game.seats)]


def worded(message):
    """A refusal or a dismissal, as a browser that knows no names would put it."""
    words = message.get("words") or message["text"]
    return fill(words, message["facts"]) if message.get("facts") else words


class FakeTimer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeLoop:
    """An event loop whose time passes only in `advance`."""

    def __init__(self):
        self.now = 0.0
        self.timers = []
        self.order = itertools.count()

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        timer = FakeTimer(callback)
        heapq.heappush(self.timers, (self.now + delay, next(self.order), timer))
        return timer

    def call_soon_threadsafe(self, callback, *arguments):
        callback(*arguments)

    def advance(self, seconds):
        end = self.now + seconds
        while self.timers and self.timers[0][0] <= end:
            self.now, _, timer = heapq.heappop(self.timers)
            if timer.callback:
                timer.callback()
        self.now = end
