import shutil

import pytest

from lexicon_app.models import Job
from tests.evaluation.samples import corpus_of, run_of

SIDE_BY_SIDE = "/corpora/chat/transliteration/"


@pytest.fixture
def run(lexicon, entries, settings, tmp_path, monkeypatch):
    """On a corpus that counts as large, and whose analysis is lost."""
    settings.CACHE_DIR = tmp_path / "cache"
    monkeypatch.setattr("lexicon_app.jobs.services.QUICK_BYTES", 200)
    run = run_of(lexicon, corpus_of([("film achi", "pos"), ("buri", "neg")], "chat", "ur-Latn"))
    shutil.rmtree(settings.CACHE_DIR)
    return run


@pytest.mark.parametrize(
    "page",
    [
        SIDE_BY_SIDE,
        f"{SIDE_BY_SIDE}words/?q=a",
        "/lexicons/urdu/review/?reason=opinions&against=corpus:chat",
        "/runs/{}/texts/1/",
        "/runs/{}/impact/",
    ],
)
def test_a_page_waits_for_one_job_which_leads_back_to_it(
    run, supervisor, client_of, run_jobs, page
):
    client, page = client_of(supervisor), page.format(run.pk)
    assert client.get(page).url == client.get(page).url == Job.objects.get().get_absolute_url()
    assert run_jobs().result_url == page
    Job.objects.all().delete()
    assert client.get(page).status_code == 200


def test_a_cache_that_cannot_be_written_starts_no_endless_round_of_jobs(
    run, supervisor, client_of, run_jobs, settings
):
    settings.CACHE_DIR.touch()
    client = client_of(supervisor)
    client.get(SIDE_BY_SIDE)
    assert client.get(run_jobs().result_url).status_code == 200
