from typing import Any

from django.core.management.base import CommandParser

from evaluation.impact.listing import impact_of
from evaluation.management.arguments import add_run_arguments, run_from
from evaluation.runs.record import record_of
from lexicon_app.commands import TarazuCommand
from lexicon_app.web.tags import signed
from tarazu_core.errors import TarazuError


class Command(TarazuCommand):
    help = (
        "Make a run, and list the unreviewed entries that weigh most on it and the missing words."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add_run_arguments(parser)
        parser.add_argument("--top", type=int, default=20, metavar="N")

    def run(self, *args: Any, **options: Any) -> dict[str, Any]:
        top = options["top"]
        if not 0 < top < 10**9:
            raise TarazuError("--top is how many entries to list, from 1 up.")
        run = run_from(options)
        impact = impact_of(record_of(run), run.lexicon, top, top, viewer=None)
        return {"run": run.pk} | impact.summary()

    def describe(self, report: dict[str, Any]) -> str:
        lines = [
            f"{'uses':>8}{'score':>8}{'texts':>8}  entries that weigh most on run {report['run']}"
        ]
        lines += [
            f"{entry['uses']:>8,}{signed(entry['score']):>8}{signed(entry['lean']):>8}  "
            f"{entry['word']} {entry['pos']} {entry['sense']}".rstrip()
            for entry in report["entries"]
        ]
        lines += ["", f"{'uses':>8}  words that the lexicon lacks"]
        lines += [
            f"{gap['uses']:>8,}  {gap['word']} {gap['pos']}".rstrip() for gap in report["missing"]
        ]
        return "\n".join(lines)
