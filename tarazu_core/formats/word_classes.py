"""Parts of speech: their names, and the tagsets that corpora use."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from tarazu_core.formats.values import plain


@dataclass(frozen=True)
class Tagset:
    title: str
    noun: str
    name: str  # proper nouns
    verb: str
    adjective: str
    adverb: str
    closed: str  # every other tag; needed only to tell the tagsets apart

    @property
    def classes(self) -> dict[str, str]:
        """The open class of each tag, or "" for a closed one."""
        groups = {"": self.closed, "noun": f"{self.noun} {self.name}", "verb": self.verb}
        groups |= {"adjective": self.adjective, "adverb": self.adverb}
        return {tag: pos for pos, tags in groups.items() for tag in tags.split()}


TAGSETS = {
    "universal": Tagset(
        *("Universal", "NOUN", "PROPN", "VERB", "ADJ", "ADV"),
        closed="ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SYM X",
    ),
    "penn": Tagset(
        *("Penn", "NN NNS", "NNP NNPS", "VB VBD VBG VBN VBP VBZ", "JJ JJR JJS", "RB RBR RBS"),
        closed="CC CD DT EX FW IN LS MD PDT POS PRP PRP$ RP SYM TO UH WDT WP WP$ WRB "
        ". , : `` '' ( ) $ # -LRB- -RRB- -NONE-",
    ),
    "cle": Tagset(
        *("CLE", "NN", "NNP", "VBI VBF", "JJ", "RB"),
        closed="AUXA AUXP AUXT AUXM PRP PDM PRS PRD PRR PRF APNA Q CD OD FR QM NEG PRE PSP CC SC "
        "SCK SCP INJ PRT VALA SYM PU FF",
    ),
    "crulp": Tagset(
        *("CRULP", "NN NNC NNCR NNCM", "NNP NNPC", "VB VBI VBL VBLI", "JJ", "RB I"),
        closed="AUXA AUXT VBT CM CC SC CD OD FR MUL U Q QW DM DMRL PR PRP$ PRRF PRRFP$ PRRL JJRP "
        "RBRP ITRP KER WALA MOPE MOPO INJ SM PM SYM DATE FW UNK",
    ),
    "sajjad": Tagset(
        *("Sajjad", "NN", "PN", "VB", "ADJ", "ADV"),
        closed="AA TA I P SE PP RP REP AP AD KP AKP GR G PD RD KD Q CA OR FR MUL U CC SC NEG INT "
        "QW SM PM DATE EXP A WALA KER",
    ),
}
_NAMES = {
    "noun": "noun, nouns, n, proper noun, nomen, substantiv, ism, اسم, اسم خاص, اسم عام, اسم معرفہ",
    "verb": "verb, verbs, v, vvinf, vvfin, vm, vt, vi, فعل, مصدر",
    "adjective": "adjective, adjectives, a, s, j, adjx, adja, adjd, adjektiv, sifat, صفت, اسم صفت",
    "adverb": "adverb, adverbs, r, متعلق فعل, تمیز, ظرف, قید",
    "": "anypos, any, other, xx, pronoun, preposition, conjunction, interjection, ضمیر, حرف",
}
_CLASSES = {
    tag.lower(): pos
    for tagset in TAGSETS.values()
    for tag, pos in tagset.classes.items()
    if tag[0].isalpha() and len(tag) > 1  # alone, a letter such as I means too many things
} | {name: pos for pos, names in _NAMES.items() for name in names.split(", ")}


@lru_cache(maxsize=1024)
def read_pos(text: str) -> str | None:
    """The open class that `Noun`, `NN`, `n` or `اسم` names; "" for a closed one; else None."""
    return _CLASSES.get(plain(text)) if len(text) < 30 else None


def likeliest_tagset(tags: Mapping[str, int]) -> str:
    """The tagset that explains the most tokens, given how often each tag occurs."""
    return max(TAGSETS, key=lambda name: sum(tags.get(tag, 0) for tag in TAGSETS[name].classes))
