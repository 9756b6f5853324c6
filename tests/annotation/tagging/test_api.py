from uuid import uuid4

import pytest

from annotation.batches import decisions
from annotation.models import SeatRole, Tag
from tests.lab import add_words, finish, one_batch, own_ids, play_round, tag_all, truth, wrong


@pytest.fixture
def batch(lexicon, linguist, expert):
    return one_batch(lexicon, linguist, expert, raw=0.5, scaled=1.0, folded=1)


@pytest.fixture
def first(batch, linguist):
    return own_ids(batch, linguist)[0]


@pytest.fixture
def send(batch, linguist, api_of):
    api = api_of(linguist)
    return lambda *answers: api.post(f"/api/v1/batches/{batch.pk}/tags/", list(answers))


def statuses(response):
    return [receipt["status"] for receipt in response.json()["results"]]


def test_the_whole_gate_runs_through_the_api(lexicon, linguist, expert, supervisor, api_of):
    add_words(lexicon, 120)
    people = {"linguist": "linguist", "expert": "expert", "size": 120}
    made = api_of(supervisor).post("/api/v1/lexicons/urdu/batches/", people).json()
    url = f"/api/v1/batches/{made['batches'][0]['id']}/"

    def work(person, score_of):
        api, words, page = api_of(person), [], f"{url}entries/?page_size=50"
        while page:
            listed = api.get(page).json()
            words, page = words + listed["results"], listed["next"]
        answers = [
            {"entry": w["id"], "score": score_of(w["id"]), "request_id": uuid4()} for w in words
        ]
        assert statuses(api.post(f"{url}tags/", answers)) == ["saved"] * len(words)
        return api.post(f"{url}submit/").json()["state"]

    states = [
        work(linguist, wrong),
        work(expert, truth),
        work(expert, truth),
        work(linguist, truth),
    ]
    assert states == ["tagging", "returned", "returned", "accepted"]
    rounds = api_of(linguist).get(f"{url}rounds/").json()["results"]
    summary = [
        (r["sample_size"], r["matches"], r["passed"], len(r["disagreements"])) for r in rounds
    ]
    assert summary == [(12, 0, False, 12), (12, 12, True, 0)]


def test_a_repeated_request_changes_nothing_even_after_the_round(batch, first, send):
    answer = {"entry": first, "score": 2, "request_id": uuid4()}
    assert statuses(send(answer, answer)) == ["saved", "repeated"]
    play_round(batch, truth)
    count = Tag.objects.count()
    assert (statuses(send(answer)), Tag.objects.count()) == (["repeated"], count)


def test_a_stale_answer_is_logged_and_never_overwrites_newer_work(batch, first, send):
    newer = {"entry": first, "score": 1, "round": 1, "replaces": None, "request_id": uuid4()}
    older = newer | {"score": -1, "request_id": uuid4()}
    send(newer)
    for _ in range(2):
        (receipt,) = send(older).json()["results"]
        assert (receipt["status"], receipt["current"]["score"]) == ("stale", 1)
    assert list(Tag.objects.order_by("id").values_list("score", "applied")) == [
        (1, True),
        (-1, False),
    ]
    assert batch.items.get(entry=first).linguist_tag.score == 1


def test_answers_still_on_their_way_from_a_former_linguist_are_kept(batch, first, send, supervisor):
    decisions.reassign(batch, SeatRole.LINGUIST, supervisor, by=supervisor, reason="On leave")
    assert send({"entry": first, "score": 1}).status_code == 409
    assert statuses(send({"entry": first, "score": 1, "round": 1})) == ["stale"]
    assert (Tag.objects.get().applied, batch.items.get(entry=first).linguist_tag) == (False, None)


@pytest.mark.parametrize(
    "bad",
    [
        {"score": 3},
        {"score": 1.5},
        {"score": True},
        {"score": None},
        {"score": 0, "flag": "not-a-word"},
        {"score": 0, "entry": 10**30},
        {"score": 0, "entry": 10**9},
        {"score": 0, "request_id": "7"},
        {"score": 0, "comment": "\x00"},
    ],
)
def test_one_bad_answer_refuses_the_request_and_stores_nothing(first, send, bad):
    assert send({"entry": first, "score": 1}, {"entry": first} | bad).status_code == 400
    assert not Tag.objects.exists()


def test_the_expert_tags_the_sample_only_and_sees_no_suggestion(batch, linguist, expert, api_of):
    url = f"/api/v1/batches/{batch.pk}/"
    theirs = api_of(expert).get(f"{url}entries/").json()["results"]
    assert len(theirs) == 4
    assert not any("suggestion" in word for word in theirs)
    outside = min(set(own_ids(batch, linguist)) - {word["id"] for word in theirs})
    assert api_of(expert).post(f"{url}tags/", [{"entry": outside, "score": 0}]).status_code == 400


def test_nothing_tells_the_linguist_which_words_are_sampled(batch, linguist, expert, api_of):
    url = f"/api/v1/batches/{batch.pk}/"
    api_of(expert).post(f"{url}tags/", [{"entry": pk, "score": 2} for pk in own_ids(batch, expert)])
    words = api_of(linguist).get(f"{url}entries/").json()["results"]
    assert len({str(word | {"id": 0, "word": ""}) for word in words}) == 1
    assert words[0]["suggestion"] == 1


def test_a_repeated_submit_does_not_hand_in_the_next_round(batch, linguist, expert, api_of):
    api, url = api_of(linguist), f"/api/v1/batches/{batch.pk}/"
    finish(batch, expert)
    tag_all(batch, linguist, wrong)
    assert api.post(f"{url}submit/", {}).json()["round"] == 2
    assert api.post(f"{url}submit/", {}).status_code == 409
    assert not api.get(url).json()["linguist_submitted"]

    assert api.post(f"{url}submit/", {"round": 2}).json()["linguist_submitted"]
    assert api.post(f"{url}take-back/", {"round": 1}).status_code == 409
    for _ in range(2):
        assert not api.post(f"{url}take-back/", {}).json()["linguist_submitted"]
    play_round(batch)
    assert api.post(f"{url}take-back/", {}).status_code == 409
