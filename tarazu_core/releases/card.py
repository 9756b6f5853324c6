"""A release's README.md, which Hugging Face reads as a dataset card."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from tarazu_core.credits import DAKSHINA, SourceCredit, keeps_terms, licence_id, standard_id
from tarazu_core.releases import package as files
from tarazu_core.releases.package import Field, Package

_FEATURES = {
    "string": {"dtype": "string"},
    "integer": {"dtype": "int64"},
    "number": {"dtype": "float64"},
    "array": {"sequence": "string"},
}
_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M")
_MARKUP = re.compile(r"[\\`*_\[\]<>|#&~$]")
_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "`": "'"}


def write_card(package: Package) -> bytes:
    import yaml  # off the start-up path

    front = yaml.safe_dump(_metadata(package), allow_unicode=True, sort_keys=False)
    return (f"---\n{front}---\n\n" + "\n\n".join(_paragraphs(package)) + "\n").encode()


def _metadata(package: Package) -> dict[str, Any]:
    tables: dict[str, tuple[str, Sequence[Field]]] = {
        "entries": (files.ENTRIES, files.ENTRY_FIELDS)
    }
    if package.ratings:
        tables["ratings"] = files.RATINGS, files.RATING_FIELDS
    code, licence = package.language.code, {"license": standard_id(package.licence) or "other"}
    if licence["license"] == "other":
        licence["license_name"] = licence_id(package.licence) or "custom"
    return {
        "pretty_name": f"{package.title} {package.version}",
        "language": [code.partition("-")[0]],
        **({"language_bcp47": [code]} if "-" in code else {}),
        **licence,
        "task_categories": ["text-classification"],
        "tags": ["sentiment-analysis", "lexicon", "tarazu"],
        "size_categories": [_SIZES[max(len(str(package.size)) - 3, 0)]],
        "configs": [
            {"config_name": name, "data_files": path} | ({"default": True} if not at else {})
            for at, (name, (path, _)) in enumerate(tables.items())
        ],
        "dataset_info": [
            {
                "config_name": name,
                "features": [{"name": each.name} | _FEATURES[each.type] for each in fields],
            }
            for name, (_, fields) in tables.items()
        ],
    }


def _paragraphs(package: Package) -> Iterator[str]:
    yield f"# {_text(package.title)}, release {_text(package.version)}"
    yield (
        f"A sentiment lexicon of {package.size:,} entries in {package.language} "
        f"(`{package.language.code}`), scored from −2 to +2. [The data statement]"
        f"({files.STATEMENT}) says how they were scored, and how well people agreed."
    )
    yield from map(_text, filter(str.strip, package.notes.splitlines()))
    yield "## Loading it"
    yield (
        f'```python\nimport tarazu\n\nlexicon = tarazu.load("{package.stem}.zip")  # or this folder'
        "\nlexicon.score(texts)  # a DataFrame of label and score\n```"
    )
    yield f"It then scores with `{json.dumps(package.options.as_json())}`. For the table alone:"
    yield (
        "```python\nfrom datasets import load_dataset\n\n"
        f'entries = load_dataset("{package.stem}", "entries")  # this folder, or its Hub name'
        "\n```"
    )
    yield from _contents(package)
    yield from _evaluations(package)
    yield from _licences(package)
    yield "## Citing it"
    yield _citation(package)


def _contents(package: Package) -> Iterator[str]:
    yield "## Files"
    yield (
        f"`{files.DESCRIPTOR}` has the way of scoring, the negators and each file's checksum. "
        f"`{package.stem}.csv` is for spreadsheets. `{files.ENTRIES}` has the entries exactly:"
    )
    yield _table(("Field", "Holds"), ((each.name, each.description) for each in files.ENTRY_FIELDS))
    if not package.ratings:
        yield "No score comes from a batch of ratings, so there is no file of ratings."
        return
    yield (
        f"`{files.RATINGS}` has the {package.ratings:,} ratings behind the scores: the last tags "
        "of each accepted gate, and the answers that a panel's mean pools."
    )
    fields = files.RATING_FIELDS
    yield _table(("Field", "Holds"), ((each.name, each.description) for each in fields))


def _evaluations(package: Package) -> Iterator[str]:
    if not package.evaluations:
        return
    yield "## Evaluation"
    yield "Each figure is measured with this release's own entries."
    header = ("Corpus", "Method", "Texts", "Accuracy", "95% interval", "Commonest label")
    rows = (
        (
            f"{each.corpus} ({each.credit})" if each.credit else each.corpus,
            each.method,
            f"{each.texts:,}",
            f"{each.accuracy:.1%}",
            "{:.1%} to {:.1%}".format(*each.interval),
            f"{each.baseline:.1%}",
            f"{each.macro_f1:.1%}",
            each.caution,
        )
        for each in package.evaluations
    )
    yield _table((*header, "Macro F1", "Note"), rows)


def _licences(package: Package) -> Iterator[str]:
    yield "## Licence and sources"
    yield f"Licence: {_text(package.licence)}."
    if package.credits:
        yield "\n".join(f"- {_credit(each, package.licence)}" for each in package.credits)
    if package.language.code == "ur" and DAKSHINA not in package.credits:
        yield (
            "Tarazu reads Roman Urdu with a transliterator that is no part of this release. It is "
            f"fitted on {_credit(DAKSHINA, DAKSHINA.licence)}"
        )


def _credit(source: SourceCredit, licence: str) -> str:
    name = f"[{_text(source.name)}]({source.url})" if source.url else _text(source.name)
    parts = [name, _text(source.credit), _text(source.licence)]
    binding = "" if keeps_terms(licence, source.licence) else f" {files.STILL_APPLIES}"
    return ", ".join(filter(None, parts)) + "." + binding


def _citation(package: Package) -> str:
    fields = {
        "title": package.title,
        "author": package.author,
        "version": package.version,
        "year": str(package.created_at.year),
        "note": f"Sentiment lexicon, made with Tarazu. Licence: {package.licence}",
    }
    lines = "".join(f"  {name} = {{{_tex(value)}}},\n" for name, value in fields.items() if value)
    return f"```bibtex\n@misc{{{licence_id(package.stem)},\n{lines}}}\n```"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *([_text(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _text(typed: str) -> str:
    """What somebody typed, on one line, so that Markdown shows it as it is."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(typed.split()))


def _tex(typed: str) -> str:
    line = " ".join(typed.split())
    return re.sub(r"[\\{}%&#_$~^`]", lambda mark: _TEX.get(mark[0], f"\\{mark[0]}"), line)
