import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle

import openpyxl
import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.exports.formats import entry_chunks
from annotation.exports.rows import entry_rows, tag_rows, whole_lexicon
from annotation.releases.services import make_release
from annotation.rulings.corrections import add_entry
from annotation.rulings.services import rule_on
from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from tarazu_core.formats.candidates import Candidate
from tests.files import body, bring
from tests.lab import add_words, finish, one_batch, own_ids, tag_all

AWKWARD = ["=1+1", "-ve", "+", "@x", "'=x", "'", '"', "null", "NA", "true", "007", "1,5", "word"]
AWKWARD += ["# x", "a;=b", "positive", "good/JJ", "Total", "_x0041_", "http://x.y", "{=1}", "??"]
AWKWARD += ["<r>&</r>"]
TEXTS = st.sampled_from(AWKWARD) | st.text("اچھبرُ ab,;\"'=-#\t\n", min_size=1, max_size=6)
ENTRIES = st.builds(
    lambda score, **fields: Candidate(raw=score, scaled=score, folded=score, **fields),
    st.none() | st.integers(-2, 2),
    word=TEXTS.filter(str.strip),
    pos=st.sampled_from(["", "noun", "adverb"]),
    sense=st.sampled_from(["", "", "00000042-a"]),
    gloss=st.just("") | TEXTS.map(str.strip),
    frequency=st.none() | st.integers(0, 10**12),
)


def exported(lexicon, format_name="csv", scores="all"):
    rows = entry_rows(whole_lexicon(lexicon, scores, None))
    return b"".join(entry_chunks(lexicon, rows, format_name))


def table(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("format_name", ["csv", "xlsx", "jsonl"])
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(ENTRIES, min_size=1, max_size=6))
def test_exporting_then_importing_gives_back_the_same_entries(db, format_name, entries):
    with transaction.atomic():
        first, second = (create_lexicon(name, "ur", by=None) for name in ("first", "second"))
        store_import(first, entries, by=None, name="", kind="")
        bring(second, exported(first, format_name), f"a.{format_name}")
        assert exported(second) == exported(first)
        transaction.set_rollback(True)


def test_glosses_that_look_like_labels_stay_glosses(lexicon):
    bring(lexicon, "word,score,gloss\nدوست,2,positive\nبرا,-1,negative\n")
    assert set(lexicon.entries.values_list("gloss", flat=True)) == {"positive", "negative"}


def test_a_lexicon_of_words_that_look_tagged_comes_back_as_it_is(lexicon):
    store_import(lexicon, [Candidate("good/JJ"), Candidate("like (v)")], by=None, name="", kind="")
    assert bring(lexicon, exported(lexicon)).summary["unchanged"] == 2


def test_adopting_an_export_leaves_its_suggestions_as_suggestions(lexicon):
    bring(lexicon, "دوست,2\n", accept=True)
    bring(lexicon, "برا,-1\nمیز,\n")
    empty, listed = (create_lexicon(name, "ur", by=None) for name in ("empty", "listed"))
    bring(listed, "دوست\nبرا\n")
    for other in (empty, listed):
        assert bring(other, exported(lexicon), accept=True).summary["accepted"] == 1
        assert exported(other) == exported(lexicon)


def test_text_stays_text_and_a_score_a_number_in_a_spreadsheet(lexicon):
    bring(lexicon, "word,score\n=1+1,-2\n-ve,0\n", accept=True)
    assert exported(lexicon).decode().split("\r\n")[:3] == [
        "\ufeffword,pos,sense,score,status,origin,frequency,gloss,mean,sd,ratings",
        "'-ve,,,0,accepted,imported,,,,,",
        "'=1+1,,,-2,accepted,imported,,,,,",
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(exported(lexicon, "xlsx"))).active
    cells = [(sheet[at].value, sheet[at].data_type) for at in ("A3", "D3", "D2")]
    assert cells == [("=1+1", "s"), (-2, "n"), (0, "n")]


def test_zero_a_flag_a_suggestion_and_no_score_stay_apart(lexicon, linguist):
    batch, answers = one_batch(lexicon, linguist, None, count=2), iter([0, "cannot-judge"])
    finish(batch, linguist, lambda entry: next(answers))
    add_words(lexicon, 1, raw=0.9, scaled=1.8, folded=2)
    add_words(lexicon, 1)
    assert {(row["score"], row["status"], row["origin"]) for row in table(exported(lexicon))} == {
        *(("0", "accepted", "single-annotated"), ("", "flagged", "")),
        *(("2", "suggested", ""), ("", "unscored", "")),
    }
    assert [row["score"] for row in table(exported(lexicon, scores="accepted"))] == ["0"]


def test_a_word_list_holds_suggestions_only_when_they_are_asked_for(lexicon, supervisor, client_of):
    ruled, _ = add_words(lexicon, 2, raw=1, scaled=1, folded=1)
    client = client_of(supervisor)
    page = client.get(reverse("releases", args=[lexicon.slug])).text
    assert re.findall(r'name="scores" value="(\w+)" (\w+)', page) == [
        ("accepted", "disabled"),
        ("all", "required"),
    ]
    rule_on(ruled, -2, by=supervisor)

    def scores(route, **asked):
        file = client.get(reverse(route, args=[lexicon.slug]), {"format": "afinn", **asked})
        return sorted(body(file).decode().split()[1::2])

    assert scores("export-entries") == scores("download-entries") == ["-2"]
    assert scores("export-entries", scores="all") == ["-2", "1"]


def test_nltk_s_vader_loads_our_file(db, tmp_path, monkeypatch):
    import nltk
    from nltk.sentiment.vader import SentimentIntensityAnalyzer, VaderConstants

    english = create_lexicon("English", "en", by=None)
    words = "Glum,adj,-2,\nfine,adj,1,90\nfine,noun,-1,5\nnot,,-1,\nvery,,1,\nday,,0,\nisn't,,-1,\n"
    words += "".join(f"{w},,1,\n" for w in (*VaderConstants.NEGATE, *VaderConstants.BOOSTER_DICT))
    bring(english, f"word,pos,score,count\n{words}", accept=True)
    call_command("export_lexicon", english.slug, "--format", "vader", "-o", tmp_path / "ours.txt")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    vader = SentimentIntensityAnalyzer("ours.txt")
    assert vader.lexicon == {"fine": 2, "glum": -4}
    assert vader.polarity_scores("a glum day")["compound"] < -0.5
    texts = "not fine", "isn't fine", "fine", "very fine"
    negated, contracted, plain, strong = (vader.polarity_scores(t)["compound"] for t in texts)
    assert negated == contracted < 0 < plain < strong


def test_excel_gets_a_cell_whole_or_the_download_is_refused(lexicon, supervisor, client_of):
    url = reverse("export-entries", args=[lexicon.slug]) + "?scores=all&format=xlsx"
    add_words(lexicon, 1)
    lexicon.entries.update(gloss="x" * 32_767, frequency=10**17 + 1)
    sheet = openpyxl.load_workbook(io.BytesIO(body(client_of(supervisor).get(url)))).active
    assert (int(sheet["G2"].value), len(sheet["H2"].value)) == (10**17 + 1, 32_767)
    lexicon.entries.update(gloss="x" * 32_768)
    refusal = client_of(supervisor).get(url)
    assert (refusal.status_code, "Row 2 has a text" in refusal.text) == (400, True)


def test_a_word_ruled_no_score_is_exported_without_its_suggestion(lexicon, supervisor):
    add_words(lexicon, 1, raw=1, scaled=1, folded=1)
    rule_on(lexicon.entries.get(), None, by=supervisor)
    assert [(row["score"], row["status"]) for row in table(exported(lexicon))] == [("", "unscored")]


@contextmanager
def after_each_query(work):
    """Do the work from another connection, as a tagger would while an export is being read."""

    def run():
        work()
        connection.close()

    def then_work(execute, sql, *others):
        result = execute(sql, *others)
        if (
            sql.startswith("SELECT")
            and "annotation_release" not in sql
            and not connection.in_atomic_block
        ):
            with ThreadPoolExecutor(1) as pool:
                pool.submit(run).result()
        return result

    with connection.execute_wrapper(then_work):
        yield


@pytest.mark.django_db(transaction=True)
def test_an_export_and_a_release_show_one_moment_while_people_work(lexicon, linguist, supervisor):
    batch, scores = one_batch(lexicon, linguist, None, count=3), cycle([1, 2])
    tag_all(batch, linguist)
    with after_each_query(lambda: tag_all(batch, linguist, lambda entry: next(scores))):
        states = [row[-2] for row in tag_rows(lexicon, supervisor)]
    assert states[-3:] == ["current"] * 3
    assert states.count("current") == 3

    finish(batch, linguist)
    with after_each_query(lambda: add_entry(lexicon, f"new{lexicon.entries.count()}", "", by=None)):
        release = make_release(lexicon, "1", licence="MIT", by=None)
    quiet = make_release(lexicon, "2", licence="MIT", by=None)
    assert "no accepted score" in quiet.statement
    assert "no accepted score" not in release.statement


@pytest.mark.parametrize(("format_name", "zero"), [("afinn", "میز\t0\n"), ("vader", "")])
def test_the_tab_separated_forms_come_back_with_the_same_scores(lexicon, format_name, zero):
    bring(lexicon, "دوست,1\nبے کار,-1\nمیز,0\nدل,\n")
    other = create_lexicon("Other", "ur", by=None)
    bring(other, exported(lexicon, format_name), "a.txt")
    assert exported(other, "afinn").decode() == "بے کار\t-1\nدوست\t1\n" + zero


@pytest.mark.parametrize("route", ["export-entries", "api-export"])
def test_a_supervisor_who_is_the_expert_gets_no_score_of_the_open_sample(
    route, lexicon, linguist, supervisor, client_of
):
    batch = one_batch(lexicon, linguist, supervisor, raw=1, scaled=1, folded=1)
    url = reverse(route, args=[lexicon.slug]) + "?scores=all&format=csv"
    rows = table(body(client_of(supervisor).get(url)))
    sample = lexicon.entries.filter(pk__in=own_ids(batch, supervisor))
    hidden = {row["word"] for row in rows if (row["status"], row["score"]) == ("hidden", "")}
    assert hidden == {entry.spelling for entry in sample}


def test_the_tags_are_exported_with_their_state_and_blindness_holds(
    lexicon, linguist, supervisor, client_of, tmp_path
):
    batch = one_batch(lexicon, linguist, supervisor, count=10)
    for person, score in ((linguist, 1), (linguist, -2), (supervisor, 0)):
        tag_all(batch, person, lambda entry, score=score: score)
    call_command("export_tags", lexicon.slug, "-o", tmp_path / "tags.csv")
    everything = table((tmp_path / "tags.csv").read_bytes())
    assert [(row["rater"], row["score"], row["state"]) for row in everything[::10]] == [
        *(("linguist", "1", "replaced"), ("linguist", "-2", "current")),
        ("supervisor", "0", "current"),
    ]
    assert everything[0]["time"] == f"{batch.tags.earliest('id').at:%Y-%m-%dT%H:%M:%SZ}"
    own = table(body(client_of(supervisor).get(reverse("export-tags", args=[lexicon.slug]))))
    assert own == everything[-1:]


def test_an_unknown_format_is_refused(lexicon, supervisor, api_of):
    response = api_of(supervisor).get(reverse("api-export", args=[lexicon.slug]) + "?format=pdf")
    assert (response.status_code, "vader" in response.json()["detail"]) == (400, True)
