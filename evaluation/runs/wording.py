"""What a supervisor is told about a lexicon, a corpus and a method, before and after a run."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _

from evaluation.corpora.models import Corpus
from evaluation.runs.models import Run
from tarazu_core.errors import TarazuError
from tarazu_core.languages import Language, get_language
from tarazu_core.scoring.options import ALGORITHM_1, Options, can_meet, transliterates


def distinct_names(runs: Sequence[Run]) -> list[str]:
    """Runs of one name are told apart by where their methods differ, or else by their order."""
    names = []
    for run in runs:
        namesakes = [other for other in runs if str(other) == str(run)]
        twins = [other for other in namesakes if other.method_name == run.method_name]
        ways = [other.method_name.split(", ") for other in namesakes]
        own = run.method_name.split(", ")
        details = [part for part in own if not all(part in way for way in ways)]
        if len(twins) == 2:
            details.append(_("earlier") if run is twins[0] else _("later"))
        elif len(twins) > 2:
            details.append(str(ordinal(twins.index(run) + 1)))
        names.append(f"{run} [{', '.join(details)}]" if details else str(run))
    return names


def check_languages(text_language: str, lexicon_language: str) -> None:
    if not can_meet(text_language, lexicon_language):
        raise TarazuError(
            _("The lexicon is in %(ours)s, so it cannot score texts in %(theirs)s.")
            % {"ours": get_language(lexicon_language), "theirs": get_language(text_language)}
        )


def nothing_scored() -> str:
    return _(
        "No word of these texts has a score to use. If nothing has been accepted yet, run with "
        "suggestions too; otherwise check that the lexicon and the texts are in the same script."
    )


def idle_options(rules: Language, options: Options) -> list[str]:
    """What to say of each option that was chosen and can do nothing for this lexicon."""
    notes = []
    if options.negation and not rules.negators:
        notes.append(
            _("This lexicon lists no negators, so no word is flipped. Add them in its settings.")
        )
    if options.forms and not rules.has_headwords:
        notes.append(_("Tarazu knows no inflections of %s, so a word needs its own entry.") % rules)
    return notes


def cautions(rules: Language, corpus: Corpus, options: Options) -> list[str]:
    never_neutral = options.method == ALGORITHM_1
    is_papers = not (options.fit_threshold or options.cutoffs)
    possible = [
        (
            never_neutral and corpus.has_neutral and is_papers,
            _(
                "Algorithm 1 never answers “neutral”, so it gets every neutral text of this corpus "
                "wrong. Read the figure for positive and negative texts alone."
            ),
        ),
        (
            is_papers and not (never_neutral or corpus.has_neutral),
            _(
                "This corpus has no neutral texts, but the method answers “neutral” on a tie, so "
                "every tie counts as wrong. Ties are also counted apart."
            ),
        ),
        (
            transliterates(corpus.language, rules.code),
            _("The Roman Urdu texts are transliterated to Urdu before they meet the lexicon."),
        ),
        (
            options.skips_senses(corpus.language),
            _("There is no WordNet for %s, so Algorithm 1 skips tags, lemmas and senses.") % rules,
        ),
        (
            options.fit_threshold,
            _("Each tenth of the texts is judged by a threshold fitted on the other nine."),
        ),
    ]
    return [caution for applies, caution in possible if applies] + idle_options(rules, options)
