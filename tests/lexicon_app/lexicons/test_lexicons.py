from lexicon_app.guidelines.services import add_guideline, guidelines_of
from lexicon_app.lexicons.default_guidelines import DEFAULT_GUIDELINES
from lexicon_app.lexicons.services import change_language
from lexicon_app.models import Lexicon


def test_an_urdu_lexicon_comes_with_guidelines_and_dictionaries(supervisor, client_of):
    for _ in range(2):
        client_of(supervisor).post("/new-lexicon/", {"name": "اردو لغت", "language": "ur"})
    first, second = Lexicon.objects.order_by("id")
    assert (first.slug, second.slug) == ("lexicon", "lexicon-2")
    assert len([rule for rule in first.guidelines.get().rules if rule["translation"]]) == 8
    assert "udb.gov.pk" in first.dictionaries[0][1]


def test_another_language_needs_its_code_and_no_guidelines(supervisor, client_of):
    form = {"name": "Persian", "language": "other"}
    assert "not a language code" in client_of(supervisor).post("/new-lexicon/", form).text
    client_of(supervisor).post("/new-lexicon/", form | {"code": "FA"})
    assert Lexicon.objects.values_list("language", "guideline_version").get() == ("fa", 0)


def test_a_change_of_language_replaces_only_guidelines_that_nobody_wrote(lexicon, supervisor):
    change_language(lexicon, "en", by=supervisor)
    assert guidelines_of(lexicon) == DEFAULT_GUIDELINES["en"]
    change_language(lexicon, "fa", by=supervisor)
    assert not lexicon.guidelines.exists()
    add_guideline(lexicon, {"text": "Ours", "translation": "", "examples": []}, by=supervisor)
    change_language(lexicon, "ur", by=supervisor)
    lexicon.refresh_from_db()
    assert (lexicon.language, [each["text"] for each in guidelines_of(lexicon)]) == ("ur", ["Ours"])


def test_a_dictionary_must_be_a_web_address(lexicon, supervisor, client_of):
    form = {"name": "Urdu", "threshold": 80, "sample_share": 10, "least_kappa": 0.4}
    for address in ("https://example.org/", "javascript:alert()//", "data:text/html,"):
        line = {"dictionaries": f"My words {address}{{word}}"}
        answer = client_of(supervisor).post("/lexicons/urdu/settings/", form | line)
        assert ("is not a web address" in answer.text) != address.startswith("https")
    lexicon.refresh_from_db()
    assert (lexicon.threshold, lexicon.dictionaries) == (
        80,
        [["My words", "https://example.org/{word}"]],
    )
