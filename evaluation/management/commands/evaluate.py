from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from evaluation.management.arguments import add_run_arguments, run_from
from evaluation.runs.record import record_of
from evaluation.runs.texts import csv_of
from lexicon_app.commands import TarazuCommand
from lexicon_app.web.tags import percent
from tarazu_core.drafts import write_file


class Command(TarazuCommand):
    help = "Measure a lexicon on a labelled corpus, and keep the run."

    def add_arguments(self, parser: CommandParser) -> None:
        add_run_arguments(parser)
        parser.add_argument("-o", "--output", type=Path, help="write each text's outcome as CSV")

    def run(self, *args: Any, **options: Any) -> dict[str, Any]:
        run = run_from(options)
        if options["output"]:
            write_file(options["output"], csv_of(record_of(run), None))
        self.heading = f"{run} (run {run.pk}): {run.method_name}"
        return run.summary()

    def describe(self, report: dict[str, Any]) -> str:
        low, high = map(percent, report["interval"])
        baseline, polar, used = report["baseline"], report["polar"], report["scores_used"]
        lines = [self.heading, *_familiarity(report["held_out"])]
        lines += [
            f"Accuracy {percent(report['accuracy'])} ({low} to {high}) on {report['n']:,} texts; "
            f"always “{baseline['label']}” gets {percent(baseline['accuracy'])}",
            f"Macro F1 {percent(report['macro_f1'])}; {report['ties']:,} ties",
            f"Positive and negative texts alone: {percent(polar['accuracy'])}, or "
            f"{percent(polar['decided']['accuracy'])} without their {polar['ties']:,} ties",
            f"Coverage {percent(report['polar_coverage']['words'])} by polar words; scores used: "
            f"{used['accepted']:,} accepted, {used['suggested']:,} only suggested",
            "",
            _row("", "precision", "recall", "F1", *(f"as {name}" for name in report["confusion"])),
        ]
        for name, figures in report["classes"].items():
            shares = (percent(figures[key]) for key in ("precision", "recall", "f1"))
            lines.append(_row(name, *shares, *report["confusion"][name].values()))
        return "\n".join(lines + report["notes"])


def _familiarity(held_out: dict[str, Any] | None) -> list[str]:
    if not held_out:
        return []
    accuracy = percent(held_out["accuracy"])
    if held_out["because"] == "learned":
        return [
            "The lexicon was learned from these texts, which flatters it.",
            f"Held-out accuracy of the learned words alone: {accuracy}"
            if held_out["describes_run"]
            else "The run's scores, texts or method differ from those that were measured at "
            "learning, so it has no held-out figure.",
        ]
    return [
        "Words were chosen for review on these texts, which flatters the lexicon.",
        f"Held-out accuracy {accuracy} on {held_out['n']:,} texts"
        if held_out["describes_run"]
        else "Too few texts were held out to give a figure of their own.",
    ]


def _row(name: str, *cells: object) -> str:
    return f"{name:<8}" + "".join(f"{cell:>12}" for cell in cells)
