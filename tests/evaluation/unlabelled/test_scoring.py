import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from evaluation.runs.record import record_of
from evaluation.unlabelled.scoring import score_sentence
from lexicon_app.people.services import add_person
from tarazu_core.errors import TarazuError
from tarazu_core.scoring.options import METHODS, Options
from tests.evaluation.samples import REVIEWS, corpus_of, run_of, suggest


def test_the_route_gives_the_label_the_total_and_the_matched_words(
    lexicon, entries, supervisor, api_of
):
    asked = {"text": "شاندار مگر بری", "method": "sum"}
    answer = api_of(supervisor).post(f"/api/v1/lexicons/{lexicon.slug}/score/", asked).json()
    assert (answer["label"], answer["score"]) == ("positive", 1)
    assert [(word["word"], word["score"]) for word in answer["words"]] == [
        ("شاندار", 2),
        ("بری", -1),
    ]


def test_roman_urdu_is_recognised(lexicon, entries):
    assert score_sentence(lexicon, "film buri hai", Options("sum"), by=None).score == -3


@pytest.mark.parametrize("method", METHODS)
def test_a_sentence_scores_as_it_does_in_a_run(lexicon, entries, method):
    suggest(lexicon, {"بری کہانی": -2, "بے کار": -2, "بےمثال": 2, "رنگ-برنگ": 1})
    texts = [*REVIEWS, ("بےکار رنگ برنگ", "neg"), ("بے مثال", "pos")]
    run = run_of(lexicon, corpus_of(texts), method, negation=True)
    alone = [score_sentence(lexicon, text, run.options, by=None).score for text, _ in texts]
    assert alone == record_of(run).totals.tolist()


def test_a_fitted_threshold_comes_from_the_last_such_run(lexicon, entries):
    options = Options("sum", fit_threshold=True)
    with pytest.raises(TarazuError, match="Make a run"):
        score_sentence(lexicon, "اچھی", options, by=None)
    run_of(lexicon, corpus_of([("اچھی", "neg"), ("شاندار", "pos")]), fit_threshold=True)
    assert score_sentence(lexicon, "اچھی", options, by=None).label == -1


def test_a_text_file_is_scored_line_by_line(lexicon, entries, tmp_path):
    (tmp_path / "in.txt").write_text("اچھی, شاندار\n\nبری\n", encoding="utf-8")
    call_command(
        "score_file", tmp_path / "in.txt", lexicon=lexicon.slug, output=tmp_path / "out.csv"
    )
    assert (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "text,predicted,predicted_score,words",
        '"اچھی, شاندار",positive,3.0,اچھی (+1) | شاندار (+2)',
        ",,,",
        "بری,negative,-1.0,بری (-1)",
    ]


def test_an_uploaded_table_comes_back_with_its_columns_to_its_owner_alone(
    lexicon, entries, supervisor, client_of, run_jobs
):
    client, file = (
        client_of(supervisor),
        SimpleUploadedFile("t.csv", "id,text\n7,بری فلم\n".encode()),
    )
    client.post("/evaluate/files/", {"file": file, "lexicon": lexicon.slug, "method": "sum"})
    [scored] = client.get(run_jobs().result_url).context["page"]
    url = f"/evaluate/files/{scored.pk}/"
    assert "7,بری فلم,negative,-3.0," in b"".join(client.get(url)).decode()
    assert client_of(add_person("other", "supervisor", by=None)).get(url).status_code == 404
