from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from lexicon_app.jobs.services import start_job
from lexicon_app.people.access import SignedInRequest, supervisors


@supervisors
def paper_table(request: SignedInRequest) -> HttpResponse:
    from evaluation.english.table import repeat_experiment, table  # heavy, so not at start-up

    if request.method == "POST":
        title = _("Compare the four English lexicons")
        return redirect(
            start_job(repeat_experiment, title=title, by=request.user, leads_to=request.path)
        )
    rows = table()
    context = {"rows": rows, "complete": all(row.run for row in rows)}
    return render(request, "evaluation/english/table.html", context)
