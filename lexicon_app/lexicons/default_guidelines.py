"""The guidelines that a new lexicon starts with.

The Urdu rules and their examples follow Rauf et al., A Sentiment Lexicon for Urdu. The wording,
in both languages, is model-made.
"""

from typing import Any


def _rule(text: str, translation: str, *examples: tuple[str, str, int]) -> dict[str, Any]:
    """`translation` is the same rule in the lexicon's own language."""
    return {
        "text": text,
        "translation": translation,
        "examples": [{"word": w, "gloss": gloss, "score": score} for w, gloss, score in examples],
    }


_URDU = [
    _rule(
        "Give ±2 when a word is plainly good or bad, and ±1 when it only leans that way. "
        "Keep 0 for words that lean neither way.",
        "جس لفظ میں اچھائی یا برائی واضح ہو اسے دو کا درجہ دیں، جس میں صرف جھکاؤ ہو اسے ایک کا۔ "
        "صفر صرف اس لفظ کے لیے ہے جو کسی طرف نہ جھکے۔",
    ),
    _rule(
        "Score the dictionary meaning, not a sentence that comes to mind. Strong words take ±2.",
        "لفظ کو سیاق و سباق کے بغیر، اس کے لغوی معنی پر پرکھیں۔ شدید الفاظ کو دو کا درجہ دیں۔",
        ("دوست", "friend", 2),
        ("دشمن", "enemy", -2),
    ),
    _rule(
        "One spelling can take a different score in each part of speech.",
        "ایک ہی لفظ اسم، فعل یا صفت کے طور پر الگ الگ درجہ پا سکتا ہے۔",
        ("محسن", "noun, a name", 0),
        ("محسن", "adjective, benevolent", 2),
    ),
    _rule(
        "A comparative or superlative is stronger than its base. "
        "An adjective ending in ی leans the way its root does.",
        "صفت کا درجہ بڑھے تو شدت بھی بڑھتی ہے۔ ی پر ختم ہونے والی صفت اصل لفظ کے تابع ہوتی ہے۔",
        ("بد", "bad", -1),
        ("بدترین", "worst", -2),
        ("قومی", "national", 1),
        ("اندھیری", "dark", -1),
    ),
    _rule(
        "A plural is stronger than its singular. The plural of a neutral noun stays 0.",
        "جمع میں واحد سے زیادہ شدت ہوتی ہے۔ غیر جانب دار اسم کی جمع صفر ہی رہتی ہے۔",
        ("مشکل", "difficulty", -1),
        ("مشکلات", "difficulties", -2),
    ),
    _rule(
        "Ranks, titles and words of respect take a high score.",
        "عہدوں، القاب اور احترام کے الفاظ کو اونچا درجہ دیں۔",
        ("صاحب", "sir", 2),
        ("حضرت", "revered", 2),
    ),
    _rule(
        "Words of certainty, good or bad, score higher; words of uncertainty score lower.",
        "یقین ظاہر کرنے والے الفاظ کو، مثبت ہوں یا منفی، اونچا درجہ دیں اور غیر یقینی والوں کو کم۔",
        ("اچانک", "suddenly", -1),
        ("روزانہ", "daily", 1),
    ),
    _rule(
        "A verb that is complete by itself scores higher than one that needs other words.",
        "جو فعل خود پورا مطلب دے، اس کا درجہ اس فعل سے اونچا ہے جسے دوسرے الفاظ کی ضرورت ہو۔",
        ("پڑھنا", "to study", 2),
        ("رہتی", "stays", 1),
    ),
]

_ENGLISH = [
    _rule(
        "Give ±2 when a word is plainly good or bad, and ±1 when it only leans that way. "
        "Keep 0 for words that lean neither way.",
        "",
        ("superb", "", 2),
        ("dull", "", -1),
        ("table", "", 0),
    ),
    _rule(
        "Score the sense that is shown, not the word's best-known one. "
        "With no sense shown, score the first dictionary meaning.",
        "",
        ("cold", "low in temperature", 0),
        ("cold", "unfriendly", -1),
    ),
    _rule(
        "One spelling can take a different score in each part of speech.",
        "",
        ("kind", "noun, a sort", 0),
        ("kind", "adjective, caring", 2),
    ),
    _rule(
        "A comparative or superlative is at least as strong as its base.",
        "",
        ("bad", "", -1),
        ("worst", "", -2),
    ),
    _rule("A suggestion is a machine's guess. Confirm it only if you would have chosen it.", ""),
]

DEFAULT_GUIDELINES = {
    language: [{"number": number, **rule} for number, rule in enumerate(rules, 1)]
    for language, rules in {"ur": _URDU, "en": _ENGLISH}.items()
}
