from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from evaluation.corpora.models import Corpus
from evaluation.transliteration.corrections import correct_word, corrections_of, roman_corpora
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import number_in, posted, refusals_on
from lexicon_app.web.responses import page_of
from tarazu_core.transliteration.text import ROMAN, URDU

if TYPE_CHECKING:
    from evaluation.transliteration.corpus_words import CorpusWords

TEXTS_A_PAGE = 20


class CorrectionForm(forms.Form):
    urdu = forms.CharField(
        label=gettext_lazy("In Urdu script"),
        required=False,
        widget=forms.TextInput({"lang": "ur", "dir": "rtl", "autofocus": True}),
    )


@supervisors
def side_by_side(request: SignedInRequest, corpus_slug: str) -> HttpResponse:
    """The texts in both scripts. With `?word=`, that word's texts and the form to correct it.

    With `?text=`, the text at that position stands alone, or first among the word's.
    """
    corpus, key = (
        get_object_or_404(roman_corpora(), slug=corpus_slug),
        ROMAN.key(request.GET.get("word", "")),
    )
    if waiting := _wait_for(request, corpus):
        return waiting
    words, corrections = _words_of(corpus), corrections_of(corpus)
    form = CorrectionForm(posted(request), initial={"urdu": words.token(key, corrections).urdu})
    if form.is_valid():
        with refusals_on(form):
            typed = "" if "undo" in request.POST else form.cleaned_data["urdu"]
            urdu = correct_word(corpus, key, typed, by=request.user)
            saved = _("In this corpus “%(roman)s” is now read as “%(urdu)s”.")
            messages.success(request, saved % {"roman": key, "urdu": urdu})
            return redirect(request.get_full_path())

    position = number_in(request.GET, "text")
    opened = None if position is None else corpus.texts.filter(position=position).first()
    positions: Sequence[int] = [opened.position] if opened else range(corpus.size)
    if key:
        positions = sorted(words.texts_with(key), key=lambda each: each not in positions)
    page = page_of(request, positions, TEXTS_A_PAGE)
    shown = list(page)
    texts = sorted(corpus.texts.filter(position__in=shown), key=lambda x: shown.index(x.position))
    context = {
        "corpus": corpus,
        "key": key,
        "opened": opened,
        "chosen": _row(words, key, corrections) if key in words.uses else None,
        "form": form,
        "page": page,
        "texts": [(text, words.side_by_side(text.body, corrections)) for text in texts],
    }
    return render(request, "evaluation/transliteration/texts.html", context)


@supervisors
def word_list(request: SignedInRequest, corpus_slug: str) -> HttpResponse:
    """The commonest words first, since a correction there changes most texts."""
    corpus = get_object_or_404(roman_corpora(), slug=corpus_slug)
    if waiting := _wait_for(request, corpus):
        return waiting
    words, corrections = _words_of(corpus), corrections_of(corpus)
    search, only_corrected = URDU.key(request.GET.get("q", "")), "corrected" in request.GET
    keys = [key for key in words.uses if key in corrections] if only_corrected else list(words.uses)
    if search:
        keys = [
            key
            for key in keys
            if search in key or search in corrections.get(key, words.machine[key])
        ]
    page = page_of(request, keys, downloads=True)
    context = {
        "corpus": corpus,
        "page": page,
        "rows": [_row(words, key, corrections) for key in page],
        "only_corrected": only_corrected,
    }
    return render(request, "evaluation/transliteration/words.html", context)


def _wait_for(request: SignedInRequest, corpus: Corpus) -> HttpResponse | None:
    from evaluation.analysis.jobs import wait_for_analysis
    from tarazu_core.scoring.preparation import Preparation

    return wait_for_analysis(request, corpus, Preparation(ROMAN.code, URDU.code))


def _words_of(corpus: Corpus) -> "CorpusWords":
    from evaluation.transliteration.corpus_words import words_of

    return words_of(corpus)


def _row(words: "CorpusWords", key: str, corrections: dict[str, str]) -> dict[str, Any]:
    return words.token(key, corrections)._asdict() | {
        "uses": words.uses[key],
        "machine": words.machine[key],
    }
