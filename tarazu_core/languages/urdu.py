"""Urdu, in its own script and in Roman letters."""

import re
import unicodedata

from tarazu_core.languages.base import ARABIC_DIACRITICS, Language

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


class Urdu(Language):
    name = "Urdu"
    function_words = frozenset(_FUNCTION_WORDS.split())
    negators = frozenset({"نہیں", "نہ", "مت", "بغیر"})
    intensifiers = frozenset({"بہت", "نہایت", "انتہائی", "بالکل", "زیادہ"})
    contrasts = frozenset({"لیکن", "مگر", "بلکہ"})
    negator_follows = True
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
        return _YEH_WITH_HAMZA.sub("\u0626\\1", text).replace("\u06c0", "\u06c2")

    def key_of_canonical(self, spelling: str) -> str:
        return spelling if _IS_PLAIN(spelling) else super().key_of_canonical(spelling)

    def sort_key(self, key: str) -> bytes:
        return key.translate(_RANKS).encode()


class RomanUrdu(Language):
    name = "Roman Urdu"
    negators = frozenset({"nahi", "nahin", "nhi", "nhin", "ni", "nai", "nae", "na", "mat"})
    intensifiers = frozenset(
        {"bahut", "bohat", "bohot", "bahot", "buhat", "boht", "bht", "bhot"}
        | {"nihayat", "intehai", "intihai", "bilkul", "zyada", "ziada", "ziyada"}
    )
    contrasts = frozenset({"lekin", "laikin", "lakin", "magar", "mgr", "balke", "balkay", "but"})
    negator_follows = True
