"""What the commands that add words share."""

from argparse import ArgumentTypeError
from typing import Any

from django.core.management.base import CommandParser
from django.template.defaultfilters import pluralize

from lexicon_app.commands import TarazuCommand

_LISTED = 20
_COUNTS = ("added", "updated", "unchanged", "duplicates")


class ImportCommand(TarazuCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--lexicon", required=True, metavar="SLUG", help="created if need be")
        parser.add_argument(
            "--language", metavar="CODE", default="", help="of a new lexicon (default: ur)"
        )

    def describe(self, report: dict[str, Any]) -> str:
        counts = ", ".join(f"{report[name]:,} {name}" for name in _COUNTS)
        rows = f"{report['rows']:,} row{pluralize(report['rows'])}"
        lines = [f"{rows}: {counts}, {len(report['rejected']):,} rejected."]
        if report["accepted"]:
            lines.append(f"Scores adopted as accepted: {report['accepted']:,}.")
        rejected = [f"Rejected line {row['line']}: {row['reason']}" for row in report["rejected"]]
        conflicts = [
            f"Conflict: “{found['word']}” scores {', '.join(f'{s:g}' for s in found['scores'])} on "
            f"lines {', '.join(map(str, found['lines']))}. The first counts."
            for found in report["conflicts"]
        ]
        for listed in (rejected, conflicts):
            lines += listed[:_LISTED]
            if len(listed) > _LISTED:
                lines.append(f"… and {len(listed) - _LISTED:,} more, which --json lists.")
        lines += report["notes"]
        if report["outranked_by"]:
            lines.append(
                f"“{report['outranked_by']}” stays the preferred source, so its suggestions come "
                f"before these. To change that, run: prefer_import {report['lexicon']}"
            )
        return "\n".join(lines)


def how_many(typed: str) -> int:
    if not typed.isdecimal() or int(typed) < 1:
        raise ArgumentTypeError(f"“{typed}” is not a whole number from 1 up")
    return int(typed)
