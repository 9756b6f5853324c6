"""The two pretrained models: the languages that they know, and getting their files."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tarazu_core.credits import SourceCredit
from tarazu_core.errors import TarazuError
from tarazu_core.languages import Language
from tarazu_core.progress import Progress
from tarazu_core.transliteration.text import ROMAN, URDU

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
# As their makers list them.
_LABSE_LANGUAGES = """
af:Afrikaans am:Amharic ar:Arabic as:Assamese az:Azerbaijani be:Belarusian bg:Bulgarian bn:Bengali
bo:Tibetan bs:Bosnian ca:Catalan ceb:Cebuano co:Corsican cs:Czech cy:Welsh da:Danish de:German
el:Greek en:English eo:Esperanto es:Spanish et:Estonian eu:Basque fa:Persian fi:Finnish fr:French
fy:Frisian ga:Irish gd:Gaelic gl:Galician gu:Gujarati ha:Hausa haw:Hawaiian he:Hebrew hi:Hindi
hmn:Hmong hr:Croatian ht:Haitian hu:Hungarian hy:Armenian id:Indonesian ig:Igbo is:Icelandic
it:Italian ja:Japanese jv:Javanese ka:Georgian kk:Kazakh km:Khmer kn:Kannada ko:Korean ku:Kurdish
ky:Kyrgyz la:Latin lb:Luxembourgish lo:Lao lt:Lithuanian lv:Latvian mg:Malagasy mi:Maori
mk:Macedonian ml:Malayalam mn:Mongolian mr:Marathi ms:Malay mt:Maltese my:Burmese ne:Nepali
nl:Dutch no:Norwegian ny:Chichewa or:Odia pa:Punjabi pl:Polish pt:Portuguese ro:Romanian ru:Russian
rw:Kinyarwanda si:Sinhala sk:Slovak sl:Slovenian sm:Samoan sn:Shona so:Somali sq:Albanian
sr:Serbian st:Sesotho su:Sundanese sv:Swedish sw:Swahili ta:Tamil te:Telugu tg:Tajik th:Thai
tk:Turkmen tl:Tagalog tr:Turkish tt:Tatar ug:Uyghur uk:Ukrainian ur:Urdu uz:Uzbek vi:Vietnamese
wo:Wolof xh:Xhosa yi:Yiddish yo:Yoruba zh:Chinese zu:Zulu
"""
_MINILM_LANGUAGES = """
ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my
nl no pl pt ro ru sk sl sq sr sv th tr uk ur vi zh
"""
_NAMES = dict(each.split(":") for each in _LABSE_LANGUAGES.split())
_SAME_LANGUAGE = {"nb": "no", "fil": "tl", "zh-Hans": "zh", "zh-Hant": "zh"}


class Model(NamedTuple):
    name: str
    authors: str
    revision: str
    megabytes: int
    languages: frozenset[str]
    layers: int | None = None  # how many are used, if not all
    folder: Path | None = None  # where the user keeps it, if not in Hugging Face's cache

    @property
    def repository(self) -> str:
        return f"sentence-transformers/{self.name}"

    @property
    def credit(self) -> SourceCredit:
        url = f"https://huggingface.co/{self.repository}"
        return SourceCredit(self.name, self.authors, "Apache 2.0", url)

    @property
    def language_names(self) -> list[str]:
        return sorted(_NAMES[code] for code in self.languages)

    def knows(self, language: Language) -> bool:
        code = language_read(language).code
        return _SAME_LANGUAGE.get(code, code) in self.languages

    def found(self) -> Path | None:
        """Its folder, if all its files are on this computer."""
        if self.folder:
            return self.folder
        from huggingface_hub import try_to_load_from_cache

        paths = [
            try_to_load_from_cache(self.repository, name, revision=self.revision) for name in _FILES
        ]
        return Path(str(paths[0])).parent if all(isinstance(p, str) for p in paths) else None

    def fetch(self, progress: Progress) -> Path:
        """Its folder, after a download if need be."""
        if folder := self.found():
            return folder
        import httpx2
        from huggingface_hub import hf_hub_download

        step = f"Downloading {self.name} ({self.megabytes:,} MB), only this once"
        progress(0, step)
        bar = _bar(progress, step, self.megabytes * 1e6)
        try:
            for name in _FILES:
                path = hf_hub_download(
                    self.repository, name, revision=self.revision, tqdm_class=bar
                )
        except (OSError, RuntimeError, httpx2.HTTPError) as failure:
            raise TarazuError(
                f"{self.name} could not be downloaded. Check the internet connection and "
                f"that {self.megabytes:,} MB of disk are free, and try again. Or "
                f"copy {', '.join(_FILES)} from huggingface.co/{self.repository} into a folder, "
                "and start Tarazu with TARAZU_MODELS set to that folder."
            ) from failure
        return Path(path).parent


# LaBSE's early layers tell a single word's sentiment as well as all twelve do.
LABSE = Model(
    "LaBSE",
    "Feng, Yang, Cer, Arivazhagan and Wang (2022)",
    "836121a0533e5664b21c7aacc5d22951f2b8b25b",
    1893,
    frozenset(_NAMES),
    layers=4,
)
MINILM = Model(
    "paraphrase-multilingual-MiniLM-L12-v2",
    "Reimers and Gurevych (2020)",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    480,
    frozenset(_MINILM_LANGUAGES.split()),
)
MODELS = (LABSE, MINILM)


def language_read(language: Language) -> Language:
    """The models read Roman Urdu only after it is transliterated."""
    return URDU if language.code == ROMAN.code else language


def models_for(languages: Sequence[Language], folders: Sequence[Path] = ()) -> list[Model]:
    """The models that know all these languages. With `folders`, only those that are in them."""
    models = sorted(map(_model_in, folders), key=lambda each: -each.megabytes) or list(MODELS)
    for language in languages:
        if not any(model.knows(language) for model in models):
            raise TarazuError(
                f"The model does not know the language “{language}”, so it will not guess. "
                f"It knows these: {', '.join(models[0].language_names)}."
            )
    return [model for model in models if all(map(model.knows, languages))]


def _model_in(folder: Path) -> Model:
    if missing := [name for name in _FILES if not (folder / name).is_file()]:
        raise TarazuError(f"TARAZU_MODELS names {folder}, which lacks {', '.join(missing)}.")
    try:
        origin = json.loads((folder / "config.json").read_bytes())["_name_or_path"]
    except (OSError, ValueError, KeyError, TypeError):
        origin = ""
    for model in MODELS:
        if model.name in origin:
            return model._replace(folder=folder)
    names = " nor ".join(model.repository for model in MODELS)
    raise TarazuError(f"TARAZU_MODELS names {folder}, which holds neither {names}.")


def _bar(progress: Progress, step: str, size: float) -> Any:
    """A class of progress bar that draws nothing and reports to `progress`."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(disable=True, initial=options.get("initial", 0))

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(min(self.n / size, 1), step)

    return Bar
