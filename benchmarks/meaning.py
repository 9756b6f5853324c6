"""Suggestions from meaning: their quality, time and memory, for docs/meaning.md.

python -m benchmarks.meaning
"""

import benchmarks.scratch  # noqa: F401

# isort: split
import os
import time

import numpy as np
import psutil
from django.db import transaction

from annotation.scores import OfferedScore, set_scores
from benchmarks.measuring import print_hardware, seconds, show
from benchmarks.public_data import public_corpus, public_lexicon, quietly
from evaluation.runs.services import evaluate
from intake.meaning.learning import relearn, suggest
from lexicon_app.lexicons.services import lexicon_named
from lexicon_app.models import Origin, Suggestion
from tarazu_core.meaning.pretrained import MODELS
from tarazu_core.progress import unwatched
from tarazu_core.scoring.options import Options
from tests.servers import start_tarazu

WORDS = 21_556


def time_command(name):
    started, peak = time.perf_counter(), 0
    with start_tarazu(os.environ, "generate_lexicon", "meaning", "--lexicon", "urdu") as command:
        process = psutil.Process(command.pid)
        while process.status() != psutil.STATUS_ZOMBIE:
            peak, used = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
            time.sleep(0.05)
    elapsed = time.perf_counter() - started
    show(name, f"{elapsed:.1f} s, {used:.1f} CPU s, {peak / 1e6:,.0f} MB")


def accuracies(lexicon):
    for corpus in map(public_corpus, ("reviews", "uci", "tweets")):
        for negation in False, True:
            run = evaluate(lexicon, corpus, Options("tpw-tnw", negation=negation), by=None)
            show(f"{corpus}, tpw-tnw, negation {negation}", f"{run.report['accuracy']:.1%}")


def beside_public_list(slug):
    """Its single words, with the list's scores and the estimates from English alone."""
    lexicon = public_lexicon(slug)
    listed = Suggestion.objects.filter(source__lexicon=lexicon).exclude(
        entry__spelling__contains=" "
    )
    given = {}
    for entry, scaled in listed.values_list("entry", "scaled"):
        given.setdefault(entry, set()).add(scaled)
    scores = {entry: some.pop() for entry, some in given.items() if len(some) == 1}
    lexicon.entries.exclude(pk__in=scores).update(retired=True)
    estimates = suggest(lexicon, None, by=None).estimates
    return np.array([(score, estimates[entry]) for entry, score in scores.items()]).T


def signs_of_athar():
    theirs, ours = beside_public_list("athar")
    same, is_polar = theirs * ours > 0, abs(ours) >= 0.5
    show(f"Same sign as Athar's {len(same):,} single words", f"{same.mean():.1%}")
    show(f"  of the {is_polar.mean():.0%} that do not round to 0", f"{same[is_polar].mean():.1%}")


def learning_from_labmt(lexicon):
    """labMT's ratings stand in for a team: 1,000 are accepted, a twentieth of the polar wrongly."""
    rated = Suggestion.objects.filter(source__lexicon=public_lexicon("labmt"))
    ratings = dict(rated.values_list("entry__spelling", "raw"))
    rows = [
        (e.pk, ratings[e.spelling]) for e in lexicon.entries.order_by("id") if e.spelling in ratings
    ]
    ids, raw = np.random.default_rng(0).permutation(rows).T
    ids, truth = ids.astype(int).tolist(), (raw - np.median(raw)) / raw.std()
    scores = (0.75 * truth[:1000]).round().clip(-2, 2).astype(int)

    def learned(scores):
        with transaction.atomic():
            set_scores(
                OfferedScore(pk, int(s), Origin.IMPORTED)
                for pk, s in zip(ids, scores, strict=False)
            )
        estimates = suggest(lexicon, None, by=None).estimates
        return np.array([estimates[pk] for pk in ids])

    for name, given in ("no words", []), ("1,000 others", scores):
        r = np.corrcoef(learned(given)[1000:], truth[1000:])[0, 1]
        show(f"r with labMT, after {name} are accepted", f"{r:.2f}")
    slips = np.flatnonzero(scores)[::20]
    scores[slips] *= -1
    doubted = np.argsort(-abs(scores - learned(scores)[:1000]))[:100]
    show(
        f"Of {len(slips)} planted sign slips, in the top tenth",
        f"{np.isin(slips, doubted).mean():.0%}",
    )


def main():
    print_hardware()
    for model in MODELS:
        model.fetch(unwatched)
    quietly("add_frequent_words", "--lexicon", "urdu", "--language", "ur", "--top", WORDS)
    lexicon = lexicon_named("urdu")
    time_command(f"{WORDS:,} words, the first time")
    accuracies(lexicon)
    signs_of_athar()
    learning_from_labmt(lexicon)
    time_command("The command again")
    started = time.process_time()
    elapsed = seconds(relearn, lexicon, by=None)
    show(
        "Learning again after a batch",
        f"{elapsed:.1f} s, {time.process_time() - started:.1f} CPU s",
    )


if __name__ == "__main__":
    main()
