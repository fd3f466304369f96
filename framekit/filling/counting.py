"""What one corpus shows about each predicate with each context."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from framekit.core.judge import Question
from framekit.model.model import Model
from framekit.model.quoting import illustrate
from framekit.translation.sources.bitext import Side
from framekit.translation.usage import Usage

#: One set phrase should not carry a frame, so a noun counts this many times at most.
_MOST_PER_NOUN = 3


@dataclass
class Counts:
    """Arrays of predicates by contexts."""

    name: str
    #: Occurrences of the phrase, and how many chance would give.
    seen: NDArray
    expected: NDArray
    #: Other signs of the same combination: predicative uses, and translations of the source phrase.
    further: NDArray
    #: Occurrences with all the nouns of the context's frame and their neighbours, and how many chance would give.
    pooled: NDArray
    pooled_expected: NDArray
    examples: dict[tuple[int, int], str]


def count(
    name: str,
    corpus: Model | Side,
    relations: Sequence[str],
    predicates: Sequence[str],
    nouns: Sequence[Question],
    frames: Sequence[Sequence[int]],
) -> Counts:
    """Count the pairs in the first relation, and pool all relations over ``frames``: lists of places in ``nouns``."""
    main, every = Usage(corpus, relations[:1]), Usage(corpus, relations)
    ids = [corpus.find(choice.noun) if choice.noun else None for choice in nouns]
    known = [at for at, noun in enumerate(ids) if noun is not None]
    columns = [noun for noun in ids if noun is not None]
    seen, expected, further, pooled, pooled_expected = np.zeros((5, len(predicates), len(nouns)))
    anyhow, chance = np.array([every.counts(predicate) for predicate in predicates]).swapaxes(0, 1)
    for row, predicate in enumerate(predicates):
        seen[row, known], expected[row, known] = (counts[columns] for counts in main.counts(predicate))
    if isinstance(corpus, Model) and not corpus.has_corpus:
        # A starter keeps only a predicate's commonest nouns, so a pair that it lacks may well have occurred.
        expected[seen == 0] = 0
    further[:, known] = anyhow[:, columns] - seen[:, known]
    capped = np.minimum(anyhow, _MOST_PER_NOUN), np.minimum(chance, _MOST_PER_NOUN)
    heads = [[every.head(nouns[at].noun) for at in frame] for frame in frames]
    nearest = every.around(head for own in heads for head in own)
    for frame, own in zip(frames, heads, strict=True):
        weights = every.around(own)
        # A neighbour speaks only for the frame that it is nearest to.
        weights *= weights >= nearest
        pooled[:, frame], pooled_expected[:, frame] = ((counts @ weights)[:, None] for counts in capped)
    examples: dict[tuple[int, int], str] = {}
    for relation in every.relations:
        counts = seen if relation == main.relations[0] else further * (seen == 0)
        cells = [(row, at) for row, at in np.argwhere(counts).tolist()]
        phrases = [(predicates[row], nouns[at].noun) for row, at in cells]
        examples |= zip(cells, _examples(corpus, phrases, relation), strict=True)
    return Counts(name, seen, expected, further, pooled, pooled_expected, examples)


def add_translations(
    evidence: Counts,
    source: Side,
    target: Side,
    relations: Sequence[str],
    predicates: Sequence[str],
    nouns: Sequence[Question],
    frames: Sequence[Sequence[int]],
) -> None:
    """Count the sentences that have a context's source phrase, and a predicate in their translation."""
    relations = Usage(source, relations).relations
    having = [target.with_word(predicate) for predicate in predicates]
    found = np.zeros_like(evidence.seen)
    for at, choice in enumerate(nouns):
        if choice.context.pair_name and choice.context.language in ("", source.language.code):
            sentences = source.with_phrase(choice.context.predicate, choice.context.noun, relations)
            for row, own in enumerate(having):
                both = np.intersect1d(sentences, own)
                if len(both) and not evidence.seen[row, at]:
                    found[row, at] = len(both)
                    evidence.examples.setdefault((row, at), _shortest(target, both))
    evidence.further = np.maximum(evidence.further, found)
    for frame in frames:
        evidence.pooled[:, frame] += np.minimum(found[:, frame], _MOST_PER_NOUN).sum(axis=1, keepdims=True)


def _examples(corpus: Model | Side, phrases: Sequence[tuple[str, str]], relation: str) -> list[str]:
    if isinstance(corpus, Side):
        return [_shortest(corpus, corpus.with_phrase(*phrase, [relation])) for phrase in phrases]
    found = illustrate(corpus, [(corpus.index(predicate), corpus.index(noun)) for predicate, noun in phrases], relation)
    return [sentence or phrase for phrase, sentence in found]


def _shortest(side: Side, sentences: NDArray) -> str:
    return min((side.sentences[at] for at in sentences), key=len, default="")[:1000]
