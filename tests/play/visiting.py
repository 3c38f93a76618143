"""A page of /play with no browser: its data, and its socket."""

import base64
import json
import re

from tornado import websocket


class Visitor:
    def __init__(self, person):
        self.person, self.news = person, []

    async def load(self, name):
        self.html = (await self.person.get(f"play/{name}")).body.decode()
        self.data = json.loads(re.search(r'id="site-data">(.*?)</script>', self.html)[1])
        return self

    async def connect(self):
        """The status that the server answers with."""
        url = f"{self.person.url.replace('http', 'ws', 1)}play/{self.data['python']['socket'][2:]}"
        self.socket = await websocket.websocket_connect(self.person.request(url))
        self.person.lines.append(self)
        return await self.hear("status")

    async def order(self, number, **order):
        await self.socket.write_message(json.dumps({"id": number, **order}))

    async def hear(self, name):
        """The next news of this name. None if the socket is closed first."""
        while (text := await self.socket.read_message()) is not None:
            self.news.append(news := json.loads(text))
            if name in news:
                return news[name]
        return None

    async def state(self, wanted=lambda state: True):
        while not wanted(state := json.loads((await self.hear("set"))["state"])):
            pass
        return state

    async def sit(self, save=None):
        """Open the page's first table, with the game that this browser has kept."""
        resume = {"type": "resume", "token": "t", "saved": {"t": save}}
        await self.order(0, open=self.data["widgets"][0]["open"] | {"resume": resume})
        return await self.state()

    async def ask(self, kind, **fields):
        await self.order(0, message={"type": kind, **fields})


def upload(name, data):
    return {"name": name, "data": base64.b64encode(data).decode()}
