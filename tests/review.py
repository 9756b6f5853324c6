"""A supervisor at the Review page, without a browser."""

from urllib.parse import urlencode

from tests.tour import Page


class Reviewer:
    def __init__(self, client, slug="urdu"):
        self.client, self.url = client, f"/lexicons/{slug}/review/"

    def go(self, url):
        self.page = self.client.get(url, follow=True)
        return self

    def open(self, **query):
        return self.go(f"{self.url}?{urlencode(query)}")

    def decide(self, verdict, **typed):
        """Sends the form as the page shows it."""
        forms = Page(self.url, self.page.text).forms
        url, shown = next((url, fields) for _, url, fields in forms if "seen" in fields)
        self.page = self.client.post(url, shown | typed | {"verdict": verdict}, follow=True)
        return self

    @property
    def entry(self):
        case = self.page.context.get("case")
        return case and case.entry

    def counts(self):
        return {reason.code: count for reason, count in self.page.context["counts"] if count}
