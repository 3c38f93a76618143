"""One game and one class in Firefox, and in WebKit."""

import pytest

from tests.browser.classroom import KEEP_PLAYING, teachers_link
from tests.browser.engines import Firefox, WebKit
from tests.browser.servers import write_notebook

ON = ":not([aria-disabled])"


@pytest.fixture(scope="module", params=[Firefox, WebKit])
def engine(request):
    with request.param() as engine:
        yield engine


def test_a_game_is_played_in_the_app(engine, voila):
    name = write_notebook(voila.copies, ["import cryptogames as cg", 'cg.table("moon", seed=3, rounds=2)'])
    engine.open(f"{voila.url}voila/render/{name}.ipynb")
    engine.text(".app-ready .moon-yours")
    engine.type(".moon-amount input", "2")
    engine.click(f'[data-trade="buy BTC"]{ON}', "Buy 2")
    engine.click(".moon-quote", "2 coins")
    assert engine.text(".moon-purse") == "Cash $10,000"
    engine.run(KEEP_PLAYING)
    assert "Buy and hold" in engine.text(".moon-standings")
    engine.assert_sound()
    engine.go("about:blank")


def test_a_class_is_opened_joined_played_and_debriefed(engine, start_app):
    app = start_app()
    teacher = engine.open(teachers_link(app))
    engine.text(".cr-plan select")
    engine.assert_sound()
    engine.click(".cr-game-card input[value=ponzi]")
    engine.click("button", "Open the room")
    code = engine.text(".cr-big-code")

    student = engine.open(f"{app.url}join")
    engine.type("[name=code]", code.lower())
    engine.type("[name=nickname]", "Ana")
    engine.click("button[type=submit]")
    assert engine.text(".cr-who") == f"AnaRoom {code}"

    engine.window = teacher
    engine.click(f"button{ON}", "Start")
    engine.window = student
    engine.click(f"[data-move=withdraw]{ON}")
    engine.run(KEEP_PLAYING)
    assert "You paid in $" in engine.text(".cg-ending:has(.sc-findings)")
    engine.assert_sound()
    engine.go("about:blank")

    engine.window = teacher
    assert "Talk about it" in engine.text(".cr-debrief-panels")
    engine.assert_sound()
    engine.go("about:blank")
