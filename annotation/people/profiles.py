"""How each person's judged work in a lexicon compares with other people's."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.blindness import visible_words_by_round
from annotation.gold.checks import GoldAnswer, gold_agreement
from annotation.models import Credit, Round, Seat, SeatRole
from annotation.models.rounds import RoundQuerySet
from annotation.protocols.gate_report import score_pairs
from annotation.ratings import people_set_aside
from lexicon_app.models import Lexicon, User
from lexicon_app.quick import id_list
from tarazu_core.statistics.agreement import share
from tarazu_core.statistics.gate import HIDDEN_CHECKS, has_enough_right
from tarazu_core.statistics.raters import (
    Compared,
    Comparison,
    Suspicion,
    beside_others,
    compare,
    count_alike,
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


def profile_of(person: User, lexicon: Lexicon, viewer: User) -> Profile:
    """A held batch counts too: a suspect is the likeliest cause of one."""
    raters = list(_raters_of(lexicon))
    if person not in raters:
        return _apart_from_panels([person], lexicon, viewer)[person.pk]
    profiles = _apart_from_panels(raters, lexicon, viewer)
    by_round = _add_panels(profiles, lexicon, viewer)
    doubted, own = _doubted(profiles), profiles[person.pk]
    for judged, words in by_round.items():
        rated = count_alike(answers for answers in words.values() if person.pk in answers)
        if in_round := compare(beside_others(rated, doubted)[person.pk]):
            own.trend.append(Point(judged, in_round.same))
    return own


def rater_profiles(lexicon: Lexicon, viewer: User) -> list[Profile]:
    """Of those who have answers in a judged panel, by name. Their trends leave panels out."""
    profiles = _apart_from_panels(list(_raters_of(lexicon)), lexicon, viewer)
    _add_panels(profiles, lexicon, viewer)
    return [each for each in profiles.values() if each.is_rater]


def _raters_of(lexicon: Lexicon) -> QuerySet[User]:
    seats = Seat.objects.filter(batch__lexicon=lexicon, role=SeatRole.RATER)
    return User.objects.filter(pk__in=seats.values("user")).order_by("username")


def _judged(lexicon: Lexicon) -> RoundQuerySet:
    rounds = Round.objects.judged().filter(batch__lexicon=lexicon)
    return rounds.defer("sample").order_by("judged_at")


def _apart_from_panels(people: list[User], lexicon: Lexicon, viewer: User) -> dict[int, Profile]:
    """By person's id: their hidden checks, and their first rounds as a linguist."""
    aside, gold = people_set_aside(lexicon), gold_agreement(lexicon)
    profiles = {p.pk: Profile(p, p.pk in aside, gold=gold.get(p.pk, [])) for p in people}
    credits = Credit.objects.filter(user__in=people, role=SeatRole.LINGUIST)
    first = _judged(lexicon).of_gates().filter(number=1, pk__in=credits.values("round")).in_bulk()
    visible = visible_words_by_round(first.values(), viewer)
    pairs: dict[int, Counter[tuple[int, int]]] = defaultdict(Counter)
    for credit in credits.filter(round__in=id_list(first)):
        judged = first[credit.round_id]
        profiles[credit.user_id].trend.append(Point(judged, credit.matches / credit.words))
        words = visible[judged]
        if credit.words < judged.sample_size:  # the batch was handed over
            tags = judged.batch.tags.filter(round=1, role=SeatRole.LINGUIST, applied=True)
            author_of = dict(tags.order_by("id").values_list("entry_id", "author_id"))
            words = [word for word in words if author_of.get(word["id"]) == credit.user_id]
        pairs[credit.user_id].update(score_pairs(words))
    for person, counts in pairs.items():
        compared = Counter({Compared(own, (other,)): n for (own, other), n in counts.items()})
        profiles[person].with_expert = compare(compared)
    return profiles


def _add_panels(
    profiles: dict[int, Profile], lexicon: Lexicon, viewer: User
) -> dict[Round, WordAnswers]:
    """Compares the raters, on each one's latest answer for a word. Returns the rounds' answers."""
    rounds = list(_judged(lexicon).of_panels())
    by_round = dict(zip(rounds, answers_in(rounds, viewer), strict=True))
    latest: WordAnswers = {}
    for words in by_round.values():
        latest |= words | {pk: latest[pk] | words[pk] for pk in words.keys() & latest.keys()}
    for rater in set().union(*latest.values()):
        profiles[rater].is_rater = True
    for rater, comparison in standings(latest.values(), _doubted(profiles)).items():
        profiles[rater].with_raters = comparison
    return by_round


def _doubted(profiles: dict[int, Profile]) -> set[int]:
    return {pk for pk, profile in profiles.items() if profile.is_aside or profile.reasons}
