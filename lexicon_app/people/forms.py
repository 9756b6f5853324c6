from django import forms
from django.contrib.auth.forms import AuthenticationForm, BaseUserCreationForm, SetPasswordForm
from django.utils.translation import gettext_lazy as _

from lexicon_app.people.models import Role, User
from lexicon_app.people.services import reset_password


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The user name or the password is wrong."),
    }


class ResetForm(SetPasswordForm):
    def save(self, commit: bool = True) -> User:
        reset_password(self.user, self.cleaned_data["new_password1"])
        return self.user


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


class NameForm(forms.Form):
    full_name = User._meta.get_field("full_name").formfield()
    username = User._meta.get_field("username").formfield(
        help_text=_("Tell them if you change it: they sign in with it.")
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)


class AccountForm(forms.ModelForm):
    class Meta:
        model = User
        fields = ["full_name", "language"]
