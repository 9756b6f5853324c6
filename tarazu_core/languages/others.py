"""Languages of which Tarazu knows only the letters, or the letters and the negators."""

import re
from collections.abc import Iterable

from tarazu_core.languages.base import Language, Negation, listed

_DIGITS = {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
_ALEFS = dict.fromkeys("\u0623\u0625\u0671", "\u0627")
_PERSIAN_YEH_AND_KAF = {"\u064a": "\u06cc", "\u0649": "\u06cc", "\u0643": "\u06a9"}
_PERSIAN_HEH = dict.fromkeys("\u0629\u06c0\u06c1", "\u0647") | {"\u0654": ""}
_ARABIC_LETTERS = {"\u06cc": "\u064a", "\u0649": "\u064a", "\u06a9": "\u0643", "\u0629": "\u0647"}
_SERBIAN_LATIN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š"
# For each language, the letters that people type for one another.
_LETTER_VARIANTS = {
    "ar": _DIGITS | _ALEFS | _ARABIC_LETTERS | {"\u0622": "\u0627"},
    "fa": _DIGITS | _ALEFS | _PERSIAN_YEH_AND_KAF | _PERSIAN_HEH,
    **dict.fromkeys(("bal", "ckb", "pa-Arab", "pnb", "skr"), _DIGITS | _PERSIAN_YEH_AND_KAF),
    "hi": {"\u093c": "", "\u0901": "\u0902"},  # nukta is optional; chandrabindu is typed as a dot
    "sr": dict(zip("абвгдђежзијклљмнњопрстћуфхцчџш", _SERBIAN_LATIN.split(), strict=True)),
    "ru": {"ё": "е", "\u0301": ""},  # the accent only shows the stress
    "uk": {"\u0301": ""},
    "fr": {"œ": "oe", "æ": "ae"},
}
# For each language, the letters of its alphabet that only look like another letter with a mark.
_OWN_LETTERS = {
    **dict.fromkeys(("az", "tr"), "çğöşü"),
    **dict.fromkeys(("bs", "hr", "sl", "sr", "sr-Latn"), "čćšž"),
    **dict.fromkeys(("da", "nb", "nn", "no"), "å"),
    **dict.fromkeys(("fi", "sv"), "åäö"),
    "cs": "čřšž",
    "de": "äöü",
    "es": "ñ",
    "et": "äõöüšž",
    "hu": "áéíóöőúüű",
    "pl": "ąćęńóśźż",
    "vi": "àáảãạăằắẳẵặâầấẩẫậèéẻẽẹêềếểễệìíỉĩịòóỏõọôồốổỗộơờớởỡợùúủũụưừứửữựỳýỷỹỵ",
}
_UMLAUTS_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_MUCH_RARER = 5
_JOINS_BY_APOSTROPHE = ("az", "ca", "fr", "it", "tr")
# Hindi writes a nasal before these consonants as a dot, or as half of its letter.
_NASALS = {"न्": "तथदध", "म्": "पफबभ", "ण्": "टठडढ"}


class Persian(Language):
    name = "Persian"
    _LEADING = "نه بدون نه_چندان"
    negation = Negation(
        listed(
            "نیست نیستم نیستی نیستیم نیستید نیستند نیس نبود نبودم نبودند نبوده نباشد نشد نشده "
            f"ندارد نداره ندارم ندارند نداشت نکرد نکردم نمی‌شود نمی‌کند نمی‌کنم {_LEADING}"
        ),
        listed("خیلی بسیار واقعا کاملا شدیدا"),
        negator_follows=True,
    )
    leading_negators = frozenset(listed(_LEADING))
    false_negators = frozenset(listed("نه_تنها نه_فقط"))
    contrasts = frozenset(listed("اما ولی بلکه"))


class Hindi(Language):
    name = "Hindi"
    negation = Negation(
        listed("नहीं नही न ना मत बिना न_ही न_तो"),
        listed("बहुत बेहद अत्यंत काफ़ी बिल्कुल ज़्यादा"),
        negator_follows=True,
    )
    leading_negators = frozenset(listed("न_ही न_तो"))
    false_negators = frozenset(listed("न_केवल न_सिर्फ ना_सिर्फ ही_नहीं_बल्कि"))
    paired_negators = frozenset(listed("न ना"))
    light_verbs = frozenset(listed("हो हुआ हुई था थी थे कर करो करें किया आया लगा दो दे मिला सका"))
    contrasts = frozenset(listed("लेकिन मगर बल्कि परंतु किंतु"))

    def other_spellings(self, key: str) -> Iterable[str]:
        dotted = spelt = key
        for nasal, consonants in _NASALS.items():
            dotted = re.sub(f"{nasal}(?=[{consonants}])", "\u0902", dotted)
            spelt = re.sub(f"\u0902(?=[{consonants}])", nasal, spelt)
        return dotted, spelt


class WithOwnLetters(Language):
    """A language in which a mark makes another letter: Swedish "hår" is hair, and "har" is has."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self._other_letters = re.compile(f"[^{_OWN_LETTERS[code]}]+")

    def without_marks(self, text: str) -> str:
        strip = super().without_marks
        return self._other_letters.sub(lambda letters: strip(letters[0]), text)

    def other_spellings(self, key: str) -> Iterable[str]:
        """The entry as a keyboard without these letters types it, unless that is a word too."""
        if key.isascii():
            return ()
        bare, shares = super().without_marks(key).replace("ı", "i"), self.word_frequencies()
        ways = [bare] if shares.get(bare, 0) * _MUCH_RARER <= shares.get(key, 0) else []
        return [*ways, key.translate(_UMLAUTS_SPELT_OUT)] if self.code == "de" else ways

    def sort_key(self, key: str) -> bytes:
        return super().without_marks(key).encode()


class Turkic(WithOwnLetters):
    def lower(self, text: str) -> str:
        return text.replace("İ", "i").replace("I", "ı").lower()


def rules_of(code: str) -> Language:
    special = {"fa": Persian, "hi": Hindi, "az": Turkic, "tr": Turkic}
    language = special.get(code, WithOwnLetters if code in _OWN_LETTERS else Language)(code)
    language.letter_variants = str.maketrans(_LETTER_VARIANTS.get(code, {}))
    language.joins_by_apostrophe = code in _JOINS_BY_APOSTROPHE
    return language
