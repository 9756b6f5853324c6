import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from lexicon_app.lexicons.models import Lexicon
from tarazu_core.languages import KNOWN, Negation, get_language


def _language_choices() -> list[tuple[str, str]]:
    return [*((code, str(each)) for code, each in KNOWN.items()), ("other", str(_("Another")))]


class NewLexiconForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=120)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=_language_choices,
        help_text=_("Urdu and English lexicons start with guidelines and dictionaries."),
    )
    code = forms.CharField(
        label=_("Code of the other language"),
        required=False,
        help_text=_("Only if you chose Another: fa for Persian, pa for Punjabi, de for German."),
    )

    def chosen_language(self) -> str:
        chosen = self.cleaned_data["language"]
        return self.cleaned_data["code"] if chosen == "other" else chosen


class DictionariesField(forms.CharField):
    """One dictionary a line: its name, then its address."""

    widget = forms.Textarea(attrs={"rows": 5, "dir": "ltr"})

    def prepare_value(self, value: str | list[list[str]]) -> str:
        return "\n".join(map(" ".join, value)) if isinstance(value, list) else value

    def clean(self, value: str) -> list[list[str]]:
        dictionaries = []
        for line in filter(str.strip, super().clean(value).splitlines()):
            *name, address = line.split()
            message = _("“%(value)s” is not a web address that starts with http:// or https://.")
            URLValidator(["http", "https"], message=message)(address)
            dictionaries.append([" ".join(name) or address.split("/")[2], address])
        return dictionaries


class WordsField(forms.CharField):
    """Words or phrases, with a comma or a new line between them."""

    widget = forms.Textarea(attrs={"rows": 4, "dir": "auto"})

    def prepare_value(self, value: str | tuple[str, ...]) -> str:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: str) -> tuple[str, ...]:
        words = (" ".join(word.split()) for word in re.split(r"[,;،؛，、\n]", super().clean(value)))
        return tuple(dict.fromkeys(filter(None, words)))


class SettingsForm(forms.ModelForm):
    dictionaries = DictionariesField(
        label=_("Dictionaries"),
        required=False,
        help_text=_("One a line: a name, then the address, with {word} where the word goes."),
    )
    negators = WordsField(
        label=_("Negators"),
        required=False,
        max_length=5000,
        help_text=_(
            "Words such as “not”, which flip a neighbour's score. Put commas between them."
        ),
    )
    negator_follows = forms.BooleanField(
        label=_("A negator comes after the word that it flips"), required=False
    )
    intensifiers = WordsField(
        label=_("Intensifiers"),
        required=False,
        max_length=5000,
        help_text=_("Words such as “very”, which double the next word's score."),
    )

    class Meta:
        model = Lexicon
        fields = [
            "name",
            "threshold",
            "match_rule",
            "sample_share",
            "least_kappa",
            "least_alpha",
            "needs_practice",
            "dictionaries",
        ]
        help_texts = {
            "threshold": _("A batch below this goes back. Rounds already open keep the old value."),
            "match_rule": _(
                "The second rule suits untrained raters. It gives κ quadratic weights, and reports "
                "and releases say that it was used."
            ),
            "needs_practice": _("It takes ten gold words. Supervisors need no practice."),
            "sample_share": _("The share of each new batch that the expert tags blind."),
            "least_kappa": _(
                "κ is agreement beyond chance. A batch that reaches the threshold with a lower κ, "
                "say by tagging nearly everything 0, is held for you."
            ),
            "least_alpha": _("α is how far a panel's raters agree. A panel below this is held."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial |= self.instance.language_rules.negation._asdict()
        self.fields["least_alpha"].required = self.fields["match_rule"].required = False

    def clean_match_rule(self) -> str:
        return self.cleaned_data["match_rule"] or self.instance.match_rule

    def clean_least_alpha(self) -> Decimal:
        given = self.cleaned_data["least_alpha"]
        return self.instance.least_alpha if given is None else given

    def settings(self) -> dict[str, Any]:
        """The lexicon's fields. A request without the negators' boxes leaves them as they are."""
        settings = dict(self.cleaned_data)
        negation = Negation(*(settings.pop(name) for name in Negation._fields))
        if "negators" in self.data:
            is_own = negation != get_language(self.instance.language).negation
            settings["negation"] = negation._asdict() if is_own else None
        return settings
