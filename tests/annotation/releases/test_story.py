"""A lexicon from import to release, through the browser alone."""

import csv
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.lab import key_for

SCORES = {"مشکل": -2, "مشکلات": -1, "دوست": 2, "کتاب": 0, "خوشی": 1}


def click(page, name, role="link"):
    page.get_by_role(role, name=name, exact=True).first.click()


def tag(page, scores):
    """Returns whether the screen warned of the plural."""
    page.goto("/")
    with page.expect_response("**/hints/") as hints:
        click(page, "Tag Batch 1")
    hints.value.finished()
    warned = False
    while page.locator("#word").is_visible():
        page.keyboard.press(key_for(scores[page.locator("#word").inner_text()]))
        warned = warned or page.get_by_text("A plural should have").first.is_visible()
    click(page, "Submit", "button")
    expect(page.get_by_text("Submitted. Thank you.")).to_be_visible()
    return warned


def release(page, name):
    click(page, "Publish")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Licence").fill("CC BY 4.0")
    click(page, "Make the release", "button")


def test_words_are_imported_checked_ruled_on_and_released(
    page_of, lexicon, supervisor, linguist, expert, tmp_path
):
    boss = page_of(supervisor)
    boss.goto(lexicon.get_absolute_url())
    click(boss, "Add words")
    (tmp_path / "words.txt").write_text("\n".join(SCORES), "utf-8")
    boss.get_by_label("Word list or lexicon").set_input_files(tmp_path / "words.txt")
    click(boss, "Preview", "button")
    click(boss, "Import", "button")
    expect(boss.get_by_role("link", name="Make batches")).to_be_visible()
    click(boss, "Words")
    expect(boss.get_by_text("5 words")).to_be_visible()
    boss.locator("thead [type=checkbox]").check()
    click(boss, "Batch", "button")
    boss.get_by_label("Expert's sample").fill("100")
    click(boss, "Make the batches", "button")

    assert tag(page_of(linguist), SCORES)
    tag(page_of(expert), SCORES | {"خوشی": 2})
    boss.reload()
    boss.get_by_role("link", name="Round 1: 4 of 5 match").click()
    boss.get_by_text("Where the two differ").click()
    click(boss, "1: linguist +1, expert +2")
    expect(boss.locator("#words tbody")).to_contain_text("خوشی")
    release(boss, "1.0")

    click(boss, "Review")
    boss.get_by_label("Reasons").get_by_role("link", name="Guideline checks").click()
    expect(boss.locator("#case[data-ready] .big-word")).to_have_text("مشکلات")
    with boss.expect_navigation():
        boss.keyboard.press("a")
    click(boss, "Words")
    boss.wait_for_load_state()
    boss.get_by_label("Search").fill("مشكلات")  # as an Arabic keyboard types it
    expect(boss.locator("#found tbody tr")).to_have_count(1)
    expect(boss.get_by_text("1 word")).to_be_visible()
    release(boss, "1.1")
    with boss.expect_download() as download:
        click(boss, "Download the release")
    click(boss, "Compare", "button")
    expect(boss.get_by_role("link", name="Other score · 1")).to_be_visible()

    text = ZipFile(download.value.path()).read("urdu-1.1.csv").decode("utf-8-sig")
    rows = {row["word"]: (row["score"], row["origin"]) for row in csv.DictReader(text.splitlines())}
    assert len(rows) == 5
    assert (rows["مشکلات"], rows["خوشی"]) == (("-2", "ruling"), ("2", "expert"))
