"""Signing in, and a person's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from lexicon_app.people import links, resuming, services
from lexicon_app.people.access import SignedInRequest, public, signed_in
from lexicon_app.people.forms import AccountForm, FirstSupervisorForm, ResetForm, SignInForm
from lexicon_app.people.models import User
from lexicon_app.people.signin import BACKEND, CHOSEN_LANGUAGE, sign_in
from lexicon_app.web.forms import posted

sign_in_page = public(
    auth.LoginView.as_view(
        template_name="lexicon_app/people/sign_in.html",
        authentication_form=SignInForm,
        extra_context={"has_supervisor": lambda: User.objects.supervisors().exists()},
    )
)
sign_out = public(auth.LogoutView.as_view())


class SetPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):
    template_name = "lexicon_app/people/set_password.html"
    form_class = ResetForm
    token_generator = links.tokens
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = reverse_lazy("home")
    success_message = gettext_lazy("Your password is saved.")

    def get_form(self, form_class: Any = None) -> Any:
        if self.user and self.validlink:
            translation.activate(self.request.session.get(CHOSEN_LANGUAGE, self.user.language))
            services.check_link(self.user)
        return super().get_form(form_class)


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):
    template_name = "lexicon_app/people/change_password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is saved.")


set_password = public(SetPassword.as_view())
change_password = signed_in(ChangePassword.as_view())


@public
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not links.admits_first_supervisor(token):
        return render(request, "lexicon_app/people/set_password.html", status=404)
    form = FirstSupervisorForm(posted(request))
    if form.is_valid():
        sign_in(request, services.add_first_supervisor(form.save(commit=False)))
        return redirect("home")
    return render(request, "lexicon_app/people/welcome.html", {"form": form})


@signed_in
def resume(request: SignedInRequest, key: str) -> HttpResponse:
    return resuming.resume(request, key, request.user)


@signed_in
def account(request: SignedInRequest) -> HttpResponse:
    form = AccountForm(posted(request), instance=request.user)
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.Meta.fields)
        return redirect("home")
    context = {"form": form, "token": request.session.pop("new_token", None)}
    return render(request, "lexicon_app/people/account.html", context)


@signed_in
@require_POST
def new_token(request: SignedInRequest) -> HttpResponse:
    # Shown on the next page, so that reloading it makes no second token.
    request.session["new_token"] = services.issue_token(request.user)
    return redirect("account")


@signed_in
@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.tokens, pk=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("account")
