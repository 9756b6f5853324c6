"""Urdu, in its own script and in Roman letters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from tarazu_core.languages.base import ARABIC_DIACRITICS, Language, Negation, listed

# Arabic keyboards and old fonts give other code points for the same Urdu letters. Pairs that
# tell words apart (ہ ھ, ی ے, ن ں, ا آ) are never folded.
_VARIANTS = str.maketrans(
    {"\u064a": "\u06cc", "\u0649": "\u06cc", "\u0643": "\u06a9", "\u0647": "\u06c1"}
    | {"\u0629": "\u06c3", "\u06c0": "\u06c2", "\u0640": None, "\u200c": None, "\u200d": None}
    | {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
)
_YEH_WITH_HAMZA = re.compile(f"\u06cc([{ARABIC_DIACRITICS}]*)\u0654")
_PLAIN_LETTERS = "ءآؤئابپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوہۂۃھیےۓ"
_IS_PLAIN = re.compile(f"[{_PLAIN_LETTERS}]+(?: [{_PLAIN_LETTERS}]+)*").fullmatch
# These letters never join the next one, so a space after them cannot be seen.
_NON_JOINING = "اآدڈذرڑزژوےں"
_UNSEEN_SPACE = re.compile(f"(?<=[{_NON_JOINING}]) ")
_UNWRITTEN_SPACE = re.compile(r"ے(?=\w)")  # this letter only ever ends a word
_NEGATIVE_PREFIXES = ("نا", "بے", "لا", "بد", "غیر")
_ALPHABET = "اآبپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوؤہۂۃھءئیےۓ"
_RANKS = str.maketrans(_ALPHABET, "".join(sorted(_ALPHABET)))

_FUNCTION_WORDS = """
کا کی کے کو نے سے میں پر پہ تک لیے لئے کیلئے کیلیے اور و یا کہ تو بھی ہی نہ نہیں مت نا اگر مگر لیکن
بلکہ کیونکہ کیوںکہ چونکہ چنانچہ اگرچہ تاہم البتہ لہذا جبکہ تاکہ حالانکہ ورنہ یعنی گویا یہ وہ اس ان
انہیں انھیں انہوں انھوں اسے اسی انہی انھی یہی وہی ہم ہمیں ہمارا ہماری ہمارے مجھ مجھے میرا میری میرے
تم تمہیں تمھیں تمہارا تمہاری تمہارے تجھ تجھے تیرا تیری تیرے آپ اپنا اپنی اپنے خود جو جس جن جسے جنہیں
جنہوں جنھوں کون کس کن کسے کسی کوئی کچھ کیا کیوں کب کہاں کدھر کیسے کیسا کیسی کتنا کتنی کتنے جب تب اب
جہاں وہاں یہاں ادھر ایسا ایسی ایسے ویسا ویسی ویسے جیسا جیسی جیسے اتنا اتنی اتنے جتنا جتنی جتنے ہر سب
ہے ہیں ہوں ہو تھا تھی تھے تھیں گا گی گے ہوگا ہوگی ہوگے ہونگے ہوا ہوئی ہوئے ہوئیں ہوتا ہوتی ہوتے
رہا رہی رہے رہیں گیا گئی گئے گئیں سکتا سکتی سکتے سکا سکی سکے سکیں چکا چکی چکے کر
والا والی والے والوں
سا سی اسکا اسکی اسکے انکا انکی انکے آپکا آپکی آپکے آپکو جسکا جسکی جسکے بغیر بعد پاس طرف ساتھ ذریعے
وغیرہ ایک دو تین چار پانچ چھ سات آٹھ نو دس گیارہ بارہ بیس تیس چالیس پچاس سو ہزار لاکھ کروڑ
"""
_NEGATORS = "نہیں نہی نھیں نھی نہین نہں نئیں نہ مت بغیر نہ_ہی نہ_تو"
_ROMAN_NEGATORS = """
nahi nahin nahen nahein nahe nahee nahii nehi nhi nhin nhe nhn nhii nh ni nii nai nae na nah mat
na_hi na_to
"""
_ENGLISH_NEGATORS = "not never dont don't"  # writers of both scripts mix these in
_LIGHT_VERBS = """
ہو ہوں ہوا ہوئی ہوئے ہوتا ہوتی ہوتے ہونا ہونے ہوگا ہوگی تھا تھی تھے کر کرو کریں کرے کرنا کرنے کرتا
کرتی کرتے کیا کی آیا آئی آئے لگا لگی لگے دو دے دیں دیا دی ملا ملی ملے سکا سکی سکے رہا رہی رہے جائے
"""
_ROMAN_LIGHT_VERBS = """
ho hon hua hui hota hoti hone hoga tha thi kar kr karo kro karen kare karna kiya kia aya ayi aye
laga lagi lage do de den diya dia mila mili saka saki raha rahi rahe jaye
"""
# Each item is an ending and what its headword may end in instead. The likeliest come first.
_NOMINAL_ENDINGS = """
ترین: تر: ئیاں:ئی یاں:ی ائیں:ا ئیں: اؤں:ا,اؤ ؤں:,ؤ ئوں: یوں:ی,یہ,یا وں:,ہ,ا,اں یں:,اں ئے:ا,یا,یہ
ے:ا,ہ ئی:یا جات: ہات:ہ ات:,ہ,ت ین: گان:ہ
"""
_VERB_ENDINGS = """
ئینگے ئیںگے ئےگا ئےگی ئیگا ئیگی ینگے یںگے ونگا ونگی ےگا ےگی یگا یگی وگے
ئیے ئیں ئے ئی یا ؤں ؤ تیں تا تی تے نے نی یے یں وں ا ی ے و
"""
_IRREGULAR = """
کرنا:کیے,کئے,کیں,کیجیے,کیجئے دینا:دیا,دی,دیے,دئے,دیئے,دیں,دے,دوں,دیجیے,دیجئے
لینا:لیا,لی,لیں,لے,لوں,لو,لیجیے,لیجئے پینا:پیا,پی,پیے,پیو جینا:جیا,جیے,جیو
فرد:افراد لفظ:الفاظ حکم:احکام,احکامات حد:حدود خط:خطوط حق:حقوق عیب:عیوب علم:علوم مرض:امراض
عمل:اعمال قول:اقوال قوم:اقوام غرض:اغراض طفل:اطفال شعر:اشعار سبب:اسباب شخص:اشخاص
قانون:قوانین وزیر:وزراء,وزرا شہید:شہداء,شہدا غریب:غرباء,غربا امیر:امراء,امرا عالم:علماء,علما
شاعر:شعراء,شعرا دفتر:دفاتر مسجد:مساجد مقصد:مقاصد منظر:مناظر ظلم:مظالم مصیبت:مصائب مسئلہ:مسائل
فائدہ:فوائد حادثہ:حوادث تکلیف:تکالیف تدبیر:تدابیر تحفہ:تحائف نتیجہ:نتائج خاتون:خواتین
"""
_HEADWORDS = {
    form: headword
    for headword, forms in (item.split(":") for item in _IRREGULAR.split())
    for form in forms.split(",")
}
_RULES = [
    *(
        (ending, instead)
        for ending, others in (item.split(":") for item in _NOMINAL_ENDINGS.split())
        for instead in others.split(",")
    ),
    *((ending, "نا") for ending in _VERB_ENDINGS.split()),
    ("ی", "ا"),  # a feminine adjective
    ("", "نا"),  # a verb's bare stem
]
_RULES_BY_LAST_LETTER = {
    letter: [rule for rule in _RULES if rule[0][-1:] in (letter, "")] for letter in _PLAIN_LETTERS
}


class Urdu(Language):
    name = "Urdu"
    function_words = frozenset(_FUNCTION_WORDS.split())
    negation = Negation(
        listed(f"{_NEGATORS} {_ENGLISH_NEGATORS}"),
        listed("بہت نہایت انتہائی بالکل زیادہ"),
        negator_follows=True,
    )
    false_negators = frozenset(listed("نہ_صرف ہی_نہیں_بلکہ not_only"))
    leading_negators = frozenset(listed(f"نہ_ہی نہ_تو {_ENGLISH_NEGATORS}"))
    paired_negators = frozenset({"نہ"})
    light_verbs = frozenset(listed(_LIGHT_VERBS))
    contrasts = frozenset({"لیکن", "مگر", "بلکہ"})
    plain_letters = _PLAIN_LETTERS
    drops_spaces = has_headwords = True
    endings = ("ترین", "یاں", "یوں", "ئیں", "تر", "یں", "وں", "ات", "ے", "ی", "ا", "ہ")
    dictionaries = (
        ("Urdu Lughat (Urdu Dictionary Board)", "http://udb.gov.pk/result.php?search={word}"),
        (
            "Urdu Lughat (urdulughat.info)",
            "http://urdulughat.info/words/advance-search/name:{word}",
        ),
        ("Online Urdu Dictionary (CLE)", "http://www.cle.org.pk/oud"),
        ("Rekhta", "https://rekhtadictionary.com/search?keyword={word}"),
    )

    def canonical(self, text: str) -> str:
        if _IS_PLAIN(text):
            return text
        # Compose first: a decomposed ئ holds an Arabic yeh that is no variant.
        text = super().canonical(unicodedata.normalize("NFKC", text).translate(_VARIANTS))
        text = _YEH_WITH_HAMZA.sub("\u0626\\1", text) if "\u0654" in text else text
        return text.replace("\u06c0", "\u06c2")

    def key_of_canonical(self, spelling: str) -> str:
        return spelling if _IS_PLAIN(spelling) else super().key_of_canonical(spelling)

    def other_spellings(self, key: str) -> Iterable[str]:
        """The other ways of spacing an entry: بے کار, بےکار and بیکار are all written."""
        if " " not in key and "ے" not in key:
            return ()
        ways = [_UNSEEN_SPACE.sub("", key), _UNWRITTEN_SPACE.sub("ے ", key), key.replace("ے ", "ی")]
        is_compound = len(words := key.split()) == 2 and self.function_words.isdisjoint(words)
        return [*ways, "".join(words)] if is_compound and _IS_PLAIN(key) else ways  # خوبصورت

    def headwords(self, key: str) -> Iterator[str]:
        if key in _HEADWORDS:
            yield _HEADWORDS[key]
            return
        if len(key) == 5 and key[2:4] == "ائ":  # an Arabic plural, such as جرائم from جرم
            yield from (key[:2] + key[4], f"{key[:2]}ی{key[4]}ہ", f"{key[:2]}ی{key[4]}ت")
        for ending, instead in _RULES_BY_LAST_LETTER.get(key[-1:], ()):
            stem = key.removesuffix(ending)
            if key.endswith(ending) and (len(stem) >= 2 or stem == "آ"):
                yield stem + instead
        if len(key) > 5 and key.endswith(("ان", "س", "ز")):  # a Persian or an English plural
            yield key[:-2] if key.endswith("ان") else key[:-1]

    def may_run_on(self, key: str) -> bool:
        """Never a negative prefix: ناخوش, unhappy, does not hold the word for happy."""
        return key[-1] in _NON_JOINING and key not in _NEGATIVE_PREFIXES

    def sort_key(self, key: str) -> bytes:
        return key.translate(_RANKS).encode()


class RomanUrdu(Language):
    name = "Roman Urdu"
    negation = Negation(
        listed(f"{_ROMAN_NEGATORS} {_ENGLISH_NEGATORS}"),
        listed(
            "bahut bohat bohot bahot buhat boht bht bhot "
            "nihayat intehai intihai bilkul zyada ziada ziyada"
        ),
        negator_follows=True,
    )
    false_negators = frozenset(listed("na_sirf na_srf not_only"))
    leading_negators = frozenset(listed(f"na_hi na_to {_ENGLISH_NEGATORS}"))
    paired_negators = frozenset({"na"})
    light_verbs = frozenset(listed(_ROMAN_LIGHT_VERBS))
    contrasts = frozenset({"lekin", "laikin", "lakin", "magar", "mgr", "balke", "balkay", "but"})
