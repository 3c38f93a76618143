"""A table in JupyterLab, whose cell is run again and whose kernel restarts."""

from playwright.sync_api import expect

from tests.browser.servers import run_all_cells, wait_until


def buy(page, step):
    page.locator('[data-trade="buy BTC"]').click()
    expect(page.locator(".cg-table")).to_have_attribute("data-step", str(step))


def restart_kernel(page):
    page.get_by_role("menuitem", name="Kernel", exact=True).click()
    page.locator(".lm-Menu [data-command='kernelmenu:restart-and-clear']").click()
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.locator(".cg-table")).to_have_count(0)


def test_a_game_is_offered_after_a_second_run_and_after_a_restart(lab, new_page):
    page = new_page(height=1400)
    lab.run(page, 'cg.table("moon", 1)')
    buy(page, 1)
    run_all_cells(page)
    page.get_by_role("button", name="Carry on").click()
    buy(page, 2)
    restart_kernel(page)
    run_all_cells(page)
    expect(page.get_by_text("unfinished after 2 moves")).to_be_visible()
    page.get_by_role("button", name="Start a new game").click()
    buy(page, 1)


def test_a_lessons_game_and_answers_come_back_after_a_restart(lab, new_page):
    page = new_page(height=1800)
    start = 'from cryptogames.lessons import Lesson\nlesson = Lesson("Pegs")'
    lab.run(page, start, 'lesson.ask("Which?", ["This", "That"])\nlesson.play("moon", players=1)')
    page.get_by_role("radio", name="That").check()
    page.get_by_role("button", name="Bitcoin Moon!: Play").click()
    buy(page, 1)
    restart_kernel(page)
    run_all_cells(page)
    page.get_by_role("button", name="Carry on").click()
    expect(page.get_by_role("radio", name="That")).to_be_checked()
    buy(page, 2)


def test_ctrl_s_saves_the_notebook_while_a_table_has_the_focus(lab, page):
    panel = lab.run(page, 'cg.table("moon", 1, seed=4242)')
    (notebook,) = (path for path in lab.folder.glob("test-*") if "4242" in path.read_text(encoding="utf-8"))
    buy(page, 1)
    page.keyboard.press("Control+s")
    wait_until(lambda: "widget-view" in notebook.read_text(encoding="utf-8"), "the save", seconds=20)
    page.keyboard.press("a")  # in JupyterLab, a new cell
    expect(panel.locator(".jp-Cell")).to_have_count(2)
