"""Participles as predicates. A Russian model counts *заострённый* under *заострить*, so its nouns are sought anew."""

from collections.abc import Iterator

import numpy as np

from framekit.corpus.relations import find_modified
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.model.corpus import Occurrences
from framekit.model.model import Model
from framekit.text import fold


def as_participle(model: Model, word: str) -> str | None:
    """Return the citation form of a typed word if it is a participle with no lemma of its own in the model."""
    found = model.find(word)
    if found is None or model.tags[found] != Tag.VERB or model.vocabulary.find(word) is not None:
        return None
    participle = model.language.participle(fold(word))
    return participle if participle and model.find(participle) == found else None


def participle_phrases(model: Model, participle: str) -> Iterator[Occurrences]:
    """Yield, shard by shard, the places where a participle modifies a noun."""
    verb = model.index(participle)
    if not model.has_corpus:
        raise FramekitError(
            f"A starter model counts the participle {participle!r} with its verb. Give {model.vocabulary[verb]!r}, "
            "perhaps with --objects, or make a model from texts with framekit build."
        )
    corpus = model.corpus
    readings = np.flatnonzero(corpus.word_of_reading == verb)
    forms = corpus.readings.form.take(readings).tolist()
    own = readings[[model.language.participle(fold(form)) == participle for form in forms]]
    for text, found in corpus.find([verb]):
        places = find_modified(text, found[np.isin(text.tokens[found], own)])
        nouns = corpus.word_of_reading.take(text.tokens.take(places[1]))
        kept = nouns >= 0
        yield Occurrences(text, places[0][kept], places[1][kept], np.full(kept.sum(), verb, np.int32), nouns[kept])
