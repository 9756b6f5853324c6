from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect


def tag_neutral_and_submit(page, batch):
    page.goto(f"/batches/{batch.pk}/tag/")
    page.keyboard.press("0")
    page.get_by_role("button", name="Submit").click()
    page.wait_for_url(f"**/batches/{batch.pk}/")


@pytest.mark.usefixtures("entries", "corpus")
def test_a_wrong_text_leads_to_its_word_a_batch_the_gate_and_a_better_run(
    page_of, lexicon, supervisor, linguist, expert
):
    page = page_of(supervisor)
    page.goto("/evaluate/")
    page.get_by_label("Add the words' scores").check()
    page.get_by_label("Try a sentence").fill("شاندار")
    expect(page.locator("#verdict")).to_contain_text("positive", timeout=30_000)
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator("#accuracy")).to_have_text("33.3%", timeout=30_000)
    page.emulate_media(color_scheme="dark")
    with page.expect_download() as saved:
        page.get_by_role("button", name="SVG").first.click()
    chart = ElementTree.parse(saved.value.path())
    bar = chart.findall(".//{*}rect[@opacity='0.6']")[0]
    track = chart.findall(".//{*}g/{*}rect")[0]
    assert float(bar.get("width")) / float(track.get("width")) == pytest.approx(0.333)
    assert bar.get("fill") == "rgb(20, 99, 92)"  # the light theme's
    assert {"All texts", "33.3%"} <= {text.text for text in chart.findall(".//{*}text")}

    page.locator("a[href$='label=positive&predicted=negative']").click()
    page.get_by_role("link", name="Text 1").click()
    page.get_by_label("فلم").check()
    page.get_by_role("button", name="Try other scores").click()
    page.get_by_label("Score to try for فلم").select_option("0")
    expect(page.locator("#outcome")).to_contain_text("66.7%", timeout=30_000)

    page.get_by_role("link", name="Text 1").click()
    page.get_by_label("فلم").check()
    page.get_by_role("button", name="Send for review").click()
    expect(page.get_by_text("1 word is sent for review")).to_be_visible(timeout=30_000)
    batch = lexicon.batches.get()
    for person in linguist, expert:
        tag_neutral_and_submit(page_of(person), batch)
    assert batch.rounds.get().passed

    page.goto(lexicon.runs.get().get_absolute_url())
    page.get_by_role("button", name="Run again").click()
    expect(page.locator("#accuracy")).to_have_text("66.7%", timeout=30_000)
    expect(page.get_by_text("chosen for review on these texts")).to_be_visible()
    page.get_by_role("link", name="Over time").click()
    page.get_by_text("The figures", exact=True).click()
    expect(page.get_by_role("row", name="Batch 1")).to_contain_text("66.7%", timeout=30_000)
