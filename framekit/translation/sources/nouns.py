"""The nouns that come with framekit, as a source of translations."""

from itertools import permutations

from framekit.lexicon import LANGUAGES, concepts, is_offensive
from framekit.translation.sources.base import NOUN, Direction, Sense, Source

#: Its first word ranks between a dictionary's first sense and its second. Its further words are often mere kin.
_WEIGHT, _LATER = 0.7, 0.5


class NounLexicon(Source):
    """About 3,000 model-labelled concepts in Russian, English, French and German."""

    name = "framekit's nouns"

    def directions(self) -> list[Direction]:
        return list(permutations(LANGUAGES, 2))

    def senses(self, word: str, pos: str, direction: Direction) -> list[Sense]:
        source, target = direction
        return [
            Sense((other,), _WEIGHT * _LATER ** (rank + place))
            for rank, concept in enumerate(concepts(word, source) if pos in (NOUN, "") else ())
            for place, other in enumerate(concept.words(target))
            if not is_offensive(other, target)
        ]
