"""A local stand-in for Coin Metrics, with made-up prices."""

import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.market.files.layouts import make_bars

START = date(2017, 8, 1)
HISTORY = make_bars((date.today() - START).days, START)


class StandIn(ThreadingHTTPServer):
    """`faults` maps a request's number to (status, headers, body). Clearing `open` holds answers back."""

    def __init__(self, page=2_000):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v4/timeseries/asset-metrics"
        self.env = {"CRYPTOGAMES_PRICES_URL": self.url, "no_proxy": "127.0.0.1"}
        self.bars, self.page = HISTORY, page
        self.asked, self.faults = [], {}
        self.open = threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *error):
        self.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, address):
        """A client that gave up waiting has closed its end."""

    def answer(self, query):
        start = int(query.get("next_page_token", 0))
        rows = [
            {
                "asset": query["assets"],
                "time": f"{bar.day}T00:00:00.000000000Z",
                query["metrics"]: str(bar.close),
            }
            for bar in self.bars[start : start + self.page]
        ]
        page = {"data": rows}
        if start + self.page < len(self.bars):
            page["next_page_url"] = f"{self.url}?{urlencode(query | {'next_page_token': start + self.page})}"
        return 200, {}, page


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, query = self.server, dict(parse_qsl(urlsplit(self.path).query))
        server.asked.append(query)
        status, headers, body = server.faults.get(len(server.asked)) or server.answer(query)
        server.open.wait()
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *details):
        pass


@pytest.fixture
def stand_in(monkeypatch):
    with StandIn() as server:
        for name, value in server.env.items():
            monkeypatch.setenv(name, value)
        yield server
