"""The market lab, as a teacher uses it."""

from playwright.sync_api import expect

from tests.browser.servers import PATIENCE
from tests.market.stand_in import HISTORY, StandIn

CHARTS = 11
DOUBTFUL = b"Date;Close\n01/02/2024;1.234\n02/02/2024;1.250\n03/02/2024;1.100\n"
TRADES = b"Date,Coin,Price\n2024-03-01,Mine,5\n2024-03-02,Yours,70\n2024-03-03,Mine,6\n"


def test_from_made_up_prices_to_a_download_and_a_file(start_app, new_page, assert_accessible):
    with StandIn() as service:
        page = start_app(env=service.env).open(new_page(width=360, dark=True), "lab")
        titles = page.locator(".cg-figure figcaption")
        expect(titles).to_have_count(CHARTS, timeout=PATIENCE * 1000)
        expect(titles.filter(has_text="Made-up prices, not history")).to_have_count(CHARTS - 1)
        assert_accessible(page)

        service.open.clear()
        page.get_by_role("button", name="Download real prices").press("Enter")
        expect(page.get_by_role("progressbar", name="Download")).to_be_visible()
        slider = page.get_by_role("slider", name="A bear market is a fall of")
        for _ in range(6):  # The page still answers while the download waits.
            slider.press("ArrowRight")
        expect(titles.nth(1)).to_contain_text("falls of 50% or more")
        expect(slider).to_be_focused()
        service.open.set()
        expect(titles.first).to_contain_text("Bitcoin went from $1,189")
        expect(titles.filter(has_text="a year for Bitcoin")).to_have_count(1)  # shares are not downloaded
        expect(titles).to_have_count(CHARTS)

    page.get_by_label("From", exact=True).fill(str(HISTORY[-499].day))
    expect(page.get_by_text(f"499 prices, {HISTORY[-499].day}")).to_be_visible()

    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": DOUBTFUL}
    page.get_by_label("Or use your own price file").set_input_files(file)
    page.get_by_role("button", name="1 February 2024").press("Enter")
    page.get_by_role("button", name="1234").press("Enter")
    expect(titles.first).to_contain_text("from 1,234 to 1,100")
    page.get_by_role("button", name="Keep on this computer").press("Enter")
    expect(page.get_by_text("Kept as MINE")).to_be_visible()
    expect(page.get_by_text("This needs 365 days of prices").first).to_be_visible()

    page.get_by_label("Or use your own price file").set_input_files(file | {"buffer": TRADES})
    page.get_by_role("button", name="Mine", exact=True).press("Enter")
    page.get_by_role("button", name="Keep on this computer").press("Enter")
    expect(page.get_by_text("would lose or change 3 of its 3 prices")).to_be_visible()
    page.get_by_role("button", name="Replace them").press("Enter")
    expect(page.get_by_text("Kept as MINE")).to_be_visible()
    page.emulate_media(color_scheme="light")
    expect(page.locator(".cg-dark")).to_have_count(0)
    assert_accessible(page)


def test_in_jupyterlab_a_slider_keeps_its_arrow_keys(lab, page):
    panel = lab.run(
        page,
        "from cryptogames.charts.prices import recovery_chart\n"
        "from cryptogames.ui.prices import ChartView, Slider\n"
        'ChartView(recovery_chart, fall=Slider("Fall", 0.1, 0.9, value=0.7, step=0.1))',
    )
    panel.get_by_role("slider", name="Fall").press("ArrowRight")
    expect(panel.locator("figcaption")).to_contain_text("needs a rise of 400%", timeout=PATIENCE * 1000)
    assert "Fail to get yarn" not in lab.log  # as when a package.json above .venv says "type": "module"
