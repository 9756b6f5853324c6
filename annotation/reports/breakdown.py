"""Where and how two people differ, from the words of a round's report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from annotation.protocols.gate_report import Word, score_pairs
from lexicon_app.models import PartOfSpeech, Score
from tarazu_core.statistics.agreement import Pair, share, wilson
from tarazu_core.statistics.gate import MatchRule, is_match

SHADES = 4


class Tally(NamedTuple):
    part: int
    whole: int

    @property
    def share(self) -> float | None:
        return share(self.part, self.whole)

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.part, self.whole)


class Cell(NamedTuple):
    linguist: int
    expert: int
    words: int
    shade: int  # from 0, for no words, to SHADES
    is_match: bool


class Lean(NamedTuple):
    """The linguist's misses, by kind."""

    milder: int
    stronger: int
    opposite: int

    @property
    def verdict(self) -> Literal["milder", "stronger", ""]:
        """Empty unless the imbalance is more than luck would give."""
        low, high = wilson(self.milder, self.milder + self.stronger)
        return "milder" if low > 0.5 else "stronger" if high < 0.5 else ""


def tally(facts: Iterable[bool]) -> Tally:
    counts = Counter(facts)
    return Tally(counts[True], counts.total())


def confusion(pairs: Sequence[Pair], rule: str = MatchRule.EXACT) -> list[list[Cell]]:
    """A row for each of the linguist's scores, and in it a cell for each of the expert's."""
    counts = Counter(pairs)
    most = max(counts.values(), default=1)
    return [
        [
            Cell(a, b, counts[a, b], -(-SHADES * counts[a, b] // most), is_match(a, b, rule))
            for b in Score.values
        ]
        for a in Score.values
    ]


def commonest_miss(table: list[list[Cell]]) -> Cell | None:
    misses = [cell for row in table for cell in row if not cell.is_match]
    commonest = max(misses, key=lambda cell: cell.words)
    return commonest if commonest.words > 1 else None


def lean(pairs: Sequence[Pair]) -> Lean:
    one_side = [(abs(a), abs(b)) for a, b in pairs if a * b >= 0]
    return Lean(
        milder=sum(a < b for a, b in one_side),
        stronger=sum(a > b for a, b in one_side),
        opposite=len(pairs) - len(one_side),
    )


def by_part_of_speech(words: Sequence[Word]) -> list[tuple[PartOfSpeech, Tally]]:
    tallies = ((pos, tally(w["match"] for w in words if w["pos"] == pos)) for pos in PartOfSpeech)
    return [(pos, matches) for pos, matches in tallies if matches.whole]


def overruled(words: Sequence[Word], role: str) -> Tally:
    """How often the linguist's or the expert's tag was not the machine's suggestion."""
    suggested = (word for word in words if word["suggestion"] is not None)
    return tally(word[role]["score"] != word["suggestion"] for word in suggested)


class Confirming(NamedTuple):
    """What became of the suggestions that the linguist had in view, on sampled words."""

    confirmed: Tally
    agreed: Tally  # the expert's matches on the confirmed words
    agreed_on_changed: Tally


def confirming(words: Iterable[Word]) -> Confirming:
    shown = [word for word in words if word.get("shown") is not None]
    outcomes = [(word["linguist"]["score"] == word["shown"], word["match"]) for word in shown]
    return Confirming(
        tally(confirmed for confirmed, _match in outcomes),
        tally(match for confirmed, match in outcomes if confirmed),
        tally(match for confirmed, match in outcomes if not confirmed),
    )


def in_cell(words: Sequence[Word], linguist: int, expert: int) -> list[Word]:
    return [word for word in words if score_pairs([word]) == [(linguist, expert)]]
