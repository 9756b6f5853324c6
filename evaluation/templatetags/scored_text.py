from collections.abc import Sequence
from typing import TYPE_CHECKING

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from lexicon_app.web.tags import signed
from tarazu_core.languages import get_language

if TYPE_CHECKING:
    from tarazu_core.scoring.explaining import Piece

register = template.Library()
_QUOTES = {"``": "“", "''": "”"}  # as the English tokeniser writes them


@register.simple_tag
def scored_text(pieces: Sequence["Piece"], language: str, is_cut: bool = False) -> SafeString:
    """A text whose matched words are coloured by what they add, and lead to their entries."""
    words = []
    address = reverse("entry", args=[0]).replace("/0/", "/{}/")  # slow to work out for each word
    for piece in pieces:
        word = _QUOTES.get(piece.term.word, piece.term.word)
        words += ["" if piece.term.joined else " ", _marked(word, piece, address)]
    return format_html(
        '<p class="scored" lang="{}" dir="{}">{}{}</p>',
        language,
        get_language(language).direction,
        mark_safe("".join(words)),  # each word is escaped below
        " …" if is_cut else "",
    )


def _marked(word: str, piece: "Piece", address: str) -> str:
    if not piece.entries:
        return escape(word)
    return format_html(
        '<a href="{}" data-score="{}">{}{}</a>',
        address.format(piece.entries[0].id),
        piece.shade,
        word,
        format_html("<small>{}</small>", signed(piece.adds)) if piece.adds else "",
    )
