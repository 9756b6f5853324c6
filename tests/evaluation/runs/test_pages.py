import csv
import io
import re

import pytest
from django.utils.html import strip_tags

from annotation.batches.making import make_batches
from evaluation.learned.services import learn
from lexicon_app.lexicons.services import create_lexicon
from tests.evaluation.samples import REVIEWS, corpus_of, run_of, suggest


@pytest.fixture
def client(supervisor, client_of):
    return client_of(supervisor)


def rows_of(response):
    return list(csv.DictReader(io.StringIO(b"".join(response).decode("utf-8-sig"))))


def test_the_page_says_before_the_run_that_the_classes_differ(lexicon, corpus, client):
    asked = {"lexicon": lexicon.slug, "corpus": "reviews", "method": "algorithm-1"}
    assert "never answers “neutral”" in client.get("/evaluate/", asked).text


def test_a_cell_of_the_matrix_leads_to_its_texts(lexicon, entries, corpus, client):
    run = run_of(lexicon, corpus)
    cell = f"/runs/{run.pk}/texts/?label=positive&predicted=negative"
    assert cell.replace("&", "&amp;") in client.get(run.get_absolute_url()).text
    page = client.get(cell)
    assert [outcome.text.body for outcome in page.context["outcomes"]] == ["فلم اچھی ہے"]
    assert f'<a href="{entries["فلم"].get_absolute_url()}" data-score="-2">فلم' in page.text


def test_a_text_stays_text_on_the_page_and_in_the_download(lexicon, entries, client):
    run = run_of(lexicon, corpus_of([("=<script>اچھی</script>", "pos")]))
    assert "&lt;script&gt;" in client.get(f"/runs/{run.pk}/texts/0/").text
    [row] = rows_of(client.get(f"/runs/{run.pk}/texts.csv"))
    assert (row["text"], row["correct"], row["words"]) == (
        "'=<script>اچھی</script>",
        "yes",
        "اچھی (+1)",
    )


def test_the_download_names_every_entry_whose_mean_a_word_got(lexicon, client):
    suggest(lexicon, {"شِیر": 1, "شَیر": -2})
    run = run_of(lexicon, corpus_of([("شیر", "neg")]))
    assert rows_of(client.get(f"/runs/{run.pk}/texts.csv"))[0]["words"] == "شِیر/شَیر (-0.5)"


@pytest.mark.parametrize("page", ["", "texts/", "texts/0/", "impact/", "what-if/", "over-time/"])
def test_every_page_opens_on_a_run_in_which_nothing_matched(lexicon, corpus, client, page):
    url = run_of(lexicon, corpus).get_absolute_url() + page
    assert client.get(url).status_code == 200
    assert client.get(url, headers={"HX-Request": "true"}).status_code == 200


def test_a_texts_unscored_words_can_be_sent_for_review(lexicon, entries, corpus, linguist, client):
    suggest(lexicon, {"کھانا": None})
    run = run_of(lexicon, corpus)
    ticked = re.findall(r'name="word" value="(.*?)"', client.get(f"/runs/{run.pk}/texts/5/").text)
    client.post(f"/runs/{run.pk}/review/", {"word": ticked[:2], "linguist": linguist.pk})
    assert {item.entry.spelling for item in lexicon.batches.get().items.all()} == {"کھانا", "لذیذ"}
    assert lexicon.entries.count() == len(entries) + 2


def test_runs_are_compared_on_the_texts_that_both_scored(lexicon, entries, corpus, client):
    plain, negated = run_of(lexicon, corpus), run_of(lexicon, corpus, negation=True)
    test = client.get(f"/api/v1/runs/{plain.pk}/compare/{negated.pk}/").json()
    assert (test["n"], test["only_first"], test["only_second"], test["p"]) == (6, 0, 1, 1)
    sampled = run_of(lexicon, corpus, sample=3)
    page = client.get("/runs/compare/", {"run": [plain.pk, sampled.pk]})
    assert "of the 3 that both scored" in page.text


def test_an_expert_learns_no_score_of_their_open_sample(
    lexicon, entries, corpus, supervisor, linguist, client
):
    run, film = run_of(lexicon, corpus), entries["فلم"]
    make_batches(lexicon, [film.pk], linguists=[linguist], expert=supervisor, by=None)
    shown = client.get(f"/api/v1/runs/{run.pk}/texts/").json()["results"]
    assert [text["position"] for text in shown] == [2, 4, 5]
    for page in "texts", "impact", "what-if":
        assert "فلم" not in client.get(f"/runs/{run.pk}/{page}/").text
    assert client.get(f"/runs/{run.pk}/texts/0/").status_code == 403
    assert rows_of(client.get(f"/runs/{run.pk}/texts.csv"))[3]["score"] == ""
    tried = {"entry": film.pk, f"score-{film.pk}": 0}
    assert client.get(f"/runs/{run.pk}/what-if/", tried).status_code == 403
    scored = client.post(
        f"/api/v1/lexicons/{lexicon.slug}/score/", {"text": "فلم"}, "application/json"
    )
    assert scored.json() == {"label": "neutral", "score": 0, "words": [], "hidden": 1, "notes": []}


@pytest.mark.usefixtures("mini_english")
def test_an_english_text_shows_each_words_tag_lemma_sense_and_score(client):
    lexicon = create_lexicon("English", "en", by=None)
    suggest(lexicon, {"sad": -1.5})
    corpus = corpus_of([("The sad films.", "neg")], language="en")
    run = run_of(lexicon, corpus, "algorithm-1", senses="first")
    page = client.get(f"/runs/{run.pk}/texts/0/")
    sad, film = (row.piece for row in page.context["rows"])
    assert (sad.term.tag, sad.adds, film.term.lemma, film.entries) == ("JJ", -1.5, "film", [])
    assert sad.term.sense.endswith("-a")
    assert sad.term.sense in page.text


def test_a_run_on_the_texts_that_a_lexicon_learned_from_says_so_first(lexicon, client):
    corpus = corpus_of([(f"{text} {n}", label) for n in range(20) for text, label in REVIEWS])
    figures = learn(lexicon, corpus, by=None).settings["held_out"]
    run = run_of(lexicon, corpus)
    assert run.report["held_out"]["accuracy"] == figures["accuracy"]
    page = client.get(run.get_absolute_url()).text
    assert page.index("was learned from these texts") < page.index("Accuracy on all texts")
    assert "This run has no held-out figure" in page
    assert "held out" not in client.get("/evaluate/").text
    run_of(lexicon, corpus, once=True, fit_threshold=True)
    assert "held out" in client.get("/evaluate/").text


def test_a_comparison_names_its_runs_and_the_measure(lexicon, entries, client):
    corpus = corpus_of([(f"{text} {n}", label) for n in range(20) for text, label in REVIEWS])
    runs = [run_of(lexicon, corpus), run_of(lexicon, corpus, negation=True)]
    page = strip_tags(client.get("/runs/compare/", {"run": [run.pk for run in runs]}).text)
    assert "Urdu on reviews [negation] against Urdu on reviews" in page
    assert "Better than Urdu on reviews in accuracy" in page
    assert "Better than Urdu on reviews in macro F1" in page


def test_an_old_run_gets_its_coverage_by_polar_words(lexicon, corpus, client):
    suggest(lexicon, {"بری کہانی": -1, "فلم": 0})
    run = run_of(lexicon, corpus)
    kept = run.report.pop("polar_coverage")
    run.save()
    assert kept == {"words": 2 / 19, "texts": 1 / 6}
    assert client.get(run.get_absolute_url()).context["report"]["polar_coverage"] == kept


def test_what_if_takes_roman_urdu_and_words_without_an_entry(lexicon, entries, corpus, client):
    url = f"/runs/{run_of(lexicon, corpus).pk}/"
    rows = client.post(f"{url}try/", {"word": ["||لذیذ", "||buri"]}, follow=True).context["rows"]
    assert [row["word"] for row in rows] == ["لذیذ", entries["بری"].pk]
    page = client.get(f"{url}what-if/", {"word": ["لذیذ", "x" * 500], "score-of-لذیذ": 2})
    assert page.context["figures"]["fixed"] == [5]
    tried = [{"word": "لذیذ", "score": 2}, {"word": "buri", "score": 1}]
    found = client.post(f"/api/v1{url}what-if/", tried, "application/json").json()
    assert (found["fixed"], found["broken"], lexicon.entries.count()) == ([5], [2], len(entries))
