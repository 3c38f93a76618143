"""A first move beside stock Voilà's one button, with empty caches: `python -m tests.benchmarks.start`."""

import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.browser.pages import Pages, chromium
from tests.browser.servers import PATIENCE, App, Server, write_notebook

VISITS = 5
REST = 9  # seconds between visits, in which the app warms its next kernel


# Each runs at every frame, and gives the milliseconds since the page was asked for.
ONE_BUTTON = """() => document.querySelector(".widget-button")?.offsetWidth && performance.now()"""
FIRST_MOVE = """() => {
  if (document.querySelector('.cg-table[data-step="1"]')) return performance.now();
  const buy = document.querySelector('[data-trade="buy BTC"]');
  if (buy?.offsetWidth) window.pressed ??= buy.click() ?? true;
}"""


def visit(browser, url, done):
    """Seconds, and megabytes: HTTP as it was sent, and the socket's messages before any compression."""
    pages, sizes = Pages(browser), []
    page = pages()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sizes.append(len(frame))))
    page.goto(url, wait_until="commit")
    seconds = page.wait_for_function(done, timeout=PATIENCE * 1000).json_value() / 1000
    megabytes = sum(sizes) / 1e6
    page.goto("about:blank")
    pages.close()
    return seconds, megabytes


@contextmanager
def stock_voila():
    with tempfile.TemporaryDirectory() as folder:
        name = write_notebook(Path(folder), ['import ipywidgets\nipywidgets.Button(description="Press")'])
        flags = ["--no-browser", "--Voila.ip=127.0.0.1"]
        with Server([sys.executable, "-m", "voila", f"{folder}/{name}.ipynb", *flags]) as server:
            yield server


def main():
    with stock_voila() as stock, App(warm=True, env={"CRYPTOGAMES_SPEED": "1"}) as app, chromium() as browser:
        ours, theirs = [], []
        for _ in range(VISITS):
            time.sleep(REST)
            theirs.append(visit(browser, stock.url, ONE_BUTTON))
            ours.append(visit(browser, f"{app.url}voila/render/moon.ipynb", FIRST_MOVE))
    for label, visits in (("Stock Voilà, one button", theirs), ("The app, a first move", ours)):
        seconds, megabytes = zip(*visits, strict=True)
        print(f"{label}: {', '.join(f'{each:.2f}' for each in seconds)} s; {median(megabytes):.2f} MB")
    print(f"Median ratio of times: {median(a[0] / b[0] for a, b in zip(ours, theirs, strict=True)):.2f}")


if __name__ == "__main__":
    main()
