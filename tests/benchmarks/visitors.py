"""/play: `python -m tests.benchmarks.visitors [VISITORS]`. `school` has them play beside its classes.

First, a first move at /play/moon beside stock Voilà's one button, in turn, each in a new browser profile.
Then the server's memory before and after so many visitors have each played Bitcoin Moon! for a while.
"""

import asyncio
import json
import sys
import time
from random import Random
from statistics import median

from cryptogames.app.network import allow_more_sockets
from tests.app.shared import Person, Shared
from tests.benchmarks.classroom import megabytes, spread
from tests.benchmarks.start import FIRST_MOVE, ONE_BUTTON, VISITS, stock_voila, visit
from tests.browser.pages import chromium
from tests.play.visiting import Visitor

MOVE_EVERY, ARRIVE_WITHIN, PLAY_FOR = 2.0, 10, 25  # seconds


class Player:
    """At /play/moon with its three bots. As a page does, it keeps the game, and says that it is watching."""

    def __init__(self, number, delays):
        self.rng, self.delays = Random(number), delays
        self.save, self.step = None, 0

    async def play(self, server):
        await asyncio.sleep(self.rng.uniform(0, ARRIVE_WITHIN))
        self.page = await Visitor(Person(server.url)).load("moon")
        assert await self.page.connect() is None, "A visitor was turned away"
        self.state, self.asked = await self.page.sit(self.save), None
        assert self.state["step"] >= self.step, "A visitor's moves were lost"
        listening = asyncio.create_task(self.listen())
        try:
            while True:
                await asyncio.sleep(self.rng.uniform(0.5, 1.5) * MOVE_EVERY)
                assert not listening.done(), "A visitor was cut off"
                await self.act()
        finally:
            listening.cancel()
            self.page.socket.close()

    async def act(self):
        if self.state["over"]:
            await self.page.ask("again")
        elif self.state["moves"] and not self.asked:
            self.asked = time.perf_counter()
            await self.page.ask("move", seat=0, move=self.rng.choice(self.state["moves"]))
        else:
            await self.page.ask("watch", watching=True)

    async def listen(self):
        while text := await self.page.socket.read_message():
            news = json.loads(text)
            if "keep" in news:
                self.save, self.step = news["keep"], self.state["step"]
            elif "set" in news:
                self.state = json.loads(news["set"]["state"])
                if self.asked:
                    self.delays.append((time.perf_counter() - self.asked) * 1000)
                    self.asked = None


async def crowd(server, count):
    delays = []
    first = asyncio.create_task(Player(-1, []).play(server))
    await asyncio.sleep(ARRIVE_WITHIN)
    before = megabytes(server)[0]
    players = asyncio.gather(first, *(Player(number, delays).play(server) for number in range(count)))
    await asyncio.wait([players], timeout=PLAY_FOR)
    if players.done():
        players.result()
    each = (megabytes(server)[0] - before) / count
    print(f"Each of {count} visitors: {each:.3f} MB; a move: {spread(delays)}")
    players.cancel()
    await asyncio.gather(players, return_exceptions=True)


def main(count=500):
    allow_more_sockets()
    with Shared(env={"CRYPTOGAMES_SPEED": "1"}) as server:
        with stock_voila() as stock, chromium() as browser:
            pairs = [
                (visit(browser, stock.url, ONE_BUTTON), visit(browser, f"{server.url}play/moon", FIRST_MOVE))
                for _ in range(VISITS)
            ]
        for label, visits in zip(("Stock Voilà", "/play/moon"), zip(*pairs, strict=True), strict=True):
            seconds, sizes = zip(*visits, strict=True)
            print(f"{label}: {', '.join(f'{each:.2f}' for each in seconds)} s; {median(sizes) * 1000:.0f} KB")
        print(f"Median ratio of times: {median(ours[0] / theirs[0] for theirs, ours in pairs):.2f}")
        asyncio.run(crowd(server, int(count)))


if __name__ == "__main__":
    main(*sys.argv[1:])
