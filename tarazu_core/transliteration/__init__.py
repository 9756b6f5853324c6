"""Roman Urdu into Urdu script, with no download. One word in always gives one word out."""

from tarazu_core.transliteration.text import VERSION, transliterate_lines, transliterate_words

__all__ = ["VERSION", "transliterate_lines", "transliterate_words"]
