"""The fitted weights and their file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tarazu_core.transliteration.letters import LetterModel

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
CREDIT = (
    "Fitted on the Urdu part of the Dakshina dataset: Roark, Wolf-Sonkin, Kirov, Mielke, Johny, "
    "Demirşahin and Hall (2020). Like the dataset, these weights are under CC BY-SA 4.0."
)


@dataclass(frozen=True)
class Weights:
    letters: LetterModel
    word_counts: dict[str, int]  # Urdu words, for the frequency prior
    usual_spellings: dict[str, str]  # Roman words that the two above would get wrong

    def save(self, path: Path) -> None:
        words = sorted(self.word_counts)
        arrays = {
            "credit": _packed([CREDIT]),
            "groups": _packed(self.letters.groups),
            "words": _packed(words),
            "counts": np.array([self.word_counts[word] for word in words], np.uint16),
            "roman": _packed(list(self.usual_spellings)),
            "urdu": _packed(list(self.usual_spellings.values())),
        }
        layers = [layer.astype(np.float16) for layer in self.letters.layers]
        with path.open("wb") as file:
            np.savez_compressed(file, *layers, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Weights":
        with np.load(path) as arrays:
            layers = [
                arrays[name].astype(np.float32)
                for name in sorted(arrays)
                if name.startswith("arr_")
            ]
            return cls(
                LetterModel(_unpacked(arrays["groups"]), layers),
                dict(zip(_unpacked(arrays["words"]), arrays["counts"].tolist(), strict=True)),
                dict(zip(_unpacked(arrays["roman"]), _unpacked(arrays["urdu"]), strict=True)),
            )


def _packed(lines: list[str]) -> np.ndarray:
    return np.frombuffer("".join(f"{line}\n" for line in lines).encode(), np.uint8)


def _unpacked(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().splitlines()
