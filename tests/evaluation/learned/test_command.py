import io

import pytest
from django.core.management import call_command

from evaluation.corpora.store import store_corpus
from lexicon_app.models import Lexicon
from tarazu_core.formats.corpora.reading import Written, sort_out


@pytest.mark.django_db
def test_the_fifth_generator_learns_a_new_lexicon_in_the_language_of_its_corpus(no_english):
    kinds = [("a lovely", "pos"), ("a dreary", "neg")] * 20
    texts = [
        Written(n, f"{words} film, number {n}", label) for n, (words, label) in enumerate(kinds)
    ]
    store_corpus(sort_out(texts), "films", "en", by=None)
    output = io.StringIO()
    call_command("generate_lexicon", "learned", lexicon="new", corpus="films", stdout=output)
    entries = Lexicon.objects.get(slug="new", language="en").entries.with_suggestion(raw="raw")
    assert entries.get(spelling="dreary").raw < 0 < entries.get(spelling="lovely").raw
    assert "held-out texts: 100.0%" in output.getvalue()
