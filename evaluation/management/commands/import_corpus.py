from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from evaluation.corpora.store import MOVIE_REVIEWS, import_movie_reviews, store_corpus
from lexicon_app.commands import TarazuCommand, add_import_arguments, naming_options, progress_bar
from tarazu_core.errors import TarazuError
from tarazu_core.formats.corpora.folders import files_in_folder
from tarazu_core.formats.corpora.reading import CorpusOptions, read_corpus, read_files
from tarazu_core.formats.refusals import name_of, read_within_limit
from tarazu_core.languages import get_language

SHOWN = 20


class Command(TarazuCommand):
    help = "Store labelled texts to evaluate lexicons on."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help=f"a table, a folder or zip with one folder a label, or {MOVIE_REVIEWS}")
        add("--corpus", required=True, metavar="SLUG")
        add("--language", help="ur, ur-Latn (Roman Urdu), en or another code")
        add("--name", default="")
        add("--credit", default="", help="who labelled the texts")
        add("--text-column", default="", metavar="C", help="a name, or a number from 1")
        add("--label-column", default="", metavar="C")
        add_import_arguments(parser)

    def run(self, *args: Any, **options: Any) -> dict[str, Any]:
        path, slug, language = Path(options["file"]), options["corpus"], options["language"]
        with progress_bar() as progress, naming_options():
            if options["file"] == MOVIE_REVIEWS:
                return import_movie_reviews(slug, by=None, progress=progress).summary()
            if not language:
                raise TarazuError("Give the texts' language with --language, such as ur-Latn.")
            choices = CorpusOptions.among(options)
            if path.is_dir():
                reading = read_files(files_in_folder(path), choices)
            else:
                reading = read_corpus(read_within_limit(path), name_of(path), choices)
            about = {"name": options["name"], "credit": options["credit"]}
            return store_corpus(
                reading, slug, language, by=None, progress=progress, **about
            ).summary()

    def describe(self, report: dict[str, Any]) -> str:
        counts = ", ".join(f"{count:,} {label}" for label, count in report["labels"].items())
        meanings = ", ".join(f"{written} = {label}" for written, label in report["read_as"].items())
        lines = [
            f"{report['corpus']} holds {report['texts']:,} texts: {counts}.",
            *(f"The {role} is {column}." for role, column in report.get("columns", {}).items()),
            f"Labels were read as: {meanings}.",
            f"Repeats of an earlier text, all kept: {report['duplicates']:,}. "
            f"Texts whose copies differ in label: {report['conflicts']:,}.",
            f"Left out: {len(report['rejected']):,}.",
        ]
        by_reason: dict[str, list[str]] = {}
        for row in report["rejected"]:
            by_reason.setdefault(row["reason"], []).append(row.get("file", f"line {row['line']}"))
        for reason, places in list(by_reason.items())[:SHOWN]:
            more = f" and {len(places) - 5:,} more" if len(places) > 5 else ""
            lines.append(f"  {reason} ({', '.join(places[:5])}{more})")
        if report["other_script"]:
            language = get_language(report["language"])
            lines.append(f"Check --language: most of this is not in the script of {language}.")
        return "\n".join(lines)
