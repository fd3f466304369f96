"""A verb with its participants as a short sentence, in the forms that the corpus prefers."""

from collections.abc import Collection, Sequence

import numpy as np

from framekit.core.context import Argument
from framekit.core.lexeme import lemmas_of
from framekit.corpus.participants import BARE, PLURAL, ROLES
from framekit.corpus.tags import GENDERS
from framekit.corpus.wording import Noun, Verb, sentence
from framekit.model.clause_table import Slot
from framekit.model.model import Model
from framekit.model.participants import Sketch


def wording(model: Model, lexeme: str, arguments: Sequence[Argument], *, definite: Collection[str] = ()) -> str:
    """Return a short sentence, such as *камень упал в воду*, whether or not the corpus has it.

    Of a lexeme's lemmas it takes the one best attested with these arguments. A noun has the number that it has with
    this verb, and the article that it mostly has in its slot, but the lemmas ``definite`` keep their article, except
    in a singular oblique.
    """
    sketch, *others = (Sketch(model, lemma) for lemma in lemmas_of(lexeme))
    if others:
        counts = {one.lexeme: one.count(*arguments) for one in (sketch, *others)}
        best = [one for one in (sketch, *others) if counts[one.lexeme] == max(counts.values())]
        sketch = max(best, key=lambda one: (sum(map(one.count, arguments)), one.frequency)) if best[1:] else best[0]
    uses = model.uses(sketch.lexeme)
    lemma = model.vocabulary[uses[0].word] if uses and not uses[0].preposition else sketch.lexeme
    _, singular, plural = _forms(model, uses[0].word if uses else None)
    nouns = sorted((_noun(sketch, argument) for argument in arguments), key=lambda noun: ROLES.index(noun.role))
    kept = [one.lemma in definite and (one.is_plural or one.role != "oblique") for one in nouns]
    nouns = [
        one._replace(is_bare=one.is_bare and not has_article) for one, has_article in zip(nouns, kept, strict=True)
    ]
    return sentence(model.language, Verb(lemma, singular, plural), nouns)


def _forms(model: Model, word: int | None) -> list[str]:
    forms = model.clauses.forms
    return ["", "", ""] if word is None or len(forms) == 1 else forms[word].split("\t")


def _noun(sketch: Sketch, argument: Argument) -> Noun:
    model, table = sketch.model, sketch.model.clauses
    word, slots = model.find(argument.lemma), table.matching(argument.role, argument.marker)
    starts = table.totals.indptr
    # Where the marker leaves the case open, this verb's habit decides, and failing that the language's.
    votes = np.diff(starts) / (starts[-1] + 1)
    for asked, weight in ((argument, 3), (argument._replace(lemma=""), 1)):
        own = np.flatnonzero(sketch.being(asked))
        times = sketch.rows.times[own]
        votes += weight * np.bincount(sketch.rows.slot[own], times, len(slots)) / max(times.sum(), 1)
    number = int(np.argmax(votes * slots)) if slots.any() else None
    slot = table.slots[number] if number is not None else _unseen(argument)
    if word is None:
        return Noun(argument.lemma, *slot)
    first, last = (0, 0) if number is None else starts[number : number + 2]
    cell = first + np.flatnonzero(table.totals.indices[first:last] == word)
    is_attested = len(cell) and table.totals.data[cell[0]] > 1
    shape = int(table.shapes[cell[0]]) if is_attested else PLURAL * bool(table.plural_shares[word] > 0.5)
    verbs, slots_of, nouns = table.numbers
    at = np.flatnonzero(nouns == word)
    shape ^= PLURAL * any(use.word in verbs[at[slots_of[at] == number]] for use in model.uses(sketch.lexeme))
    gender = ("", *GENDERS)[table.genders[word]]
    return Noun(model.vocabulary[word], *slot, bool(shape & PLURAL), _forms(model, word)[0], bool(shape & BARE), gender)


def _unseen(argument: Argument) -> Slot:
    preposition, _, case = argument.marker.partition("+")
    if preposition.istitle():
        preposition, case = "", preposition
    return Slot(argument.role or ("oblique" if argument.marker else "subject"), preposition, case)
