"""The steps of Algorithm 1 that need no lexicon: sentences, tags, stop words, lemmas, senses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from tarazu_core.arrays.flat import distinct, owners, starts_of
from tarazu_core.english import resources
from tarazu_core.english.lemmas import Form, forms_of
from tarazu_core.english.loading import load_indexes
from tarazu_core.english.senses import choose_senses
from tarazu_core.english.tokens import tidy, tokenise
from tarazu_core.english.wordnet import PARTS_OF_SPEECH
from tarazu_core.progress import Progress, part_of, unwatched
from tarazu_core.text.analysis import Analysis, Term

T = TypeVar("T")


def analyse(
    texts: Sequence[str],
    senses: str = "context",
    progress: Progress = unwatched,
    cache_folder: Path | None = None,
    first_edition: bool = False,
) -> Analysis:
    """Give each word its tag, its lemma, and its sense: by "context", or simply the "first".

    Runs of the first edition took the shortest lemma, and counted a sense's relatives in its gloss.
    Their texts are still explained that way.
    """
    resources.require(resources.FOR_ANALYSIS, part_of(progress, 0, 0.1))
    indexes = load_indexes(cache_folder)
    split = indexes.splitter.tokenize
    by_text = []
    for done, text in enumerate(texts):
        if done % 200 == 0:
            progress(0.1 + 0.2 * done / len(texts), "Finding sentences")
        by_text.append(split(tidy(text)))
    progress(0.3, "Tagging parts of speech")
    tokens = tokenise(sentence for sentences in by_text for sentence in sentences)
    lemmatiser = replace(indexes.lemmatiser, takes_shortest=first_edition)
    forms, form_ids = forms_of(tokens, indexes.tagger, lemmatiser)

    wordnet = indexes.wordnet
    keys, key_of = _numbered([(form.lemma, form.letter if form.counts else "") for form in forms])
    own_senses = [wordnet.synsets(*key) for key in keys]
    chosen = np.zeros(len(form_ids), np.int32)
    if senses == "context":
        glosses = indexes.glosses
        lemmas, lemma_of = _numbered([form.lemma for form in forms])
        words = np.flatnonzero(np.array([form.counts for form in forms], bool)[form_ids])
        chosen[words] = choose_senses(
            replace(glosses, own=glosses.extended) if first_edition else glosses,
            target_senses=own_senses,
            context_senses=[wordnet.synsets(lemma, "nv") for lemma in lemmas],
            targets=key_of[form_ids[words]],
            contexts=lemma_of[form_ids[words]],
            sentences=owners(tokens.sentence_starts)[words],
            progress=part_of(progress, 0.6, 1),
        )

    names = [[wordnet.senses[synset] for synset in own] or [""] for own in own_senses]
    terms, term_ids = _terms(forms, [names[key] for key in key_of.tolist()], form_ids, chosen)
    text_starts = starts_of([len(sentences) for sentences in by_text])
    return Analysis(terms, term_ids, tokens.sentence_starts, text_starts)


def _terms(
    forms: list[Form], senses: list[list[str]], form_ids: np.ndarray, chosen: np.ndarray
) -> tuple[list[Term], np.ndarray]:
    """One term for each form in each of the senses that were chosen for it."""
    starts = starts_of([len(names) for names in senses])
    codes, term_ids = distinct(starts[form_ids] + chosen)
    owner = owners(starts)[codes]
    terms = [
        _term(forms[form], senses[form][place])
        for form, place in zip(owner.tolist(), (codes - starts[owner]).tolist(), strict=True)
    ]
    return terms, term_ids


def _term(form: Form, sense: str) -> Term:
    """Algorithm 1 scores only nouns, verbs, adjectives and adverbs that are no stop words."""
    if form.counts and form.letter:
        return Term(form.word, form.lemma, form.tag, PARTS_OF_SPEECH[form.letter], sense)
    return Term(form.word, tag=form.tag)


def _numbered(values: list[T]) -> tuple[list[T], np.ndarray]:
    number: dict[T, int] = {}
    ids = [number.setdefault(value, len(number)) for value in values]
    return list(number), np.array(ids, np.int32)
