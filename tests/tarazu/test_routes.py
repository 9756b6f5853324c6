"""Every URL, as every role and as a stranger."""

import re

import pytest
from django.test import Client

from lexicon_app.people.access import Rule
from lexicon_app.people.services import add_person
from tests.lab import one_batch, play_round, wrong
from tests.tour import routes

MAY = {
    Rule.SIGNED_IN: {"outsider", "linguist", "expert", "supervisor"},
    Rule.BATCH_PEOPLE: {"linguist", "expert", "supervisor"},
    Rule.TAGGERS: {"linguist", "expert"},
    Rule.SUPERVISORS: {"supervisor"},
}
# Opening a route to people who are not supervisors is a decision, so it is repeated here.
OPEN = {
    Rule.PUBLIC: {"health", "sign-in", "sign-out", "welcome", "set-password", "enter-demo"}
    | {"api-schema", "api-docs"},
    Rule.SIGNED_IN: {
        *("home", "account", "change-password", "new-token", "revoke-token", "api-batches"),
        *("guidelines", "resume", "practice", "own-profile"),
    },
    Rule.BATCH_PEOPLE: {"batch", "api-batch", "api-rounds", "round-report", "round-csv"},
    Rule.TAGGERS: {
        *("tag", "submit", "take-back", "api-tags", "api-work", "api-submit", "batch-hints"),
        *("offline", "sheet", "api-sheet", "api-take-back", "api-comments"),
    },
}


def test_every_route_states_its_rule():
    stated = {}
    for _, name, rule in routes():
        stated.setdefault(rule, set()).add(name)
    del stated[Rule.SUPERVISORS]
    assert stated == OPEN


def is_refused(response):
    if response.status_code == 302:
        return response.url.startswith(("/sign-in/", "/admin/login/"))
    return response.status_code in (401, 403, 404)


@pytest.mark.parametrize("who", ["stranger", "outsider", "linguist", "expert", "supervisor"])
def test_every_route_keeps_its_rule(who, lexicon, linguist, expert, supervisor, client_of):
    batch = one_batch(lexicon, linguist, expert)
    play_round(batch, wrong)
    item = batch.items.first()
    known = {"slug": lexicon.slug, "batch_id": batch.pk, "number": 1, "entry_id": item.entry_id}
    known |= {"item_id": item.pk, "person_id": linguist.pk}
    people = {"linguist": linguist, "expert": expert, "supervisor": supervisor}
    people["outsider"] = add_person("outsider", "expert", by=None)
    client = client_of(people[who]) if who in people else Client()

    faults = []
    for path, name, rule in routes():
        unknown = [n for n in re.findall(r"(\w+)>", path) if n not in known]
        url = "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(known.get(found[1], 1)), path)
        if rule is Rule.PUBLIC or who in MAY[rule]:
            response = client.get(url)
            should_open = rule is not Rule.PUBLIC and not unknown and name != "admin"
            if response.status_code >= 500 or (should_open and is_refused(response)):
                faults.append(("kept out", url, response.status_code))
            continue
        body = "[]" if name in ("api-tags", "api-comments") else "{}"
        answers = [client.get(url), client.post(url, body, content_type="application/json")]
        # A route for supervisors must refuse by role, before it finds that an id is unknown.
        by_luck = rule is Rule.SUPERVISORS and any(a.status_code == 404 for a in answers)
        if by_luck or not all(is_refused(a) or a.status_code == 405 for a in answers):
            faults.append(("let in", url, [a.status_code for a in answers]))
    assert faults == []
