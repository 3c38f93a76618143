"""Two weeks of one class in real browsers: a list, absences, homework both ways, and the gradebook."""

import csv
import io

import openpyxl
from playwright.sync_api import expect

from tests.browser.classroom import press, teachers_link
from tests.browser.servers import App
from tests.browser.teaching import NEXT, press_next
from tests.course.writing import START, write_lesson

LIST = """Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Pine, Zora",51,0007,zpine,P3
"Birch, Noor",52,0008,nbirch,P3
"Fir, Kit",53,0009,kfir,P3
"Olmo, Inés",54,0010,iolmo,P3
"""
PEGS = """
lesson.ask("What holds a peg?", ["Reserves", "Hope"], answer=0, why="Money does.")
lesson.ask("What would you check?")
lesson.answers()
"""
FEES = 'lesson.ask("Who always gains from a trade?", ["The buyer", "The exchange"], answer=1)'


def answer_pegs(page, choice):
    page.get_by_label(choice).click()
    expect(page.get_by_label(choice)).to_be_checked()


def test_a_fortnight_ends_in_a_gradebook_equal_to_what_each_student_did(
    tmp_path, new_page, assert_accessible
):
    write_lesson(tmp_path, "md:# Stablecoins", START + PEGS)
    write_lesson(tmp_path, "md:# Fees", START.replace("Stablecoins", "Fees") + FEES, name="fees")
    with App("--notebooks", tmp_path) as app:
        teacher = new_page(height=720)
        teacher.goto(teachers_link(app))
        teacher.get_by_label("A new class’s name").fill("Period 3")
        press(teacher, "Add its class list")
        teacher.locator("input[type=file]").set_input_files(
            {"name": "grades.csv", "mimeType": "text/csv", "buffer": LIST.encode()}
        )
        expect(teacher.get_by_text("4 students from Canvas.")).to_be_visible()
        press(teacher, "Keep this list")
        paper = teacher.context.new_page()
        paper.goto(teacher.get_by_role("link", name="Print everyone’s codes").get_attribute("href"))
        expect(paper.locator(".cr-slip")).to_have_count(4)
        zoras_link = paper.locator(".cr-slip a").first.get_attribute("href")
        room, kits_code = paper.locator(".cr-slip", has_text="Kit Fir").locator(".cr-code").all_inner_texts()
        paper.close()

        def join_by_typing(page, url, name):
            page.goto(f"{url}join")
            page.get_by_label("Room code").fill(room)
            page.get_by_label("Nickname, or your own code").fill(name)
            page.keyboard.press("Enter")

        # Monday. Zora scans her slip, Noor has lost hers, and Kit and Inés are absent.
        zora, noor = new_page(width=360), new_page(width=360)
        zora.goto(zoras_link)
        join_by_typing(noor, app.url, "noor birch")
        expect(
            teacher.locator(".cr-list", has_text=noor.locator(".cr-door-number").inner_text())
        ).to_be_visible()
        assert_accessible(teacher)
        press(teacher, "Let in noor birch")
        expect(noor.locator(".cr-who")).to_contain_text("Noor Birch")
        for label in ("Lessons", "Teach Stablecoins"):
            press(teacher, label)
        press_next(teacher), press_next(teacher)
        answer_pegs(zora, "Reserves"), answer_pegs(noor, "Hope")
        expect(teacher.get_by_text("2 of 2 done")).to_be_visible()
        while teacher.locator(".cr-stage", has_not_text="What would you check?").count():
            press_next(teacher)
        zora.get_by_label("What would you check?").fill("Half a thou")
        zora.reload()
        expect(zora.get_by_label("What would you check?")).to_have_value("Half a thou")
        while teacher.get_by_role("button", name=NEXT).count():
            press_next(teacher)
        press(teacher, "Only what each student missed")
        expect(teacher.get_by_role("heading", level=1)).not_to_contain_text("Moon")
        expect(zora.get_by_role("main")).not_to_contain_text("game")

        # Kit does it at home, where the server has another address. Inés hands in a file.
        kit = new_page(width=360)
        join_by_typing(kit, app.url.replace("127.0.0.1", "localhost"), kits_code)
        press(kit, "Stablecoins: 2 to do")
        while not kit.get_by_label("Reserves").count():
            at = kit.locator(".cr-step").get_attribute("data-step")
            kit.get_by_role("button", name=NEXT).press("Enter")
            expect(kit.locator(".cr-step")).not_to_have_attribute("data-step", at)
        answer_pegs(kit, "Reserves")
        expect(kit.get_by_text("Saved.")).to_be_visible()
        press(kit, "Go to the class")
        ines = app.open(new_page(width=360), "pegs")
        answer_pegs(ines, "Hope")
        ines.get_by_label("What would you check?").fill("Its audits")
        ines.get_by_label("Your name").fill("Ines Olmo")
        with ines.expect_download() as started:
            press(ines, "Hand in")
        started.value.save_as(handed_in := tmp_path / started.value.suggested_filename)
        press(teacher, "Results")
        teacher.locator("input[type=file]").set_input_files(handed_in)
        expect(teacher.get_by_text("1 hand-in was marked.")).to_be_visible()
        expect(teacher.get_by_text("2 of 4 missed it.")).to_be_visible()
        press(teacher, "Its audits")
        expect(teacher.get_by_role("status").get_by_text("Its audits")).to_be_visible()
        assert_accessible(teacher)
        press(teacher, "Made-up names")
        expect(teacher.locator(".cr-teach")).not_to_contain_text("Olmo")
        press(teacher, "Made-up names")

        # The next Monday, without Noor and Inés.
        noor.close()
        for label in ("Lessons", "Teach Fees"):
            press(teacher, label)
        press_next(teacher), press_next(teacher)
        zora.get_by_label("The buyer").click(), kit.get_by_label("The exchange").click()
        expect(teacher.get_by_text("2 of 2 done")).to_be_visible()
        press(teacher, "Results")

        one = teacher.request.get(f"{app.url}teach/{room.replace(' ', '')}/marks.csv?lesson=1").text()
        assert "Stablecoins" in one and "Fees" not in one

        def fetched(label):
            return teacher.request.get(
                teacher.get_by_role("link", name=label).first.get_attribute("href")
            ).body()

        for_canvas = list(
            csv.reader(io.StringIO(fetched("Download the file for Canvas").decode("utf-8-sig")))
        )
        sheet = openpyxl.load_workbook(io.BytesIO(fetched("gradebook.xlsx"))).active
    assert [(row[2], *row[-2:]) for row in for_canvas] == [
        ("SIS User ID", "Stablecoins", "Fees"),
        ("", "1", "1"),
        ("0007", "1", "0"),
        ("0008", "0", ""),
        ("0009", "1", "1"),
        ("0010", "0", ""),
    ]
    headings, *rows = sheet.values
    totals = {row[headings.index("name")]: row[headings.index("exit_right") :][:2] for row in rows}
    assert totals == {"Zora Pine": (1, 2), "Noor Birch": (0, 1), "Kit Fir": (2, 2), "Inés Olmo": (0, 1)}
