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
    expect(page.get_by_text("Two signs are called")).to_be_visible()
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
    press(page, "Keep it")
    expect(page.get_by_role("link", name="Record a take")).to_be_visible()
    course = services.library.open("mine")
    [take] = course.sign("사랑").takes
    assert course.video(take)
    assert course.recogniser().check(sign("cold"), "사랑").verdict != "wrong"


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
        follow(page, "Export")
    assert_presentable(page)
    press(page, "Delete the course")
    press(page, "Delete")
    expect(page.get_by_role("button", name="Restore: mine")).to_be_visible()
    choose(page, "Import a course file", download.value.path())
    expect(listed(page)).to_have_text(["thanks", "meet", "twin"])
