"""From the name of a phrase, as a label or as typed, to its predicate and noun."""

import re

import numpy as np

from framekit.corpus.languages import Grammar
from framekit.corpus.relations import RELATIONS, find_pairs
from framekit.corpus.tags import Tag
from framekit.text import clean

Pair = tuple[str, str]

_GLOSS = re.compile(r"\([^()]*\)")
_WORD = re.compile(r"\w+(?:['’-]\w+)*")


def label(pair: Pair) -> str:
    return "_".join(pair)


def parse_phrase(name: str, language: Grammar | None = None) -> Pair | None:
    """Split ``predicate_noun``, or lemmatise a typed phrase. Return None if it has no such two words.

    A gloss in brackets is ignored. Without a ``language``, two words are taken as they stand.

    >>> from framekit.corpus.languages import get_language
    >>> parse_phrase("sharp_knife"), parse_phrase("Острые иглы (у ежа)", get_language("ru"))
    (('sharp', 'knife'), ('острый', 'игла'))
    """
    name = clean(_GLOSS.sub(" ", name))
    if "_" in name:
        predicate, _, noun = (part.strip() for part in name.partition("_"))
        return (predicate, noun) if predicate and noun else None
    if language and language.has_tagger and (pair := _related(name.lower(), language)):
        return pair
    words = _WORD.findall(name)
    if len(words) != 2:
        return None
    if language is None or language.code is None:
        return words[0], words[1]
    predicate, noun = (language.analyse(word.lower())[0][0] for word in words[:: language.adjective_steps[0]])
    return predicate, noun


def is_bare_phrase(name: str, language: Grammar | None) -> bool:
    """Tell whether a typed name is one predicate and one noun, with no more than function words and a gloss."""
    name = clean(_GLOSS.sub(" ", name)).lower()
    words = _WORD.findall(name)
    if re.search("[,:;/]", name) or not (language and language.has_tagger):
        return len(words) == 2 and not re.search("[,:;/]", name)
    readings = ([reading[1] for reading in language.analyse(word)] for word in words)
    content = [set(tags) for tags in readings if not Tag.AUX <= tags[0] <= Tag.PART]
    return len(content) == 2 and any(
        one & {Tag.ADJ, Tag.VERB} and other & {Tag.NOUN, Tag.PROPN} for one, other in (content, content[::-1])
    )


def _related(phrase: str, language: Grammar) -> Pair | None:
    """Return the first predicate that has a noun, with that noun."""
    from framekit.corpus.annotate import annotate

    annotation = annotate(phrase, language)
    tags = annotation.text.reading_tags.take(annotation.text.tokens)
    for relation in ("modifier", "predicative", "subject", "object"):
        predicates, nouns = find_pairs(annotation.text, relation, np.flatnonzero(RELATIONS[relation].take(tags)))
        if len(predicates):
            first = np.argmin(predicates)
            return annotation.lemmas[predicates[first]], annotation.lemmas[nouns[first]]
    return None
