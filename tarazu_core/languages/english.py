"""English: its function words, negators and inflections."""

from collections.abc import Iterable, Iterator

from tarazu_core.languages.base import Language, Negation, listed

_FUNCTION_WORDS = """
a about above after again against all am among an and any are as at be because been before being
below between both but by can cannot could did do does doing down during each either few for from
had has have having he her here hers herself him himself his how i if in into is it its itself may
me might mine more most must my myself neither no nor not of off on once only onto or other our
ours ourselves out over own same shall she should since so some such than that the their theirs
them themselves then there these they this those though through to too toward towards under unless
until up upon us was we were what when where whether which while who whom whose why will with
within without would yet you your yours yourself yourselves
anybody anyone anything else everybody everyone everything others somebody someone something
one two three four five six seven eight nine ten hundred thousand million billion
"""
_NEGATORS = """
not no never neither nor without cannot hardly n't can't don't doesn't didn't isn't aren't wasn't
weren't won't wouldn't couldn't shouldn't hasn't haven't hadn't ain't mustn't needn't
"""
_INTENSIFIERS = "very really extremely too highly totally utterly absolutely completely"
_FALSE_NEGATORS = "not_only not_just not_merely n't_only n't_just isn't_only isn't_just"
# Each item is a headword and its irregular forms.
_IRREGULAR = """
bad:worse,worst good:better,best bear:borne beat:beaten bite:bitten bleed:bled
blow:blew,blown break:broke,broken bring:brought build:built burn:burnt buy:bought catch:caught
child:children choose:chose,chosen creep:crept crisis:crises deal:dealt die:dying dream:dreamt
drink:drank,drunk fall:fell,fallen feel:felt fight:fought flee:fled forbid:forbade,forbidden
forget:forgot,forgotten forgive:forgave,forgiven forsake:forsook,forsaken freeze:froze,frozen
give:gave,given grow:grew,grown hang:hung hide:hid,hidden learn:learnt lie:lying lose:lost
mislead:misled mistake:mistook,mistaken misunderstand:misunderstood overcome:overcame pay:paid
rise:risen shake:shook,shaken shine:shone shoot:shot shrink:shrank,shrunk sing:sang,sung
sink:sank,sunk slay:slew,slain sleep:slept spit:spat spoil:spoilt steal:stole,stolen stick:stuck
sting:stung stink:stank,stunk strike:struck,stricken swear:swore,sworn teach:taught tear:tore,torn
understand:understood weep:wept win:won withdraw:withdrew,withdrawn
"""
_HEADWORDS = {
    form: headword
    for headword, forms in (item.split(":") for item in _IRREGULAR.split())
    for form in forms.split(",")
}
_NO_INFLECTIONS = frozenset(
    listed(
        "news goods means odds evening wicked earring earnest forest honest modest molest tempest"
    )
)
_VOWELS = "aeiou"


class English(Language):
    name = "English"
    function_words = frozenset(_FUNCTION_WORDS.split())
    negation = Negation(listed(_NEGATORS), listed(_INTENSIFIERS))
    false_negators = frozenset(listed(_FALSE_NEGATORS))
    has_headwords = True
    contrasts = frozenset({"but", "however", "although", "though", "whereas"})
    endings = ("ness", "ing", "est", "ed", "er", "es", "ly", "s", "e")
    dictionaries = (
        ("Wiktionary", "https://en.wiktionary.org/wiki/{word}"),
        ("Merriam-Webster", "https://www.merriam-webster.com/dictionary/{word}"),
    )

    def other_spellings(self, key: str) -> Iterable[str]:
        """With a space, an entry also matches across other marks, as in didn`t."""
        has_apostrophe = "n't" in key and not key.startswith("n't")
        return (key.replace("n't", "nt"), key.replace("n't", "n t")) if has_apostrophe else ()

    def headwords(self, key: str) -> Iterator[str]:
        if key in _HEADWORDS:
            yield _HEADWORDS[key]
        elif key.endswith("'s"):
            yield key[:-2]
        elif len(key) < 4 or key in _NO_INFLECTIONS:
            return
        elif key.endswith("s"):
            yield from _singulars(key)
        elif key.endswith("ed"):
            yield from _bases(key[:-2])
        elif key.endswith("ing") or key.endswith("est"):
            yield from _bases(key[:-3])
        # A common word is a comparative only if its superlative is common too: "offer" is none.
        elif key.endswith("er"):
            common = self.word_frequencies()
            if key not in common or f"{key[:-2]}est" in common:
                yield from _bases(key[:-2])


def _singulars(key: str) -> Iterator[str]:
    if key.endswith(("ss", "us", "is")):
        return
    yield key[:-1]
    if key.endswith("ies"):
        yield f"{key[:-3]}y"
    elif key.endswith("ves"):
        yield from (f"{key[:-3]}f", f"{key[:-3]}fe")
    elif key.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        yield key[:-2]


def _bases(stem: str) -> Iterator[str]:
    """The words that become `stem` before -ed, -ing, -er or -est."""
    if len(stem) < 2 or not set(stem) & {*_VOWELS, "y"}:
        return
    # A word of one short syllable doubles its last letter, so "hated" is not from "hat".
    syllable = stem[-2] in _VOWELS and not set(stem[:-2]) & set(_VOWELS)
    if len(stem) > 2 and not (syllable and stem[-1] not in f"{_VOWELS}wxy"):
        yield stem
    if len(stem) > 2 or stem[0] in _VOWELS or stem[-1] in "iu":
        yield f"{stem}e"
    if stem[-1] == "i":
        yield f"{stem[:-1]}y"
    elif len(stem) > 3 and stem[-1] == stem[-2]:
        yield stem[:-1]
