"""A person who reaches a server over HTTP alone, so that any version of Tarazu can be asked."""

import html
import json
import re
import time
from html.parser import HTMLParser
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

PASSWORD = "a long walk to Lahore"


class _Forms(HTMLParser):
    """Each form's action, and what a browser would send if nothing were typed."""

    def __init__(self, page):
        super().__init__()
        self.found, self.select = [("", {})], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given, fields = dict(attributes), self.found[-1][1]
        if tag == "form":
            self.found.append((given.get("action") or "", {}))
        elif tag in ("select", "datalist"):
            self.select = given.get("name")
        elif tag == "option" and self.select and ("selected" in given or self.select not in fields):
            fields[self.select] = given.get("value") or ""
        elif tag in ("input", "textarea", "button") and (name := given.get("name")):
            is_choice = tag == "button" or given.get("type") in ("checkbox", "radio")
            if is_choice and "checked" not in given:
                fields.setdefault(name, None)
            else:
                fields[name] = given.get("value") or ("on" if is_choice else "")


class Visitor:
    def __init__(self, url, token):
        self.url, self.token = url, token
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def send(self, path, body=None, kind="application/json"):
        headers = {"Content-Type": kind}
        if path.startswith("/api/"):
            headers["Authorization"] = f"Token {self.token}"
        try:
            with self.opener.open(Request(urljoin(self.url, path), body, headers)) as reply:
                self.at = reply.url
                return reply.read()
        except HTTPError as refusal:
            raise AssertionError(f"{path}: {refusal.code} {text_of(refusal.read())}") from None

    def api(self, path, data=None):
        body = None if data is None else json.dumps(data).encode()
        return json.loads(self.send(f"/api/v1/{path}", body) or "null")

    def post(self, path, fields):
        """A file is given as its name and its content."""
        body = b""
        for name, value in fields.items():
            is_file = isinstance(value, tuple)
            named = f'name="{name}"' + (f'; filename="{value[0]}"' if is_file else "")
            if value is not None:
                body += f"--edge\r\nContent-Disposition: form-data; {named}\r\n\r\n".encode()
                body += (value[1] if is_file else str(value).encode()) + b"\r\n"
        return self.send(path, body + b"--edge--\r\n", "multipart/form-data; boundary=edge")

    def upload(self, path, **fields):
        return json.loads(self.post(f"/api/v1/{path}", fields))

    def fill(self, path, to="", /, **typed):
        """Sends the page's form that has these fields, and whose action ends with `to`."""
        forms = _Forms(self.send(path).decode()).found
        fitting = [form for form in forms if set(typed) <= set(form[1]) and form[0].endswith(to)]
        assert fitting, f"{path} has no form for {to} {list(typed)}"
        action, fields = fitting[0]
        page = self.post(urljoin(self.at, action), fields | typed)
        assert b"errorlist" not in page, text_of(page)
        return page

    def words_in(self, batch):
        return self.api(f"batches/{batch}/entries/")["results"]

    def end_of(self, job):
        deadline = time.monotonic() + 120
        while (found := self.api(f"jobs/{job}/"))["state"] in ("waiting", "running"):
            assert time.monotonic() < deadline, found
            time.sleep(0.1)
        assert found["state"] == "done", found
        return found


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.decode())).split())


def figures_in(page):
    """Its percentages and decimals."""
    return sorted(set(re.findall(r"[−-]?\d+(?:\.\d+%?|%)", text_of(page))))
