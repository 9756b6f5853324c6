"""How well predicted labels agree with a corpus's own. Every share is from 0 to 1."""

from typing import Any

import numpy as np

from tarazu_core.labels import NAMES, NEUTRAL
from tarazu_core.statistics.agreement import wilson
from tarazu_core.text.analysis import Floats, Ints, Mask

Figures = dict[str, Any]


def share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def accuracy_of(labels: Ints, predicted: Ints) -> Figures:
    right = int((labels == predicted).sum())
    return {
        "n": len(labels),
        "correct": right,
        "accuracy": share(right, len(labels)),
        "interval": list(wilson(right, len(labels))) if len(labels) else None,
    }


def measure(labels: Ints, predicted: Ints, totals: Floats) -> Figures:
    """Macro F1 is over the corpus's classes: one that it lacks has no recall to average."""
    confusion = {
        name: {
            other: int((predicted[labels == label] == guess).sum())
            for guess, other in NAMES.items()
        }
        for label, name in NAMES.items()
    }
    classes = {name: _class_figures(confusion, name) for name in confusion}
    classes = {name: figures for name, figures in classes.items() if figures["support"]}
    majority = max(classes, key=lambda name: classes[name]["support"])
    return accuracy_of(labels, predicted) | {
        "baseline": {"label": majority, "accuracy": classes[majority]["support"] / len(labels)},
        "macro_f1": sum(figures["f1"] for figures in classes.values()) / len(classes),
        "classes": classes,
        "confusion": confusion,
        "ties": int((totals == 0).sum()),
        "polar": _polar_figures(labels, predicted, undecided(predicted, totals)),
    }


def undecided(predicted: Ints, totals: Floats) -> Mask:
    """Texts that the words did not settle, whatever the method then calls them."""
    return (totals == 0) | (predicted == NEUTRAL)


def _class_figures(confusion: dict[str, dict[str, int]], name: str) -> Figures:
    right, support = confusion[name][name], sum(confusion[name].values())
    called = sum(row[name] for row in confusion.values())
    return {
        "precision": share(right, called),
        "recall": share(right, support),
        "f1": share(2 * right, support + called),
        "support": support,
    }


def _polar_figures(labels: Ints, predicted: Ints, tied: Mask) -> Figures:
    """The positive and negative texts alone, with ties counted apart."""
    polar = labels != NEUTRAL
    decided = accuracy_of(labels[polar & ~tied], predicted[polar & ~tied])
    return accuracy_of(labels[polar], predicted[polar]) | {
        "ties": int((polar & tied).sum()),
        "decided": decided,
    }


def paired_test(first_right: Mask, second_right: Mask) -> Figures:
    """McNemar's exact two-sided test on the texts that just one of two runs gets right."""
    from scipy.special import bdtr

    only_first = int((first_right & ~second_right).sum())
    only_second = int((second_right & ~first_right).sum())
    tail = bdtr(min(only_first, only_second), only_first + only_second, 0.5)
    return {
        "n": len(first_right),
        "accuracy_first": share(first_right.sum(), len(first_right)),
        "accuracy_second": share(second_right.sum(), len(second_right)),
        "only_first": only_first,
        "only_second": only_second,
        "p": float(np.minimum(1, 2 * tail)),
    }
