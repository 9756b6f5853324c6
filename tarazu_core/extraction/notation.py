"""The ways in which corpora write words and tags, each read as a flat list of tokens."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import regex

BREAK = "\0"  # the token between two sentences; decoding leaves none in the text

_CONLLU_LINE = re.compile(r"^(?:\d+\t([^\t\n]*)\t[^\t\n]*\t([^\t\n]*)\t([^\t\n]*)|[ \t]*$)", re.M)
_IS_CONLLU = re.compile(r"\d+\t(?:[^\t]*\t){6}")
_ANGLE = re.compile(r"(?<![^<>\n])([^<>\n]*+)<([^<>\s/]{1,12})>|\n")
_MARKUP = re.compile(r"\s*<[^<>]*>\s*").fullmatch  # such as <s> on a line of its own
_TAG = r"(?:[A-Z][A-Za-z0-9$+-]{0,11}|[a-z$+-]{1,9}|[.,:$#`'()]{1,2})"
_IS_VERTICAL = re.compile(
    rf"[^\t ]+(?: [^\t ]+){{0,2}} *\t *{_TAG} *(?:\t.*)?|[^\s,;]+[ ,;]+[A-Z][A-Z$]+\d?[,;]*"
)
_VERTICAL = re.compile(
    r"^(?:([^\t\n]+)\t *(\S+).*| *(\S{1,200}?)[ ,;]+([^\s,;]+)[,; ]*|[ \t]*)$", re.M
)
_QUOTED_CELL = re.compile(r'(?<![^\t\n,;])"([^"\t\n]+)"(?![^\t\n,;])')
# Whatever is not part of a word. An apostrophe or a hyphen is, between two letters.
_PUNCTUATION = regex.compile(r"[^\w\s\p{Cf}'’-]|(?<!\w)['’-]|['’-](?!\w)|_")


@dataclass(frozen=True)
class Notation:
    name: str
    tokens: Callable[[str], list[str]]  # of a block of whole lines
    joiner: str = "/"  # between the word and the tag of a token; none in plain text

    def parts(self, token: str) -> tuple[str, str]:
        """The word and its tag. Corpora write a space inside a word as an underscore."""
        word, joiner, tag = token.rpartition(self.joiner) if self.joiner else ("", "", "")
        return (word.replace("_", " "), tag) if joiner and word else (token, "")


def _spaced(block: str) -> list[str]:
    return block.replace("\n", f" {BREAK} ").split()


def _plain(block: str) -> list[str]:
    return _spaced(_PUNCTUATION.sub(r" \g<0> ", block))


def _conllu(block: str) -> list[str]:
    return [
        f"{word}/{own if universal == '_' else universal}" if word else BREAK
        for word, universal, own in _CONLLU_LINE.findall(block.removesuffix("\n"))
    ]


def _angled(block: str) -> list[str]:
    return [f"{word.strip()}/{tag}" if tag else BREAK for word, tag in _ANGLE.findall(block)]


def _unquoted(text: str) -> str:
    return _QUOTED_CELL.sub(r"\1", text) if '"' in text else text


def _vertical(block: str) -> list[str]:
    return [
        f"{(word or bare).strip()}/{tag or bare_tag}" if word or bare else BREAK
        for word, tag, bare, bare_tag in _VERTICAL.findall(_unquoted(block).removesuffix("\n"))
    ]


PLAIN = Notation("plain text", _plain, joiner="")


def recognise(start: str) -> Notation:
    """The notation of a corpus, from its first lines."""
    lines = [line for line in start[:200_000].split("\n") if line.strip()]
    lines = [line for line in lines if not line.startswith("# ") and not _MARKUP(line)] or lines
    tokens = " ".join(lines).split()
    if sum(bool(_IS_CONLLU.match(line)) for line in lines) > len(lines) / 2:
        return Notation("CoNLL-U", _conllu)
    if len(re.findall(r"<[A-Z][A-Za-z0-9$]*>", " ".join(lines))) > len(tokens) / 3:
        return Notation("word<TAG>", _angled)
    for joiner in "/_|":
        tagged = re.compile(f".+{re.escape(joiner)}{_TAG}").fullmatch
        if sum(bool(tagged(token)) for token in tokens) > len(tokens) / 2:
            return Notation(f"word{joiner}TAG", _spaced, joiner)
    vertical = sum(bool(_IS_VERTICAL.fullmatch(_unquoted(line).strip())) for line in lines)
    if vertical > 0.7 * len(lines):
        return Notation("a word and its tag on each line", _vertical)
    return PLAIN
