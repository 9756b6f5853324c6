from django import forms
from django.utils.translation import gettext_lazy as _

from evaluation.impact import MOST_ENTRIES
from evaluation.impact.forms import PeopleForm


class SendForm(PeopleForm):
    top = forms.IntegerField(label=_("Words from the top"), min_value=1, max_value=MOST_ENTRIES)
