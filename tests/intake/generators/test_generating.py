import io
import json

import pytest
from django.core.management import CommandError, call_command

from annotation.batches.making import make_batches
from intake.generators.registry import generate
from lexicon_app.models import Job, Lexicon
from tarazu_core.english.generator_settings import GENERATORS
from tarazu_core.errors import NotAllowed
from tests.mini_wordnet import SYNSETS

pytestmark = pytest.mark.usefixtures("mini_english", "db")
FORM = {
    "generator": "wordnet-rel",
    "positive": "alms",
    "negative": "sad",
    "steps": 2,
    "limit": 0.25,
}


def command(*arguments):
    output = io.StringIO()
    call_command("generate_lexicon", *arguments, "--json", stdout=output)
    return json.loads(output.getvalue())


def entry(slug, word):
    entries = Lexicon.objects.get(slug=slug).entries.with_suggestion(raw="raw", note="note")
    return entries.get(spelling=word)


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_command_stores_suggestions_and_accepts_nothing(generator):
    report = command(generator, "--lexicon", "english")
    entries = Lexicon.objects.get(slug="english", language="en").entries
    assert report["added"] == entries.filter(score=None, suggestions__isnull=False).count() > 20
    sad = entry("english", "sad")
    assert (sad.pos, sad.sense, sad.gloss) == (
        "adjective",
        SYNSETS["sad.a"].sense,
        "feeling sorrow",
    )
    assert sad.raw < 0


def test_the_settings_that_were_used_are_recorded():
    command("wordnet-rel", "--lexicon", "english", "-K", "2", "--negative", "ugly")
    assert Lexicon.objects.get().imports.get().settings == {
        "positive": "beautiful, proud, security, good, success",
        "negative": "ugly",
        "steps": 2,
        "limit": 0.1,
    }


def test_generating_again_changes_the_suggestion_but_not_an_accepted_score():
    command("wordnet-rel", "--lexicon", "english")
    Lexicon.objects.get().entries.filter(spelling="sad").update(score=1, origin="ruling")
    command("sentiwordnet", "--lexicon", "english")
    sad = entry("english", "sad")
    assert (sad.score, sad.origin, sad.raw) == (1, "ruling", -0.75)


def test_a_shorter_search_leaves_no_suggestion_of_the_longer_one_standing():
    command("wordnet-rel", "--lexicon", "english")
    assert entry("english", "alms").raw > 0
    command("wordnet-rel", "--lexicon", "english", "--steps", "1")
    assert entry("english", "alms").raw == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sentiwordnet", "--lexicon", "urdu"], "cannot take words in English"),
        (["sentiwordnet", "--lexicon", "new", "--alpha", "0.5"], "no setting --alpha"),
        (["pagerank-seed", "--lexicon", "new", "--positive", "gud"], "seed words: gud"),
        (["sentiwordnet", "--lexicon", "not a slug"], "letters"),
        (["learned", "--lexicon", "new"], "--corpus"),
    ],
)
def test_a_refused_command_leaves_nothing_behind(lexicon, arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments)
    assert (list(Lexicon.objects.all()), lexicon.entries.count()) == ([lexicon], 0)


def test_cancelling_takes_the_new_lexicon_away_again():
    def cancel_at_the_end(done, step):
        if done == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate("sentiwordnet", {}, slug="new", by=None, progress=cancel_at_the_end)
    assert not Lexicon.with_drafts.exists()


def test_the_page_generates_as_a_job_and_then_lists_the_settings(supervisor, client_of, run_jobs):
    client = client_of(supervisor)
    client.post("/generate/", FORM | {"name": "Kind words"})
    assert run_jobs().state == Job.State.DONE
    assert entry("kind-words", "kindness").note.endswith("broader: charity → broader: kindness")
    assert "K = 2, limit = 0.25" in client.get("/generate/").text


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"positive": "almz"}, "seed words: almz"),
        ({"limit": 7}, "below 1"),
        ({"steps": ""}, "required"),
    ],
)
def test_the_page_keeps_what_was_typed_when_it_refuses(supervisor, client_of, change, message):
    page = client_of(supervisor).post("/generate/", FORM | {"name": "Mine"} | change).text
    assert message in page
    assert 'value="Mine"' in page
    assert not Job.objects.exists()


def test_only_a_supervisor_generates(linguist):
    with pytest.raises(NotAllowed):
        generate("sentiwordnet", {}, slug="new", by=linguist)


def test_the_linguist_gets_the_suggestion_and_its_path_and_the_expert_neither(
    linguist, expert, api_of
):
    command("wordnet-rel", "--lexicon", "english")
    ids = [entry("english", "adore").pk]
    (batch,) = make_batches(
        Lexicon.objects.get(), ids, linguists=[linguist], expert=expert, by=None
    )
    own, blind = (api_of(p).get(f"/api/v1/batches/{batch.pk}/entries/") for p in (linguist, expert))
    (word,) = own.json()["results"]
    assert (word["suggestion"], word["suggestion_note"]) == (2, "hate (− seed) → opposite: love")
    assert (word["gloss"], word["synonyms"]) == ("feel great kindness for", ["love"])
    assert blind.json()["results"][0]["gloss"] == word["gloss"]
    assert "seed" not in blind.text


def test_the_page_the_api_and_the_command_offer_the_same_generators(
    supervisor, api_of, client_of, run_jobs
):
    api, page = api_of(supervisor), client_of(supervisor).get("/generate/").text
    listed = {each["code"]: each["settings"] for each in api.get("/api/v1/generators/").json()}
    assert listed.keys() > {*GENERATORS}
    assert listed["learned"] == {"corpus": None, "entries": 5000}
    assert all(f'value="{code}"' in page for code in listed)

    asked = {"generator": "wordnet-rel", "lexicon": "by-api", "settings": {"steps": 1}}
    assert api.post("/api/v1/generators/", asked).status_code == 202
    assert run_jobs().state == Job.State.DONE
    assert command("wordnet-rel", "--lexicon", "by-api", "-K", "1")["added"] == 0
    for settings in {"steps": "x"}, {"alpha": 0.5}, {"steps": [1]}, {"limit": "nan"}:
        assert api.post("/api/v1/generators/", asked | {"settings": settings}).status_code == 400
