from django import forms
from django.utils.translation import gettext_lazy as _


class CorrectionForm(forms.Form):
    urdu = forms.CharField(
        label=_("In Urdu script"),
        required=False,
        widget=forms.TextInput({"lang": "ur", "dir": "rtl", "autofocus": True}),
    )
