from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.utils import timezone

from lexicon_app.quick import quick_filter


class SessionStore(db.SessionStore):
    """Django's sessions in the database, read with a query that is written once."""

    def _get_session_from_db(self) -> AbstractBaseSession | None:
        key = self.session_key or ""  # from a cookie, so it may hold anything
        for session in quick_filter(self.model, session_key=key) if key.isalnum() else []:
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
