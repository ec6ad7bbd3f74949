"""Match what was typed against names, and put the best match first. Nothing here needs a window."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Generic, NamedTuple, TypeVar

Item = TypeVar("Item")
Words = tuple[str, ...]

_FILLERS = frozenset(("a", "an", "and", "the", "of", "to", "how", "do", "i", "is", "what", "where", "s"))
_MAX_WORDS = 8
_MIN_TYPO_LETTERS = 4  # a shorter word is near too many others
_MIN_SIMILARITY = 0.78


class Names(NamedTuple):
    """All that a thing can be found by."""

    title: str
    keywords: tuple[str, ...] = ()
    description: str = ""
    handicap: float = 0.0  # added to its rank


def words_of(text: str) -> Words:
    """Without case, accents, punctuation or a plural's s. Greek letters are spelled: γ is gamma."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    letters = re.sub("[\u0300-\u036f]", "", letters)
    letters = re.sub("[α-ω]", lambda greek: f" {unicodedata.name(greek[0]).split()[-1].lower()} ", letters)
    words = re.findall(r"[^\W_]+", letters)
    words = [word for word in words if word not in _FILLERS] or words
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _begin(typed: Words, words: Words) -> bool:
    """Whether each typed word is the start of one of `words`."""
    return all(any(word.startswith(start) for word in words) for start in typed)


class _Indexed:
    def __init__(self, names: Names) -> None:
        self.title, self.keywords = words_of(names.title), [words_of(each) for each in names.keywords]
        self.named = self.title + tuple(word for keyword in self.keywords for word in keyword)
        self.described = self.named + words_of(names.description)
        self.handicap = names.handicap

    def rank(self, typed: Words) -> float | None:
        """The smaller, the better; None is no match."""
        matches = (
            typed == self.title,
            typed in self.keywords,
            set(typed) <= set(self.title),
            _begin(typed, self.title),
            any(_begin(typed, keyword) for keyword in self.keywords),
            _begin(typed, self.named),
            _begin(typed, self.described),
        )
        return matches.index(True) + self.handicap if any(matches) else None


class Index(Generic[Item]):
    """Things that can be found by their names."""

    def __init__(self, items: Iterable[tuple[Item, Names]]) -> None:
        self._items = [(item, _Indexed(names)) for item, names in items]
        self._vocabulary = tuple({word for _, names in self._items for word in names.described})

    def find(self, query: str) -> list[tuple[float, Item]]:
        """The matches with their ranks, best first. Equal ones keep the order in which they were given."""
        typed = tuple(map(self._corrected, words_of(query)[:_MAX_WORDS]))
        ranked = ((names.rank(typed), item) for item, names in self._items if typed)
        return sorted(((rank, item) for rank, item in ranked if rank is not None), key=lambda each: each[0])

    def _corrected(self, word: str) -> str:
        """A word that starts no known word is taken for a misspelling of the nearest one."""
        if len(word) < _MIN_TYPO_LETTERS or _begin((word,), self._vocabulary):
            return word
        return next(iter(get_close_matches(word, self._vocabulary, 1, _MIN_SIMILARITY)), word)
