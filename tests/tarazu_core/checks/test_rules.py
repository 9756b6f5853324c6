import pytest

from tarazu_core.checks import checks_for
from tarazu_core.checks.base import Vocabulary, Word
from tarazu_core.languages import get_language

CHECKS = {check.id: check for check in checks_for("ur")}


def pairs(check, words, language="ur"):
    """What a check relates among words written as `spelling` or `spelling/pos`, comma apart."""
    parts = [word.strip().partition("/") for word in words.split(",")]
    key = get_language(language).key
    vocabulary = Vocabulary(Word(n, w, key(w), pos) for n, (w, _, pos) in enumerate(parts))
    (found,) = [each.find(vocabulary) for each in checks_for(language) if each.id == check]
    return {(word.spelling, related.spelling) for word, related in found}


@pytest.mark.parametrize(
    ("check", "word", "related", "others"),
    [
        ("degree", "بدترین", "بد", ""),
        ("degree", "بہترین", "بہتر", ""),
        ("degree", "خوبصورت ترین", "خوبصورت", ""),
        ("degree", "شدیدتر/adjective", "شدید/adjective", ""),
        ("root", "قومی", "قوم", "قوموں"),
        ("root", "قومی/adjective", "قوم/noun", ""),
        ("root", "شیطانی", "شیطان", ""),
        ("plural", "مشکلات", "مشکل", ""),
        ("plural", "کتابیں", "کتاب", ""),
        ("plural", "لڑکے", "لڑکا", ""),
        ("plural", "خوشیاں", "خوشی", "خوش"),
        ("plural", "دعائیں", "دعا", ""),
        ("plural", "شکایات", "شکایت", ""),
        ("title", "صاحب", "صاحب", "کتاب"),
        ("negated", "ناخوش", "خوش", ""),
        ("negated", "بے کار", "کار", ""),
        ("negated", "بدنامی", "نام", "نامی"),
        ("variant", "بے کار", "بےکار", ""),
        ("variant", "علماء", "علما", ""),
        ("variant", "چاہئے", "چاھیے", ""),
        ("variant", "فوراً", "فورا", ""),
        ("other-class", "محسن/noun", "محسن/adjective", "محسن"),
    ],
)
def test_related_words_are_found(check, word, related, others):
    expected = (word.partition("/")[0], related.partition("/")[0])
    assert pairs(check, f"{word},{related},{others or 'میز'}") == {expected}


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("degree", "دفتر,دف,بستر,بس"),
        ("root", "وکٹری,وکٹر"),
        ("root", "پرانی,پران,پرانے,پرانوں"),
        ("root", "شیطانی/noun,شیطان/noun"),
        ("plural", "دیکھیں,دیکھ,دیکھنا"),
        ("plural", "لکھتے,لکھتا"),
        ("plural", "لسانیات,لسانی"),
        ("plural", "بھیجیں/verb,بھیج"),
        ("title", "حافظ/adjective"),
        ("negated", "لاجواب,جواب,لاہور,ہور,نازک,زک"),
        ("variant", "بہار,بھار,لڑکی,لڑکے"),
        ("variant", "سُونا/adjective,سونا/verb"),
    ],
)
def test_lookalikes_are_left_alone(check, words):
    assert pairs(check, words) == set()


def test_a_plural_in_on_goes_with_the_singular_that_its_other_plural_points_to():
    assert ("کمروں", "کمرہ") in pairs("plural", "کمروں,کمر,کمرہ,کمرے")
    assert pairs("plural", "کمروں,کمر,کمرہ") == {("کمروں", "کمر")}


@pytest.mark.parametrize(
    ("check", "clashing", "fine"),
    [
        ("degree", [(-1, -2), (0, 1), (2, -1)], [(-2, -1), (2, 2), (1, 0)]),
        ("plural", [(-1, -2), (0, -1), (1, -1)], [(-2, -1), (0, 0), (-1, -1)]),
        ("root", [(1, -1), (-2, 1)], [(1, 2), (0, 2), (1, 0)]),
        ("title", [(1, 1), (0, 0)], [(2, 2)]),
        ("negated", [(1, 2), (-1, -1)], [(-2, 2), (0, 0), (0, 1)]),
        ("variant", [(1, 2)], [(1, 1)]),
    ],
)
def test_which_scores_clash(check, clashing, fine):
    assert [scores for scores in clashing + fine if CHECKS[check].clash(*scores)] == clashing


def test_any_other_language_has_the_checks_that_need_no_grammar():
    assert pairs("variant", "Café,cafe,cafés", "fr") == {("Café", "cafe")}
    assert pairs("other-class", "kind/noun,kind/adjective", "en") == {("kind", "kind")}
