"""A person at another computer: real HTTP to a running server."""

import json
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, Client, encode_multipart

from lexicon_app.people.signin import BACKEND

CSRF_TOKEN = "a" * 32


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: dict

    def json(self):
        assert self.status < 300, self.body
        return json.loads(self.body)


class Remote:
    """Keeps its connection open, as a browser does."""

    def __init__(self, port, headers=()):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self.headers = dict(headers)

    def send(self, method, path, body=None, headers=()):
        try:
            self.connection.request(method, path, body, self.headers | dict(headers))
            response = self.connection.getresponse()
            return Reply(response.status, response.read(), response.headers)
        except Exception:
            self.connection.close()  # the next request connects again
            raise

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, data):
        kind = {"Content-Type": "application/json"}
        return self.send("POST", path, json.dumps(data).encode(), kind)

    def post_form(self, path, fields=(), headers=()):
        kind = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.send("POST", path, urlencode(fields, doseq=True).encode(), kind)

    def upload(self, path, name, content, field="file", **fields):
        body = encode_multipart(BOUNDARY, {field: SimpleUploadedFile(name, content), **fields})
        return self.send("POST", path, body, {"Content-Type": MULTIPART_CONTENT})

    def tag(self, batch_id, *answers):
        return self.post(f"/api/v1/batches/{batch_id}/tags/", answers)


def signed_in(port, user):
    """With the cookies and headers that the tagging screen sends."""
    client = Client()
    client.force_login(user, BACKEND)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    cookies = f"{session.key}={session.value}; csrftoken={CSRF_TOKEN}"
    outbox = str(user.public_id)
    return Remote(port, {"Cookie": cookies, "X-CSRFToken": CSRF_TOKEN, "Tarazu-Outbox": outbox})


def answer(entry_id, score, **more):
    return {"entry": entry_id, "score": score, "request_id": str(uuid4()), **more}
