from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.paper.reading import cards, read

MINE = "headline,btc\n<b>Пицца</b> 🍕,4000\n".encode()
# The first socket is closed before it opens, so Jupyter tries again with its older protocol.
FAIL_FIRST_SOCKET = """{
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(...where) {
      super(...where);
      if (sockets.push(this) === 1) this.close();
    }
  };
}"""


def choose(page, content):
    page.get_by_label("Deck file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": content}
    )


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download the PDF").press("Enter")
    return started.value.suggested_filename, read(Path(started.value.path()).read_bytes())


def test_a_teacher_prints_a_deck_of_their_own_from_a_phone(app, new_page, assert_accessible):
    page = app.open(new_page(width=360, dark=True, locale="en-US"), "paper")
    panel = page.locator(".paper")
    page.select_option("select[name=deck]", "file")
    choose(page, MINE + b"Oops,lots\n")
    page.get_by_role("button", name="Download the PDF").press("Enter")
    expect(panel.get_by_role("alert")).to_contain_text("Row 3, btc")
    assert_accessible(page)

    choose(page, MINE)
    name, pages = download(page)
    assert name == "moon-letter.pdf"
    assert cards(pages)[0].startswith("<b>Пицца</b>")
    expect(panel.get_by_role("status")).to_contain_text("left out: 🍕")
    expect(page.get_by_role("button", name="Download the PDF")).to_be_focused()

    for field, answer in {"game": "match", "order": "2", "paper": "a4", "backs": "no"}.items():
        page.select_option(f"select[name={field}]", answer)
    name, pages = download(page)
    assert (name, len(pages)) == ("match-a4.pdf", 3)
    page.emulate_media(color_scheme="light")
    assert_accessible(page)


def test_the_pdf_comes_after_the_first_socket_has_failed(start_app, new_page):
    new_page.allow("WebSocket")
    app, page = start_app(), new_page()
    page.add_init_script(FAIL_FIRST_SOCKET)
    app.open(page, "paper")
    assert page.evaluate("sockets.map((socket) => socket.protocol)") == ["", ""]
    memory = psutil.Process(app.process.pid).memory_info
    before = memory().rss
    assert download(page)[1]
    assert memory().rss - before < 100e6
