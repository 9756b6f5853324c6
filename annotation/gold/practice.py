"""Practice on gold words, and the passed practice that a lexicon may ask for."""

from random import SystemRandom

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from annotation.gold.checks import times_met
from annotation.gold.words import visible_gold
from annotation.models import GoldWord, Practice, PracticeAnswer, Seat
from lexicon_app.models import Lexicon, User
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.statistics.gate import has_enough_right, has_right_sign

PRACTICE_SIZE = 10
NEUTRAL_WORDS = 2  # too few for 0 on every word to pass


def lexicons_to_practise(user: User) -> QuerySet[Lexicon]:
    """Those with enough gold words. Each says whether this person `has_passed`."""
    counts = GoldWord.objects.in_force().values("lexicon").annotate(count=Count("pk"))
    enough = counts.filter(count__gte=PRACTICE_SIZE).values("lexicon")
    passed = Practice.objects.filter(lexicon=OuterRef("pk"), user=user, passed=True)
    return Lexicon.objects.in_use().filter(pk__in=enough).annotate(has_passed=Exists(passed))


def check_qualified(lexicon: Lexicon, person: User) -> None:
    """Refuse a first batch as linguist or rater, where the lexicon asks for a passed practice."""
    if not lexicon.needs_practice or person.is_supervisor:
        return
    has_passed = lexicon.practices.filter(user=person, passed=True).exists()
    if has_passed or Seat.objects.filter(user=person, batch__lexicon=lexicon).exists():
        return
    message = _("%s must pass a practice before a first batch in this lexicon.") % person
    if lexicon.gold_words.in_force().count() < PRACTICE_SIZE:
        advice = _("A practice takes %d gold words: add some, or change the setting.")
        raise Conflict(f"{message} {advice % PRACTICE_SIZE}")
    raise Conflict(f"{message} {_('They find it under My work.')}")


def _usable(lexicon: Lexicon, user: User) -> QuerySet[GoldWord]:
    """The words and checks of this person's open batches are hidden, and so never come up."""
    return visible_gold(lexicon, user).in_force()  # type: ignore[attr-defined]


def _take_turns(user: User) -> None:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)


def _open_practice(lexicon: Lexicon, user: User) -> Practice | None:
    return lexicon.practices.filter(user=user, passed=None).first()


@transaction.atomic
def start_practice(lexicon: Lexicon, *, by: User) -> Practice:
    """A new practice, or the one that is under way."""
    _take_turns(by)
    practice = _open_practice(lexicon, by) or lexicon.practices.create(user=by, size=PRACTICE_SIZE)
    if not next_word(practice):
        _deal(practice)
    return practice


def _deal(practice: Practice) -> None:
    """Fill the practice up, in place of any words that can no longer be shown."""
    practice.answers.filter(gold_score=None).delete()
    done = list(practice.answers.values_list("entry", flat=True))
    gold = _usable(practice.lexicon, practice.user).exclude(entry__in=done)
    free, lacking = list(gold.values_list("entry", "entry__score")), practice.size - len(done)
    if len(free) < lacking:
        raise Conflict(_("There are too few gold words for a practice now. Ask your supervisor."))
    random, met = SystemRandom(), times_met(practice.lexicon, [practice.user_id])
    random.shuffle(free)
    free.sort(key=lambda word: met[word[0]])
    neutral = [pk for pk, score in free if score == 0]
    polar = [pk for pk, score in free if score != 0]
    first = 0 if done else NEUTRAL_WORDS
    chosen = (neutral[:first] + polar + neutral[first:])[:lacking]
    random.shuffle(chosen)
    PracticeAnswer.objects.bulk_create(
        PracticeAnswer(practice=practice, entry_id=pk) for pk in chosen
    )


def shown_answers(practice: Practice) -> QuerySet[PracticeAnswer]:
    """The practice's words, less those that have since been hidden or are no longer gold."""
    usable = _usable(practice.lexicon, practice.user).values("entry")
    return practice.answers.filter(entry__in=usable).select_related("entry")


def next_word(practice: Practice) -> PracticeAnswer | None:
    return shown_answers(practice).filter(gold_score=None).first()


def marks_of(practice: Practice) -> list[bool]:
    """Whether each answer so far has the right sign."""
    given = practice.answers.exclude(gold_score=None).values_list("score", "gold_score")
    return [has_right_sign(score, gold or 0) for score, gold in given]


@transaction.atomic
def answer_practice(
    lexicon: Lexicon, answer_id: int, score: int | None, *, by: User
) -> PracticeAnswer:
    """The first answer stands, since its reply shows the right score. None is a flag."""
    _take_turns(by)
    practice = lexicon.practices.filter(user=by, answers=answer_id).first()
    word = shown_answers(practice).filter(pk=answer_id).first() if practice else None
    if not (practice and word):
        raise TarazuError(_("That word is no longer in your practice."))
    if word.gold_score is None:
        gold = word.entry.gold
        word.score, word.gold_score, word.note = score, word.entry.score, gold.current_note
        word.save()
        if len(marks := marks_of(practice)) == practice.size:
            practice.passed = has_enough_right(marks)
            practice.save()
    return word
