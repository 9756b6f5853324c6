from playwright.sync_api import expect

from annotation.models import Ruling
from annotation.rulings.services import rule_on
from lexicon_app.models import Entry
from tests.lab import add_words

ROWS_IN_VIEW = """[...document.querySelectorAll('.grid tbody tr')]
    .filter(row => row.getBoundingClientRect().bottom <= innerHeight).length"""


def test_the_grid_works_as_a_spreadsheet_on_a_bad_link(lexicon, supervisor, page_of):
    add_words(lexicon, 60)
    words = list(lexicon.entries.order_by("sort_key"))
    page = page_of(supervisor, viewport={"width": 1366, "height": 650})
    page.goto(f"/lexicons/{lexicon.slug}/words/")
    expect(page.locator("#total")).to_have_text("60 words")
    assert page.evaluate(ROWS_IN_VIEW) >= 25
    cells, keys = page.locator("td.typed input"), page.keyboard

    def scores(count):
        return [Entry.objects.get(pk=word.pk).score for word in words[:count]]

    held = []
    page.route("**/scores/", lambda route: held.append(route))
    rule_on(words[4], -1, by=supervisor)  # as in another tab
    cells.first.click()
    keys.type("1\n-2\n۲\n12\n2\nn\n1")
    keys.press("Escape")
    for _ in range(6):
        keys.press("ArrowUp")
    keys.type("0\n")  # while the first score of this word is on its way

    page.get_by_role("button", name="Word", exact=True).click()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Word")
    expect(page.locator(".grid .word").first).to_have_text(words[-1].spelling)
    page.get_by_role("button", name="Word", exact=True).click()
    expect(cells.nth(1)).to_have_value("−2")

    held[0].fetch()  # the server gets it, and its reply is lost
    held[0].abort()
    page.unroute("**/scores/")
    expect(page.locator(".unsaved")).to_have_count(0, timeout=30_000)
    assert scores(7) == [0, -2, 2, None, -1, None, None]
    assert Ruling.objects.count() == 6
    expect(page.locator("#problems p")).to_contain_text(["is not a score", "changed elsewhere"])
    expect(page.locator("td.status").nth(5)).to_have_text("No score")
    expect(cells.nth(4)).to_have_value("−1")
    cells.nth(4).focus()
    cells.nth(4).click()  # a click on the cell that has the focus still selects its score
    keys.type("2\n")
    expect(page.locator("#saving")).to_have_text("Saved", timeout=30_000)
    assert scores(5)[-1] == 2

    boxes = page.locator("tbody .tick input")
    boxes.nth(1).click()
    boxes.nth(3).click(modifiers=["Shift"])
    page.get_by_role("link", name="Next").click()
    expect(boxes).to_have_count(10, timeout=30_000)
    expect(cells.first).to_be_focused()
    keys.press("Space")
    expect(page.locator("#ticked")).to_have_text("4 ticked")
    page.get_by_role("button", name="Retire", exact=True).click()
    page.get_by_role("button", name="Retire 4 words").click()
    expect(page.locator("#total")).to_have_text("56 words", timeout=30_000)
    assert set(Entry.objects.filter(retired=True)) == {*words[1:4], words[50]}

    page.locator("#tick-all").click()
    expect(page.locator("#ticked")).to_have_text("All 56 words")
    page.get_by_label("State").select_option("accepted")
    expect(page.locator("#total")).to_have_text("2 words", timeout=30_000)
    expect(page.locator("#actions")).to_be_hidden()
    page.locator("#tick-all").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.get_by_role("radio")).to_have_count(2, timeout=30_000)
