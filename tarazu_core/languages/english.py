from tarazu_core.languages.base import Language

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
weren't won't wouldn't couldn't shouldn't hasn't haven't hadn't ain't
"""
_INTENSIFIERS = "very really extremely so too highly totally utterly absolutely completely"


class English(Language):
    name = "English"
    function_words = frozenset(_FUNCTION_WORDS.split())
    negators = frozenset(_NEGATORS.split())
    intensifiers = frozenset(_INTENSIFIERS.split())
    contrasts = frozenset({"but", "however", "although", "though", "whereas"})
    endings = ("ness", "ing", "est", "ed", "er", "es", "ly", "s", "e")
    dictionaries = (
        ("Wiktionary", "https://en.wiktionary.org/wiki/{word}"),
        ("Merriam-Webster", "https://www.merriam-webster.com/dictionary/{word}"),
    )
