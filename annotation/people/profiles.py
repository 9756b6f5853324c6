"""How each person's judged work in a lexicon compares with other people's."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.blindness import visible_words_by_round
from annotation.gold.checks import GoldAnswer, gold_agreement
from annotation.models import Credit, Round, Seat, SeatRole
from annotation.protocols.gate_report import score_pairs
from annotation.ratings import people_set_aside
from lexicon_app.models import Lexicon, User
from tarazu_core.statistics.agreement import share
from tarazu_core.statistics.gate import HIDDEN_CHECKS, has_enough_right
from tarazu_core.statistics.raters import (
    Compared,
    Comparison,
    Suspicion,
    beside_others,
    compare,
    standings,
)

WordAnswers = dict[int, dict[int, int | None]]  # by entry, then by rater


class Point(NamedTuple):
    """The share of the other scores that equalled a person's, in one round."""

    round: Round
    agreement: float


@dataclass
class Profile:
    person: User
    is_aside: bool = False
    is_rater: bool = False
    with_expert: Comparison | None = None  # first rounds only, before any feedback
    with_raters: Comparison | None = None
    gold: list[GoldAnswer] = field(default_factory=list)  # answers to hidden checks
    trend: list[Point] = field(default_factory=list)

    @property
    def main(self) -> Comparison | None:
        """The comparison that rests on more words."""
        known = filter(None, (self.with_expert, self.with_raters))
        return max(known, key=lambda each: each.words, default=None)

    @property
    def gold_right(self) -> int:
        return sum(answer.is_right for answer in self.gold)

    @property
    def gold_share(self) -> float | None:
        return share(self.gold_right, len(self.gold))

    @property
    def reasons(self) -> list[str]:
        """Why the person is a suspect. With none, they are not."""
        sources = (self.with_expert, _("the expert")), (self.with_raters, _("the other raters"))
        found = [reason(each, whom) for each, whom in sources if each and each.suspicion]
        if not has_enough_right([answer.is_right for answer in self.gold], HIDDEN_CHECKS):
            missed = _("Only %(right)d of their %(checks)d hidden gold words have the right sign.")
            found.append(missed % {"right": self.gold_right, "checks": len(self.gold)})
        return found


def reason(comparison: Comparison, whom: str) -> str:
    wording: dict[Suspicion | None, str] = {
        Suspicion.REVERSED: _(
            "Reversed? Their scores run opposite to those of %(whom)s, over %(words)d words."
        ),
        Suspicion.ZEROS: _(
            "Careless? They gave 0 for %(own)d%% of %(words)d words, and %(whom)s for %(others)d%%."
        ),
        Suspicion.UNRELATED: _(
            "Careless? Their scores hardly follow those of %(whom)s, over %(words)d words."
        ),
    }
    zeros = {"own": round(100 * comparison.zeros), "others": round(100 * comparison.others_zeros)}
    return wording[comparison.suspicion] % {"whom": whom, "words": comparison.words, **zeros}


def answers_in(rounds: list[Round], viewer: User) -> list[WordAnswers]:
    """Of each of a panel's rounds, as far as the viewer may see them."""
    visible = visible_words_by_round(rounds, viewer).values()
    return [{word["id"]: dict(word["answers"]) for word in words} for words in visible]


def lexicons_judged_in(person: User) -> QuerySet[Lexicon]:
    """The lexicons in which their page has something to show."""
    own = Seat.objects.filter(user=person).exclude(role=SeatRole.EXPERT)
    judged = own.filter(batch__rounds__judged_at__isnull=False)
    return Lexicon.objects.filter(pk__in=judged.values("batch__lexicon"))


def profiles_of(lexicon: Lexicon, viewer: User) -> dict[int, Profile]:
    """By person's id. A held batch counts too: a suspect is the likeliest cause of one."""
    people = User.objects.filter(pk__in=lexicon.batches.values("seats__user"))
    aside = people_set_aside(lexicon)
    found = {person.pk: Profile(person, person.pk in aside) for person in people}
    for person, answers in gold_agreement(lexicon).items():
        found[person].gold = answers
    rounds = Round.objects.judged().filter(batch__lexicon=lexicon).order_by("judged_at")
    _add_gates(found, list(rounds.of_gates().filter(number=1)), viewer)
    _add_panels(found, list(rounds.of_panels()), viewer, aside)
    return found


def _add_gates(profiles: dict[int, Profile], rounds: list[Round], viewer: User) -> None:
    by_id = {each.pk: each for each in rounds}
    visible = visible_words_by_round(rounds, viewer)
    compared: dict[int, list[Compared]] = defaultdict(list)
    for credit in Credit.objects.filter(round__in=rounds, role=SeatRole.LINGUIST):
        judged = by_id[credit.round_id]
        profiles[credit.user_id].trend.append(Point(judged, credit.matches / credit.words))
        words = visible[judged]
        if credit.words < judged.sample_size:  # the batch was handed over
            tags = judged.batch.tags.filter(round=1, role=SeatRole.LINGUIST, applied=True)
            author_of = dict(tags.order_by("id").values_list("entry_id", "author_id"))
            words = [word for word in words if author_of.get(word["id"]) == credit.user_id]
        compared[credit.user_id] += [Compared(own, [other]) for own, other in score_pairs(words)]
    for person, own_words in compared.items():
        profiles[person].with_expert = compare(own_words)


def _add_panels(
    profiles: dict[int, Profile], rounds: list[Round], viewer: User, aside: set[int]
) -> None:
    by_round = answers_in(rounds, viewer)
    latest: WordAnswers = defaultdict(dict)
    for words in by_round:
        for entry, answers in words.items():
            latest[entry].update(answers)
    for rater in {rater for answers in latest.values() for rater in answers}:
        profiles[rater].is_rater = True
    doubted = aside | {pk for pk, profile in profiles.items() if profile.reasons}
    for rater, comparison in standings(list(latest.values()), doubted).items():
        profiles[rater].with_raters = comparison
    doubted |= {pk for pk, profile in profiles.items() if profile.reasons}
    for judged, words in zip(rounds, by_round, strict=True):
        for rater, compared in beside_others(words.values(), doubted).items():
            if in_round := compare(compared):
                profiles[rater].trend.append(Point(judged, in_round.same))
