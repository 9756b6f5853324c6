"""Finding a lexicon's entries in analysed texts. Nothing here depends on their scores."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, compress, count, pairwise
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np
import regex

from tarazu_core.arrays.flat import distinct, starts_of
from tarazu_core.languages import Language
from tarazu_core.scoring.lookup import Listing, Lookup
from tarazu_core.scoring.negation import FOLLOWS, ROLES, SYMBOL, modifies, negation_weights
from tarazu_core.scoring.options import Options
from tarazu_core.scoring.units import ENDS_TEXT, IS_WORD, STARTS_TOKEN, TEXT_END, UnitMaker, Units
from tarazu_core.text.analysis import Analysis, Floats, Ints, Mask, sums_by

TOKENS_AT_ONCE = 20_000  # so few that their units stay in the processor's cache
_PLAIN_FIELDS = [
    Units._fields.index(name) for name in ("word", "flags", "group", "bits", "next_bits")
]
_NO_ROLE = ~(ROLES | SYMBOL)
_HAS_A_WORD = regex.compile(r"[\p{L}\p{M}]{2}|^\p{L}.*\p{L}$").search

_Column = list[int] | memoryview  # one field of the units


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
    start_letter: Ints  # where it begins in its first token, which may be words run together
    end_letter: Ints  # where it ends in its last token, or 0 for that token's end
    length: Ints  # how many words it covers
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


class Found(NamedTuple):
    """The matches in some texts, with the first and the last unit of each."""

    units: Units
    text_ends: Ints
    text: Ints
    group: Ints
    weight: Ints
    first: Ints
    last: Ints


class _PhraseUnits(NamedTuple):
    """What a phrase makes of its units. With no length, there is no phrase."""

    length: int = 0
    group: int = -1
    first_flags: int = 0
    last_flags: int = 0


class Matcher:
    """One lexicon's entries, ready to be found in any texts.

    `first_edition` is for a run of format 1, which mended no spelling.
    """

    def __init__(
        self, listing: Listing, language: Language, options: Options, first_edition: bool = False
    ) -> None:
        self.listing, self.options = listing, options
        lookup = Lookup(listing, language, options.uses_senses(language.code))
        self.maker = UnitMaker(lookup, language, options, first_edition)
        self.forget()

    def forget(self) -> None:
        """Drop what texts have left behind. Units that were packed before are then of no use."""
        # A tree of the runs of words that were tried as phrases, with `_PhraseUnits` for leaves.
        self._seen: dict[int, Any] = {}
        self._seen_nodes = 0
        self.maker.forget_words()

    @property
    def remembered(self) -> int:
        """How many items `forget` would drop."""
        return self._seen_nodes + len(self.maker.words)

    def find(self, packed: Iterable[bytes | bytearray]) -> Found:
        """Match whole texts, given as their packed units with `TEXT_END` after each text."""
        units = Units.unpack(bytearray().join(packed))
        starts = (units.next_bits[:-1] & units.bits[1:]).astype(bool).nonzero()[0]
        columns = units.word.data, units.flags.data, units.group.data
        phrase_ends = self._mark_phrases(starts.tolist(), *columns)
        first = last = (units.group >= 0).nonzero()[0]
        if phrase_ends:
            last = first.copy()
            last[first.searchsorted(list(phrase_ends))] = list(phrase_ends.values())
        text_ends = (units.flags == ENDS_TEXT).nonzero()[0]
        text, group = text_ends.searchsorted(first), units.group[first]
        if self.options.negation:
            weight = negation_weights(
                units.flags,
                units.step,
                text_ends,
                first,
                last,
                first_edition=self.maker.first_edition,
            )
        else:
            weight = np.ones(len(first), np.int8)
        if self.options.once:
            weight = _without_repeats(text, group, weight)
        return Found(units, text_ends, text, group, weight, first, last)

    def plain_groups(self, packed: Iterable[bytes | bytearray]) -> list[int] | None:
        """The groups that count in one text, or None if they may need weights from `find`.

        NumPy's calls would take most of the time of a short text.
        """
        numbers, width = memoryview(b"".join(packed)).cast("i").tolist(), len(Units._fields)
        word_ids, flags, groups, bits, next_bits = [numbers[at::width] for at in _PLAIN_FIELDS]
        self._mark_phrases(
            compress(count(), map(and_, next_bits, bits[1:])), word_ids, flags, groups
        )
        found = [g for g, own in zip(groups, flags, strict=True) if g >= 0 and not modifies(own)]
        return None if found and (self.options.once or modifies(reduce(or_, flags))) else found

    def _mark_phrases(
        self, starts: Iterable[int], word_ids: _Column, flags: _Column, groups: _Column
    ) -> dict[int, int]:
        """Give each phrase's group to its first unit, left to right. Returns their last units."""
        last_units, taken = {}, 0
        for start in starts:
            if start < taken:
                continue
            node: Any = self._seen
            at = start
            while type(node) is dict:
                node, at = node.get(word_ids[at]), at + 1
            length, group, first_flags, last_flags = node or self._phrase_at(start, word_ids)
            if length:
                taken = start + length
                for at in range(start, taken):
                    groups[at] = -1
                    flags[at] &= _NO_ROLE
                groups[start] = group
                flags[start] |= first_flags
                flags[taken - 1] |= last_flags
                if group >= 0:
                    last_units[start] = taken - 1
        return last_units

    def _phrase_at(self, start: int, word_ids: Sequence[int]) -> _PhraseUnits:
        maker, result = self.maker, _PhraseUnits()
        phrase, decided_by = maker.phrases.longest_at(start, word_ids, maker.words)
        if phrase:
            length, form = phrase.end - start, phrase.form
            role = maker.roles.get(form, 0)
            if group := maker.lookup.find(form, phrase.spelling, sense=maker.sense):
                is_symbol = " " not in form and not _HAS_A_WORD(form)
                result = _PhraseUnits(length, maker.group_id(group), SYMBOL if is_symbol else 0)
            elif role & FOLLOWS:
                result = _PhraseUnits(length, first_flags=role)
            else:
                result = _PhraseUnits(length, last_flags=role)
        node = self._seen
        self._seen_nodes += decided_by - start
        for at in range(start, decided_by - 1):
            node = node.setdefault(word_ids[at], {})
        node[word_ids[decided_by - 1]] = result
        return result

    def find_in(self, analysis: Analysis) -> Iterator[Found]:
        packed = [*map(self.maker.pack, analysis.terms), TEXT_END]
        offsets = analysis.first_tokens
        cuts = offsets.searchsorted(np.arange(0, offsets[-1], TOKENS_AT_ONCE)).tolist()
        for low, high in pairwise(sorted({0, *cuts, len(analysis)})):
            tokens = analysis.tokens[offsets[low] : offsets[high]]
            ended = np.insert(tokens, offsets[low + 1 : high + 1] - offsets[low], len(packed) - 1)
            yield self.find(map(packed.__getitem__, ended.tolist()))

    def matches(self, batches: Iterable[Found]) -> Matches:
        """The matches of consecutive batches of texts, with only the groups that occur."""
        columns, texts, tokens = [_columns(self.find([]), 0, 0)], 0, 0
        for found in batches:
            columns.append(_columns(found, texts, tokens))
            texts += len(found.text_ends)
            tokens += int(np.count_nonzero(found.units.flags & STARTS_TOKEN))
        text, group, weight, *spans, words, covered = map(
            np.concatenate, zip(*columns, strict=True)
        )

        occurring, group = distinct(group)
        size, large = len(self.listing.ids), list(self.maker.large_groups)
        groups = [(each,) if each < size else large[each - size] for each in occurring.tolist()]
        member_group = np.repeat(np.arange(len(groups)), np.fromiter(map(len, groups), np.int64))
        used, member_entry = distinct(np.fromiter(chain.from_iterable(groups), np.int64))
        entry_ids = np.array([self.listing.ids[at] for at in used.tolist()], np.int64)
        members = member_group, member_entry, entry_ids
        return Matches._make((text, group, weight, *spans, *members, words, covered))


def match(
    analysis: Analysis,
    listing: Listing,
    language: Language,
    options: Options,
    first_edition: bool = False,
) -> Matches:
    matcher = Matcher(listing, language, options, first_edition)
    return matcher.matches(matcher.find_in(analysis))


def _columns(found: Found, texts_before: int, tokens_before: int) -> tuple[Ints, ...]:
    """A batch's part of the fields of `Matches`. An emoji that matched counts as a word."""
    units, text_ends, text, group, weight, first, last = found
    token = (units.flags & STARTS_TOKEN).cumsum(dtype=np.int32) + np.int32(tokens_before)
    words_before = starts_of(units.flags & IS_WORD > 0)
    words = words_before[last + 1] - words_before[first]
    symbols = np.bincount(text[words == 0], minlength=len(text_ends))
    return (
        (text + texts_before).astype(np.int32),
        group,
        weight,
        token[first] - 1,
        token[last],
        units.start[first],
        units.end[last],
        np.maximum(words, 1).astype(np.int32),
        np.diff(words_before[text_ends], prepend=0) + symbols,
        np.bincount(text, words, len(text_ends)).astype(np.int64) + symbols,
    )


def _without_repeats(text: Ints, group: Ints, weight: Ints) -> Ints:
    """Keep a word's first use in each text. Its negated use counts as another word."""
    uses = (text.astype(np.int64) << 32 | group) * 2 + (weight < 0)
    _, firsts = np.unique(uses, return_index=True)
    kept = np.zeros_like(weight)
    kept[firsts] = weight[firsts]
    return kept
