from argparse import ArgumentParser
from typing import Any

from evaluation.corpora.store import corpus_named
from evaluation.learned.services import USUAL_ENTRIES, check_learnable, learn
from intake.generators.services import generate, lexicon_to_fill
from lexicon_app.commands import TarazuCommand, progress_bar
from lexicon_app.models import Import, Lexicon
from tarazu_core.english.generator_settings import GENERATORS, GeneratorSettings
from tarazu_core.errors import TarazuError
from tarazu_core.progress import Progress

LEARNED = "learned"
SETTINGS = {code: generator.settings for code, generator in GENERATORS.items()}
SETTINGS[LEARNED] = ("corpus", "entries", "language")


class Command(TarazuCommand):
    help = "Suggest scores from WordNet, or learn them from a corpus. Accepted scores are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("generator", type=str.lower, choices=list(SETTINGS))
        parser.add_argument("--lexicon", required=True, metavar="SLUG", help="made if it is new")
        add = parser.add_argument_group("WordNet generators").add_argument
        add(
            "--positive",
            metavar="WORDS",
            help=f"seed words (default: {GeneratorSettings.positive})",
        )
        add(
            "--negative",
            metavar="WORDS",
            help=f"seed words (default: {GeneratorSettings.negative})",
        )
        add(
            "--steps", "-K", type=int, help=f"the longest path (default: {GeneratorSettings.steps})"
        )
        add(
            "--limit",
            type=float,
            help=f"the score at the last step (default: {GeneratorSettings.limit})",
        )
        add("--alpha", type=float, help=f"PageRank's damping (default: {GeneratorSettings.alpha})")
        add = parser.add_argument_group(LEARNED).add_argument
        add("--corpus", metavar="SLUG", help="the labelled texts to learn from")
        add("--entries", type=int, help=f"how many words to keep (default: {USUAL_ENTRIES})")
        add("--language", help="of a new lexicon (default: the corpus's)")

    def run(self, *, generator: str, lexicon: str, **options: Any) -> dict[str, Any]:
        names = {name for each in SETTINGS.values() for name in each}
        given = {name: options[name] for name in names if options[name] is not None}
        if unused := sorted(given.keys() - SETTINGS[generator]):
            raise TarazuError(f"{generator} has no setting --{' or --'.join(unused)}.")
        with progress_bar() as progress:
            if generator == LEARNED:
                source = _learn(lexicon, progress, **given)
            else:
                recipe = GeneratorSettings(generator, **given)
                source = generate(recipe, slug=lexicon, by=None, progress=progress)
        settings = dict(source.settings)
        held_out = {"held_out": settings.pop("held_out")} if generator == LEARNED else {}
        report = {"lexicon": lexicon, "generator": generator, "settings": settings}
        return report | source.summary | held_out

    def describe(self, report: dict[str, Any]) -> str:
        counts = "{lexicon}: {added:,} entries added, {updated:,} updated, {unchanged:,} unchanged."
        lines = [counts.format_map(report)]
        if figures := report.get("held_out"):
            lines += [
                f"Accuracy on held-out texts: {figures['accuracy']:.1%} "
                f"(majority class {figures['baseline']['accuracy']:.1%}, "
                f"TF-IDF classifier {figures['tfidf_accuracy']:.1%}).",
                "Evaluate it with --method sum --count-once --fitted-threshold.",
            ]
        return "\n".join(lines)


def _learn(
    slug: str,
    progress: Progress,
    corpus: str = "",
    entries: int = USUAL_ENTRIES,
    language: str = "",
) -> Import:
    if not corpus:
        raise TarazuError("Name the labelled texts to learn from with --corpus.")
    texts = corpus_named(corpus)
    present = Lexicon.objects.filter(slug=slug).values_list("language", flat=True).first()
    language = language or present or texts.language
    check_learnable(language, texts, entries)
    with lexicon_to_fill(slug, language, by=None) as lexicon:
        return learn(lexicon, texts, by=None, entries=entries, progress=progress)
