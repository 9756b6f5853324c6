import csv

from playwright.sync_api import expect

from tarazu.demo.words import labelled_words
from tests.servers import Server, on_folder


def test_a_newcomer_meets_the_gate_in_a_few_keys(tmp_path, open_page):
    with Server(on_folder(tmp_path), "--demo") as server:
        page = open_page(server.url)
        page.goto("/")
        page.get_by_role("button", name="Supervisor").click()
        page.goto("/lexicons/demo/batches/")
        states = ["Being tagged", "Returned", "Held", "Accepted", "Cancelled"]
        expect(page.locator(".pills a")).to_contain_text(states)

        exported = page.request.get("/lexicons/demo/export/entries/?scores=accepted").text()
        rows = list(csv.DictReader(exported.removeprefix("\ufeff").splitlines()))
        assert len(rows) == 79
        assert {(r["word"], r["pos"], int(r["score"])) for r in rows} <= set(labelled_words())

        page.goto("/runs/1/over-time/")
        page.get_by_text("The figures", exact=True).click()
        accuracy = page.locator("tbody td:nth-child(4)")
        assert float(accuracy.first.inner_text()[:-1]) < float(accuracy.last.inner_text()[:-1])

        page.goto("/lexicons/panel/")
        expect(page.get_by_role("row", name="Suspect")).to_contain_text("Simulated rater 5")

        page.get_by_role("button", name="Linguist").click()
        expect(page.get_by_text("model-labelled").first).to_be_visible()
        page.get_by_role("link", name="Tag Batch 1").first.click()
        page.wait_for_load_state()
        page.keyboard.type("dddd")
        page.get_by_role("button", name="Submit").click()
        expect(page.get_by_role("link", name="Round 1:")).to_be_visible()
    assert not (tmp_path / "tarazu.sqlite3").exists()
