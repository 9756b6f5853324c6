"""What a worker clears away, or prepares, when it has nothing else to do."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from annotation.checks.relations import store_relations
from evaluation.corpora.models import CORPORA
from intake.imports.drafts import IMPORTS
from lexicon_app.files.services import clear_old_files
from lexicon_app.jobs.services import fail_abandoned_jobs
from tarazu.lexicons.removing import clear_deleted_lexicons
from tarazu_core.drafts import clear_dead_drafts

_A_DAY = timedelta(days=1)


def tidy_up() -> None:
    fail_abandoned_jobs()
    IMPORTS.discard_dead()
    CORPORA.discard_dead()
    clear_deleted_lexicons()
    clear_old_files()
    SessionStore.clear_expired()
    DBTaskResult.objects.filter(started_at__lt=timezone.now() - _A_DAY).delete()
    for folder in (settings.DATA_DIR, settings.DATA_DIR / "backups"):
        clear_dead_drafts(folder)
    store_relations()
