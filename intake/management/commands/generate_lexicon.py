from argparse import ArgumentParser
from typing import Any

from intake.generators.registry import all_fields, generate, generators
from lexicon_app.commands import TarazuCommand, progress_bar

_SHORT_OPTIONS = {"steps": ["-K"]}


class Command(TarazuCommand):
    help = "Have a generator suggest scores. Accepted scores are kept."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("generator", type=str.lower, choices=list(generators()))
        parser.add_argument("--lexicon", required=True, metavar="SLUG", help="made if it is new")
        parser.add_argument("--language", default="", metavar="CODE", help="of a new lexicon")
        for name, field in all_fields().items():
            readers = ", ".join(code for code, each in generators().items() if name in each.fields)
            default = f" (default: {field.initial})" if field.initial else ""
            told = f"{readers}: {field.label}{default}"
            parser.add_argument(f"--{name}", *_SHORT_OPTIONS.get(name, []), help=told)

    def run(self, *, generator: str, lexicon: str, language: str, **options: Any) -> dict[str, Any]:
        given = {name: options[name] for name in all_fields() if options[name] is not None}
        if notice := generators()[generator].notice():
            self.stderr.write(notice, str)
        with progress_bar() as progress:
            source = generate(
                generator, given, slug=lexicon, language=language, by=None, progress=progress
            )
        report = {"lexicon": lexicon, "generator": generator}
        return report | generators()[generator].report(source) | source.summary

    def describe(self, report: dict[str, Any]) -> str:
        counts = "{lexicon}: {added:,} entries added, {updated:,} updated, {unchanged:,} unchanged."
        more = generators()[report["generator"]].describe(report)
        return "\n".join([counts.format_map(report), *more])
