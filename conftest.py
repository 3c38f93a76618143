"""Which tests run, and in what order. The whole run is kept from the user's data and from price sites."""

import os
import tempfile
from pathlib import Path

import pytest

from cryptogames.app import skip_iri_grammar

skip_iri_grammar()

pytest_plugins = ["tests.browser.fixtures"]

ROOT = Path(__file__).parent
# The short tests are all that need no browser, these notebooks, and one browser test for each host.
SHORT_NOTEBOOKS = ("bull-and-bear", "volatility", "scams", "build-a-bot", "bubbles")
SHORT_IN_BROWSER = {
    "Voilà": "tests/app/test_browser.py::test_a_notebook_works_with_its_code_hidden_in_light_and_dark",
    "JupyterLab": "tests/app/test_browser_lab.py::test_in_jupyterlab_a_slider_keeps_its_arrow_keys",
    "a room": "tests/classroom/test_browser.py::"
    "test_a_game_ended_early_shows_own_results_and_the_teacher_tidies_from_another_device",
    "the site": "tests/site/test_site.py::"
    "test_the_front_page_opens_with_a_game_that_fits_a_phone_and_keeps_a_tap_for_python",
}
LONGEST = ("test_site.py", "test_browser_teaching.py")  # begun early, so that no worker ends alone


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run every test, and not only the short ones")


def pytest_configure(config):
    if not (config.option.help or names_its_tests(config)):
        check_short_tests_exist()
    folder = tempfile.TemporaryDirectory(prefix="cryptogames-home-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["CRYPTOGAMES_HOME"] = folder.name
    os.environ["CRYPTOGAMES_PRICES_URL"] = "about:blank"


def names_its_tests(config):
    """Tests that are asked for by path, by -k or as the last to fail are run, short or not."""
    return bool(config.option.file_or_dir or config.option.keyword or config.getoption("lf", False))


def check_short_tests_exist():
    gone = [name for name in SHORT_NOTEBOOKS if not (ROOT / "notebooks" / f"{name}.ipynb").is_file()]
    for test in SHORT_IN_BROWSER.values():
        file, name = test.split("::")
        if not ((ROOT / file).is_file() and f"\ndef {name}(" in (ROOT / file).read_text(encoding="utf-8")):
            gone.append(test)
    if gone:
        raise pytest.UsageError(f"conftest.py names short tests that have gone: {', '.join(gone)}")


def needs_browser(item):
    return not {"browser", "engine"}.isdisjoint(getattr(item, "fixturenames", ()))


def is_short(item):
    if item.path.suffix == ".ipynb":
        return item.path.stem in SHORT_NOTEBOOKS
    return not needs_browser(item) or item.nodeid.partition("[")[0] in SHORT_IN_BROWSER.values()


def pytest_collection_modifyitems(config, items):
    """Files with browser tests go last: Playwright keeps a loop running, and others need their own."""
    if not (config.option.all or names_its_tests(config)):
        config.hook.pytest_deselected(items=[item for item in items if not is_short(item)])
        items[:] = filter(is_short, items)
    late = {item.path for item in items if needs_browser(item)}
    items.sort(key=lambda item: (item.path in late, item.path.name not in LONGEST))
