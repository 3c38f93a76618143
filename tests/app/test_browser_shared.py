"""From the owner's first link to a teacher's class, in a browser and under the server's policy."""

from playwright.sync_api import expect

from tests.app.shared import Shared, sample, zipped
from tests.browser.access import assert_accessible_in_light_and_dark
from tests.browser.classroom import join, press


def test_the_owner_adds_a_teacher_who_opens_a_saved_room_and_is_removed(new_page, assert_accessible):
    with Shared() as server:
        owner, ana = new_page(), new_page(width=360)
        owner.goto(server.owners_link)
        owner.get_by_role("link", name="Teachers").click()
        owner.get_by_label("Teacher’s name").fill("Ana Muñoz")
        press(owner, "Add a teacher")
        assert_accessible_in_light_and_dark(owner)
        ana.goto(owner.get_by_label("The link for Ana Muñoz").input_value())
        expect(ana.get_by_role("link", name="Teachers")).to_have_count(0)

        ana.get_by_role("link", name="Open a saved room").click()
        file = {"name": "everything.zip", "mimeType": "application/zip", "buffer": zipped(sample())}
        ana.get_by_label("The zip").set_input_files(file)
        press(ana, "Open the room")
        expect(ana.get_by_role("heading", name="Period 3 is among your rooms")).to_be_visible()
        join(new_page(width=360), server.url, sample()["code"], "Ben")
        ana.get_by_role("link", name="Devices").click()
        press(ana, "Add a device")
        assert_accessible(ana)
        ana.get_by_role("link", name="Your rooms").click()
        expect(ana.get_by_text("Period 3")).to_be_visible()

        owner.get_by_role("link", name="Remove Ana Muñoz").click()
        press(owner, "Remove")
        expect(ana.get_by_text("This device has been signed out.")).to_be_visible()
        owner.get_by_role("link", name="Your rooms").click()
        expect(owner.get_by_text("Period 3")).to_be_visible()

        ana.goto(server.url)
        ana.get_by_role("link", name="For the school’s IT").click()
        expect(ana.get_by_role("heading", name="Who holds the data")).to_be_visible()
        assert_accessible(ana)
