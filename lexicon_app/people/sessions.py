from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from lexicon_app.quick import quick_filter


class SessionStore(db.SessionStore):
    """Django's sessions in the database, read with a quicker query."""

    def __init__(self, session_key: str | None = None) -> None:
        # The key comes from a cookie, so it may hold characters that a database refuses.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def load(self) -> dict[str, Any]:
        for session in quick_filter(self.model, session_key=self.session_key):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
