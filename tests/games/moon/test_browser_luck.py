from playwright.sync_api import expect

from tests.games.moon.test_browser import play_to_the_end


def test_the_end_screen_sets_each_player_beside_other_shuffles(voila, new_page, assert_accessible):
    page = voila.run(new_page(width=360), 'import cryptogames as cg\ncg.table("moon", seed=3, rounds=4)')
    assert play_to_the_end(page) == ["50 cards", "46 cards", "42 cards", "38 cards"]
    page.locator(".cg-ending summary").click()
    panel = page.locator(".moon-luck")
    expect(panel).to_contain_text("Without the floor")
    expect(panel).to_contain_text("So this asks")
    expect(panel.get_by_role("button", name="You")).to_have_attribute("aria-pressed", "true")
    mine = panel.get_by_role("img").first.get_attribute("aria-label")
    assert "1,000 shuffles" in mine

    panel.get_by_role("button", name="Miner").press("Enter")
    expect(panel.get_by_role("img").first).not_to_have_attribute("aria-label", mine)
    expect(panel).to_contain_text("that bot played each shuffle itself")
    expect(panel.get_by_role("button", name="Miner")).to_be_focused()
    assert_accessible(page)
