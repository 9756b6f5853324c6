"""A lab with one of everything, and a visit to every page of it."""

import io
import re
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

from django.urls import URLResolver, get_resolver, resolve

from annotation.batches.decisions import cancel
from annotation.batches.making import make_batches, unbatched
from annotation.releases.services import make_release
from annotation.rulings.corrections import correct_entry
from annotation.rulings.services import awaiting_ruling, rule_on
from annotation.tagging.saving import NewTag, save_tags
from annotation.tagging.submitting import submit
from evaluation.corpora.store import store_corpus
from evaluation.tables.services import make_tables
from intake.imports.store import store_import
from lexicon_app.files.services import keep_file
from lexicon_app.guidelines.services import add_guideline
from lexicon_app.jobs.services import start_job
from lexicon_app.models import Job, User
from lexicon_app.people.access import Rule
from lexicon_app.people.services import issue_token
from tarazu_core.formats.candidates import Candidate, Rejection
from tarazu_core.formats.corpora.reading import Written, sort_out
from tests.evaluation.samples import REVIEWS, SCORES, run_of
from tests.lab import own_ids, play_round, truth, wrong


def furnish(lexicon, linguist, expert, supervisor, text="note"):
    """Puts `text` wherever people can write. Returns a value for each part of an address."""
    User.objects.update(full_name=text)
    lexicon.name, lexicon.dictionaries = text, [[text, f"https://dictionary.test/{text}{{word}}"]]
    lexicon.save()
    example = {"word": text, "gloss": text, "score": 1}
    add_guideline(
        lexicon, {"text": text, "translation": text, "examples": [example]}, by=supervisor
    )
    lexicon.refresh_from_db()

    source = _import_words(lexicon, supervisor, text)
    ids = list(unbatched(lexicon).filter(source=source).values_list("id", flat=True))
    people = {"linguists": [linguist], "expert": expert, "by": supervisor}
    accepted, returned, cancelled, *_ = make_batches(
        lexicon, ids, size=12, share=25, purpose=text, **people
    )
    play_round(accepted)
    first_release = make_release(lexicon, text, licence=text, notes=text, by=supervisor)
    _disagree(returned, text)
    cancel(cancelled, by=supervisor, reason=text)
    entry = accepted.items.first().entry
    rule_on(entry, wrong(entry.pk), by=supervisor, comment=text)
    correct_entry(entry, f"{text} again", "verb", by=supervisor, reason=text)
    release = make_release(lexicon, f"2 {text}", licence=text, by=supervisor)

    corpus = _corpus("reviews", "ur", [(f"{body} {text}", label) for body, label in REVIEWS], text)
    runs = [run_of(lexicon, corpus), run_of(lexicon, corpus, "tpw-tnw", release=first_release)]
    _corpus("roman", "ur-Latn", [(f"acha {text}", "pos"), (f"bura {text}", "neg")], text)
    tables = make_tables([lexicon.slug, f"{lexicon.slug}/{release.name}"], [corpus], {}, by=None)
    job = start_job(print, title=text, by=supervisor)
    Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, message=text)
    table = f"word,score,{text}\n{text},1,{text}\nبرا,{text},\nاچھا,2,".encode()
    issue_token(supervisor)
    return {
        **{"slug": lexicon.slug, "batch_id": returned.pk, "number": 1, "entry_id": entry.pk},
        **{"import_id": source.pk, "release_id": release.pk, "job_id": job.pk},
        **{"corpus_slug": corpus.slug, "run_id": runs[0].pk, "other_id": runs[1].pk, "position": 0},
        "item_id": awaiting_ruling(supervisor).filter(batch=returned).first().pk,
        "tables_id": tables.pk,
        "person_id": linguist.pk,
        "file_id": keep_file(f"{text}.csv", io.BytesIO(table), by=supervisor).pk,
    }


def _import_words(lexicon, by, text):
    extras = {"gloss": text, "examples": (text,), "synonyms": (text,), "note": text}
    scores = {f"{text} {n}": n % 5 - 2 for n in range(48)} | SCORES
    words = [Candidate(w, raw=s, scaled=s, folded=s, **extras) for w, s in scores.items()]
    rejected = [Rejection(1, text, [text])]
    return store_import(
        lexicon, words, by=by, name=text, kind="file", rejected=rejected, notes=[text]
    )


def _disagree(batch, text):
    for person, score_of in ((batch.linguist, wrong), (batch.expert, truth)):
        first, *others = own_ids(batch, person)
        flag = NewTag(first, flag="not-a-word", proposed_spelling=text, comment=text)
        scores = [NewTag(pk, score_of(pk), comment=text) for pk in others]
        save_tags(batch.pk, [flag, *scores], by=person)
        submit(batch, by=person)


def _corpus(slug, language, texts, name):
    written = [Written(line, *row) for line, row in enumerate(texts, 1)]
    return store_corpus(sort_out(written), slug, language, by=None, name=name, credit=name)


def routes(resolver=None, prefix=""):
    for found in (resolver or get_resolver()).url_patterns:
        path = prefix + str(found.pattern)
        if isinstance(found, URLResolver):
            yield from routes(found, path)
        elif path.startswith("admin/"):
            if "?P<" not in path and not path.endswith("logout/"):
                yield path, "admin", Rule.SUPERVISORS
        else:
            yield (
                path,
                found.name,
                getattr(getattr(found.callback, "cls", found.callback), "rule", None),
            )


def addresses(known):
    """Every route whose parts are all known."""
    for path, *_ in routes():
        if set(re.findall(r"(\w+)>", path)) <= set(known):
            yield "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(known[part[1]]), path)


class Page(HTMLParser):
    """The elements of a page, and the values that each of its forms would send."""

    def __init__(self, url, html):
        super().__init__()
        self.url, self.elements, self.forms = url, [], []
        self._fields, self._select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.elements.append((tag, given))
        if tag == "form":
            self._fields = {}
            method = given.get("method") or ("post" if "hx-post" in given else "get")
            action = urljoin(self.url, given.get("action") or given.get("hx-post"))
            self.forms.append((method, action, self._fields))
        elif tag in ("select", "datalist"):
            self._select = given.get("name")
        elif tag == "option" and self._select:
            if "selected" in given or not self._fields.get(self._select):
                self._fields[self._select] = given.get("value") or ""
        elif tag in ("input", "textarea", "button") and given.get("name"):
            filler = "1" if "required" in given else ""
            self._fields.setdefault(given["name"], given.get("value") or filler)

    def links(self):
        found = (given.get("href") or given.get("hx-get") for _, given in self.elements)
        urls = (urljoin(self.url, url).partition("#")[0] for url in found if url)
        return [url for url in urls if url.startswith("/") and not url.startswith("/static/")]


def kind_of(url):
    parts = urlsplit(url)
    return resolve(parts.path).route, *sorted(parse_qs(parts.query))


def visit(get, known):
    """Gets every address, and follows one link of each kind. Yields each address and its page.

    `get` gives an address's HTML, or "" if it is not a page.
    """
    waiting = [*addresses(known), *addresses(known | {"corpus_slug": "roman"})]
    waiting = list(dict.fromkeys(waiting))
    seen = set(map(kind_of, waiting))
    for url in waiting:
        page = Page(url, get(url))
        yield page
        for link in page.links():
            if (kind := kind_of(link)) not in seen:
                seen.add(kind)
                waiting.append(link)


def html_from(client):
    def get(url):
        response = client.get(url)
        is_page = response["Content-Type"].startswith("text/html") and not response.streaming
        return response.text if is_page else ""

    return get
