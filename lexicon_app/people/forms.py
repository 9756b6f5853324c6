from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm
from django.utils.translation import gettext_lazy as _

from lexicon_app.people.models import User


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The user name or the password is wrong."),
    }


class FirstSupervisorForm(BaseUserCreationForm):
    class Meta:
        model = User
        fields = ["full_name", "username"]


class PersonForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["full_name", "username", "role"]
        help_texts = {
            "username": _("What they type to sign in. No spaces."),
            "role": _(
                "A linguist tags batches. An expert also tags the blind samples. "
                "A supervisor can do both, and everything else."
            ),
        }


class AccountForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["full_name", "language"]
