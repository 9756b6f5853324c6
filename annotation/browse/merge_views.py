"""The page that merges spelling variants, and its undo."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.blindness import visible_entries
from annotation.browse.forms import MergeForm
from annotation.models import EntryChange
from annotation.rulings.merging import check_mergeable, merge_entries, undo_merge
from lexicon_app.lexicons.models import MOST_FREQUENT
from lexicon_app.models import Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import is_number, number_in, posted, refusals_on
from tarazu_core.errors import Conflict


@supervisors
def merge(request: SignedInRequest, slug: str) -> HttpResponse:
    """The words are named as in `?entry=1&entry=2`."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    ids = {int(pk) for pk in request.GET.getlist("entry") if is_number(pk)}
    found = visible_entries(request.user).filter(lexicon=lexicon, pk__in=ids)
    entries = list(found.order_by(MOST_FREQUENT, "id"))
    if len(entries) < len(ids):
        raise Conflict(_("One of these words is gone, or is in your own blind sample."))
    check_mergeable(entries)
    seen = " ".join(f"{entry.score}:{entry.checked}" for entry in entries)
    form = MergeForm(posted(request), entries)
    if form.is_valid():
        with refusals_on(form):
            if request.POST.get("seen") != seen:
                raise Conflict(_("A score has changed since you opened the page. Check it."))
            asked = form.cleaned_data
            kept, *variants = sorted(entries, key=lambda entry: entry.pk != asked["kept"])
            settled = [asked["score"]] if "score" in asked else []
            merge_entries(kept, variants, settled=settled, reason=asked["reason"], by=request.user)
            messages.success(request, _("Merged. Every spelling now counts as this word."))
            return redirect(kept)
    context = {"lexicon": lexicon, "entries": entries, "form": form, "seen": seen}
    context["kept"] = number_in(request.POST, "kept") or entries[0].pk
    return render(request, "annotation/browse/merge.html", context)


@require_POST
@supervisors
def undo(request: SignedInRequest, entry_id: int) -> HttpResponse:
    change = get_object_or_404(EntryChange, entry=entry_id, pk=number_in(request.POST, "merge"))
    undo_merge(change, by=request.user)
    messages.success(request, _("The spellings are separate words again."))
    return redirect(change.entry)
