"""Finding a lexicon's entries in analysed texts. Nothing here depends on their scores."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from tarazu_core.arrays.flat import owners
from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import Group, Listing, Lookup
from tarazu_core.scoring.negation import negation_weights
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.stream import Stream, stream_of
from tarazu_core.text.analysis import Analysis, Floats, Ints, Mask, Term, sums_by


class Matches(NamedTuple):
    """Two sparse matrices in coordinate form: text × group, and group × entry.

    A group is the entries whose mean score a word gets. Most groups have one member.
    """

    # One item for each match, in the order of the texts.
    text: Ints
    group: Ints
    weight: Ints  # 1, unless negation or counting once has changed it
    start: Ints  # the match covers the tokens from `start` up to `end`
    end: Ints
    # One item for each member of each group.
    member_group: Ints
    member_entry: Ints  # an index into `entry_ids`
    # The entries that matched anything, in the order of the listing.
    entry_ids: Ints
    # One item for each text.
    words: Ints
    covered: Ints  # its words that are part of a match

    def group_means(self, values: Floats) -> Floats:
        """From a value for each entry to one for each group."""
        sums = np.bincount(self.member_group, values[self.member_entry])
        return sums / np.bincount(self.member_group)

    def entry_shares(self, values: Floats) -> Floats:
        """From a value for each group to one for each entry: members share equally."""
        shares = (values / np.bincount(self.member_group))[self.member_group]
        return sums_by(self.member_entry, shares, len(self.entry_ids))

    def texts_using(self, entries: Mask) -> Mask:
        found = np.zeros(len(self.words), bool)
        found[self.text[(self.group_means(entries.astype(float)) > 0)[self.group]]] = True
        return found

    def entries_used_in(self, texts: Mask) -> Mask:
        return self.entry_shares(self.group_sums(texts[self.text].astype(float))) > 0

    def group_sums(self, values: Floats | Ints) -> Floats:
        """From a value for each match to one for each group."""
        return sums_by(self.group, values, self.member_group.max(initial=-1) + 1)


def match(analysis: Analysis, listing: Listing, language: Language, options: Options) -> Matches:
    stream = stream_of(analysis, language)
    by_sense = options.uses_senses(language.code)
    senses = {term.sense for term in analysis.terms} if by_sense else None
    lookup = Lookup(listing, stream.form_ids, senses)
    group_ids: dict[Group, int] = defaultdict(count().__next__, {(): -1})

    term_groups = [group_ids[_find(term, stream, lookup, by_sense)] for term in analysis.terms]
    group: Ints = np.array(term_groups, np.int32)[analysis.tokens[stream.token]]
    length = np.ones(len(stream), np.int32)
    in_phrase = np.zeros(len(stream), bool)
    for start, end in _phrases(stream, lookup):
        tokens = analysis.tokens[stream.token[start:end]].tolist()
        words = [analysis.terms[token].word for token in tokens]
        form = " ".join(stream.form_by_spelling[word] for word in words)
        found = lookup.find(form, " ".join(words), sense="" if by_sense else None)
        group[start:end], in_phrase[start:end] = -1, True
        group[start], length[start] = group_ids[found], end - start

    first = np.flatnonzero(group >= 0)
    last = first + length[first] - 1
    text = owners(analysis.first_tokens)
    text, group = text[stream.token[first]], group[first]
    weight: Ints = np.ones(len(first), np.int8)
    if options.negation:
        weight = negation_weights(stream, first, last, in_phrase, language)
    if options.once:
        weight = _without_repeats(text, group, weight)

    del group_ids[()]
    group, member_group, members = _drop_unused(group, list(group_ids))
    used, member_entry = np.unique(members, return_inverse=True)
    starts, ends = stream.token[first].astype(np.int32), stream.token[last].astype(np.int32) + 1
    entry_ids = np.array(listing.ids, np.int64)[used]
    words_by_text = np.diff(np.searchsorted(stream.token, analysis.first_tokens))
    covered = np.bincount(text, length[first], len(analysis)).astype(np.int64)
    return Matches(
        text,
        group,
        weight,
        starts,
        ends,
        member_group,
        member_entry,
        entry_ids,
        words_by_text,
        covered,
    )


def _find(term: Term, stream: Stream, lookup: Lookup, by_sense: bool) -> Group:
    """The entries for a term's lemma, or else for the word as it is written."""
    word, lemma, _, pos, _ = term
    if not lemma:
        return ()
    forms, sense = stream.form_by_spelling, term.sense if by_sense else None
    found = lookup.find(forms.get(lemma, ""), lemma, pos, sense)
    if found or word == lemma:
        return found
    return lookup.find(forms.get(word, ""), word, pos, sense)


def _phrases(stream: Stream, lookup: Lookup) -> Iterator[tuple[int, int]]:
    """Stretches of the stream that are entries of several words: left to right, longest first."""
    if not lookup.phrases:
        return
    size = len(stream.forms)
    phrases = {tuple(stream.form_ids[part] for part in parts) for parts in lookup.phrases}
    longest: dict[int, int] = {}  # by a number made of the first two words
    for phrase in sorted(phrases, key=len):
        longest[phrase[0] * size + phrase[1]] = len(phrase)
    pairs = stream.form[:-1].astype(np.int64) * size + stream.form[1:]
    starts = np.flatnonzero(np.isin(pairs, list(longest)))
    clause_ends = np.searchsorted(stream.clause, stream.clause[starts], "right")

    taken = 0
    for start, pair, limit in np.column_stack((starts, pairs[starts], clause_ends)).tolist():
        if start < taken:
            continue
        words = tuple(stream.form[start : min(start + longest[pair], limit)].tolist())
        while len(words) > 1 and words not in phrases:
            words = words[:-1]
        if len(words) > 1:
            taken = start + len(words)
            yield start, taken


def _without_repeats(text: Ints, group: Ints, weight: Ints) -> Ints:
    """Keep a word's first use in each text. Its negated use counts as another word."""
    uses = (text.astype(np.int64) << 32 | group) * 2 + (weight < 0)
    _, firsts = np.unique(uses, return_index=True)
    kept = np.zeros_like(weight)
    kept[firsts] = weight[firsts]
    return kept


def _drop_unused(group: Ints, groups: list[Group]) -> tuple[Ints, Ints, Ints]:
    """Renumber the groups without those whose words only ever stood inside a longer entry."""
    occurs = np.bincount(group, minlength=len(groups)) > 0
    kept = [groups[number] for number in np.flatnonzero(occurs).tolist()]
    member_group = np.repeat(np.arange(len(kept)), np.fromiter(map(len, kept), np.int64))
    members = np.fromiter(chain.from_iterable(kept), np.int64)
    return (occurs.cumsum(dtype=np.int32) - 1)[group], member_group, members
