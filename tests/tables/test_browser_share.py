from playwright.sync_api import expect

from cryptogames.tables.saves import read_save


def test_on_a_network_the_app_shares_a_game(start_app, new_page):
    app, teacher, student = start_app(env={"CRYPTOGAMES_LAN": "1"}), new_page(width=600), new_page()
    app.open(teacher, "moon").get_by_role("button", name="Share this game").click()
    student.goto(teacher.get_by_role("textbox", name="Link").input_value())
    assert teacher.evaluate("document.documentElement.scrollWidth") <= 600
    student.locator('[data-trade="buy BTC"]').click()
    expect(student.locator(".cg-table")).to_have_attribute("data-step", "1")
    first, second = (read_save(path.read_bytes())[0] for path in app.home.glob("tables/*.json"))
    assert first.seed == second.seed
