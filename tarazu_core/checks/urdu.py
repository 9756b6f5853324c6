"""Related words in Urdu.

An ending is only a hint (دفتر, office, is no comparative), and most word lists give no part of
speech. So each rule wants the base in the lexicon, and weighs which other forms are there too.
"""

import re
from collections.abc import Iterator
from itertools import chain

from tarazu_core.checks.base import Related, Vocabulary, Word, may_share_class

_keys = str.split  # each list below is match keys, with spaces between them

# The few bases that are written joined to تر. Any other needs a space or a part of speech.
_JOINED_DEGREES = _keys("بد کم بر بالا بیش پیش خوب خوش بلند بزرگ عظیم قریب تیز اہم تازہ")
_DERIVING_ENDINGS = ("وں", "یں", "ات", "ین", "یت", "انہ")
_TITLES = _keys("""
صاحب صاحبہ صاحبان حضرت حضرات جناب محترم محترمہ حضور مولانا مولوی علامہ مفتی حافظ قاری حاجی الحاج
امام سید سیدہ سیدنا شیخ خواجہ مرشد استاد پروفیسر ڈاکٹر بیگم نواب بادشاہ شہنشاہ سلطان ملکہ شہزادہ
شہزادی مہاراجہ مہارانی راجہ خلیفہ امیرالمومنین سردار قائد قائداعظم صدر وزیر وزیراعظم وزیراعلی گورنر
سفیر جسٹس جج قاضی چیئرمین کمشنر چانسلر جرنیل کرنل میجر کیپٹن کپتان بریگیڈیئر لیفٹیننٹ ایڈمرل
کمانڈر سالار عالیجاہ
""")
_PREFIX = re.compile("(نا|بے|غیر|لا|بد)( ?)(.+)")
# Many words merely start with these prefixes (نازک, لاہور), so a short base must be a known one.
_SHORT_BASES = {
    "نا": _keys("حق اہل خوش پاک ساز کام روا بلد"),
    "لا": _keys("علم پتہ پتا دین"),
    "بد": _keys("بو ظن بخت دعا نام حال امن نیت نظم فعل"),
}
# Here the prefix praises or intensifies (لاجواب is superb), or is no prefix at all (نامدار).
_NOT_NEGATED = _keys("""
لاجواب لاثانی لاتعداد بےنظیر بےمثال بےشمار بےحد بےشک بےپناہ بےانتہا غیرمعمولی غیرتی غیروں نامدار
نارائن بدترین
""")
# Spaces and hamzas come and go, and ھ is typed for ہ where it cannot mark an aspirate.
_HABIT = re.compile("[ ئؤۂۃ]|ء(?<=..اء)|ھ(?<![بپتٹجچدڈڑکگلمن]ھ)")
_PLAINLY = {" ": "", "ء": "", "ئ": "ی", "ؤ": "و", "ۂ": "ہ", "ۃ": "ہ", "ھ": "ہ"}


def degrees(vocabulary: Vocabulary) -> Iterator[Related]:
    """A comparative with its base; a superlative with its base and its comparative."""
    for word in vocabulary.ending_in(("تر", "ترین"), "adjective", "adverb"):
        stem = word.key.removesuffix("ین").removesuffix("تر")
        for base in vocabulary.spelled(stem.strip(), "adjective", "adverb"):
            if stem.endswith(" ") or stem in _JOINED_DEGREES or (word.pos and base.pos):
                yield word, base
        if stem and word.key.endswith("ترین"):
            for comparative in vocabulary.spelled(stem + "تر", "adjective", "adverb"):
                yield word, comparative


def adjectives_in_ye(vocabulary: Vocabulary) -> Iterator[Related]:
    for word in vocabulary.ending_in("ی", "adjective"):
        root = word.key[:-1]
        if root in vocabulary and _is_root(root, word, vocabulary):
            yield from ((word, base) for base in vocabulary.spelled(root, "noun", "adjective"))


def _is_root(root: str, word: Word, vocabulary: Vocabulary) -> bool:
    letters = len(root.replace("ھ", ""))
    if letters < 3 or root.endswith(("ئ", "و")):
        return False
    if word.pos:
        return True
    # With no part of speech, rule out English loans (وکٹری), verb forms and feminines (پرانی).
    if "ٹ" in root or "ڈ" in root or _is_verb_stem(root, vocabulary):
        return False
    if letters > 4:
        return True
    # A short root may be there by chance: it must have another form, and no masculine in ا.
    rivals = ("ے",) if letters == 4 else ("ے", "ا", "یاں")
    has_family = any(root + ending in vocabulary for ending in _DERIVING_ENDINGS)
    return has_family and not any(root + ending in vocabulary for ending in rivals)


def plurals(vocabulary: Vocabulary) -> Iterator[Related]:
    for word in vocabulary.ending_in(("یں", "وں", "ؤں", "یاں", "ات", "ے"), "noun"):
        singular = next((key for key in _singulars(word, vocabulary) if key in vocabulary), "")
        if len(singular) >= 3:
            yield from ((word, base) for base in vocabulary.spelled(singular, "noun"))


def _singulars(word: Word, vocabulary: Vocabulary) -> list[str]:
    """What the singular may be, likeliest first."""
    key = word.key
    if key.endswith("یاں"):
        return [key[:-2]]
    stem = re.sub("(ئیں|یں|وں|ؤں|ات|ے)$", "", key)
    if not word.pos and _is_verb_form(key, stem, vocabulary):
        return []
    marked = [stem + "ہ", stem + "ا"]  # nouns like لڑکا, whose plural replaces the last letter
    if key.endswith("ے"):
        return marked if len(stem) >= 3 else []
    if key.endswith("ات"):
        if len(stem) < 3:
            return []
        # لسانیات, linguistics, is no plural of لسانی.
        bare = [] if stem.endswith("ی") else [stem]
        return [stem + "ت", *([marked[0]] if stem + "ے" in vocabulary else []), *bare, marked[0]]
    if key.endswith("وں") and stem + "ے" in vocabulary and stem + "یں" not in vocabulary:
        return [*marked, stem]
    return [stem]


def _is_verb_form(key: str, stem: str, vocabulary: Vocabulary) -> bool:
    if key.endswith(("تے", "نے", "تیں")) and stem + "ا" in vocabulary:
        return stem + "ہ" not in vocabulary
    return _is_verb_stem(stem, vocabulary)


def _is_verb_stem(key: str, vocabulary: Vocabulary) -> bool:
    return any(key + ending in vocabulary for ending in ("نا", "نے", "تا", "تے"))


def titles(vocabulary: Vocabulary) -> Iterator[Related]:
    for key in _TITLES:
        yield from ((word, word) for word in vocabulary.spelled(key, "noun"))


def negated(vocabulary: Vocabulary) -> Iterator[Related]:
    for word in vocabulary.starting_with(("نا", "بے", "غیر", "لا", "بد")):
        if stem := _without_prefix(word.key, vocabulary):
            yield from ((word, base) for base in vocabulary.spelled(stem, "noun", "adjective"))


def _without_prefix(key: str, vocabulary: Vocabulary) -> str | None:
    parts = _PREFIX.fullmatch(key)
    if not parts or key.replace(" ", "") in _NOT_NEGATED:
        return None
    prefix, space, stem = parts.groups()
    # بدنامی, disgrace, is بدنام with an ending: its base is نام, name, and not نامی, famous.
    if (
        stem.endswith("ی")
        and prefix != "غیر"
        and (prefix in ("بد", "بے") or key[:-1] in vocabulary)
    ):
        stem = stem[:-1]
    if space or len(stem) > 3 or prefix not in _SHORT_BASES or stem in _SHORT_BASES[prefix]:
        return stem
    return None


def variants(vocabulary: Vocabulary) -> Iterator[Related]:
    """Spellings that differ in spaces, hamza, the form of heh or diacritics."""
    pairs = chain(vocabulary.namesakes(), vocabulary.alike(_loosely))
    return (pair for pair in pairs if may_share_class(*pair))


def _loosely(key: str) -> str:
    return _HABIT.sub(_plainly, key)


def _plainly(habit: re.Match[str]) -> str:
    return _PLAINLY[habit[0]]
