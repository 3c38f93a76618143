"""Who is asked about real prices, and what the builds fetch. The only price site here is the stand-in."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from cryptogames.market import consent, landmarks, store
from cryptogames.market.download import download
from tests.app.shared import run
from tests.browser.installs import ROOT, call
from tests.market.stand_in import HISTORY, stand_in  # noqa: F401

SAMPLE = ROOT / "tests/market/samples/download-prices-1.json"
NOT_FOUND = dict.fromkeys(range(1, 6), (404, {}, b""))


@pytest.fixture
def price_site(stand_in):  # noqa: F811
    stand_in.page = len(HISTORY)
    return stand_in


def kept():
    return {entry.ticker for entry in store.entries()}


async def is_asked(person):
    return (await person.open_room(f"Period {len(person.lines)}")).state["prices"]["asking"]


def test_a_no_is_remembered_on_every_device_and_after_a_restart(price_site):
    async def first(server):
        owner = await server.owner()
        laptop, phone = await owner.open_room("One"), await owner.open_room("Two")
        assert laptop.state["prices"]["asking"] and phone.state["prices"]["asking"]
        assert await laptop.say("noprices") is None
        await phone.until(lambda state: not state["prices"]["asking"])

    async def later(server):
        assert not await is_asked(await server.owner())

    run(first)
    run(later)
    assert consent.answer() is False and price_site.asked == []


def test_a_yes_downloads_while_a_lesson_opens(price_site):
    async def test(server):
        line = await (await server.owner()).open_room("One")
        price_site.open.clear()
        assert [await line.say("prices"), await line.say("prices")] == [None, None]
        assert await line.say("preview", lesson="scams") is None
        await line.until(lambda state: state["room"]["preview"])
        assert (line.state["prices"]["asking"], line.state["prices"]["share"]) == (False, 0)
        price_site.open.set()
        await line.until(lambda state: state["prices"]["came"])

    run(test)
    assert kept() == set(landmarks.COINS) and len(price_site.asked) == len(landmarks.COINS)


def test_other_teachers_are_never_asked_and_download_only_after_the_owners_yes(price_site):
    async def test(server):
        owner, ana = await server.owner(), await server.teacher("Ana")
        owners, hers = await owner.open_room("One"), await ana.open_room("Two")
        assert not hers.state["prices"]["asking"] and not hers.state["prices"]["allowed"]
        for request in ("prices", "noprices"):
            assert "owner" in str(await hers.say(request))
        assert consent.answer() is None
        await owners.say("noprices")
        assert "owner" in str(await hers.say("prices")) and price_site.asked == []

        price_site.faults = NOT_FOUND
        await owners.say("prices")
        await owners.until(lambda state: state["prices"]["problem"])
        assert "404" in str(owners.state["prices"]["problem"]) and not kept()
        assert not await is_asked(owner)
        await hers.until(lambda state: state["prices"]["allowed"])
        assert await hers.say("prices") is None
        await hers.until(lambda state: state["prices"]["came"])

    run(test)
    assert kept() == set(landmarks.COINS)


def test_nobody_is_asked_where_daily_prices_are_kept(price_site):
    assert consent.worth_asking()
    download(["BTC"])
    assert not consent.worth_asking()


def test_a_stored_answer_opens_and_a_damaged_one_is_no_answer(home):
    stored = Path(shutil.copy(SAMPLE, home / "download-prices.json"))
    assert consent.answer() is False
    for damaged in (b"", b"\xff", b'{"format":2,"download":true}'):
        stored.write_bytes(damaged)
        assert consent.answer() is None


@pytest.mark.skipif(sys.platform == "win32", reason="binder/postBuild is a shell script")
@pytest.mark.parametrize("case", ["usual", "told not to", "failing"])
def test_binders_build_fetches_prices_unless_told_not_to_and_goes_on_without(price_site, tmp_path, case):
    binder = shutil.copytree(ROOT / "binder", tmp_path / "binder")
    (binder / "no-prices").unlink(missing_ok=True)
    if case == "told not to":
        (binder / "no-prices").touch()
    if case == "failing":
        price_site.faults = NOT_FOUND
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    call(
        binder / "postBuild", cwd=tmp_path, env={"PATH": path, "JUPYTER_CONFIG_DIR": str(tmp_path / "config")}
    )
    assert kept() == (set(landmarks.COINS) if case == "usual" else set())
    assert bool(price_site.asked) == (case != "told not to")
