"""What a corpus shows of a lexeme's participants, one by one and together."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Argument, Context
from framekit.corpus.participants import ROLES
from framekit.model.clause_table import Rows
from framekit.model.model import REBUILD, Model
from framekit.progress import log


@dataclass(frozen=True)
class Sketch:
    """The participants of a verb, typed as a linguist would: ``падать/упасть``, ``fall off``, ``s'effondrer``.

    A verb that the model lacks has none. In an argument that is asked about, an empty lemma is any noun, an oblique
    with no marker has any marker, and ``в`` stands for ``в+Acc`` too.
    """

    model: Model
    lexeme: str
    _counted: dict[tuple[Argument, ...], int] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def rows(self) -> Rows:
        return self.model.clauses.rows_of(*self.model.uses(self.lexeme))

    @cached_property
    def frequency(self) -> int:
        """How often the lexeme occurs, with or without nouns."""
        whole = [use.word for use in self.model.uses(self.lexeme) if not use.preposition]
        return int(self.model.frequency[whole].sum()) + self.rows.count_clauses(~np.isin(self.rows.verb, whole))

    @property
    def is_whole(self) -> bool:
        """Whether counts of several arguments are exact. If not they are lower bounds. Those of one always are."""
        return self.model.clauses.is_whole([use.word for use in self.model.uses(self.lexeme)])

    @cached_property
    def clauses(self) -> Counter[tuple[Argument, ...]]:
        """How often each set of arguments made up a clause: the subject first, then the object, then obliques."""
        table, words, found = self.model.clauses, self.model.words, Counter[tuple[Argument, ...]]()
        rows = zip(*(getattr(self.rows, name).tolist() for name in ("clause", "times", "slot", "noun")), strict=True)
        for (_, times), own in groupby(rows, itemgetter(0, 1)):
            arguments = {Argument(words[noun], table.slots[slot].role, table.markers[slot]) for *_, slot, noun in own}
            found[tuple(sorted(arguments, key=lambda one: (ROLES.index(one.role), one.marker, one.lemma)))] += times
        return found

    @cached_property
    def counts(self) -> Counter[Argument]:
        """How often the verb has each argument."""
        return Counter({argument: times for (argument,), times in self.together(1).items()})

    def together(self, size: int = 2) -> Counter[tuple[Argument, ...]]:
        """Return how often each ``size`` arguments stood in one clause, whatever else it had."""
        found = Counter[tuple[Argument, ...]]()
        for clause, times in self.clauses.items():
            for arguments in combinations(clause, size):
                found[arguments] += times
        return found

    def count(self, *arguments: Argument) -> int:
        """Return how many clauses have all these arguments."""
        if arguments not in self._counted:
            own = self.being(arguments[0]) if len(arguments) == 1 else self.having(*arguments)
            self._counted[arguments] = self.rows.count_clauses(own.nonzero()[0])
        return self._counted[arguments]

    def expected(self, argument: Argument) -> float:
        """Return the count that an argument would have if this verb filled its slot as all verbs do."""
        slot = argument._replace(lemma="")
        return self.count(slot) * total(self.model, argument) / max(total(self.model, slot), 1)

    def having(self, *arguments: Argument) -> NDArray[np.bool_]:
        """Return which of ``rows`` belong to a clause with all these arguments."""
        kept = np.ones(len(self.rows.clause), bool)
        for argument in arguments:
            kept &= self.rows.clauses_with(self.being(argument))
        return kept

    def being(self, argument: Argument) -> NDArray[np.bool_]:
        """Return which of ``rows`` are this argument."""
        rows, slots = self.rows, self.model.clauses.matching(argument.role, argument.marker)
        if not argument.lemma:
            return slots.take(rows.slot)
        noun = self.model.find(argument.lemma)
        own = rows.noun == (-1 if noun is None else noun)
        own[own] = slots.take(rows.slot[own])
        return own


def total(model: Model, argument: Argument) -> int:
    """Return how often any verb has an argument; with no lemma, how often its slot is filled."""
    slots = np.flatnonzero(model.clauses.matching(argument.role, argument.marker))
    rows = map(model.clauses.totals.row, slots.tolist())
    if not argument.lemma:
        return sum(int(times.sum()) for _, times in rows)
    noun = model.find(argument.lemma)
    return 0 if noun is None else sum(int(times[nouns == noun].sum()) for nouns, times in rows)


def count_context(model: Model, context: Context, lexeme: str = "") -> int:
    """Return how often a context occurs, with its own predicate or with ``lexeme`` in its place."""
    lexeme, arguments = lexeme or context.predicate, context.arguments
    verbal = len(arguments) != 1 or arguments[0].marker or arguments[0].role == "oblique"
    words = [use.word for use in model.uses(lexeme)]
    relations = [context.relation or model.usual_relation(word) for word in words]
    if verbal or (model.has_participants and set(relations) <= set(ROLES)):
        return Sketch(model, lexeme).count(*arguments)
    noun = model.find(context.noun)
    return 0 if noun is None else sum(int(model.pairs_of(*own)[0, noun]) for own in zip(words, relations, strict=True))


def asks_for_participants(model: Model, predicate: int, relation: str | None, marker: str) -> bool:
    """Whether a query is one for the table of clauses. An old model answers what it can, and says what it lacks."""
    if marker or relation == "oblique":
        return True
    verbal = relation in ROLES or (not relation and model.usual_relation(predicate) == "subject")
    if verbal and not relation and not model.has_participants:
        log.warning("Only subjects are shown. %s", REBUILD)
    return verbal and model.has_participants
