from random import Random

import pytest

from annotation.batches import decisions
from annotation.people.aside import set_aside
from annotation.people.profiles import profile_of
from annotation.rulings.services import awaiting_ruling, rule_on
from lexicon_app.models import Entry
from tarazu_core.errors import TarazuError
from tests.lab import add_raters, finish, one_batch, one_panel, own_ids, play_round, tag_all, truth


def reversed_score(pk):
    return -truth(pk)


def scores(lexicon):
    return list(lexicon.entries.order_by("id").values_list("score", "origin", "mean", "ratings"))


def test_suspects_are_named_with_reasons_while_their_batch_is_held(
    lexicon, supervisor, api_of, client_of
):
    raters, random = add_raters(6), Random(1)
    batch = one_panel(lexicon, raters, 60)
    ways = reversed_score, lambda pk: 0 if pk % 4 else truth(pk), lambda pk: random.randint(-2, 2)
    for rater, way in zip(raters, (truth, truth, truth, *ways), strict=True):
        finish(batch, rater, way)
    found = api_of(supervisor).get("/api/v1/lexicons/urdu/reliability/").json()
    assert (batch.state, found["alpha_interval"], found["split_half"]) == ("held", None, None)
    assert [each["suspect"] for each in found["raters"]] == [False] * 3 + [True] * 3
    for each, phrase in zip(found["raters"][3:], ("opposite", "gave 0", "hardly"), strict=True):
        assert phrase in each["reasons"][0]
    page = client_of(supervisor).get(f"/lexicons/urdu/people/{raters[3].pk}/")
    assert "Reversed?" in page.text
    assert page.wsgi_request.path in client_of(supervisor).get(f"/people/{raters[3].pk}/").text
    assert "no judged work" in client_of(raters[3]).get("/lexicons/urdu/people/me/").text


def test_setting_aside_recomputes_spares_rulings_and_can_be_undone(lexicon, supervisor, client_of):
    *honest, odd = add_raters(3)
    batch = one_panel(lexicon, [*honest, odd])
    ruled, flagged, plain = [pk for pk in sorted(own_ids(batch, odd)) if truth(pk) == 2][:3]
    finish(batch, honest[0], lambda pk: "cannot-judge" if pk == flagged else truth(pk))
    rule_on(Entry.objects.get(pk=ruled), -1, by=supervisor)
    finish(batch, honest[1])
    finish(batch, odd, reversed_score)
    decisions.override(batch, by=supervisor, reason="To look closer")
    before, client, url = scores(lexicon), client_of(supervisor), f"/lexicons/urdu/people/{odd.pk}/"
    assert Entry.objects.get(pk=plain).score == 1

    report = f"/batches/{batch.pk}/rounds/1/"
    assert client.get(report).context["interval"]
    assert "Give a reason" in client.post(url, {"aside": True}).text
    client.post(url, {"aside": True, "reason": "Turned the scale round"})
    shown = client.get(report).context
    assert (shown["interval"], shown["without_aside"].value) == (None, 1)
    assert "already set aside" in client.post(url, {"aside": True, "reason": "Again"}).text
    now = {entry.pk: (entry.score, entry.mean, entry.ratings) for entry in lexicon.entries}
    assert (now[plain], now[ruled], now[flagged]) == ((2, 2, 2), (-1, 2, 2), (None, 2, 1))
    assert [item.entry_id for item in awaiting_ruling(supervisor)] == [flagged]
    assert "Turned the scale round" in client.get(f"/words/{plain}/").text
    with pytest.raises(TarazuError, match="set aside"):
        one_panel(lexicon, [*honest, odd], ids=[plain])

    ruling_page = "/lexicons/urdu/review/"
    assert "rater0" in client.get(ruling_page).text
    client.post("/lexicons/urdu/review/names/", {"hide": ""})
    assert "rater0" not in client.get(ruling_page).text

    client.post(url, {"aside": False})
    assert scores(lexicon) == before and not awaiting_ruling(supervisor)


def test_a_word_with_no_rater_left_has_its_earlier_score_again(
    lexicon, linguist, expert, supervisor
):
    gate, raters = one_batch(lexicon, linguist, expert, 10), add_raters(2)
    play_round(gate)
    before = scores(lexicon)
    panel = one_panel(lexicon, raters, ids=own_ids(gate, linguist))
    for rater in raters:
        finish(panel, rater, reversed_score)
    by_the_panel = scores(lexicon)
    for aside, expected in (True, before), (False, by_the_panel):
        for rater in raters:
            set_aside(lexicon, rater, aside, by=supervisor, reason="They worked together")
        assert scores(lexicon) == expected


def test_a_linguists_page_moves_only_with_judged_work(lexicon, linguist, expert, supervisor):
    batch = one_batch(lexicon, linguist, expert, 40, share=50)
    tag_all(batch, linguist)
    finish(batch, expert)
    assert profile_of(linguist, lexicon, linguist).main is None
    finish(batch, linguist, lambda pk: max(-1, min(1, truth(pk))))
    own = profile_of(linguist, lexicon, linguist)
    assert (own.with_expert.words, own.with_expert.same) == (20, batch.rounds.first().agreement)
    assert own.with_expert.strength < 0 and not own.reasons
