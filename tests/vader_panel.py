"""VADER's ratings, replayed through the API as simulated raters, three to a word.

The ratings are those of Hutto and Gilbert (2014). The file does not say who gave which, so rater
number n gives each word its nth rating, halved to Tarazu's scale.
"""

import io
import json

import krippendorff
import pandas as pd
from rest_framework.test import APIClient

from intake.imports.store import store_import
from lexicon_app.lexicons.services import create_lexicon
from lexicon_app.people.services import add_person, issue_token
from tarazu_core.formats.candidates import Candidate
from tarazu_core.scale import whole_score

RATERS, RATINGS = 5, 3


def read_ratings(path):
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return {row[0]: [whole_score(each / 2) for each in json.loads(row[3])] for row in rows}


def api_of(person):
    client = APIClient(
        headers={"Authorization": f"Token {issue_token(person)}", "Host": "localhost"}
    )
    client.default_format = "json"
    return client


def replay(ratings, size, slug="vader"):
    """Returns the supervisor's client, and a table of what was sent: a row for each word."""
    lexicon = create_lexicon(slug, "en", slug=slug, by=None)
    store_import(lexicon, map(Candidate, ratings), by=None, name="VADER", kind="file")
    lead = api_of(add_person(f"{slug}-lead", "supervisor", by=None))
    names = [f"{slug}-{number}" for number in range(RATERS)]
    raters = {name: api_of(add_person(name, "linguist", by=None)) for name in names}
    asked = {"raters": names, "ratings": RATINGS, "size": size}
    sent = []
    for batch in lead.post(f"/api/v1/lexicons/{slug}/batches/", asked).json()["batches"]:
        url = f"/api/v1/batches/{batch['id']}"
        for name in batch["raters"]:
            words = raters[name].get(f"{url}/entries/?page_size=5000").json()["results"]
            scores = [ratings[word["word"]][names.index(name)] for word in words]
            tags = [{"entry": w["id"], "score": s} for w, s in zip(words, scores, strict=True)]
            assert raters[name].post(f"{url}/tags/", tags).status_code == 200
            state = raters[name].post(f"{url}/submit/").json()["state"]
            sent += [(w["word"], name, s, batch["id"]) for w, s in zip(words, scores, strict=True)]
        assert state in ("accepted", "held")
    return lead, pd.DataFrame(sent, columns=["word", "rater", "score", "batch"])


def alpha_of(sent):
    table = sent.pivot(index="rater", columns="word", values="score")
    return krippendorff.alpha(table.to_numpy(float), level_of_measurement="interval")


def differences(lead, sent, slug="vader"):
    """The largest gaps between Tarazu's figures and those of pandas and `krippendorff`.

    Also Tarazu's reliability, and the ratings of the batches whose α reached 0.667.
    """
    counted = sent.groupby("batch").filter(lambda batch: alpha_of(batch) >= 0.667)
    expected = counted.groupby("word").score.agg(mean="mean", sd="std", ratings="count")
    export = lead.get(f"/api/v1/lexicons/{slug}/export/?scores=accepted&format=jsonl").getvalue()
    ours = pd.read_json(io.BytesIO(export), lines=True, dtype={"word": str}, precise_float=True)
    ours = ours.set_index("word")[list(expected)]
    assert set(ours.index) == set(expected.index) and ours.notna().all(axis=None)
    found = lead.get(f"/api/v1/lexicons/{slug}/reliability/").json()
    gaps = (ours - expected).abs().max().to_dict()
    return gaps | {"alpha": abs(found["alpha_interval"] - alpha_of(counted))}, found, counted
