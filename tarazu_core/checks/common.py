"""Ways of finding related words that hold in any language."""

from collections.abc import Iterator

from tarazu_core.checks.base import Related, Vocabulary, may_share_class


def other_classes(vocabulary: Vocabulary) -> Iterator[Related]:
    """The same spelling under two parts of speech."""
    return (pair for pair in vocabulary.namesakes() if not may_share_class(*pair))


def same_key(vocabulary: Vocabulary) -> Iterator[Related]:
    """Spellings that differ only in capitals or optional marks."""
    return (pair for pair in vocabulary.namesakes() if may_share_class(*pair))
