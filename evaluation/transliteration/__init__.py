"""Roman Urdu into Urdu script, with no download. One word in always gives one word out."""

from evaluation.transliteration.text import VERSION, transliterate_lines, transliterate_words

__all__ = ["VERSION", "transliterate_lines", "transliterate_words"]
