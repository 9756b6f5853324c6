import json
import time
from uuid import uuid4

import pytest
from django.db import connection
from playwright.sync_api import expect

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches
from annotation.models import Tag
from intake.imports.store import store_import
from lexicon_app.guidelines.services import add_guideline
from tarazu_core.formats.candidates import Candidate
from tests.lab import add_words, key_for, one_batch, own_ids, play_round, tag_all, truth, wrong
from tests.servers import Server, on_test_database

# The database makes no difference to a browser, so PostgreSQL's run uses one.
BROWSERS = ["chromium", "firefox"] if connection.vendor == "sqlite" else ["chromium"]


@pytest.fixture(params=BROWSERS)
def browser(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def shared_server(django_db_setup):
    with Server(on_test_database()) as running:
        yield running


@pytest.fixture
def server(shared_server, transactional_db):
    return shared_server


@pytest.fixture
def batch(lexicon, linguist, expert):
    return one_batch(lexicon, linguist, expert, 20, raw=0.5, scaled=1.0, folded=1)


@pytest.fixture
def page(batch, linguist, page_of):
    page = page_of(linguist)
    page.goto(f"/batches/{batch.pk}/tag/")
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def saved(page, batch, status="Saved"):
    expect(page.locator("#outbox")).to_have_text(status, timeout=30_000)
    tags = [item.linguist_tag for item in batch.items.all()]
    return [tag and (tag.flag or tag.score) for tag in tags]


def test_each_key_gives_its_score_under_any_layout(page, batch):
    press(page, "a s d f g 0 1 2 - 1 - 2 7 - 0 Enter")
    for key, code in [
        ("ا", "KeyA"),
        ("گ", "KeyG"),
        ("۲", "Digit2"),
        ("-", "NumpadSubtract"),
        ("1", "Numpad1"),
    ]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    press(page, "Control+a")
    assert saved(page, batch)[:16] == [-2, -1, 0, 1, 2, 0, 1, 2, -1, -2, 0, 1, -2, 2, 2, -1]
    assert Tag.objects.count() == 16


def test_a_held_key_tags_one_word_and_a_comment_tags_none(page, batch):
    for _ in range(5):
        page.keyboard.down("g")
    page.keyboard.up("g")
    press(page, "c")
    page.keyboard.type("<b>sad</b> 12\n")
    page.reload()
    expect(page.locator("#own-comment")).to_have_text("<b>sad</b> 12")
    press(page, "s")
    assert saved(page, batch)[:3] == [2, -1, None]
    assert Tag.objects.order_by("id").last().comment == "<b>sad</b> 12"


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_an_answer_that_is_saved_during_a_reload_shows_after_it(page):
    held = []
    page.route("**/tags/", lambda route: held.append(route), times=1)
    with page.expect_request("**/tags/"):
        press(page, "g")

    def save_after_the_page_is_made(route):
        made = route.fetch()
        held[0].fulfill(response=held[0].fetch())
        time.sleep(0.2)  # the old page reads the reply
        route.fulfill(response=made)

    page.route("**/tag/", save_after_the_page_is_made)
    page.reload()
    expect(page.get_by_text("1 of 20")).to_be_visible()


def test_going_back_flagging_and_leaving_for_later(page, batch):
    press(page, "a s Backspace Backspace g Space x ArrowDown Tab")
    page.keyboard.insert_text("دوست")
    press(page, "Enter " + "d " * 16)
    expect(page.locator("#submit")).to_be_hidden()
    press(page, "f")
    assert saved(page, batch) == [2, -1, 1, "not-a-word"] + [0] * 16
    assert Tag.objects.get(flag="not-a-word").proposed_spelling == "دوست"
    press(page, "l ArrowDown g")
    assert saved(page, batch)[:2] == [2, 2]
    press(page, "m Enter")
    expect(page.get_by_text("Your side is in.")).to_be_visible()


def test_each_step_back_or_forward_moves_one_word(page, batch):
    press(page, "a a a Backspace f Backspace Backspace s ArrowRight ArrowLeft g")
    assert saved(page, batch)[:5] == [-2, -1, 1, 2, None]


def test_a_guideline_that_changes_during_tagging_is_announced(page, batch, lexicon, supervisor):
    add_guideline(
        lexicon, {"text": "Colours are neutral.", "translation": "", "examples": []}, by=supervisor
    )
    press(page, "a")
    page.get_by_role("link", name="What changed").click()
    expect(page.locator("details", has_text="have changed")).to_contain_text("Colours")
    assert Tag.objects.get().guideline_version == 1


def test_tagging_stops_when_the_batch_is_cancelled(page, batch, supervisor):
    cancel(batch, by=supervisor, reason="Wrong list")
    press(page, "a")
    expect(page.locator("#problems")).to_contain_text("cancelled")
    press(page, "a a")
    expect(page.locator("#outbox")).to_have_text("1 not applied")
    expect(page.locator("#closed")).to_be_visible()


def test_answers_outlive_a_killed_server_and_a_closed_page(page, batch, server):
    press(page, "a s d")
    server.kill()
    press(page, "f g Backspace a " + "d " * 15)
    expect(page.locator("#outbox")).to_contain_text("waiting for the connection")
    expect(page.locator("#submit button")).to_be_disabled()
    context = page.context
    page.close()
    server.start()
    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto(f"/batches/{batch.pk}/tag/", wait_until="commit")
    assert [saved(tab, batch) for tab in tabs] == [[-2, -1, 0, 1, -2] + [0] * 15] * 2
    assert (Tag.objects.count(), Tag.objects.filter(applied=True).count()) == (21, 21)


def test_answers_wait_for_their_owner_to_sign_in_again(page, batch, linguist, expert, page_of):
    own_cookies = page.context.cookies()
    page.context.clear_cookies(name="tarazu_session")
    press(page, "g")
    expect(page.locator("#signed-out")).to_be_visible()
    page.context.add_cookies(page_of(expert).context.cookies())
    with page.expect_response("**/tags/") as attempt:
        press(page, "a")
    assert (attempt.value.status, Tag.objects.count()) == (401, 0)
    page.context.add_cookies(own_cookies)
    assert saved(page, batch)[:3] == [2, -2, None]


def test_an_answer_that_is_not_applied_is_shown_and_blocks_no_other(page, batch, linguist, api_of):
    first, second, *_ = own_ids(batch, linguist)
    api_of(linguist).post(f"/api/v1/batches/{batch.pk}/tags/", [{"entry": first, "score": 1}])
    batch.items.filter(entry=second).delete()
    page.context.set_offline(True)
    press(page, "d Backspace a s g")
    page.context.set_offline(False)
    assert saved(page, batch, "2 not applied")[:2] == [1, 2]
    page.reload()
    expect(page.locator("#problems li")).to_contain_text(["newer answer", "not among your words"])
    expect(page.locator("#problems li").first).to_contain_text(
        "−2 Use this answer · Saved answer: +1"
    )
    page.get_by_role("button", name="Use this answer").click()
    assert saved(page, batch, "1 not applied")[:2] == [-2, 2]


def test_a_returned_batch_opens_as_a_list_with_the_disagreements_first(page, batch, expert):
    disputed = own_ids(batch, expert)
    play_round(batch, wrong)
    page.reload()
    rows = page.locator("#rows li")
    assert {int(rows.nth(n).get_attribute("data-word")) for n in range(2)} == set(disputed)
    rows.first.get_by_role("button", name="Contest").click()
    page.keyboard.type("See the dictionary\n")
    page.locator("#filters [value='0']").click()
    expect(rows).to_have_count(4)
    rows.last.get_by_role("button", name="+2").click()
    assert saved(page, batch).count(0) == 3
    assert Tag.objects.get(contests=True).comment == "See the dictionary"


def tap_twice(page, control):
    """Two single clicks on one spot, as a touch screen reports a double tap."""
    control.evaluate("""async (control) => {
        const box = control.getBoundingClientRect();
        const [clientX, clientY] = [box.x + box.width / 2, box.y + box.height / 2];
        const tap = () => document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent(
            "click", {clientX, clientY, detail: 1, bubbles: true, cancelable: true}));
        tap();
        await new Promise((done) => setTimeout(done, 200));
        tap();
    }""")


def test_a_double_click_acts_once_and_quick_keys_all_count(page, batch):
    page.locator(".scale [value='2']").dblclick()
    tap_twice(page, page.locator(".scale [value='-2']"))
    page.locator("#later").dblclick()
    page.locator("#confirm").dblclick()
    page.locator("#comment").dblclick()
    page.keyboard.type("Rare")
    page.get_by_role("button", name="Save").dblclick()
    press(page, "d d d")
    for _ in range(2):
        page.locator(".scale [value='-1']").click()
        page.wait_for_timeout(550)
    assert saved(page, batch)[:10] == [2, -2, None, 1, 0, 0, 0, -1, -1, None]
    assert list(Tag.objects.order_by("id").values_list("comment", flat=True)[3:5]) == ["Rare", ""]


def test_enter_after_m_submits_or_waits_and_never_gives_a_suggestion(page, batch, linguist):
    press(page, "m Enter")
    expect(page.locator("#submit-note")).to_contain_text("without an answer: 20")
    press(page, "Enter f g " + "a " * 17 + "l Enter s Enter")
    expect(page.locator("#rows [data-part=confirmed]:not([hidden])")).to_have_count(1)
    assert saved(page, batch)[:4] == [-1, 1, 2, -2]
    shown = Tag.objects.order_by("id").values_list("suggestion_shown", flat=True)
    assert list(shown) == [1] * 20 + [None]

    press(page, "m ArrowDown Enter m Space l")
    page.context.set_offline(True)
    press(page, "d m Enter Enter")
    expect(page.locator("#submit-note")).to_contain_text("as soon as your answers are saved")
    page.context.set_offline(False)
    expect(page.get_by_text("Your side is in.")).to_be_visible(timeout=30_000)
    scores = [item.linguist_tag.score for item in batch.items.all()]
    assert scores == [-1, 1, 2, 0] + [-2] * 16


def test_a_comment_on_an_unscored_word_joins_its_later_answer(page, batch, linguist, page_of):
    phone = page_of(linguist)
    phone.goto(page.url)
    page.keyboard.type("cAsk about this\n ")
    saved(page, batch)
    press(phone, "g")
    expect(phone.locator("#recent li")).to_have_count(1)
    saved(phone, batch)
    press(phone, "Backspace f a")
    saved(phone, batch)
    page.keyboard.type("cAnd this\n")
    assert saved(page, batch)[:3] == [1, -2, None]
    assert [item.linguist_tag.comment for item in batch.items.all()[:2]] == [
        "Ask about this",
        "And this",
    ]


def test_a_contest_needs_a_reason_and_the_linguist_is_told_what_counts(page, batch, expert):
    first, second = own_ids(batch, expert)
    play_round(batch, lambda pk: wrong(pk) if pk == first else truth(pk))
    page.reload()
    row, agreed = (page.locator(f"#rows [data-word='{pk}']") for pk in (first, second))
    expect(agreed).not_to_contain_text("Expert")
    agreed.locator(f"[value='{wrong(second)}']").click()
    expect(agreed).to_contain_text("The expert's score will count")

    row.get_by_role("button", name="Contest").click()
    page.keyboard.type(" \n")
    expect(page.locator("#comment-dialog")).to_be_visible()
    page.keyboard.type("See the dictionary\n")
    row.locator("[aria-pressed=true]").click()
    saved(page, batch)
    assert batch.items.get(entry=first).linguist_tag.contests
    press(page, "l " + key_for(truth(first)))
    expect(page.locator("#warnings")).to_contain_text("your contest is withdrawn")
    saved(page, batch)
    assert not batch.items.get(entry=first).linguist_tag.contests


def test_what_the_first_release_left_in_the_browser_arrives(page, batch, linguist):
    first, second, third, *_ = own_ids(batch, linguist)
    blank = {"score": None, "flag": "", "proposed_spelling": "", "proposed_pos": "", "comment": ""}
    contest = blank | {"score": 2, "contests": True, "entry": first, "round": 1, "replaces": None}
    letter = {
        "url": f"/api/v1/batches/{batch.pk}/tags/",
        "answer": contest | {"guideline_version": 1, "request_id": str(uuid4())},
        "before": blank | {"contests": False, "request_id": None},
        "label": {"batch": "Batch 1", "word": "a", "answer": "+2"},
    }
    left = {"answer:1:a": letter, f"notes:{batch.pk}": {second: {"later": True, "comment": "Hm"}}}
    for key, value in left.items():
        stored = [f"tarazu:{linguist.public_id}:{key}", json.dumps(value)]
        page.evaluate("(stored) => localStorage.setItem(...stored)", stored)
    page.reload()
    press(page, "a")
    assert saved(page, batch)[:3] == [2, None, -2]
    tag_all(batch, linguist)
    assert Tag.objects.get(contests=True).entry_id == first
    assert Tag.objects.get(comment="Hm").entry_id == second
    assert Tag.objects.filter(entry=third).count() == 2


def test_signing_out_warns_of_waiting_answers(page, batch):
    page.route("**/tags/", lambda route: route.abort())
    press(page, "a a")
    page.goto("/")
    page.get_by_role("link", name="Work offline").click()
    expect(page.get_by_role("link", name="Download the sheet")).to_be_visible()
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Sign out").click()
    page.unroute("**/tags/")
    page.goto(f"/batches/{batch.pk}/tag/")
    assert saved(page, batch)[:3] == [-2, -2, None]
    assert "not saved yet: 2" in asked[0]


def test_notes_and_words_are_in_view_on_small_screens(lexicon, linguist, expert, page_of):
    pairs = [("مشکل", "noun"), ("مشکلات", "noun"), ("مشکل", "adjective")]
    words = [Candidate(word, pos=pos, gloss="hardship") for word, pos in pairs]
    store_import(lexicon, words, by=None, name="hardships", kind="file")
    add_words(lexicon, 20)
    ids = list(lexicon.entries.order_by("id").values_list("id", flat=True))
    [batch] = make_batches(lexicon, ids, linguists=[linguist], expert=expert, by=None, size=23)
    linguist.language = "ur"
    linguist.save()
    page = page_of(linguist, viewport={"width": 1366, "height": 650})
    page.goto(f"/batches/{batch.pk}/tag/")
    expect(page.locator("#notes .notice")).to_be_in_viewport(ratio=1)
    press(page, "a a d Backspace Backspace")
    for shown in ("#warnings .warning", "#notes .notice", ".scale", "#flag"):
        expect(page.locator(shown).first).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "l")
    page.locator("#rows [data-part=word]").last.click()
    expect(page.locator("#word")).to_be_in_viewport(ratio=0.99)
