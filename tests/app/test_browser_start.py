"""What makes a page start quickly. The time itself is in tests/benchmarks/start.py."""

import psutil
from playwright.sync_api import expect

from tests.browser.servers import wait_until

SENT = "performance.getEntriesByType('resource').reduce((sum, entry) => sum + entry.transferSize, 0)"
PIECES = """performance.getEntriesByType('resource')
    .map((entry) => entry.name).filter((name) => name.endsWith('.voila.js'))"""
ABOUT = """import os, sys
print(os.getpid(), "cryptogames.ui.prices" in sys.modules, os.environ["SERVER_SOFTWARE"][:6], os.getcwd())"""


def test_scripts_come_joined_compressed_only_once_and_only_if_needed(voila, page):
    voila.open(page, "moon")
    assert 1e5 < page.evaluate(SENT) < 1.3e6
    assert page.evaluate(PIECES) == [], "app/scripts.py did not find these pieces, unless they are MathJax."
    voila.run(page, r'from IPython.display import Math; Math(r"\frac{1}{2}")')
    expect(page.locator("mjx-container")).to_be_attached()
    assert page.evaluate(SENT) < 4e5  # MathJax alone


def test_a_warm_kernel_serves_one_page_and_a_dead_one_none(start_app, new_page):
    app, page = start_app(scratch_notebooks=True, warm=True), new_page()

    def served():
        pid, warm, *rest = app.run(page, ABOUT).inner_text(".app-output").strip().split(maxsplit=3)
        assert rest == ["voila/", str(app.copies.resolve())]
        return int(pid) if warm == "True" else None

    first = wait_until(served, "a page to be given the warm kernel")
    page.goto("about:blank")
    wait_until(lambda: not psutil.pid_exists(first), "that kernel to end with its page")
    for kernel in wait_until(app.kernels, "the next kernel to start"):
        kernel.kill()
    assert served() != first
