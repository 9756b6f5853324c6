from typing import Any

from django import forms
from django.conf import settings as project
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from intake.generators.registry import Generator, Settings
from intake.meaning.held_out import held_out_match
from intake.meaning.learning import check_start, models_of, set_relearning, start_of, suggest
from lexicon_app.models import Import, Lexicon, User
from tarazu_core.errors import TarazuError
from tarazu_core.meaning.pretrained import MODELS, Model
from tarazu_core.progress import Progress
from tarazu_core.transliteration.text import ROMAN


def _starts() -> list[tuple[str, str]]:
    return [("", _("English (VADER's list)")), *Lexicon.objects.values_list("slug", "name")]


def download_notice(models: list[Model]) -> str:
    if missing := [model for model in models if not model.found()]:
        sizes = ", ".join(f"{model.name} ({model.megabytes:,} MB)" for model in missing)
        return _("The first use downloads the model from Hugging Face: %s.") % sizes
    return ""


class Meaning(Generator):
    code = Import.MEANING
    title = gettext_lazy("Meaning")
    description = gettext_lazy(
        "Suggests a score for each word that a lexicon already has, from what the word means. "
        "It needs no labels and knows over 100 languages. Its first use downloads up to 2.4 GB."
    )
    fields = {
        "from": forms.CharField(
            label=gettext_lazy("Start from the scores of"),
            help_text=gettext_lazy("Any lexicon, in any language that the model knows."),
            required=False,
            widget=forms.Select(choices=_starts),  # type: ignore[arg-type]
        ),
        "relearn": forms.ChoiceField(
            label=gettext_lazy("Learn again after each accepted batch"),
            choices=[
                ("", gettext_lazy("As before (no, at first)")),
                ("yes", gettext_lazy("Yes")),
                ("no", gettext_lazy("No")),
            ],
            required=False,
        ),
        "transliterate": forms.ChoiceField(
            label=gettext_lazy("Read Roman Urdu through the transliterator"),
            help_text=gettext_lazy("A word that it spells wrongly gets a wrong suggestion."),
            choices=[("no", gettext_lazy("No")), ("yes", gettext_lazy("Yes"))],
            initial="no",
            required=False,
        ),
    }

    def usual_language(self, settings: Settings) -> str:
        return "ur"

    def notice(self) -> str:
        return "" if project.MODEL_FOLDERS else download_notice(list(MODELS))

    def check(self, lexicon: Lexicon, settings: Settings) -> None:
        start = start_of(settings)
        models_of(lexicon, start)
        is_roman = ROMAN.code in (lexicon.language, start and start.language)
        if is_roman and settings["transliterate"] != "yes":
            raise TarazuError(
                _(
                    "The model does not know Roman Urdu, so it will not guess. Have the words "
                    "read through the transliterator (--transliterate yes), or use Urdu script."
                )
            )
        if lexicon.pk is None or not lexicon.entries.exists():
            message = _("“%s” has no words to score. Add words first, such as the most frequent.")
            raise TarazuError(message % lexicon)
        if start == lexicon:
            raise TarazuError(
                _("A lexicon's own accepted scores always count. Start from English or another.")
            )
        if start:
            check_start(start)

    def run(
        self, lexicon: Lexicon, settings: Settings, *, by: User | None, progress: Progress
    ) -> Import:
        fit = suggest(lexicon, start_of(settings), by=by, progress=progress)
        if settings["relearn"]:
            set_relearning(lexicon, settings["relearn"] == "yes", by=by)
        return fit.source

    def result_page(self, lexicon: Lexicon) -> str:
        return reverse("meaning", args=[lexicon.slug])

    def report(self, source: Import) -> dict[str, Any]:
        return {"settings": source.settings, "held_out": held_out_match(source.lexicon, None)}

    def describe(self, report: dict[str, Any]) -> list[str]:
        if not (match := report["held_out"]):
            return []
        return [
            "Held out, the suggestions match {exact:.1%} of {words:,} accepted scores and are off "
            "by {error:.2f} on average. Guessing 0: {exact_by_zero:.1%} and "
            "{error_by_zero:.2f}.".format_map(match)
        ]


GENERATORS = [Meaning()]
