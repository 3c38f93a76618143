"""Keeps the whole test run, notebooks included, away from the user's stored data and from price sites."""

import os
import tempfile

from cryptogames.app import skip_iri_grammar

skip_iri_grammar()

pytest_plugins = ["tests.browser.fixtures"]
LONGEST = ("test_site.py", "test_browser_teaching.py")  # begun early, so that no worker ends alone


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="cryptogames-home-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["CRYPTOGAMES_HOME"] = folder.name
    os.environ["CRYPTOGAMES_PRICES_URL"] = "about:blank"


def pytest_collection_modifyitems(items):
    """Files with browser tests go last: Playwright keeps a loop running, and others need their own."""
    late = {item.path for item in items if "browser" in getattr(item, "fixturenames", ())}
    items.sort(key=lambda item: (item.path in late, item.path.name not in LONGEST))
