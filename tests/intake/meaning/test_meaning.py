import io
import json

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from annotation.batches.making import make_batches
from annotation.rulings.services import rule_on
from evaluation.opinions.asking import second_opinions
from evaluation.opinions.sources import choose, sources_for
from intake.imports.store import store_import
from intake.imports.undo import undo_import
from intake.meaning.held_out import held_out_match
from intake.meaning.learning import relearn
from intake.meaning.models import Fit, fits_of
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Entry, Import, Job, Suggestion
from tarazu.lexicons.removing import delete_lexicon
from tarazu_core.formats.candidates import Candidate
from tests.lab import add_words, finish
from tests.tiny_model import BAD, GOOD


def add(lexicon, words, accept=False):
    """A list of words, or a dictionary of their scores."""
    scores = words if isinstance(words, dict) else dict.fromkeys(words)
    candidates = [Candidate(word, raw=s, scaled=s, folded=s) for word, s in scores.items()]
    return store_import(lexicon, candidates, by=None, name="words", kind="file", accept=accept)


def generate(lexicon, *options):
    out = io.StringIO()
    call_command(
        "generate_lexicon", "meaning", "--lexicon", lexicon.slug, "--json", *options, stdout=out
    )
    return json.loads(out.getvalue())


def suggested(lexicon, field="folded"):
    return dict(lexicon.entries.with_suggestion(hint=field).values_list("spelling", "hint"))


def by_letters(word):
    """A taste that English cannot foresee, and that the tiny model can learn."""
    return min(2, word[1:].count("پ")) - min(2, word[1:].count("ج"))


def test_every_entry_gets_a_suggestion_that_can_be_undone_in_any_order(lexicon, api_of, supervisor):
    words = add(lexicon, ["اچھا", "برا", "نہیں", "🦩", "خراب*", "acha"])
    assert generate(lexicon)["updated"] == 6
    assert suggested(lexicon) == {"اچھا": 2, "برا": -2, "نہیں": 0, "🦩": 0, "خراب*": -2, "acha": 2}
    assert not lexicon.entries.exclude(score=None).exists()
    source = Import.objects.get(kind="meaning")
    assert [credit["name"] for credit in source.credits] == ["VADER", "LaBSE"]
    exported = api_of(supervisor).get("/api/v1/lexicons/urdu/export/?scores=all&format=csv")
    assert exported.getvalue().decode().count(",suggested,") == 6

    undo_import(source, by=None)
    assert set(suggested(lexicon).values()) == {None}
    assert not Fit.objects.exists()
    generate(lexicon)
    generate(lexicon)
    assert undo_import(words, by=None) == 0
    assert not Entry.objects.exists() and not Suggestion.objects.exists()


def test_urdu_work_seeds_hindi(lexicon):
    hindi = create_lexicon("Hindi", "hi", by=None)
    add(hindi, ["अच्छा", "बुरा", "नहीं"])
    with pytest.raises(CommandError, match="at least 5 positive and 5 negative"):
        generate(hindi, "--from", "urdu")
    # The signs are the opposite of English's, so they can only come from this lexicon.
    add(lexicon, dict.fromkeys(GOOD[:6], -2) | dict.fromkeys(BAD[:6], 2), accept=True)
    generate(hindi, "--from", "urdu")
    scores = suggested(hindi)
    assert scores["अच्छा"] < 0 == scores["नहीं"] < scores["बुरा"]

    delete_lexicon(lexicon, by=None)
    create_lexicon("Urdu", "ur", by=None)  # it takes the short name, and has nothing to teach
    for _twice in range(2):
        relearn(hindi, by=None)
    assert suggested(hindi) == {"अच्छा": 2, "बुरा": -2, "नहीं": 0}
    assert [str(fit) for fit in fits_of(hindi)] == ["Meaning, from English", "Meaning, from Urdu"]


def test_it_does_not_guess(lexicon, api_of, supervisor, settings, tmp_path):
    with pytest.raises(CommandError, match="no words to score"):
        generate(lexicon)
    unknown = "does not know the language “ps”.* knows these: Afrikaans, Albanian, Amharic"
    for code, refusal in ("ps", unknown), ("ur-Latn", "Roman Urdu"):
        other = create_lexicon(code, code, by=None)
        add(other, ["acha", "bura"])
        with pytest.raises(CommandError, match=refusal):
            generate(other)
    generate(other, "--transliterate", "yes")
    assert suggested(other) == {"acha": 2, "bura": -2}

    add(lexicon, ["اچھا"])
    asked = {"generator": "meaning", "lexicon": "urdu", "settings": {"model": str(tmp_path)}}
    assert api_of(supervisor).post("/api/v1/generators/", asked).status_code == 400
    settings.MODEL_FOLDERS = [tmp_path]
    with pytest.raises(CommandError, match="lacks config"):
        generate(lexicon)
    for name in "config.json", "tokenizer.json", "model.safetensors":
        (tmp_path / name).write_text('{"_name_or_path": "LaBSE"}')
    with pytest.raises(CommandError, match="cannot be read"):
        generate(lexicon)


def test_it_learns_after_each_accepted_batch_in_one_import(
    lexicon, linguist, supervisor, run_jobs, client_of
):
    spelling = {entry.pk: entry.spelling for entry in add_words(lexicon, 330)}
    generate(lexicon, "--relearn", "yes")
    assert generate(lexicon)["updated"] == 0  # this import has no suggestion of its own yet
    first, imports = suggested(lexicon, "raw"), Import.objects.count()
    *done, waiting = make_batches(
        lexicon, list(spelling)[:300], size=100, linguists=[linguist], expert=None, by=None
    )
    assert held_out_match(lexicon, supervisor) is None
    slip = next(
        pk for pk in done[0].items.values_list("entry", flat=True) if by_letters(spelling[pk]) == 2
    )
    for batch in done:
        finish(batch, linguist, lambda pk: -2 if pk == slip else by_letters(spelling[pk]))
    before = held_out_match(lexicon, supervisor)
    (late,) = add_words(lexicon, 1)
    assert Job.objects.count() == 1 and run_jobs().state == Job.State.DONE

    assert Import.objects.count() == imports + 1  # the late word's
    now = suggested(lexicon, "raw")
    assert now[late.spelling] is not None
    assert all(now[spelling[pk]] != first[spelling[pk]] for pk in list(spelling)[300:])
    assert all(item.suggestion.raw == first[item.entry.spelling] for item in waiting.items.all())
    match = held_out_match(lexicon, supervisor)
    assert match["words"] == 200 and match["error"] < before["error"]
    assert "guessing 0" in client_of(supervisor).get("/lexicons/urdu/import/meaning/").text
    doubts = second_opinions(lexicon, choose(sources_for(lexicon), "meaning"), supervisor)
    assert doubts[0].entry_id == slip


def test_a_hidden_score_shows_nowhere_and_teaches_nothing(lexicon, linguist, supervisor, client_of):
    add(lexicon, dict.fromkeys(GOOD[:3], 2) | {"برا": -2}, accept=True)
    hidden, other = (lexicon.entries.get(spelling=word) for word in GOOD[:2])
    make_batches(lexicon, [hidden.pk], linguists=[linguist], expert=supervisor, share=100, by=None)

    def seen():
        generate(lexicon)
        page = client_of(supervisor).get(f"/words/{other.pk}/nearest/").text
        return suggested(lexicon, "raw"), page

    before = seen()
    Entry.objects.filter(pk=hidden.pk).update(score=-1)
    assert seen() == before
    assert hidden.spelling in before[1]


def test_from_a_few_words_to_more_like_them_in_the_browser(supervisor, page_of):
    """Nepali has no list of common words, so only another lexicon has words to propose."""
    lexicon = create_lexicon("Nepali", "ne", by=None)
    add(lexicon, ["अच्छा", "खुशी", "बुरा", "किताब"])
    add(create_lexicon("Other", "ne", by=None), ["नफरत", "खुशी", "सुन्दर"])
    page = page_of(supervisor)
    page.goto("/lexicons/nepali/import/")
    page.get_by_role("link", name="Suggest scores").click()
    page.get_by_role("button", name="Suggest scores").click()
    page.get_by_label("Learn again after each accepted batch").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert Fit.objects.get().relearns

    page.goto(lexicon.entries.get(spelling="अच्छा").get_absolute_url())
    expect(page.locator("li:has([name=and])").first).to_contain_text("खुशी")
    page.get_by_label("खुशी").check()
    page.get_by_role("button", name="Find more like these").click()
    page.get_by_role("button", name="Search").click()
    page.get_by_label("सुन्दर", exact=True).check()
    expect(page.get_by_label("खुशी", exact=True)).to_have_count(0)
    page.get_by_role("button", name="Add the ticked words").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Words like")
    assert lexicon.entries.get(spelling="सुन्दर").score is None


def test_it_learns_a_ruling_and_not_the_mean_that_the_ruling_replaced(lexicon, supervisor):
    for entry in add_words(lexicon, 20)[:10]:
        rule_on(entry, -2, by=supervisor)
    generate(lexicon)
    learned = suggested(lexicon, "raw")
    lexicon.entries.filter(score=-2).update(mean=1.5, sd=0.7, ratings=2)
    generate(lexicon)
    assert suggested(lexicon, "raw") == learned
