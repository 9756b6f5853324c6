"""Changing many words at once: the ticked or filtered ones, or those in a file of corrections."""

from hashlib import sha256
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotation.blindness import hidden_among
from annotation.browse.forms import ReasonForm, RuleAllForm, verdicts_as_text, verdicts_in
from annotation.browse.rows import rows_of
from annotation.browse.selection import Selection
from annotation.browse.views import asked_for
from annotation.gold.forms import GoldListForm
from annotation.gold.words import NewGold, check_count, make_gold
from annotation.rulings.corrections import retire_all
from annotation.rulings.files import MOST_CHANGES, preview_corrections
from annotation.rulings.services import Verdict, rule_on_all, seen_marks
from lexicon_app.models import Entry, Lexicon
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import posted, refusals_on
from tarazu_core.errors import Conflict, TarazuError
from tarazu_core.formats.lexicons.options import LexiconOptions
from tarazu_core.scale import SCALE

FORMS: dict[str, type[forms.Form]] = {
    "rule": RuleAllForm,
    "gold": forms.Form,
    "retire": ReasonForm,
    "restore": ReasonForm,
}
MOST_LISTED = 200


@supervisors
def change_words(request: SignedInRequest, slug: str) -> HttpResponse:
    """Show the words that `?action=` would change, and change them if they are still the same."""
    action, (_filters, selection) = request.GET.get("action", ""), asked_for(request, slug)
    if action not in FORMS:
        raise TarazuError(_("Tick some words, and choose what to do with them."))
    ids, left_out = _words_for(action, selection)
    marks = seen_marks(ids)
    shown = marks if action in ("rule", "gold") else dict.fromkeys(ids)
    seen = sha256(repr(sorted(shown.items())).encode()).hexdigest()
    form = FORMS[action](posted(request))
    if form.is_valid():
        with refusals_on(form):
            if request.POST.get("seen") != seen:
                raise Conflict(_("Some of these words have just changed. Check them again."))
            _change(action, selection.lexicon, marks, form.cleaned_data, request)
            return redirect(_way_back(request, slug))
    context = {
        "lexicon": selection.lexicon,
        "action": action,
        "form": form,
        "count": len(ids),
        "left_out": left_out,
        "rows": rows_of(ids[:MOST_LISTED], request.user),
        "seen": seen,
        "back": _way_back(request, slug),
    }
    return render(request, "annotation/browse/change.html", context)


def _words_for(action: str, selection: Selection) -> tuple[list[int], int]:
    """Their ids, and the number of selected words that the action cannot take."""
    entries: Any = selection.in_order()
    rows = list(entries.values_list("id", "shown_score")[: MOST_CHANGES + 1])
    if len(rows) > MOST_CHANGES:
        message = _("At most %d words can be changed at once. Narrow the filter.")
        raise TarazuError(message % MOST_CHANGES)
    ids = [pk for pk, score in rows if score is not None or action != "gold"]
    if action == "gold":
        check_count(len(ids))
    elif action == "rule":
        hidden = hidden_among(selection.viewer, ids)
        ids = [pk for pk in ids if pk not in hidden]
    return ids, len(set(selection.among or rows)) - len(ids)


def _change(
    action: str,
    lexicon: Lexicon,
    marks: dict[int, str],
    asked: dict[str, Any],
    request: SignedInRequest,
) -> None:
    if action == "rule":
        verdicts = [Verdict(pk, asked["score"], seen) for pk, seen in marks.items()]
        _rule(request, lexicon, verdicts, asked["comment"])
        return
    if action == "gold":
        shown = rows_of(list(marks), request.user)
        words = [NewGold(row.entry.pk, row.score) for row in shown if row.score is not None]
        count = make_gold(lexicon, words, by=request.user)
    else:
        count = retire_all(lexicon, list(marks), action == "retire", by=request.user, **asked)
    done = {
        "gold": ngettext("%d word is gold.", "%d words are gold.", count),
        "retire": ngettext("%d word is retired.", "%d words are retired.", count),
        "restore": ngettext("%d word is restored.", "%d words are restored.", count),
    }
    messages.success(request, done[action] % count)


def _rule(
    request: SignedInRequest, lexicon: Lexicon, verdicts: list[Verdict], comment: str
) -> None:
    left = rule_on_all(lexicon, verdicts, by=request.user, comment=comment)
    if count := len(verdicts) - len(left):
        done = ngettext("%d ruling is saved.", "%d rulings are saved.", count)
        messages.success(request, done % count)
    if left:
        words = Entry.objects.filter(pk__in=sorted(left)[:20]).values_list("spelling", flat=True)
        message = _("Left alone, because they changed after you saw them (%(count)d): %(words)s")
        messages.warning(request, message % {"count": len(left), "words": ", ".join(words)})


def _way_back(request: SignedInRequest, slug: str) -> str:
    """The grid as it was filtered."""
    back = request.GET.get("back", "")
    return reverse("entries", args=[slug]) + (back if back.startswith("?") else "")


@supervisors
def corrections(request: SignedInRequest, slug: str) -> HttpResponse:
    """Take a file and show what it would change; then rule the rows that the preview carries."""
    lexicon = get_object_or_404(Lexicon, slug=slug)
    if "name" in request.POST:
        if verdicts := verdicts_in(" ".join(request.POST.getlist("verdicts"))):
            _rule(request, lexicon, verdicts, _("Corrected in %s") % request.POST["name"][:255])
        else:
            messages.info(request, _("No score was changed."))
        return redirect("entries", slug)
    scale = f"{SCALE.lowest}:{SCALE.highest}"
    form = GoldListForm(posted(request), request.FILES or None, initial={"scale": scale})
    context: dict[str, Any] = {"lexicon": lexicon, "form": form, "most": MOST_LISTED}
    if form.is_valid():
        with refusals_on(form):
            options: dict[str, Any] = form.cleaned_data | {"skip_rejected": True}
            file = options.pop("file")
            options["scale"] = options["scale"] or scale
            preview = preview_corrections(
                lexicon, file.read(), file.name, LexiconOptions(**options), request.user
            )
            context |= {"preview": preview, "name": file.name}
            for group in "changed", "outdated", "emptied":
                context[group] = verdicts_as_text(each.verdict for each in getattr(preview, group))
    return render(request, "annotation/browse/corrections.html", context)
