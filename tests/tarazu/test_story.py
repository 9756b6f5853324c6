"""The main job on a fresh installation, through the browser alone."""

import csv
import io
import re

from playwright.sync_api import expect

from tarazu.demo.words import labelled_words
from tests.lab import key_for

PASSWORD = "a long walk to Lahore"
SCORES = {word: score for word, pos, score in list(labelled_words())[:130:3]}


def choose_password(page, button):
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("heading", name="My work")).to_be_visible()


def invite(boss, page, role):
    boss.get_by_role("link", name="People", exact=True).click()
    boss.get_by_label("User name").fill(role)
    boss.get_by_label("Role").select_option(role)
    boss.get_by_role("button", name="Add and get their link").click()
    page.goto(boss.get_by_label("Their link").input_value())
    choose_password(page, "Save and sign in")
    return page


def tag_and_submit(page, score_of):
    page.goto("/")
    page.get_by_role("link", name="Tag Batch 1").click()
    page.wait_for_load_state()
    while page.locator("#word").is_visible():
        page.keyboard.press(key_for(score_of(page.locator("#word").inner_text())))
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("Submitted. Thank you.")).to_be_visible()


def test_a_batch_fails_is_revised_passes_and_comes_out_in_the_csv(server, tmp_path, open_page):
    boss = open_page(server.url)
    printed = "".join(server.process.stdout.readline() for _ in range(4))
    boss.goto(re.search(r"http\S+/welcome/\S+", printed)[0])
    boss.get_by_label("User name").fill("supervisor")
    choose_password(boss, "Create my account")
    linguist, expert = (invite(boss, open_page(server.url), r) for r in ("linguist", "expert"))

    boss.goto("/")
    boss.get_by_role("link", name="Create a lexicon").click()
    boss.get_by_label("Name", exact=True).fill("Urdu")
    boss.get_by_role("button", name="Create the lexicon").click()
    words = tmp_path / "words.csv"
    words.write_text("word,pos\n" + "".join(f"{word},noun\n" for word in SCORES), "utf-8")
    boss.get_by_label("Word list or lexicon").set_input_files(words)
    boss.get_by_role("button", name="Preview").click()
    boss.get_by_role("button", name="Import").click()
    boss.get_by_role("link", name="Make batches").click()
    boss.get_by_label("Expert's sample").fill("25")
    boss.get_by_role("button", name="Make the batches").click()

    tag_and_submit(linguist, lambda word: 1 if SCORES[word] == 0 else 0)
    tag_and_submit(expert, SCORES.get)
    expect(expert.get_by_role("link", name="Round 1: 0 of 11 match")).to_be_visible()

    linguist.goto("/")
    linguist.get_by_role("link", name="Revise").click()
    expect(linguist.locator("#rows li").first).to_contain_text("Expert:")
    for word in linguist.locator("#rows [data-part=word]").all_text_contents():
        linguist.keyboard.press(key_for(SCORES[word]))
    linguist.get_by_role("button", name="Submit").click()
    expect(linguist.get_by_text("Your side is in.")).to_be_visible()
    tag_and_submit(expert, SCORES.get)
    expect(expert.get_by_role("link", name="Round 2: 11 of 11 match")).to_be_visible()

    boss.get_by_role("link", name="Download", exact=True).click()
    with boss.expect_download() as download:
        boss.get_by_role("button", name="Download CSV").click()
    text = download.value.path().read_bytes().decode()

    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    assert {row["word"]: int(row["score"]) for row in rows} == SCORES
    assert [row["origin"] for row in rows].count("expert") == 22
