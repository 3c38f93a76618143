import ssl
from datetime import timedelta

import pytest
import truststore
from click.testing import CliRunner

from cryptogames.cli.prices import command
from cryptogames.market import landmarks, store
from cryptogames.market.download import CREDIT, DownloadError, RateLimit, download
from cryptogames.market.history import history
from tests.market.files.layouts import BARS, make_bars, table
from tests.market.stand_in import HISTORY, StandIn, stand_in  # noqa: F401

DATES, CLOSES = tuple(bar.day for bar in HISTORY), tuple(bar.close for bar in HISTORY)
REFUSAL = {"error": {"type": "forbidden", "message": "Requested metric is not available."}}


@pytest.fixture(autouse=True)
def service(stand_in):  # noqa: F811
    stand_in.page = len(HISTORY) // 2 + 1
    return stand_in


@pytest.fixture
def limit():
    """A rate limit whose clock only moves when it sleeps."""
    slept = []
    return RateLimit(clock=lambda: sum(slept), sleep=slept.append)


def kept():
    return {path.name: path.read_bytes() for path in store.folder().iterdir()}


def test_every_page_of_every_coin_is_kept_with_its_credit(service, limit):
    told = []
    download(progress=lambda done, doing: told.append(done), limit=limit)
    assert [query["assets"] for query in service.asked[::2]] == ["btc", "eth", "xmr", "bch", "ltc"]
    assert told == sorted(told) and (told[0], told[-1]) == (0, 1)
    for prices in map(history, landmarks.COINS):
        assert (prices.dates, prices.closes, prices.source, prices.simulated) == (
            DATES,
            CLOSES,
            CREDIT,
            False,
        )


def test_no_more_than_ten_requests_go_out_in_six_seconds(service, limit):
    service.page, times = len(HISTORY) // 6 + 1, []
    download(progress=lambda done, doing: "days" in doing and times.append(limit.clock()), limit=limit)
    assert len(times) == 30 and all(
        later - earlier > 6 for earlier, later in zip(times, times[10:], strict=False)
    )


def test_a_busy_service_is_asked_again_after_the_wait_that_it_names(service, limit):
    service.faults = {1: (429, {"Retry-After": "2"}, REFUSAL), 2: (503, {}, b"")}
    assert download(["BTC"], limit=limit)[0].prices.closes == CLOSES
    assert limit.clock() == 8


def test_days_without_a_price_are_left_out(service, limit):
    rows = [{"time": str(day), "PriceUSD": None if day == DATES[1] else "7"} for day in DATES]
    service.faults = {1: (200, {}, {"data": rows})}
    assert download(["BTC"], limit=limit)[0].prices.dates == DATES[:1] + DATES[2:]


@pytest.mark.parametrize("bars", [HISTORY[:7], HISTORY[-7:], HISTORY[:-90], HISTORY[:9] + HISTORY[-9:]])
def test_a_first_download_that_is_cut_short_is_not_kept(service, limit, bars):
    service.bars = bars
    with pytest.raises(DownloadError, match=f"only part of the history: {len(bars):,} days"):
        download(["BTC"], limit=limit)
    assert not store.entries()


def test_a_download_does_not_replace_a_much_longer_one(service, limit):
    whole, service.bars = service.bars, make_bars(2_000, DATES[0] - timedelta(2_000)) + HISTORY
    download(["BTC"], limit=limit)
    service.bars = whole
    with pytest.raises(DownloadError, match="far fewer days"):
        download(["BTC"], limit=limit)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ((403, {}, REFUSAL), "403: Requested metric is not available"),
        ((429, {}, b"slow down"), "429"),
        ((302, {"Location": "/sign-in"}, b""), "302"),
        ((200, {}, b"<html>Blocked"), "not prices"),
        ((200, {}, b" " * 6_000_000), "more than 5 MB"),
        ((200, {}, {"data": []}), "no usable prices"),
        ((200, {}, {"data": [{"time": "soon", "PriceUSD": "1"}]}), "no usable prices"),
        ((200, {}, {"data": [{"time": "2020-01-01", "PriceUSD": "1"}]}), "only part"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_coin_that_fails_is_named_and_left_as_it_was_and_the_others_are_kept(service, limit, fault, cause):
    download(["ETH"], limit=limit)
    before = kept()
    service.faults = dict.fromkeys((5, 6, 7) if fault[0] == 429 else (5,), fault)
    with pytest.raises(DownloadError, match=f"^Ethereum did not come: .*{cause}.* Kept: Bitcoin, Monero"):
        download(["BTC", "ETH", "XMR"], limit=limit)
    assert before.items() < kept().items() and len(kept()) == 3


def test_pages_that_loop_or_lead_elsewhere_are_not_followed(service, limit):
    service.faults = dict.fromkeys((1, 2), (200, {}, {"data": [], "next_page_url": service.url}))
    with pytest.raises(DownloadError, match="without end"):
        download(["BTC"], limit=limit)
    with StandIn() as elsewhere:
        service.faults = {3: (200, {}, {"data": [], "next_page_url": elsewhere.url})}
        with pytest.raises(DownloadError, match="another site"):
            download(["BTC"], limit=limit)
        assert not elsewhere.asked


def test_a_silent_service_times_out(service):
    service.open.clear()
    with pytest.raises(DownloadError, match=r"Bitcoin, .*, Litecoin did not come: .* did not answer"):
        download(timeout=0.05)
    assert len(service.asked) <= 2


def test_the_systems_certificates_are_used_and_a_refusal_is_not_blamed_on_the_network(service, monkeypatch):
    def distrust(*arguments, **options):
        raise ssl.SSLCertVerificationError("unknown issuer")

    monkeypatch.setattr(truststore.SSLContext, "wrap_socket", distrust)
    monkeypatch.setenv("CRYPTOGAMES_PRICES_URL", service.url.replace("http:", "https:"))
    with pytest.raises(DownloadError, match="does not trust the site's certificate") as refusal:
        download()
    assert "offline" not in str(refusal.value)


def test_a_dropped_connection_is_reported(service):
    service.answer = None  # The handler fails, and hangs up.
    with pytest.raises(DownloadError, match="could not be reached"):
        download()


def prices(*words):
    result = CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False)
    return result.exit_code, result.output


def test_the_command_downloads_and_lists(service):
    assert "made-up coin" in prices("list")[1]
    service.faults = {1: (403, {}, REFUSAL)}
    code, output = prices("download")
    assert code == 1 and "Bitcoin did not come" in output and "LTC  2017" in output and "CC BY" in output
    assert [entry.ticker for entry in store.entries()] == ["BCH", "ETH", "LTC", "XMR"]
    code, output = prices("download")
    assert code == 0 and "100%" in output and "CC BY-NC 4.0" in output
    assert f"XMR  {DATES[0]} to {DATES[-1]}" in prices("list")[1]


def test_the_command_adds_a_file_once_its_doubts_are_settled(tmp_path):
    file = tmp_path / "shares.csv"
    file.write_text("Date;Close\n01/02/2024;1.234\n01/03/2024;1.250", encoding="utf-8")
    assert "--monthfirst  for 2 January 2024" in prices("add", file)[1]
    assert '--decimal ","  for 1234' in prices("add", file, "--monthfirst")[1]
    assert not store.entries()
    code, output = prices("add", file, "--monthfirst", "--decimal", ",", "--name", "S&P 500")
    assert code == 0 and "Kept as SP500." in output and history("SP500").closes == (1234, 1250)
    assert prices("remove", "sp500")[0] == 0 and not store.entries()
    assert prices("add", tmp_path / "absent.csv")[0] == prices("remove", "sp500")[0] == 1


def test_the_command_replaces_no_price_unless_told_to(tmp_path):
    def add(bars, *flags):
        (file := tmp_path / "btc-usd.csv").write_text(table("", lambda b: f"{b.day},{b.close}", bars))
        return prices("add", file, *flags)

    assert add(BARS[:20])[0] == add(BARS)[0] == 0
    for bars in (BARS[23:], [bar._replace(close=bar.open) for bar in BARS]):
        code, output = add(bars, "--name", "Bitcoin")
        assert code == 1 and "of its 30 prices" in output and "--replace" in output
    assert store.entries("BTC")[0].prices.closes == tuple(bar.close for bar in BARS)
    assert add(BARS[23:], "--replace")[0] == 0 and len(store.entries("BTC")[0].prices) == 7
    (store.folder() / "BTC.added.json").write_text('{"format": 2}')
    assert "newer version" in add(BARS)[1]


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Date,Coin,Price\n2024-01-01,A,5\n2024-01-02,B,6", ["--asset", "B"]),
        ("Date,Price\n23-01-01,5\n23-02-01,6", ["--yearfirst"]),
        ("Date,Price\n2024-01-01T16:00Z,5", ["--no-midnights"]),
        ("Date,Price\n2024-01-01,500\n2024-01-02,5", ["--leaps"]),
    ],
)
def test_each_question_names_a_flag_that_answers_it(tmp_path, text, flags):
    (file := tmp_path / "toy.csv").write_text(text)
    code, output = prices("add", file)
    assert code == 1 and flags[0] in output
    assert prices("add", file, *flags)[0] == 0
