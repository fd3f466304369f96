"""The verbs of a parallel text as a model keeps them: with their particles and reflexives, and their participants."""

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.annotate import Annotation
from framekit.corpus.cues import CASE_NAMES
from framekit.corpus.participants import ROLES, find_participants
from framekit.corpus.verb_parts import find_particles, find_reflexives
from framekit.model.store import pack_words


def with_compounds(found: Annotation) -> list[str]:
    """Return the lemmas, with *abfallen* for the *fiel* of *fiel … ab*."""
    lemmas = list(found.lemmas)
    particles, reflexives = (dict(zip(*find(found.text), strict=True)) for find in (find_particles, find_reflexives))
    for at in {*particles, *reflexives}:
        particle = found.forms[particles[at]].lower() if at in particles else ""
        reflexive = found.lemmas[reflexives[at]].lower() if at in reflexives else ""
        lemmas[at] = found.text.language.compound(lemmas[at], particle, reflexive)
    return lemmas


class ClauseGatherer:
    """Gathers, block by block, the arrays that a :class:`~framekit.model.clause_table.ClauseTable` counts from."""

    def __init__(self) -> None:
        self._slots: dict[str, int] = {}
        self._blocks: list[NDArray] = []
        self._tokens = 0

    def add(self, found: Annotation, word: NDArray, sentence: NDArray) -> None:
        """``word`` and ``sentence`` have each token's id and sentence."""
        rows, plain = find_participants(found.text), found.text.language.syntax.preposition
        columns = rows["verb"] + rows["preposition"], rows["width"], rows["role"], rows["case"]
        names = (
            f"{ROLES[role]}\t{plain(' '.join(found.forms[at : at + width]).lower())}\t{CASE_NAMES[case]}"
            for at, width, role, case in zip(*(column.tolist() for column in columns), strict=True)
        )
        slots, verbs = [self._slots.setdefault(name, len(self._slots)) for name in names], rows["verb"]
        block = np.array([word[verbs], slots, word[verbs + rows["noun"]], verbs + self._tokens, sentence[verbs]], int)
        self._blocks.append(block[:, (block[0] >= 0) & (block[2] >= 0)])
        self._tokens += len(word)

    def arrays(self, vocabulary_size: int) -> dict[str, NDArray]:
        rows = np.hstack(self._blocks).astype(np.int32)
        verb, slot, noun, place, sentence = rows[:, np.argsort(rows[0], kind="stable")]
        starts = np.searchsorted(verb, np.arange(vocabulary_size + 1))
        columns = {"starts": starts, "slot": slot, "noun": noun, "place": place, "sentence": sentence}
        columns["reach"] = np.empty(0, np.int16)  # whole sentences are quoted
        return {"slots": pack_words(list(self._slots))} | {f"clauses.{name}": own for name, own in columns.items()}
