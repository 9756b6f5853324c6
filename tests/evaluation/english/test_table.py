import pytest
from django.utils import timezone

from evaluation.corpora.store import store_corpus
from evaluation.english.table import OPTIONS, repeat_experiment, table
from evaluation.runs.models import Run
from evaluation.runs.record import record_of
from evaluation.runs.services import evaluate
from intake.generators.registry import generate
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.models import Import, Lexicon
from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus
from tarazu_core.progress import unwatched
from tests.files import bring

pytestmark = pytest.mark.usefixtures("mini_english", "db")
PAGE = "/evaluate/english-paper/"


def test_one_action_puts_our_figures_beside_the_papers(supervisor, client_of, run_jobs):
    client = client_of(supervisor)
    before = client.get(PAGE).text
    assert ("94.3%" in before, before.count("Not run yet")) == (True, 4)
    client.post(PAGE)
    assert run_jobs().result_url == PAGE
    assert "Not run yet" not in client.get(PAGE).text
    # Of three positive and two negative reviews, SentiWordNet gets only "a sad film" wrong.
    assert table()[-1].ours == pytest.approx([1, 2 / 3, 0.8, 2 / 3, 1, 0.8, 0.8, 0.8])


def test_running_again_reuses_the_lexicons_and_prefers_the_run_before_a_review(
    supervisor, client_of
):
    repeat_experiment(by=supervisor, progress=unwatched)
    entries = Lexicon.objects.get(slug="paper-sentiwordnet").entries
    entries.filter(spelling="sad").update(score=1, origin="ruling")
    repeat_experiment(by=supervisor, progress=unwatched)
    assert Import.objects.count() == 4
    assert table()[-1].run.report["accuracy"] == 0.8
    table()[-1].run.delete()
    assert "SentiWordNet row uses 1 reviewed score" in client_of(supervisor).get(PAGE).text


def test_a_run_with_other_seeds_is_not_shown_as_the_papers_experiment():
    repeat_experiment(by=None, progress=unwatched)
    first = table()[0].run
    generate(
        "wordnet-rel",
        {"positive": "sad", "negative": "good"},
        slug=first.lexicon.slug,
        by=None,
    )
    assert table()[0].run == first
    evaluate(first.lexicon, first.corpus, OPTIONS, by=None)
    assert table()[0].run is None
    repeat_experiment(by=None, progress=unwatched)
    assert table()[0].run.report["accuracy"] == first.report["accuracy"]


def test_a_run_of_the_first_edition_keeps_its_lemmas_beside_a_new_run(real_english):
    lexicon = create_lexicon("English", "en", by=None)
    bring(lexicon, "hate,-2\ngood,2\n")
    texts = read_corpus(
        b"text,label\nI hated it.,negative\nGood.,positive\n", "a.csv", CorpusOptions()
    )
    corpus = store_corpus(texts, "two", "en", by=None)
    old, new = (evaluate(lexicon, corpus, OPTIONS, by=None).pk for _ in range(2))
    Run.objects.filter(pk=old).update(version=1, created_at=timezone.now())
    analyses = (record_of(Run.objects.get(pk=pk)).trial.analysis for pk in (old, new))
    assert [analysis.terms_of(0)[1].lemma for analysis in analyses] == ["hat", "hate"]
