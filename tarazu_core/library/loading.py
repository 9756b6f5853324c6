"""From a release or any lexicon file to a `Lexicon`."""

import warnings
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any

from tarazu_core.errors import TarazuError
from tarazu_core.languages import Language, get_language
from tarazu_core.library.lexicon import Lexicon
from tarazu_core.releases.reading import read_release
from tarazu_core.releases.rows import summed_score


def load(path: str | PathLike[str], language: str | None = None, **reading: Any) -> Lexicon:
    """Load a release (its zip or its folder), or any lexicon file that Tarazu imports.

    A file, or a release of format 1, needs its `language`, such as "ur" or "en". The other
    keywords are the options of `import_lexicon`, such as `scale="-5:5"` or `word_column="term"`.
    """
    if not isinstance(path, str | PathLike):
        raise TarazuError(f"Give the path of a release or a file, not a {type(path).__name__}.")
    path = Path(path).expanduser()
    if not path.exists():
        raise TarazuError(f"There is no file {path.absolute()}. Give a release or a lexicon file.")
    release = read_release(path)
    if release is None:
        return _load_file(path, _language_of(path, language), reading)
    if reading:
        raise TarazuError(f"A release says how it is read. Leave out {', '.join(reading)}.")
    rules = release.language or _language_of(path, language)
    if language and get_language(language).code != rules.code:
        raise TarazuError(f"This release is in “{rules.code}”. Load it without language=.")
    entries = release.entries
    summed = list(map(summed_score, entries["score"], entries["origin"], entries["mean"]))
    return Lexicon(path.name, entries, summed, rules, release.options, release.corrections)


def _language_of(path: Path, code: str | None) -> Language:
    if not code:
        raise TarazuError(
            f"{path.name} does not state its language. Give it, as in "
            f'tarazu.load("{path.name}", language="ur").'
        )
    return get_language(code)


def _load_file(path: Path, language: Language, options: dict[str, Any]) -> Lexicon:
    """With the entries and suggestions that importing the file would give."""
    from tarazu_core.formats.lexicons.merging import gather  # a release needs no file reader
    from tarazu_core.formats.lexicons.options import LexiconOptions
    from tarazu_core.formats.lexicons.reading import read_path
    from tarazu_core.formats.refusals import Unsettled

    known = [each.name for each in fields(LexiconOptions)]
    if unknown := sorted(options.keys() - known):
        raise TarazuError(f"There is no option {unknown[0]}=. Choose from {', '.join(known)}.")
    as_typed = {name: _as_typed(name, value) for name, value in options.items()}
    try:
        reading = read_path(path, **as_typed)
    except Unsettled as question:
        keyword = question.option.replace("-", "_")
        raise TarazuError(f"{question} Give tarazu.load the option {keyword}=.") from None
    words = gather(reading.candidates, language)
    scored = {key: word for key, word in words.distinct.items() if word.folded is not None}
    if not scored:
        raise TarazuError(
            f"{path.name} has no scores. Name their column with score_column=, or give a plain "
            'list its sign with polarity="positive" or "negative".'
        )
    if rejected := [*reading.rejected, *words.rejected]:
        first = rejected[0]
        told = f"Rows of {path.name} left out: {len(rejected):,}. Line {first.line}: {first.reason}"
        warnings.warn(told, stacklevel=3)
    entries: dict[str, list[Any]] = {"word": [spelling for spelling, *_ in scored]}
    for name in ("pos", "sense", "folded", "scaled", "raw", "frequency", "gloss"):
        column = [getattr(word, name) for word in scored.values()]
        entries["score" if name == "folded" else name] = column
    return Lexicon(path.name, entries, entries["scaled"], language)


def _as_typed(name: str, value: Any) -> Any:
    """The reader takes options as the command line gives them."""
    if name == "skip_rejected":
        return bool(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return ":".join(map(str, value))
    return "" if value is None else str(value)
