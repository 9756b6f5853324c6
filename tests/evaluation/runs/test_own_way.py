import io
import json

from django.core.management import call_command
from django.urls import reverse

from evaluation.runs.models import Run
from evaluation.runs.own_way import own_options
from lexicon_app.models import Lexicon
from tarazu_core.scoring.options import USUAL, Options
from tests.evaluation.samples import corpus_of, run_of, suggest


def reported(*arguments):
    call_command(*arguments, "--json", stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())


def test_it_applies_wherever_no_method_is_named(
    lexicon, entries, corpus, supervisor, api_of, client_of
):
    api, client = api_of(supervisor), client_of(supervisor)

    def total(**asked):
        url = reverse("api-score", args=[lexicon.slug])
        return api.post(url, {"text": "شاندار نہیں"} | asked, format="json").json()["score"]

    assert [total(), total(negation=False), total(method="sum")] == [-2, 2, 2]
    command = "evaluate", "--lexicon", lexicon.slug, "--corpus", corpus.slug
    assert Run.objects.get(pk=reported(*command)["id"]).options == USUAL
    assert not reported(*command, "--no-negation")["negation"]

    fitted = run_of(lexicon, corpus, "tpw-tnw", once=True, fit_threshold=True)
    client.post(reverse("adopt-run", args=[fitted.pk]))
    form = {"lexicon": lexicon.slug, "corpus": corpus.slug, "scores": "all", "senses": "context"}
    run = client.post(reverse("evaluate"), form | {"method": ""}, follow=True).context["run"]
    assert run.options == Options("tpw-tnw", once=True, cutoffs=tuple(fitted.report["cutoffs"]))
    assert [total(), total(method="sum")] == [1, 2]


def test_a_lexicon_that_began_by_learning_can_answer_neutral(db):
    kinds = [("lovely film", "pos"), ("dreary film", "neg"), ("the film", "neu")] * 20
    corpus_of([(f"{text} {n}", label) for n, (text, label) in enumerate(kinds)], "films", "en")
    corpus_of([("lovely", "pos"), ("so dreary", "neg"), ("the film", "neu")], "unseen", "en")
    reported("generate_lexicon", "learned", "--lexicon", "new", "--corpus", "films")
    assert reported("evaluate", "--lexicon", "new", "--corpus", "unseen")["accuracy"] == 1
    seen = reported("evaluate", "--lexicon", "new", "--corpus", "films")
    assert seen["held_out"]["describes_run"]

    lexicon = Lexicon.objects.get(slug="new")
    learned, learning = own_options(lexicon), lexicon.imports.get()
    del learning.settings["cutoffs"]  # as format 1 left it
    learning.save()
    assert own_options(lexicon) == learned

    older = Lexicon.objects.create(slug="older", name="Older", language="en")
    suggest(older, {"fine": 1})
    reported("generate_lexicon", "learned", "--lexicon", "older", "--corpus", "films")
    assert own_options(older) == USUAL
