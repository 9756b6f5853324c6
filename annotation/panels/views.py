"""A panel's report, and what a supervisor does from it."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.batches.access import batch_for
from annotation.batches.forms import EntryIdsField
from annotation.batches.panels import make_panels
from annotation.batches.views import offer_batch, redirect_to_batches
from annotation.blindness import visible_entries, visible_items
from annotation.models import Item, Round
from annotation.panels.divided import DIVIDED_SD, divided_words, fresh_raters
from annotation.people.profiles import Profile, WordAnswers, answers_in
from annotation.ratings import Pool, people_set_aside
from annotation.rulings.services import latest_ruling_id, rule_on
from lexicon_app.models import Lexicon, User
from lexicon_app.people.access import SignedInRequest, supervisors
from lexicon_app.web.forms import page_before
from lexicon_app.web.responses import page_of
from tarazu_core.errors import TarazuError
from tarazu_core.scale import SCALE
from tarazu_core.statistics.raters import standings
from tarazu_core.statistics.reliability import reliability, spreads_of

WORDS_A_PAGE = 15
RATING_COLUMNS = ("item", "word", "pos", "sense", "rater", "score")


def panel_report(request: SignedInRequest, judged: Round) -> HttpResponse:
    batch, viewer = judged.batch, request.user
    answers, aside = answers_in([judged], viewer)[0], people_set_aside(batch.lexicon)
    pools = {
        pk: Pool({rater: score for rater, score in given.items() if rater not in aside})
        for pk, given in answers.items()
    }
    alpha = judged.report["statistics"]["alpha_interval"]
    # The interval is left out if hidden words, or raters set aside since, have changed α.
    now = reliability(spreads_of(pool.scores for pool in pools.values())).alpha
    is_same = alpha is not None and now.value is not None and abs(alpha - now.value) < 1e-9
    divided = [pk for pk, pool in pools.items() if (pool.sd or 0) >= DIVIDED_SD]
    divided.sort(key=lambda pk: (-(pools[pk].sd or 0), pk))
    page = page_of(request, divided, WORDS_A_PAGE, downloads=True)
    items = visible_items(viewer).filter(batch=batch, entry__in=list(page))
    item_of = {item.entry_id: item for item in items.select_related("entry", "ruling")}
    raters = _raters(answers, aside, viewer)
    context = {
        "lexicon": batch.lexicon,
        "batch": batch,
        "round": judged,
        "rounds": batch.rounds.judged().defer("report", "sample"),
        "alpha": alpha,
        "interval": now.interval if is_same else None,
        "hidden": judged.sample_size - len(answers),
        "flagged": sum(pool.is_flagged for pool in pools.values()),
        "page": page,
        "words": [_divided_word(item_of[pk], pools[pk]) for pk in page if pk in item_of],
        "raters": raters,
        "has_suspects": viewer.is_supervisor and any(each.reasons for each in raters),
        "scale": SCALE,
    }
    if viewer.is_supervisor:
        undecided = divided_words(batch.lexicon, viewer).filter(items__batch=batch)
        context["undecided"] = ids = list(undecided.values_list("id", flat=True))
        context["fresh"] = fresh_raters(batch.lexicon, ids)
        if any(each.is_aside for each in raters):
            context["without_aside"] = now
    return render(request, "annotation/panels/report.html", context)


def _divided_word(item: Item, pool: Pool) -> dict[str, Any]:
    after = latest_ruling_id(item.entry)
    return {
        "entry": item.entry,
        "pool": pool,
        "scores": sorted(pool.scores),
        "ruling": item.ruling,
        "after": after,
    }


def _raters(answers: WordAnswers, aside: set[int], viewer: User) -> list[Profile]:
    """Somebody who is no supervisor sees only themselves."""
    compared = standings(answers.values(), aside)
    people = User.objects.filter(pk__in=compared).order_by("username")
    return [
        Profile(person, person.pk in aside, with_raters=compared[person.pk])
        for person in people
        if viewer.is_supervisor or person == viewer
    ]


def rating_rows(judged: Round, viewer: User) -> Iterator[tuple[Any, ...]]:
    """As RATING_COLUMNS. A flag has no score."""
    names = dict(User.objects.values_list("id", "username"))
    answers = answers_in([judged], viewer)[0]
    words = judged.batch.items.values_list("entry", "entry__spelling", "entry__pos", "entry__sense")
    for word in words:
        yield from (
            (*word, names[rater], score) for rater, score in answers.get(word[0], {}).items()
        )


class MoreRatersForm(forms.Form):
    entries = EntryIdsField()
    raters = forms.ModelMultipleChoiceField(User.objects.active())


@supervisors
@require_POST
def ask_more(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon, form = get_object_or_404(Lexicon, slug=slug), MoreRatersForm(request.POST)
    if not form.is_valid():
        raise TarazuError(_("The page is out of date. Open it again."))
    entries, raters = form.cleaned_data["entries"], list(form.cleaned_data["raters"])
    batches = make_panels(lexicon, entries, raters=raters, by=request.user)
    messages.success(request, _("The words have gone to more raters."))
    return redirect_to_batches(batches)


@supervisors
def offer_divided(request: SignedInRequest, slug: str) -> HttpResponse:
    lexicon = get_object_or_404(Lexicon, slug=slug)
    entry_ids = list(divided_words(lexicon, request.user).values_list("id", flat=True))
    return offer_batch(request, lexicon, entry_ids, raters=fresh_raters(lexicon, entry_ids))


class QuickRulingForm(forms.Form):
    entry = forms.IntegerField(min_value=1, max_value=2**62)
    score = forms.IntegerField(min_value=SCALE.lowest, max_value=SCALE.highest)
    after = forms.IntegerField()


@supervisors
@require_POST
def rule(request: SignedInRequest, batch_id: int) -> HttpResponse:
    batch, form = batch_for(request.user, batch_id), QuickRulingForm(request.POST)
    if not form.is_valid():
        raise TarazuError(_("The page is out of date. Open it again."))
    asked = form.cleaned_data
    entry = get_object_or_404(visible_entries(request.user, batch.lexicon), pk=asked["entry"])
    rule_on(entry, asked["score"], by=request.user, batch=batch, after=asked["after"])
    return redirect(f"{page_before(request) or batch.get_absolute_url()}#divided")
