"""Fixtures for tests in a real browser.

Pages. A console error, a page error or a request to an outside host fails the test.
    page                        1280 pixels wide, light
    new_page(width=360, dark=True, touch=True)      another, as on another device
    new_page.allow("WebSocket")                     expect errors that contain this text
    assert_accessible(page, within=None)            axe-core, and no sideways scroll

Servers. Each is the real command on a free port, with a scratch CRYPTOGAMES_HOME and clocks 20 times as
fast. Each has `.url` (ending in a slash), `.port`, `.home`, `.log`, `.kernels()` and `.kill()`.
    app.open(page, "moon")                          a notebook in the app, once its widgets are drawn
    voila.run(page, 'cg.table("moon", seed=3)')     a one-off notebook; a cell that starts "md:" is Markdown
    lab.open(page, "moon"), lab.run(page, code)     the same in JupyterLab, with all cells run
    start_app("--max-kernels", 1, home=, env=, port=, scratch_notebooks=)      a private app for one test
    start_lab(home=, env=)                          a private JupyterLab

`app`, `voila` and `lab` last for the whole run, so leave their homes as you found them.
After `page.reload()`, call `wait_for_widgets(page)` from `tests.browser.servers`.

The same from a script in the repository's folder, for screenshots:

    from tests.browser.pages import Pages, chromium
    from tests.browser.servers import App

    with App(scratch_notebooks=True) as app, chromium() as browser, Pages(browser) as new_page:
        page = app.run(new_page(width=360, dark=True), 'cg.table("moon")')
        page.screenshot(path="moon.png", full_page=True)
"""

import os
from contextlib import ExitStack

import pytest

from tests.browser import pages
from tests.browser.servers import App, Lab


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """In CI, a browser test that is skipped has failed."""
    report = yield
    in_browser = item.path.name.startswith("test_browser") or "browser" in getattr(item, "fixturenames", ())
    if in_browser and report.skipped and os.environ.get("CI") == "true" and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A browser test may not be skipped in CI. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def browser():
    with pages.chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser):
    with pages.Pages(browser) as new_page:
        yield new_page


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def assert_accessible():
    return pages.assert_accessible


@pytest.fixture(scope="session")
def app():
    with App() as app:
        yield app


@pytest.fixture(scope="session")
def voila():
    with App(scratch_notebooks=True, warm=True) as app:
        yield app


@pytest.fixture(scope="session")
def lab():
    with Lab() as lab:
        yield lab


@pytest.fixture
def private_servers(new_page):
    """Stops a test's own servers, after its pages are closed so that they don't see them go."""
    with ExitStack() as servers:
        yield servers
        new_page.close()


@pytest.fixture
def start_app(private_servers):
    return lambda *flags, **options: private_servers.enter_context(App(*flags, **options))


@pytest.fixture
def start_lab(private_servers):
    return lambda **options: private_servers.enter_context(Lab(**options))
