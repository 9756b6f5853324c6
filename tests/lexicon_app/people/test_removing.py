import pytest

from annotation.batches.making import make_batches
from annotation.models import Tag
from lexicon_app.people.services import change_role, remove_person
from tarazu_core.errors import Conflict
from tests.lab import add_words, one_batch, tag_all


def test_removing_a_person_keeps_their_work_and_hands_on_their_batches(
    lexicon, linguist, expert, supervisor, client_of, api_of
):
    free = one_batch(lexicon, linguist, supervisor)
    add_words(lexicon, 10)
    (stuck,) = make_batches(lexicon, linguists=[linguist], expert=expert, by=None)
    tag_all(free, linguist)
    browser, api, boss = client_of(linguist), api_of(linguist), client_of(supervisor)
    asked = boss.get(f"/people/{linguist.pk}/").text
    assert "Who takes over their 2 open batches" in asked
    assert "expert: can take 1 of 2" in asked

    told = boss.post(f"/people/{linguist.pk}/remove/", {"linguist": expert.pk}, follow=True).text
    assert "after being on its other side" in told
    assert [batch.linguist for batch in lexicon.batches.all()] == [expert, linguist]
    assert list(boss.get("/").context["stuck"]) == [stuck]
    assert Tag.objects.filter(author=linguist).count() == 40
    assert (browser.get("/").status_code, api.get("/api/v1/batches/").status_code) == (302, 401)


def test_the_last_supervisor_cannot_lock_the_lab_out(supervisor):
    with pytest.raises(Conflict):
        remove_person(supervisor, {}, by=supervisor)
    with pytest.raises(Conflict):
        change_role(supervisor, "linguist", by=supervisor)
