import io

from django.core.management import call_command


def test_no_model_has_changed_without_a_migration(db):
    said = io.StringIO()
    call_command("makemigrations", dry_run=True, interactive=False, stdout=said)
    assert said.getvalue() == "No changes detected\n"
