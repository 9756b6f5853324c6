import csv
import io
import re
from collections import Counter
from itertools import combinations

import openpyxl
import pytest

from annotation.batches import decisions
from annotation.batches.open_work import hand_over_all
from annotation.batches.panels import share_out
from annotation.blindness import visible_tags
from annotation.models import Batch, Round, SeatRole, Tag
from annotation.panels.divided import divided_words
from annotation.releases.services import make_release
from annotation.rulings.services import awaiting_ruling, rule_on
from annotation.score_columns import scores_of, scores_of_release
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Entry, Suggestion
from tarazu_core.errors import TarazuError
from tarazu_core.scoring.options import Options
from tests.files import bring, upload
from tests.lab import add_raters, add_words, finish, one_panel, own_ids, truth
from tests.review import Reviewer
from tests.tour import addresses, furnish


@pytest.fixture
def raters(db):
    return add_raters(5)


def rate(batch, raters, special):
    """Everybody gives the true score, except on the words of `special`."""
    for place, rater in enumerate(raters):
        given = {pk: answers[place] for pk, answers in special.items()}
        finish(batch, rater, lambda pk, given=given: given.get(pk, truth(pk)))


def figures(entry_id):
    entry = Entry.objects.get(pk=entry_id)
    return entry.score, entry.origin, entry.mean, entry.sd, entry.ratings


def test_a_panels_means_become_scores_and_reach_every_outlet(
    lexicon, raters, supervisor, client_of, api_of
):
    batch = one_panel(lexicon, raters[:4])
    up, down, one_flag, two_flags, three_flags = sorted(own_ids(batch, raters[0]))[:5]
    flag = "cannot-judge"
    special = {up: (0, 0, 1, 1), down: (-1, -1, -2, -2), one_flag: (0, 1, 2, flag)}
    special |= {two_flags: (1, 1, flag, flag), three_flags: (2, flag, flag, flag)}
    rate(batch, raters[:4], special)

    assert batch.state == "accepted"
    assert figures(up) == (1, "panel", 0.5, pytest.approx(3**-0.5), 4)
    assert figures(down)[:3] == (-2, "panel", -1.5)
    assert figures(one_flag) == (1, "panel", 1, 1, 3)
    assert figures(three_flags) == (None, "", 2, None, 1)
    assert {item.entry_id for item in awaiting_ruling(supervisor)} == {two_flags, three_flags}

    rule_on(Entry.objects.get(pk=down), 0, by=supervisor)
    release = make_release(lexicon, "1", licence="CC0", by=supervisor)
    for method, expected in ("sum", 0.5), ("algorithm-1", 0.5), ("tpw-tnw", 1):
        options = Options(method)
        for scored in scores_of(lexicon.entries, options), scores_of_release(release, options):
            used = dict(zip(scored.listing.ids, scored.scores, strict=True))
            assert (used[up], used[down]) == (expected, 0)
    assert "Spearman–Brown corrected" in release.statement
    client = client_of(supervisor)
    for url in "/lexicons/urdu/export/entries/", f"/releases/{release.pk}/download/":
        text = client.get(url, {"format": "csv"}).getvalue().decode("utf-8-sig")
        header, *rows = csv.reader(io.StringIO(text))
        assert header[7:11] == ["gloss", "mean", "sd", "ratings"]
        row = next(row for row in rows if row[0] == Entry.objects.get(pk=one_flag).spelling)
        assert list(map(float, row[8:11])) == [1, 1, 3]
    copy = create_lexicon("Copy", "ur", by=None)
    bring(copy, text, accept=True)
    assert copy.entries.get(spelling=Entry.objects.get(pk=down).spelling).score == 0
    assert not copy.entries.exclude(frequency=None)
    first = api_of(supervisor).get("/api/v1/lexicons/urdu/entries/").json()["results"][0]
    assert (first["mean"], first["ratings"]) == (0.5, 4)
    assert "+0.5" in client.get(f"/words/{up}/").text


def test_a_divided_word_that_is_kept_leaves_review_with_its_mean(
    lexicon, raters, supervisor, client_of
):
    batch = one_panel(lexicon, raters[:3])
    wide = own_ids(batch, raters[0])[0]
    rate(batch, raters[:3], {wide: (-2, 1, 2)})
    before, reviewer = figures(wide), Reviewer(client_of(supervisor)).open()
    assert sorted(tag.score for tag in reviewer.page.context["tags"]) == [-2, 1, 2]
    assert reviewer.decide("keep").entry is None
    assert figures(wide) == before and not divided_words(lexicon, supervisor)


def test_divided_words_go_to_more_raters_or_are_ruled(lexicon, raters, supervisor, client_of):
    batch = one_panel(lexicon, raters[:3])
    wide, narrow = sorted(own_ids(batch, raters[0]))[:2]
    rate(batch, raters[:3], {wide: (-2, 0, 2), narrow: (0, 1, 2)})
    assert [entry.pk for entry in divided_words(lexicon, supervisor)] == [wide, narrow]
    client = client_of(supervisor)
    ruling = {"entry": narrow, "score": 2, "after": 0}
    assert client.post(f"/batches/{batch.pk}/rule/", ruling).status_code == 302
    assert client.post(f"/batches/{batch.pk}/rule/", ruling | {"score": 0}).status_code == 409
    assert figures(narrow)[:3] == (2, "ruling", 1)

    page = client.get(batch.rounds.get().get_absolute_url())
    report = page.context
    assert (report["undecided"], report["fresh"]) == ([wide], raters[3:])
    low, high = map(
        float, re.search(r"95% interval: .*?>([\d.]+)<.*?>([\d.]+)<", page.text).groups()
    )
    assert low < report["alpha"] < high
    asked = {"entries": wide, "raters": [raters[0].pk, raters[3].pk]}
    client.post("/lexicons/urdu/batches/more-raters/", asked)
    assert not divided_words(lexicon, supervisor)
    again = Batch.objects.last()
    rate(again, [raters[0], raters[3]], {wide: (2, 2)})
    assert (again.state, again.events.last().kind) == ("held", "held-blank")
    decisions.override(again, by=supervisor, reason="One word has no α")
    assert figures(wide) == (2, "panel", 1.5, 1, 4)  # the first rater counts once, with +2


def test_a_held_panel_is_sent_back_and_judged_again(lexicon, raters, supervisor, client_of):
    batch = one_panel(lexicon, raters[:2])
    finish(batch, raters[0])
    finish(batch, raters[1], lambda pk: -truth(pk))
    assert batch.state == "held"
    assert not lexicon.entries.exclude(score=None, mean=None)
    decision = {"version": batch.version, "decision": "return", "reason": "Mind the sign"}
    client_of(supervisor).post(batch.get_absolute_url(), decision)
    submit(batch, by=raters[0], round_number=2)
    finish(batch, raters[1])
    assert (batch.state, [each.passed for each in batch.rounds.all()]) == (
        "accepted",
        [False, True],
    )
    assert lexicon.entries.filter(ratings=2, sd=0).count() == 30


def test_a_rater_who_leaves_is_replaced_or_done_without(lexicon, raters, supervisor, api_of):
    first, second, leaver, newcomer, _ = raters
    batch = one_panel(lexicon, [first, second, leaver])
    with pytest.raises(TarazuError, match="no answers yet"):
        decisions.close_panel(batch, by=supervisor, reason="Late")
    begun = own_ids(batch, leaver)[0]
    save_tags(batch.pk, [NewTag(begun, truth(begun))], by=leaver)
    with pytest.raises(TarazuError, match="already has"):
        decisions.reassign(batch, SeatRole.RATER, first, leaving=leaver, by=supervisor, reason="x")
    with pytest.raises(TarazuError, match="whose place"):
        decisions.reassign(batch, SeatRole.LINGUIST, newcomer, by=supervisor, reason="x")
    assert hand_over_all(leaver, {"rater": newcomer}, by=supervisor) == 0
    work = api_of(newcomer).get(f"/api/v1/batches/{batch.pk}/entries/").json()["results"]
    assert [word["score"] for word in work] == [None] * 30
    rate(batch, [first, second], {})
    decisions.close_panel(batch, by=supervisor, reason="The term has ended")
    assert Counter(lexicon.entries.values_list("ratings", flat=True)) == {2: 29, 3: 1}


def test_a_rater_can_work_on_a_sheet(lexicon, raters, api_of):
    batch = one_panel(lexicon, raters[:2], 10, raw=1, scaled=1, folded=1)
    finish(batch, raters[1])
    api, url = api_of(raters[0]), f"/api/v1/batches/{batch.pk}/sheet/"
    book, file = openpyxl.load_workbook(io.BytesIO(api.get(url).getvalue())), io.BytesIO()
    header, *rows = book["Words"].rows
    names = [cell.value for cell in header]
    assert "suggestion" not in names
    for row, pk in zip(rows, own_ids(batch, raters[0]), strict=True):
        assert row[names.index("score")].value is None
        row[names.index("score")].value = truth(pk)
    book.save(file)
    api.post(url, {"file": upload(file.getvalue(), "filled.xlsx")}, format="multipart")
    assert submit(batch, by=raters[0]).state == "accepted"
    assert lexicon.entries.filter(ratings=2, sd=0).count() == 10


def test_the_api_shares_the_words_out_and_gives_each_rater_an_order(
    lexicon, raters, supervisor, api_of
):
    add_words(lexicon, 50, raw=1, scaled=1, folded=1)
    names, url = [rater.username for rater in raters], "/api/v1/lexicons/urdu/batches/"
    api = api_of(supervisor)
    for asked in (
        *({"raters": names, "ratings": count} for count in (0, 1, 6)),
        *({"raters": some} for some in ([], names[:1], names[:1] * 2, [names[0], "nobody"])),
        {"raters": names, "linguist": names[0]},
    ):
        assert api.post(url, asked).status_code in (400, 404), asked
    batches = api.post(url, {"raters": names, "ratings": 3}).json()["batches"]
    assert Counter(name for each in batches for name in each["raters"]) == dict.fromkeys(names, 3)
    assert not any(each["linguist_submitted"] or each["expert_submitted"] for each in batches)

    batch, orders = Batch.objects.first(), set()
    for seat in batch.current_seats:
        own, words, url = api_of(seat.user), [], f"/api/v1/batches/{batch.pk}/entries/?page_size=4"
        while url:
            page = own.get(url).json()
            words, url = words + page["results"], page["next"]
        assert [word["id"] for word in words] == own_ids(batch, seat.user)
        assert not any("suggestion" in word for word in words)
        orders.add(tuple(word["id"] for word in words))
    assert len(orders) == 3 and {len(set(order)) for order in orders} == {10}


@pytest.mark.parametrize(("people", "ratings"), [(4, 2), (5, 3), (6, 3), (7, 2)])
def test_sharing_out_is_even_and_mixes_the_raters(people, ratings):
    seats = list(share_out([10] * 42, people, ratings))
    loads = Counter(place for places in seats for place in places).values()
    assert max(loads) - min(loads) <= 1 and all(len(set(each)) == ratings for each in seats)
    met = {pair for places in seats for pair in combinations(places, 2)}
    assert met == set(combinations(range(people), 2))


@pytest.mark.one_database
def test_no_route_shows_a_rater_a_score_or_another_answer(
    lexicon, linguist, expert, supervisor, client_of
):
    """The rater is a supervisor, who can open every page, and the words have earlier scores."""
    known = furnish(lexicon, linguist, expert, supervisor)
    ids = list(lexicon.entries.exclude(score=None).values_list("id", flat=True))
    rate(one_panel(lexicon, [linguist, expert], ids=ids), [linguist, expert], {})
    batch = one_panel(lexicon, [supervisor, linguist, expert], ids=ids)
    finish(batch, linguist)
    finish(batch, expert, lambda pk: -truth(pk) if pk != ids[0] else "not-a-word")
    assert not visible_tags(supervisor).filter(entry__in=ids)
    assert set(visible_tags(linguist).filter(entry__in=ids).values_list("author", "batch")) == {
        (linguist.pk, batch.pk)
    }
    finish(batch, supervisor)
    assert batch.state == "held"
    known |= {"batch_id": batch.pk, "entry_id": ids[0], "item_id": batch.items.first().pk}
    urls = [url for url in addresses(known) if not re.search("schema|sheet|jobs", url)]
    client = client_of(supervisor)

    def read(url):
        text = client.get(url).getvalue().decode(errors="replace")
        return re.sub(r"\b[A-Za-z0-9]{64}\b|>(now|[^<>]* ago)<", "", text)

    before = {url: read(url) for url in urls}
    Entry.objects.filter(pk__in=ids).update(score=1, mean=1.25, sd=1.5, ratings=9)
    Tag.objects.filter(entry__in=ids, flag="").exclude(author=supervisor).update(score=1)
    Suggestion.objects.filter(entry__in=ids).update(raw=1, scaled=1, folded=1)
    for judged in Round.objects.of_panels().judged():
        for word in judged.report["words"]:
            word["answers"] = [
                [rater, place - 1] for place, (rater, _) in enumerate(word["answers"])
            ]
        judged.save()
    assert [url for url in urls if read(url) != before[url]] == []
