"""The market lab, the deck maker and the calculator in another language."""

from playwright.sync_api import expect

from tests.browser import pseudo
from tests.browser.servers import PATIENCE

TOOLS = """
from IPython.display import display
from cryptogames.charts.experiments import deck_chart
from cryptogames.ui.calculator import Calculator
from cryptogames.ui.decks import DeckStarter, DeckTable, DeckUpload
from cryptogames.ui.prices import ChartView, DownloadButton, PricePicker, PriceUpload
deck = DeckUpload()
display(DownloadButton(), PriceUpload(), PricePicker(), DeckStarter(), deck, DeckTable(deck))
display(ChartView(deck_chart, profile=deck), Calculator())
"""
NAMES = "Bitcoin", "Altcoin", "Ethereum", "Ether", "BitConnect", "Monero", "Litecoin", "Cash", "Bitconnect"


def test_no_tool_bypasses_the_catalog(start_app, new_page):
    app = start_app(scratch_notebooks=True, env={"CRYPTOGAMES_LANG": pseudo.CODE})
    pseudo.install(app.home)
    page = new_page(width=360)
    page.goto(f"{app.url}?lang={pseudo.CODE}")
    page = app.run(page, TOOLS)
    page.locator(".calc-counter button").first.click()
    expect(page.locator(".calc-values")).to_be_visible()
    expect(page.locator(".cg-figure")).to_be_visible(timeout=PATIENCE * 1000)
    tools = page.locator(".cg-market, .calc")
    expect(tools).to_have_count(8)
    for number, tool in enumerate(tools.all()):
        tool.evaluate("(tool, number) => (tool.id = `tool-${number}`)", number)
        pseudo.assert_translated(page, *NAMES, within=f"#tool-{number}")
