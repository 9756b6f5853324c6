"""The main job on a fresh installation, through the browser alone."""

import csv
import io
import re

import pytest
from django.db import connection
from playwright.sync_api import expect

from annotation.models import Batch, Tag
from lexicon_app.models import Lexicon
from tarazu.demo.words import labelled_words
from tests.lab import key_for

PASSWORD = "a long walk to Lahore"
SCORES = {word: score for word, pos, score in list(labelled_words())[:130:3]}
HASTE = [False, True] if connection.vendor == "sqlite" else [False]  # the slow link takes long


class Browsing:
    """How people use their browsers: calmly, or clicking everything twice on a slow link."""

    def __init__(self, open_page, url, is_hasty):
        self.open_page, self.url, self.is_hasty = open_page, url, is_hasty

    def new_page(self):
        page = self.open_page(self.url)
        if self.is_hasty:
            link = page.context.new_cdp_session(page)
            link.send("Network.enable")
            slow = {"latency": 300, "downloadThroughput": -1, "uploadThroughput": -1}
            link.send("Network.emulateNetworkConditions", slow | {"offline": False})
        return page

    def click(self, control):
        control.page.wait_for_load_state()
        control.click(click_count=2 if self.is_hasty else 1, delay=30 * self.is_hasty)


def choose_password(click, page, button):
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    click(page.get_by_role("button", name=button))
    expect(page.get_by_role("heading", name="My work")).to_be_visible()


def invite(click, boss, page, role):
    click(boss.get_by_role("link", name="People", exact=True))
    boss.get_by_label("User name").fill(role)
    boss.get_by_label("Role").select_option(role)
    click(boss.get_by_role("button", name="Add and get their link"))
    page.goto(boss.get_by_label("Their link").input_value())
    choose_password(click, page, "Save and sign in")
    return page


def tag_and_submit(click, page, score_of):
    page.goto("/")
    click(page.get_by_role("link", name="Tag Batch 1"))
    expect(page.locator("#count")).to_contain_text("0 of")
    first = score_of(page.locator("#word").inner_text())
    click(page.locator(f".scale [value='{first}']"))
    while page.locator("#word").is_visible():
        page.keyboard.press(key_for(score_of(page.locator("#word").inner_text())))
    click(page.get_by_role("button", name="Submit"))
    expect(page.get_by_text("Submitted. Thank you.")).to_be_visible()


@pytest.mark.parametrize("is_hasty", HASTE, ids=lambda is_hasty: "hasty" if is_hasty else "calm")
def test_a_batch_fails_is_revised_passes_and_comes_out_in_the_csv(
    server, tmp_path, open_page, is_hasty
):
    browsing = Browsing(open_page, server.url, is_hasty)
    click, boss = browsing.click, browsing.new_page()
    printed = "".join(server.process.stdout.readline() for _ in range(4))
    boss.goto(re.search(r"http\S+/welcome/\S+", printed)[0])
    boss.get_by_label("User name").fill("supervisor")
    choose_password(click, boss, "Create my account")
    linguist, expert = (invite(click, boss, browsing.new_page(), r) for r in ("linguist", "expert"))

    boss.goto("/")
    click(boss.get_by_role("link", name="Create a lexicon"))
    boss.get_by_label("Name", exact=True).fill("Urdu")
    click(boss.get_by_role("button", name="Create the lexicon"))
    words = tmp_path / "words.csv"
    words.write_text("word,pos\n" + "".join(f"{word},noun\n" for word in SCORES), "utf-8")
    boss.get_by_label("Word list or lexicon").set_input_files(words)
    click(boss.get_by_role("button", name="Preview"))
    click(boss.get_by_role("button", name="Import"))
    click(boss.get_by_role("link", name="Make batches"))
    boss.get_by_label("Expert's sample").fill("25")
    click(boss.get_by_role("button", name="Make the batches"))

    tag_and_submit(click, linguist, lambda word: 1 if SCORES[word] == 0 else 0)
    tag_and_submit(click, expert, SCORES.get)
    expect(expert.get_by_role("link", name="Round 1: 0 of 11 match")).to_be_visible()

    linguist.goto("/")
    click(linguist.get_by_role("link", name="Revise"))
    expect(linguist.locator("#rows li").first).to_contain_text("Expert:")
    for word in linguist.locator("#rows [data-part=word]").all_text_contents():
        linguist.keyboard.press(key_for(SCORES[word]))
    click(linguist.get_by_role("button", name="Submit"))
    expect(linguist.get_by_text("Your side is in.")).to_be_visible()
    tag_and_submit(click, expert, SCORES.get)
    expect(expert.get_by_role("link", name="Round 2: 11 of 11 match")).to_be_visible()

    click(boss.get_by_role("link", name="Publish", exact=True))
    with boss.expect_download() as download:
        click(boss.get_by_role("button", name="Download CSV"))
    text = download.value.path().read_bytes().decode()

    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    assert {row["word"]: int(row["score"]) for row in rows} == SCORES
    assert [row["origin"] for row in rows].count("expert") == 22
    assert (Lexicon.objects.count(), Batch.objects.count()) == (1, 1)
    assert Tag.objects.count() == 2 * (len(SCORES) + 11)
