"""One view of a model or of bare vectors, for the steps that take either."""

from dataclasses import dataclass
from typing import TypeAlias

from framekit.core.lexeme import lemmas_of
from framekit.model.model import Model
from framekit.space.space import Space

#: What a public function accepts, and hands at once to :meth:`Words.of`.
WordSource: TypeAlias = "Model | Space | Words"


@dataclass(frozen=True, eq=False)
class Words:
    """Words with vectors. Only if they have a ``model`` are their lemmas, frequencies and collocations known too."""

    model: Model | None = None
    _space: Space | None = None

    @staticmethod
    def of(source: WordSource) -> "Words":
        if isinstance(source, Words):
            return source
        return Words(source) if isinstance(source, Model) else Words(None, source)

    @property
    def space(self) -> Space:
        space = self.model.space if self.model else self._space
        assert space
        return space

    @property
    def language(self) -> str | None:
        return self.model.language.code if self.model else None

    @property
    def has_corpus(self) -> bool:
        return bool(self.model and self.model.has_corpus)

    def row(self, word: str) -> int | None:
        """Return the row of a word's vector, or None if it has none.

        A model also finds inflected forms, and gives *падать/упасть* the row of its commoner lemma.
        """
        row = self.model.find(word) if self.model else self.space.words.find(word)
        if row is None and self.model and "/" in word:
            row = min((one for one in map(self.model.find, lemmas_of(word)) if one is not None), default=None)
        return row if row is not None and row < len(self.space.words) else None
