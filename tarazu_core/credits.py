"""Who made a lexicon's sources, and whether a release's licence keeps their terms."""

import re
from typing import NamedTuple


class SourceCredit(NamedTuple):
    name: str
    credit: str = ""  # who made it, as they ask to be cited
    licence: str = ""
    url: str = ""


WORDFREQ = SourceCredit(
    "wordfreq", "Robyn Speer (2022)", "CC BY-SA 4.0", "https://github.com/rspeer/wordfreq"
)
WORDNET = SourceCredit(
    "WordNet 3.0",
    "Copyright 2006 by Princeton University",
    "WordNet 3.0 License",
    "https://wordnet.princeton.edu/license-and-commercial-use",
)
SENTIWORDNET = SourceCredit(
    "SentiWordNet 3.0",
    "Baccianella, Esuli and Sebastiani (2010)",
    "CC BY-SA 3.0",
    "https://github.com/aesuli/SentiWordNet",
)
VADER = SourceCredit(
    "VADER", "Hutto and Gilbert (2014)", "MIT", "https://github.com/cjhutto/vaderSentiment"
)
DAKSHINA = SourceCredit(
    "Dakshina",
    "Roark and others (2020)",
    "CC BY-SA 4.0",
    "https://github.com/google-research-datasets/dakshina",
)

_CREATIVE_COMMONS = re.compile(r"cc-by((?:-nc)?(?:-sa|-nd)?)(?:-(\d\.\d))?(?:-international)?")
_PUBLIC_DOMAIN = re.compile(r"cc-?(0|zero)|public-domain|pddl|unlicense|0bsd")
_ASKS_ONLY_FOR_CREDIT = re.compile(r"(mit|apache|bsd|odc-by|wordnet)\b")
_USUAL_NAMES = {"cc0": "cc0-1.0", "apache-2": "apache-2.0"}
_STANDARD = {
    *(
        f"cc-by{terms}-{version}"
        for terms in ("", "-sa", "-nc", "-nc-sa")
        for version in (3.0, 4.0)
    ),
    *("cc-by-nd-4.0", "cc-by-nc-nd-4.0", "cc0-1.0", "mit", "apache-2.0", "gpl-3.0", "bsd-3-clause"),
}


def licence_id(licence: str) -> str:
    """“CC BY-SA 4.0” as `cc-by-sa-4.0`, which is how SPDX and Hugging Face name it."""
    return re.sub(r"[^a-z0-9.]+", "-", licence.lower()).strip("-.")


def standard_id(licence: str) -> str:
    """The same, but empty unless it is one that repositories know."""
    found = _USUAL_NAMES.get(licence_id(licence), licence_id(licence))
    return found if found in _STANDARD else ""


def keeps_terms(licence: str, of_source: str) -> bool:
    """Whether a release under `licence` asks of its users all that the source's licence asks.

    For a licence that is not known here, only the same one does.
    """
    ours, theirs = licence_id(licence), licence_id(of_source)
    if not of_source.strip() or _PUBLIC_DOMAIN.match(theirs):
        return True
    if (ours or licence) == (theirs or of_source):
        return True
    if _PUBLIC_DOMAIN.search(ours):
        return False
    source, release = (_CREATIVE_COMMONS.fullmatch(each) for each in (theirs, ours))
    if source is None:
        return bool(_ASKS_ONLY_FOR_CREDIT.match(theirs))
    if not source[1]:
        return True
    if release is None or "nd" in source[1]:
        return False
    if "sa" in source[1]:  # the same terms, in that version or a later one
        return release[1] == source[1] and (release[2] or "4.0") >= (source[2] or "")
    return "nc" in release[1]
