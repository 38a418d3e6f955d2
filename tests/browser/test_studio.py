"""The teacher's studio, on her own computer."""

import pytest
from playwright.sync_api import expect

from holosign.courses.imports.publishing import tray_of
from tests.browser.replay import ReplayedWebcam
from tests.browser.teaching import assert_presentable, choose, drop, follow, press
from tests.courses.samples import add_signs, names_in, packed, recording, sign


@pytest.fixture
def library(services):
    with services.library.create("mine", "My signs") as editor:
        add_signs(editor, "thanks", "meet")
        editor.add_clip("twin", sign("meet"))
    return services.library


def listed(page):
    return page.locator(".item-link strong")


def test_signs_are_flagged_reordered_deleted_restored_and_put_in_a_lesson(page, library):
    page.goto("/studio/mine")
    expect(page.get_by_text("Too like “twin”")).to_be_visible()
    page.get_by_role("button", name="Move thanks down").focus()
    page.keyboard.press("Enter")
    expect(listed(page)).to_have_text(["meet", "thanks", "twin"])
    page.keyboard.press("Enter")
    expect(listed(page)).to_have_text(["meet", "twin", "thanks"])
    listed(page).last.drag_to(listed(page).first)
    expect(listed(page)).to_have_text(["thanks", "meet", "twin"])
    listed(page).first.drag_to(listed(page).last)
    press(page, "Delete: twin")
    expect(listed(page)).to_have_text(["meet", "thanks"])
    assert_presentable(page)
    press(page, "Undo")
    expect(listed(page)).to_have_text(["meet", "twin", "thanks"])

    follow(page, "Lessons")
    press(page, "New lesson")
    page.get_by_label("Title").fill("Greetings")
    for name in ("thanks", "meet"):
        page.get_by_role("checkbox", name=name).check()
    assert_presentable(page)
    press(page, "Save")
    expect(page.get_by_text("thanks, meet")).to_be_visible()
    assert names_in(library.open("mine")) == ["meet", "twin", "thanks"]


def test_a_sign_is_trimmed_translated_and_annotated(page, library):
    page.goto(f"/studio/mine/signs/{library.open('mine').sign('meet').id}")
    page.get_by_label("Starts at").fill("0.2")
    page.get_by_label("Variant").fill("Busan")
    page.get_by_label("Translation (English)").fill("to meet")
    page.get_by_label("Add a language").select_option(label="Nepali")
    page.get_by_label("Translation (Nepali)").fill("भेट्नु")
    page.get_by_label("Notes for learners").fill("Smile.")
    page.get_by_label("Never mirror this sign").click()
    page.get_by_label("Name", exact=True).fill("Thanks")
    page.keyboard.press("Tab")
    expect(page.get_by_text("There is already a sign called")).to_be_visible()
    expect(page.get_by_text("Not saved")).to_be_visible()
    edited = library.open("mine").sign("meet")
    assert (edited.translations, edited.notes, edited.mirrorable) == ({"en": "to meet", "ne": "भेट्नु"}, "Smile.", False)
    assert (edited.takes[0].start, edited.takes[0].variant) == (pytest.approx(sign("meet").times[0] + 0.2), "Busan")
    expect(page.locator(".sign-viewer")).to_have_attribute("aria-busy", "false")
    assert_presentable(page)


def test_a_built_in_course_is_copied_and_a_sign_replaced_by_her_own_with_its_video(new_page, services):
    page = new_page({"sensor": "webcam"})
    webcam = ReplayedWebcam(page)
    page.goto("/studio")
    expect(page.get_by_text("No course of your own yet")).to_be_visible()
    assert_presentable(page)
    press(page, f"Copy: {services.library.open('ksl-basics').title}")
    page.get_by_label("Title").fill("Mine")
    press(page, "Create")
    page.get_by_role("link", name="사랑").click()
    follow(page, "Replace with my own")
    expect(page.get_by_role("button", name="Start recording")).to_be_enabled()
    assert_presentable(page)
    press(page, "Start recording")
    webcam.play(sign("cold"))
    expect(page.get_by_label("Your video")).to_be_visible()
    assert services.library.open("mine").take("사랑").model_written
    press(page, "Publish")
    expect(page.get_by_role("link", name="Record a take")).to_be_visible()
    course = services.library.open("mine")
    [take] = course.sign("사랑").takes
    assert course.video(take)
    assert course.recogniser().check(sign("cold"), "사랑").verdict != "wrong"
    expect(page.get_by_label("How it is made (English)")).to_be_empty()
    press(page, "Undo")
    expect(page.get_by_label("How it is made (English)")).not_to_be_empty()
    assert services.library.open("mine").take("사랑").model_written


def test_an_interrupted_import_resumes_and_a_long_recording_is_split_to_be_named(page, library, tmp_path):
    (folder := tmp_path / "From my phone").mkdir()
    (file := folder / "VID_0001.npz").write_bytes(packed(recording("cold", "love", "meet")))
    page.goto("/studio/mine/add")
    expect(page.get_by_text("Drop videos")).to_be_visible()
    assert_presentable(page)
    page.route("**/uploads/*?offset=0", lambda route: route.abort())
    drop(page, folder)
    expect(page.get_by_text("Sending goes on when it is back")).to_be_visible()
    page.on("dialog", lambda leaving: leaving.accept())
    page.reload()
    expect(page.get_by_text("did not arrive whole")).to_be_visible()
    tray = tray_of(library, "mine")
    tray.append(tray.uploads()[0].id, 0, file.read_bytes()[:1000])

    choose(page, "Choose videos", file)  # its start still cannot be sent, and need not be
    names = page.get_by_placeholder("Name this sign")
    expect(names).to_have_count(3)
    page.get_by_role("button", name="Timeline").nth(1).click()
    parts = page.locator(".timeline-piece")
    parts.nth(1).click()
    middle = tray.uploads()[0].pieces[1]
    press(page, "Remove")
    expect(parts).to_have_count(2)
    press(page, "New sign here")
    expect(parts).to_have_count(3)
    press(page, "Cut here")
    expect(parts).to_have_count(4)
    assert_presentable(page)
    parts.nth(1).click(position={"x": 14, "y": 5})
    press(page, "Join with next")
    expect(parts).to_have_count(3)
    with page.expect_response("**/pieces/*"):
        page.get_by_role("slider", name="End of “Sign 2”").drag_to(parts.nth(2))
    _, moved, last = tray.uploads()[0].pieces
    assert (moved.start, moved.end) == (pytest.approx(middle.start, abs=0.4), last.start)
    press(page, "Done")

    names.nth(0).fill("cold")
    names.nth(1).fill("love")
    page.get_by_role("button", name="Preview in 3D").first.click()
    expect(page.locator(".sign-viewer")).to_have_attribute("aria-busy", "false")
    assert_presentable(page)
    press(page, "Close")
    press(page, "Publish 2 signs")
    expect(names).to_have_count(1)
    assert names_in(library.open("mine"))[-2:] == ["cold", "love"]


def test_a_course_is_exported_deleted_and_imported(page, library):
    page.goto("/studio/mine?view=settings")
    with page.expect_download() as download:
        press(page, "Export")
    assert_presentable(page)
    press(page, "Delete the course")
    press(page, "Delete")
    expect(page.get_by_role("button", name="Restore: My signs")).to_be_visible()
    choose(page, "Import a course file", download.value.path())
    expect(listed(page)).to_have_text(["thanks", "meet", "twin"])


def test_typed_text_outlasts_a_failed_save_a_reload_and_another_tab(page, library):
    page.goto(f"/studio/mine/signs/{library.open('mine').sign('meet').id}")
    notes = page.get_by_label("Notes for learners")
    notes.fill("Smile.")
    page.route("**/api/studio/**", lambda route: route.abort())
    page.get_by_label("Translation (English)").fill("to meet")
    expect(page.get_by_text("Not saved")).to_be_visible()
    expect(notes).to_have_value("Smile.")
    with library.edit("mine") as editor:
        editor.sign_named("meet").translations["ko"] = "만나다"
    page.unroute("**/api/studio/**")
    page.reload()
    expect(page.get_by_label("Translation (English)")).to_have_value("to meet")
    page.wait_for_function("() => sessionStorage['holosign.v1.drafts'] === '[]'")
    edited = library.open("mine").sign("meet")
    assert (edited.notes, edited.translations) == ("Smile.", {"ko": "만나다", "en": "to meet"})

    press(page, "Merge: twin")
    press(page, "Merge")
    expect(page.get_by_label("Also found by (English)")).to_have_value("twin")
    assert names_in(library.open("mine")) == ["thanks", "meet"]


def test_a_built_in_course_is_reviewed_and_the_review_loaded_into_a_copy(page, services):
    course = services.library.copy("ksl-basics", "copy")
    first, second = (course.sign(each).name for each in course.lessons[0].signs[:2])
    page.goto("/studio/ksl-basics/review")
    page.get_by_label("Your name").fill("Min <b>")
    press(page, "Start reviewing")
    press(page, "Approve and go on")
    expect(page.get_by_role("heading", name=second, exact=True)).to_be_visible()
    page.get_by_label("Comment", exact=True).fill("Too low")
    press(page, "Next sign")
    expect(page.get_by_text("Min <b> has reviewed 2 of")).to_be_visible()
    assert_presentable(page)
    with page.expect_download() as download:
        press(page, "Export the review")
    page.goto("/studio/copy/review")
    choose(page, "Load a review file", download.value.path())
    expect(page.get_by_text("Signs reviewed: 2.")).to_be_visible()
    course = services.library.open("copy")
    assert (course.sign(first).approved_by, course.sign(second).approved_by) == (["Min <b>"], [])
    assert course.sign(second).reviews[0].comment == "Too low"
