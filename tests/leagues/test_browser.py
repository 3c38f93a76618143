"""Handing a bot in, from JupyterLab to the league."""

import pytest

import cryptogames as cg
from tests.leagues.support import asserting, lesson_cells

expect = pytest.importorskip("playwright.sync_api").expect
PRESS = {"role": "button", "name": "Check and download my bot"}


def test_a_student_downloads_the_bot_that_the_league_then_plays(lab, new_page, assert_accessible, tmp_path):
    cells, page = lesson_cells(), new_page(height=1600)
    own = "import cryptogames as cg\nclass Limits:\n    n = 1\nn = 40_000\n" + asserting(
        "n + Limits.n == 40_001"
    )
    lab.run(page, own, cells["deck"], cells["last-check"])
    page.get_by_role(**PRESS).click()
    expect(page.locator(".hand-in [role=alert]")).to_contain_text("Type your name first")
    page.get_by_label("Your full name").press_sequentially("Ana López")
    with page.expect_download() as download:
        page.get_by_label("Your full name").press("Enter")
    assert download.value.suggested_filename == "Ana López - bot.py"
    expect(page.locator(".hand-in [role=status]")).to_contain_text("24 games with no mistake")
    page.get_by_text("What is in the file").click()
    expect(page.locator(".hand-in pre")).to_contain_text("n = 40000")
    assert_accessible(page, within=".hand-in")

    download.value.save_as(tmp_path / "renamed.py")
    results = cg.league(tmp_path, games=3, seed=1, rounds=2, progress=False)
    assert [row.name for row in results.rows if not row.benchmark] == ["Ana López"] and not results.problems


def test_the_bot_is_taken_as_it_is_at_the_press_and_its_mistake_is_shown(lab, page):
    lab.run(page, "import cryptogames as cg\ncg.hand_in('moon')", asserting("view.round < 3"))
    page.get_by_label("Your full name").fill("Ben")
    page.get_by_role(**PRESS).click()
    expect(page.locator(".hand-in [role=alert]")).to_contain_text("assert view.round < 3")
    expect(page.get_by_text("What is in the file")).to_have_count(0)
