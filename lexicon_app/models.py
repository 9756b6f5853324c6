from lexicon_app.files.models import FilePart, StoredFile
from lexicon_app.guidelines.models import Guidelines
from lexicon_app.imports.models import Filling, Import, Suggestion
from lexicon_app.jobs.models import Job
from lexicon_app.lexicons.models import Entry, Lexicon, Origin, PartOfSpeech, Score
from lexicon_app.people.models import ApiToken, PasswordLink, Role, User
from lexicon_app.web.models import SentForm

__all__ = [
    "ApiToken",
    "Entry",
    "FilePart",
    "Filling",
    "Guidelines",
    "Import",
    "Job",
    "Lexicon",
    "Origin",
    "PartOfSpeech",
    "PasswordLink",
    "Role",
    "Score",
    "SentForm",
    "StoredFile",
    "Suggestion",
    "User",
]
