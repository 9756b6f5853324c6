from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from lexicon_app.lexicons import services
from lexicon_app.lexicons.forms import NewLexiconForm, SettingsForm
from lexicon_app.lexicons.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on


@supervisors
def new_lexicon(request: SignedInRequest) -> HttpResponse:
    form = NewLexiconForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            lexicon = services.create_lexicon(name, form.chosen_language(), by=request.user)
            return redirect("import", lexicon.slug)
    return render(request, "lexicon_app/lexicons/new.html", {"form": form})


@supervisors
def lexicon_settings(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    form = SettingsForm(posted(request), instance=lexicon)
    if form.is_valid():
        services.change_settings(lexicon, by=request.user, **form.settings())
        messages.success(request, _("The settings are saved."))
        return redirect("lexicon-settings", slug)
    return render(request, "lexicon_app/lexicons/settings.html", {"lexicon": lexicon, "form": form})
