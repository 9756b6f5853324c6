"""Five raters from practice to a release, in the browser."""

import csv
from zipfile import ZipFile

from playwright.sync_api import expect

from annotation.gold.practice import answer_practice, start_practice
from annotation.gold.words import NewGold, make_gold
from lexicon_app.lexicons.services import change_settings
from tests.annotation.releases.test_story import click, tag
from tests.lab import add_raters, add_words


def practise(page, scores):
    page.goto("/lexicons/urdu/practice/")
    page.get_by_role("button", name="Start the practice").click()
    for _ in range(10):
        score = scores[page.locator("#word").inner_text()]
        page.locator(f"#word-view button[value='{score}']").click()
        page.get_by_role("link", name="Next").click()
    expect(page.get_by_text("You have passed the practice")).to_be_visible()


def test_five_people_practise_rate_and_are_released(page_of, lexicon, supervisor):
    entries = add_words(lexicon, 25)
    scores = {entry.spelling: entry.pk % 5 - 2 for entry in entries}
    make_gold(lexicon, [NewGold(e.pk, scores[e.spelling]) for e in entries[:10]], by=supervisor)
    change_settings(lexicon, by=supervisor, needs_practice=True)
    raters, boss = add_raters(5), page_of(supervisor)
    boss.goto("/lexicons/urdu/batches/new/")
    click(boss, "A panel of raters")
    boss.get_by_label("Ratings for each word").fill("5")
    expect(boss.locator("#cost")).to_contain_text("75")
    click(boss, "Make the batches", "button")
    expect(boss.get_by_text("must pass a practice")).to_be_visible()

    pages = [page_of(rater) for rater in raters]
    practise(pages[0], scores)
    for rater in raters[1:]:  # twenty more page loads each would show nothing new
        for word in start_practice(lexicon, by=rater).answers.all():
            answer_practice(lexicon, word.pk, word.entry.score, by=rater)
    click(boss, "Make the batches", "button")
    expect(boss.get_by_text("1 batch is ready")).to_be_visible()
    milder = next(entry.spelling for entry in entries[10:] if scores[entry.spelling] == 2)
    reversed_scores = {word: -score for word, score in scores.items()}
    answers = scores, scores, scores, scores | {milder: 1}, reversed_scores
    for page, own in zip(pages, answers, strict=True):
        tag(page, own)

    boss.reload()
    boss.get_by_role("link", name="The panel's report").click()
    boss.get_by_role("row", name="Suspect").get_by_role("link", name="rater4").click()
    boss.get_by_label("Reason").fill("Turned the scale round")
    click(boss, "Set aside", "button")
    expect(boss.get_by_text("worked out again.")).to_be_visible()
    click(boss, "Batches")
    click(boss, "Batch 1")
    boss.get_by_label("Accept it as it is").check()
    boss.get_by_label("Reason").fill("The other four agree")
    click(boss, "Carry it out", "button")
    boss.goto("/lexicons/urdu/releases/")
    boss.get_by_label("Name").fill("1.0")
    boss.get_by_label("Licence").fill("CC BY 4.0")
    click(boss, "Make the release", "button")
    with boss.expect_download() as download:
        click(boss, "Download the release")

    text = ZipFile(download.value.path()).read("urdu-1.0.csv").decode("utf-8-sig")
    rows = {row["word"]: row for row in csv.DictReader(text.splitlines())}
    assert {word: int(row["score"]) for word, row in rows.items()} == scores
    assert [rows[milder][name] for name in ("mean", "sd", "ratings")] == ["1.75", "0.5", "4"]
