"""What one source of counts shows about each word with each context's noun, and with the kin of that noun."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.core.judge import Inquiry, Question
from framekit.filling.likeness import by_concept, overlap
from framekit.space.space import unit
from framekit.translation.usage import Usage, relations_for

#: One set phrase should not speak for all of a noun's kin, so a noun counts this many times at most.
MOST_PER_NOUN = 3
#: The estimates were fitted on words of up to about this many uses. A commoner word's counts are scaled down to it.
MOST_USES = 5000
#: The cosine of a word with a noun, if either has no vector.
_USUAL_NEARNESS = 0.15


class Sample(NamedTuple):
    """A source's counts of some words (rows) with all of its nouns (columns)."""

    name: str
    seen: NDArray
    #: How often each noun has any predicate, and what those add up to, with the nouns that have no column.
    totals: NDArray
    total: float
    #: The column of each question's noun, and of that noun's head; None where the source lacks it.
    nouns: Sequence[int | None]
    heads: Sequence[int | None]
    #: Gives vectors for the columns, and for the words.
    usage: Usage | None
    #: False if rare pairs were left out, so that a missing pair may well have occurred.
    complete: bool


@dataclass
class Counts:
    """Arrays of words by questions, unless said otherwise."""

    names: list[str]
    seen: NDArray
    chance: NDArray
    #: Uses with the noun's nearest neighbours and the other nouns of its frame, and how many chance would give.
    kin: NDArray
    kin_chance: NDArray
    #: For each word, its uses with any noun; for each question, whether the source has its noun.
    uses: NDArray
    known: NDArray
    #: Words by words: how far they take the same nouns, from 0 to 1.
    overlap: NDArray
    #: Words by the noun lexicon's concepts: the uses with each.
    concepts: NDArray
    #: The cosine of the noun with the word.
    nearness: NDArray
    #: For each word: how far its nouns are those of any predicate.
    breadth: NDArray
    complete: bool
    #: How many pairs the source has in this relation, with any predicate.
    size: float
    #: Cells whose only uses are predicative or translated.
    indirect: set[tuple[int, int]] = field(default_factory=set)
    #: The source, an example and that example's work, by cell.
    examples: dict[tuple[int, int], tuple[str, str, str]] = field(default_factory=dict)

    def __add__(self, other: "Counts") -> "Counts":
        """Pool two sources. What cannot be added up is the first source's."""
        summed = ("names", "seen", "chance", "kin", "kin_chance", "uses", "known", "concepts", "size")
        direct = {cell for own in (self, other) for cell in own.examples.keys() - own.indirect}
        # A phrase itself is a better example than a looser use.
        shown = [one for own in (other, self) for one in own.examples.items()]
        shown += [one for own in (other, self) for one in own.examples.items() if one[0] not in own.indirect]
        return replace(
            self,
            **{name: getattr(self, name) + getattr(other, name) for name in summed},
            complete=self.complete and other.complete,
            indirect=(self.indirect | other.indirect) - direct,
            examples=dict(shown),
        )


def thinning(uses: NDArray) -> NDArray:
    """Return, as a column, the factor that brings each word's counts within ``MOST_USES``."""
    return (MOST_USES / np.maximum(uses, MOST_USES))[:, None]


def by_relation(inquiry: Inquiry, *, verbs: bool) -> Iterator[tuple[Inquiry, list[str]]]:
    """Part the questions by the relations in which their nouns are counted. A subject is no evidence of an object."""
    stated = {question.context.relation for question in inquiry.questions}
    parts: dict[tuple[str, ...], list[Question]] = {}
    for question in inquiry.questions:
        roles = {question.context.relation} - {""} or stated
        relations = relations_for(roles, verbs and "modifier" not in roles)
        # Pairs hold a verb's subject or object, and no oblique.
        asked = question._replace(arguments=()) if question.context.relation == "oblique" else question
        parts.setdefault(tuple(relations), []).append(asked)
    for own, questions in parts.items():
        yield replace(inquiry, questions=tuple(questions)), list(own)


def frame_mates(questions: Sequence[Question]) -> list[list[int]]:
    """Return, for each question, one question for each other noun of its frame."""
    frames: dict[str, dict[str, int]] = {}
    for at, question in enumerate(questions):
        frames.setdefault(question.context.frame, {})[question.noun] = at
    return [
        [at for noun, at in frames[one.context.frame].items() if one.context.frame and noun not in ("", one.noun)]
        for one in questions
    ]


def count(sample: Sample, words: Sequence[str], questions: Sequence[Question]) -> Counts:
    """Pick the questions' nouns out of a sample, and pool the kin of each."""
    seen, chance, kin, kin_chance = np.zeros((4, len(words), len(questions)))
    uses = sample.seen.sum(axis=1)
    factors, scales = thinning(uses), (uses / max(sample.total, 1))[:, None]
    near = sample.usage.neighbours_of(sample.heads) if sample.usage else {}
    for at, mates in enumerate(frame_mates(questions)):
        noun, head = sample.nouns[at], sample.heads[at]
        if noun is not None:
            seen[:, at], chance[:, at] = sample.seen[:, noun], sample.totals[noun] * scales[:, 0]
        weights = dict(near.get(head, {})) if head is not None else {}
        weights |= {column: 1.0 for mate in mates if (column := sample.heads[mate]) is not None}
        weights = {column: weight for column, weight in weights.items() if column != noun}
        columns, shares = np.fromiter(weights, int), np.fromiter(weights.values(), float)
        for pooled, own in ((kin, sample.seen.take(columns, axis=1)), (kin_chance, sample.totals[columns] * scales)):
            pooled[:, at] = np.minimum(own * factors, MOST_PER_NOUN) @ shares
    return Counts(
        [sample.name],
        seen,
        chance,
        kin,
        kin_chance,
        uses,
        known=np.array([head is not None for head in sample.heads]),
        overlap=overlap(sample.seen, sample.seen),
        concepts=by_concept(sample.seen, sample.usage),
        nearness=_nearness(sample, words),
        breadth=overlap(sample.seen, sample.totals[None])[:, 0],
        complete=sample.complete,
        size=sample.usage.total if sample.usage else float(uses.sum()),
    )


def _nearness(sample: Sample, words: Sequence[str]) -> NDArray:
    if not (usage := sample.usage):
        return np.full((len(words), len(sample.heads)), _USUAL_NEARNESS)
    lemmas = list(map(usage.rows, words))

    def cosines(heads: list[int | None]) -> Iterator[list[float]]:
        vectors = ([vector for vector in map(usage.vector, own) if vector is not None] for own in lemmas)
        units = [unit(np.sum(own, axis=0)) if own else None for own in vectors]
        for noun in map(usage.vector, heads):
            yield [_USUAL_NEARNESS if noun is None or one is None else round(float(noun @ one), 6) for one in units]

    return np.array(usage.memory.recall(f"nearness {lemmas}", sample.heads, cosines)).T
