import pytest
from django.db import connection
from playwright.sync_api import expect

from annotation.batches.decisions import cancel
from annotation.models import Tag
from lexicon_app.guidelines.services import add_rule
from tests.lab import one_batch, own_ids, play_round, wrong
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
    add_rule(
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
    press(page, "a s g")
    page.context.set_offline(False)
    assert saved(page, batch, "2 not applied")[:2] == [1, 2]
    page.reload()
    expect(page.locator("#problems li")).to_contain_text(["newer answer", "not among your words"])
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
