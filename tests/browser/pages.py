"""A browser whose pages are watched for errors and outside requests, and checks on what they show."""

import os
import shutil
import warnings
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.servers import SPEED

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
# The shell, which has no windows to draw, opens a page in a third of the time.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
)
# No other name resolves, so a page that asks for an outside host is caught and its request never leaves.
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")  # to imitate one costs time, and no page needs it
# JupyterLab says this of the outputs that an earlier kernel left in a notebook. The app never may.
LOST_WIDGET = "widget model not found"
DOUBLE_PRESS = 520  # milliseconds, at real speed: just over the guard in widgets/kit/presses.js

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    """The machine's Chromium or Chrome if there is one on PATH, or else Playwright's."""
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        if not (installed or Path(playwright.chromium.executable_path).exists()):
            pytest.skip("needs Chromium: run `python -m playwright install chromium`")
        browser = playwright.chromium.launch(
            executable_path=installed, args=[LOOPBACK_ONLY, "--no-proxy-server", *NO_GPU]
        )
        yield browser
        browser.close()


class Pages:
    """Makes pages, each with cookies and storage of its own, and gathers what goes wrong in them."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.problems = []
        self.expected = []

    def __call__(self, width=1280, dark=False, touch=False, height=None, **options):
        context = self.browser.new_context(
            viewport={"width": width, "height": height or (740 if width < 700 else 900)},
            color_scheme="dark" if dark else "light",
            has_touch=touch,
            **options,
        )
        context.set_default_timeout(30_000)
        context.add_init_script(f"window.cryptogamesSpeed = {SPEED}")
        context.on("console", self.note_console)
        context.on("weberror", lambda event: self.problems.append(f"page error: {event.error}"))
        context.on("request", lambda request: self.note_request(request.url))
        context.on("page", lambda page: page.on("websocket", lambda socket: self.note_request(socket.url)))
        self.contexts.append(context)
        return context.new_page()

    def allow(self, *texts):
        """Expect errors that contain any of these texts, such as "404" or "WebSocket"."""
        self.expected += texts

    def note_console(self, message):
        stale = LOST_WIDGET in message.text and "/voila/" not in message.location["url"]
        if message.type == "error" and not stale:
            self.problems.append(f"console error: {message.text} ({message.location['url'][:200]})")

    def note_request(self, url):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https", "ws", "wss") and parts.hostname not in (
            "127.0.0.1",
            "localhost",
        ):
            self.problems.append(f"outside request: {url}")

    def close(self):
        """Close every page. What a page logs on its way out does not count."""
        problems = list(self.problems)
        while self.contexts:
            context = self.contexts.pop()
            for page in context.pages:
                if "/voila/render/" in page.url:
                    with suppress(Error):
                        page.goto("about:blank", timeout=5000)  # leaving gives the page's kernel back
            context.close()
        self.problems = problems

    def __enter__(self):
        return self

    def __exit__(self, failure, *details):
        self.close()
        problems = [
            problem for problem in self.problems if not any(text in problem for text in self.expected)
        ]
        assert failure or not problems, "\n".join(problems)


def wait_out_double_press(page):
    """After this, a press counts as a new one."""
    page.wait_for_timeout(DOUBLE_PRESS / SPEED)


def double_press(button):
    """A slip of the finger, with the guard at its real length."""
    button.page.evaluate("window.cryptogamesSpeed = 1")
    button.page.wait_for_timeout(DOUBLE_PRESS)
    button.dblclick()
    button.page.evaluate(f"window.cryptogamesSpeed = {SPEED}")


def assert_accessible(page, within=None):
    """No sideways scroll, and nothing serious or critical from axe-core.

    `within` is a CSS selector that limits axe to our part of a page, as is needed in JupyterLab.
    """
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow <= 0, f"The page scrolls sideways by {overflow} px"
    if not AXE.is_file():
        assert os.environ.get("CI") != "true", "axe-core is missing: run `npm install`"
        warnings.warn("Accessibility is not checked without axe-core: run `npm install`", stacklevel=1)
        return
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    violations = page.evaluate(
        "async within => (await axe.run(within ?? document, {resultTypes: ['violations']})).violations",
        within,
    )
    serious = [
        f"{violation['id']}: {node['html'][:200]}\n    {node['failureSummary']}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious, "\n".join(serious)
