import re

from django.utils import timezone

from lexicon_app.jobs.services import FAILURE_SHOWN_FOR, retry_job, start_job
from lexicon_app.models import Job
from tests.tour import addresses, furnish, html_from

TABS = ["Overview", "Words", "Batches", "Review", "Publish", "Settings"]


def test_every_page_of_a_lexicon_marks_one_of_six_tabs(
    lexicon, linguist, expert, supervisor, client_of
):
    get, marked = html_from(client_of(supervisor)), {}
    for url in addresses(furnish(lexicon, linguist, expert, supervisor)):
        is_ours = url.startswith(("/lexicons/", "/words/", "/batches/", "/imports/", "/releases/"))
        if is_ours and (menu := re.search('"This lexicon">(.*?)</nav>', get(url), re.DOTALL)):
            assert re.findall(r">(\w+)</a>", menu[1]) == TABS
            (marked[url],) = re.findall(r'"page">(\w+)', menu[1])
    assert set(marked.values()) == set(TABS)
    assert marked["/lexicons/urdu/import/"] == "Words"
    assert marked["/lexicons/urdu/guidelines/"] == "Settings"


def test_a_job_shows_where_it_was_started_until_it_is_done_or_old_news(
    lexicon, linguist, supervisor, client_of
):
    job = start_job(print, title="Reading big.csv", by=supervisor)
    Job.objects.update(page="/lexicons/urdu/import/7/")

    def shown(url="/lexicons/urdu/import/", person=supervisor):
        return client_of(person).get(url).text.count("Reading big.csv")

    assert (shown(), shown("/lexicons/urdu/"), shown("/people/")) == (1, 1, 0)
    assert not shown("/", linguist)
    Job.objects.update(state=Job.State.FAILED, message="Line 3 is broken")
    assert "Line 3 is broken" in client_of(supervisor).get("/lexicons/urdu/import/").text
    job.refresh_from_db()
    again = retry_job(job, by=supervisor)
    assert shown() == 1
    Job.objects.filter(pk=again.pk).update(state=Job.State.DONE)
    assert not shown()
    Job.objects.update(state=Job.State.FAILED, created_at=timezone.now() - FAILURE_SHOWN_FOR)
    assert not shown()


def test_the_settings_page_leaves_out_no_setting(lexicon, supervisor, client_of):
    page = client_of(supervisor).get("/lexicons/urdu/settings/")
    assert [name for name in page.context["form"].fields if f'name="{name}"' not in page.text] == []
