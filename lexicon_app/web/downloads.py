"""A table downloads as CSV and LaTeX, and a chart as SVG, from the markup that the page shows.

A template puts them in `{% downloads "Their name" %}`. Its links ask for the same page with
`?download=`, so a file holds only what its viewer may see. `static/js/charts.js` saves the SVG.
"""

import re
from html.parser import HTMLParser
from itertools import count

from django.http import HttpRequest, HttpResponseBase
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.text import slugify

from lexicon_app.web.forms import Handler
from lexicon_app.web.responses import DOWNLOAD, download
from tarazu_core.formats.typeset import Cell, Table, csv_of, latex_of

_FILE = "tarazu.download"
_PAGE_ONLY = {"svg", "button", "select"}
_is_chart = re.compile(r'<svg|<table class="[^"<>]*chart-like').search


def downloads(context: Context, content: SafeString, name: str, of: object = "") -> SafeString:
    """One table or chart, followed by its links. `name` is unique on the page.

    A chart is an `<svg>`, or a table with the class `chart-like`.
    """
    request, key = context["request"], slugify(name, allow_unicode=True)
    title = f"{name}: {of}" if of else str(name)
    file_name = slugify(f"{of} {name}".replace(".", "-"), allow_unicode=True)[-100:]
    has_table = "<table" in content and request.method == "GET"
    asked, _dot, kind = request.GET.get(DOWNLOAD, "").rpartition(".")
    if has_table and asked == key and kind in ("csv", "tex"):
        table = _TableReader().read(content, title)
        chunks = csv_of(table) if kind == "csv" else [latex_of(table).encode()]
        request.META[_FILE] = download(f"{file_name}.{kind}", chunks)
    shown = {"content": content, "title": title, "file_name": file_name, "request": request}
    shown |= {"key": key if has_table else "", "has_chart": bool(_is_chart(content))}
    return render_to_string("components/downloads.html", shown)


def downloads_in(context: Context, html: str, of: object = "") -> SafeString:
    """Stored markup of our own, with links under each of its tables."""
    numbers = count(1)

    def with_links(table: re.Match[str]) -> str:
        return downloads(context, SafeString(table[0]), f"Table {next(numbers)}", of)

    return SafeString(re.sub(r"(?s)<table.*?</table>", with_links, html))


def send_download(get_response: Handler) -> Handler:
    """Middleware. It answers with the file that the page's template has made, if any."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        return request.META.pop(_FILE, response)

    return middleware  # type: ignore[return-value]


class _TableReader(HTMLParser):
    """Leaves out charts, controls, and whatever has the class `page-only`."""

    def read(self, html: str, title: str) -> Table:
        self.rows: list[dict[int, Cell]] = []
        self.row, self.head_rows, self.caption = -1, 0, Cell()
        self.cell: Cell | None = None
        self.skipped: list[str] = []  # the element that is left out, and those like it inside
        self.feed(html)
        head, body = self.rows[: self.head_rows], self.rows[self.head_rows :]
        for cell in {self.caption}.union(*(row.values() for row in self.rows)):
            cell.text = " ".join(cell.text.split())
        filled = sorted({at for row in body for at, cell in row.items() if cell.text})
        rows = [[row.get(at, Cell()) for at in filled] for row in head + body]
        caption = ". ".join(filter(None, (title, self.caption.text)))
        return Table(caption, rows[: len(head)], rows[len(head) :] or [[Cell()] * len(filled)])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        classes = given.get("class", "").split()
        if self.skipped:
            self.skipped += [tag] if tag == self.skipped[0] else []
        elif tag in _PAGE_ONLY or "page-only" in classes:
            self.skipped = [tag]
        elif tag == "caption":
            self.cell = self.caption
        elif tag == "tr":
            self.row += 1
        elif tag in ("td", "th"):
            self.cell = Cell(is_figure="number" in classes)
            self._place(self.cell, int(given.get("rowspan", 1)), int(given.get("colspan", 1)))
        elif self.cell:
            self.cell.is_bold |= tag in ("b", "strong")
            self.cell.is_figure |= "score" in classes
            self.cell.text += " " if tag in ("div", "br", "p") else ""

    def handle_endtag(self, tag: str) -> None:
        if self.skipped:
            self.skipped = self.skipped[:-1] if tag == self.skipped[0] else self.skipped
        elif tag == "thead":
            self.head_rows = self.row + 1
        elif tag in ("td", "th", "caption"):
            self.cell = None

    def handle_data(self, data: str) -> None:
        if self.cell and not self.skipped:
            self.cell.text += data

    def _place(self, cell: Cell, height: int, width: int) -> None:
        self.rows += [{} for _ in range(self.row + height - len(self.rows))]
        taken = self.rows[self.row]
        first = next(at for at in range(len(taken) + 1) if at not in taken)
        for row in self.rows[self.row : self.row + height]:
            row.update(dict.fromkeys(range(first, first + width), cell))
