import pytest

from evaluation.runs.services import evaluate
from evaluation.transliteration.corrections import correct_word, corrections_of
from tarazu_core.errors import NotAllowed, TarazuError
from tarazu_core.scoring.options import Options
from tests.evaluation.samples import corpus_of, suggest

PAGE = "/corpora/chat/transliteration/"
TEXTS = [("Film bari thi!", "neg"), ("BARI <b>baat</b>", "neg"), ("khana acha hai 100", "pos")]


def roman_corpus(slug):
    return corpus_of(TEXTS, slug, "ur-Latn")


@pytest.fixture
def corpus(db):
    return roman_corpus("chat")


def test_a_correction_holds_for_later_runs_on_its_own_corpus_only(corpus, lexicon):
    suggest(lexicon, {"بری": -1, "اچھا": 1})
    before = evaluate(lexicon, corpus, Options(), by=None)

    correct_word(corpus, "Bari", "بري", by=None)  # typed with an Arabic yeh

    assert corrections_of(corpus) == {"bari": "بری"}
    assert evaluate(lexicon, corpus, Options(), by=None).report["correct"] == 3
    assert evaluate(lexicon, roman_corpus("other"), Options(), by=None).report["correct"] == 1
    assert before.report["correct"] == 1


@pytest.mark.parametrize("urdu", ["", "بڑی"])
def test_a_blank_or_the_machines_own_spelling_takes_a_correction_back(corpus, urdu):
    correct_word(corpus, "bari", "بری", by=None)
    assert correct_word(corpus, "bari", urdu, by=None) == "بڑی"
    assert corrections_of(corpus) == {}


@pytest.mark.parametrize(
    ("roman", "urdu", "reason"),
    [
        ("bari", "buri", "Urdu script"),
        ("bari", "ب" * 201, "Urdu script"),
        ("absent", "بری", "not a Roman Urdu word"),
        ("100", "سو", "not a Roman Urdu word"),
    ],
)
def test_a_correction_that_could_not_work_is_refused(corpus, roman, urdu, reason):
    with pytest.raises(TarazuError, match=reason):
        correct_word(corpus, roman, urdu, by=None)


def test_a_linguist_cannot_correct(corpus, linguist):
    with pytest.raises(NotAllowed):
        correct_word(corpus, "bari", "بری", by=linguist)


def test_a_words_page_has_only_its_texts_and_keeps_a_refused_spelling(
    corpus, supervisor, client_of
):
    page = client_of(supervisor).post(f"{PAGE}?word=Bari", {"urdu": "buri"})
    assert [text.position for text, _ in page.context["texts"]] == [0, 1]
    assert 'value="buri"' in page.text
    assert "<b>" not in page.text


def test_the_word_list_is_commonest_first_and_searches_both_scripts(corpus, supervisor, client_of):
    def listed(**query):
        rows = client_of(supervisor).get(f"{PAGE}words/", query).context["rows"]
        return [row["key"] for row in rows]

    correct_word(corpus, "film", "مووی", by=None)
    assert listed()[0] == "bari"
    assert listed(q="ACH") == listed(q="اچھ") == ["acha"]
    assert listed(corrected="on") == listed(q="مووی") == ["film"]


def test_the_api_stores_and_lists_corrections(corpus, supervisor, api_of):
    api, url = api_of(supervisor), "/api/v1/corpora/chat/corrections/"
    assert api.post(url, {"roman": "bari", "urdu": "بری"}).status_code == 200
    assert api.post(url, {"roman": "bari", "urdu": "x"}).status_code == 400
    assert api.get(url).json()["results"] == [{"roman": "bari", "urdu": "بری"}]


def test_a_supervisor_clicks_a_wrong_word_corrects_it_and_goes_back(page_of, corpus, supervisor):
    page = page_of(supervisor)
    page.goto(PAGE)
    page.get_by_role("link", name="بڑی").first.click()
    page.get_by_label("In Urdu script").fill("بری")
    page.get_by_role("button", name="Correct all 2 uses").click()
    page.get_by_text("is now read as").wait_for()
    assert page.locator("[lang=ur] mark").all_inner_texts() == ["بری", "بری"]

    page.get_by_role("button", name="Go back to").click()
    page.get_by_text("is now read as “بڑی”").wait_for()
    assert corrections_of(corpus) == {}


def test_a_runs_text_opens_in_both_scripts(corpus, lexicon, supervisor, client_of):
    client, run = client_of(supervisor), evaluate(lexicon, corpus, Options(), by=None)
    assert f'href="{PAGE}?text=1"' in client.get(f"/runs/{run.pk}/texts/1/").text

    def shown(**query):
        return [text.position for text, _words in client.get(PAGE, query).context["texts"]]

    assert (shown(text=1), shown(text=1, word="bari"), shown(text=9)) == ([1], [1, 0], [0, 1, 2])
