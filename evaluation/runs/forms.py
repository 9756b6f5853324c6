from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotation.models import Release
from evaluation.corpora.models import Corpus, Label
from evaluation.runs.models import METHOD_NAMES
from evaluation.runs.own_way import chosen_options
from lexicon_app.models import Lexicon
from lexicon_app.web.refusals import LARGEST_ID
from tarazu_core.labels import NAMES
from tarazu_core.scoring.options import LARGEST_SEED, Options


class OptionsForm(forms.Form):
    method = forms.ChoiceField(
        label=_("Method"),
        widget=forms.RadioSelect,
        required=False,
        choices=[("", _("The lexicon's own way of scoring")), *METHOD_NAMES.items()],
    )
    scores = forms.ChoiceField(
        label=_("Scores"),
        required=False,
        choices=[
            ("all", _("Accepted scores, and suggestions for the rest")),
            ("accepted", _("Accepted scores only")),
        ],
    )
    senses = forms.ChoiceField(
        label=_("English senses in Algorithm 1"),
        required=False,
        choices=[
            ("context", _("From the context (Algorithm 2)")),
            ("first", _("Always the first sense (quicker)")),
        ],
    )
    negation = forms.BooleanField(
        label=_("Negators flip a word, and intensifiers double it"), required=False
    )
    once = forms.BooleanField(label=_("Count a word once in each text"), required=False)
    fit_threshold = forms.BooleanField(
        label=_("Fit the threshold between the classes, instead of using 0"), required=False
    )
    forms = forms.BooleanField(
        label=_("A plural or other inflected form takes its headword's score"), required=False
    )

    def choices(self) -> dict[str, Any]:
        """A field that is left as it was changes nothing in the lexicon's own way."""
        usual, given = Options().as_json() | {"method": ""}, self.cleaned_data
        return {name: given[name] for name in usual if given[name] != usual[name]}

    @property
    def has_more(self) -> bool:
        """Whether any of the folded-away choices is in use."""
        unusual = ("negation", "once", "fit_threshold", "forms", "sample")
        used = any(self[name].value() for name in unusual if name in self.fields)
        chosen = self["senses"].value() == "first" or self["scores"].value() == "accepted"
        return used or chosen or bool(self.errors)


def lexicons_and_releases() -> list[tuple[str, str]]:
    """Each lexicon as `slug`, followed by its releases as `slug/name`."""
    releases = list(Release.objects.order_by("-id").values_list("lexicon_id", "name"))
    choices = []
    for lexicon in Lexicon.objects.in_use():
        choices.append((lexicon.slug, f"{lexicon} ({lexicon.language_rules})"))
        choices += [
            (
                f"{lexicon.slug}/{name}",
                _("%(lexicon)s, release %(name)s") % {"lexicon": lexicon, "name": name},
            )
            for owner, name in releases
            if owner == lexicon.pk
        ]
    return choices


def corpus_label(corpus: Corpus) -> str:
    return f"{corpus} ({corpus.language_rules}, {corpus.size:,})"


class CorpusField(forms.ModelChoiceField):
    def label_from_instance(self, corpus: Any) -> str:
        return corpus_label(corpus)


class SourceForm(OptionsForm):
    lexicon = forms.ChoiceField(label=_("Lexicon or release"), choices=lexicons_and_releases)

    def source(self) -> tuple[Lexicon, Release | None]:
        slug, _slash, name = self.cleaned_data["lexicon"].partition("/")
        lexicon = Lexicon.objects.get(slug=slug)
        return lexicon, lexicon.releases.get(name=name) if name else None

    def options(self) -> Options:
        return chosen_options(self.choices(), *self.source())


class RunForm(SourceForm):
    corpus = CorpusField(
        Corpus.objects.all(), label=_("Labelled corpus"), to_field_name="slug", empty_label=None
    )
    sample = forms.IntegerField(
        label=_("Use a sample of this many texts"),
        required=False,
        min_value=1,
        help_text=_("Drawn at random, with the labels in their proportions. The paper took 500."),
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        required=False,
        min_value=0,
        max_value=LARGEST_SEED,
        help_text=_("The same seed draws the same sample."),
    )


class TextsForm(forms.Form):
    LABELS = [("", _("any")), *((NAMES[label], label.label) for label in Label)]

    show = forms.ChoiceField(
        label=_("Show"),
        required=False,
        choices=[
            ("", _("all texts")),
            ("wrong", _("wrong")),
            ("right", _("right")),
            ("ties", _("ties")),
        ],
    )
    label = forms.ChoiceField(label=_("The corpus says"), required=False, choices=LABELS)
    predicted = forms.ChoiceField(label=_("The lexicon says"), required=False, choices=LABELS)
    entry = forms.IntegerField(
        required=False, min_value=1, max_value=LARGEST_ID, widget=forms.HiddenInput
    )
