"""The clauses of a field's verbs, each as a theme, which moves or changes, and its other participants."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Argument
from framekit.lexicon.markers import Relation
from framekit.model.noun_labels import NounLabels
from framekit.model.participants import Sketch
from framekit.questionnaire.verbs.nouns import Noun, askable, described_nouns
from framekit.questionnaire.verbs.relations import AGENT, marker_of, relation_of

#: A verb is transitive if it has so many objects for each subject. Fewer are slips of the parse.
_TRANSITIVE = 0.7
#: A transitive verb is said of things by themselves too (*the rope broke*) if this share of its objects recur so.
_LABILE = 0.1
#: Only so many of the commonest nouns are kept. The rest are too rare to be asked about.
_MOST_NOUNS = 1500
#: A verb governs the preposition or case that marks this share of its participants.
_GOVERNED = 0.15
#: So many participants of other verbs are assumed, as a corpus may be no more than a concordance of the field.
_BACKGROUND = 20_000


class Participant(NamedTuple):
    argument: Argument
    #: None for a theme.
    relation: Relation | None = None


class Clause(NamedTuple):
    """The theme is the object of a transitive clause, and the subject of another. None is a pronoun or a name."""

    theme: Participant | None
    others: tuple[Participant, ...]
    is_transitive: bool
    times: int


class Field:
    """The clauses of some verbs. With ``objects``, every verb is taken as transitive."""

    def __init__(self, sketches: Sequence[Sketch], labelled: NounLabels, *, objects: bool = False) -> None:
        self.model, self.labelled, self.objects = sketches[0].model, labelled, objects
        self.sketches = {sketch.lexeme: sketch for sketch in sketches}
        #: How many participants each verb has in the corpus.
        self.sizes = {sketch.lexeme: max(1, int(sketch.rows.times.sum())) for sketch in sketches}
        used, times = np.unique(np.concatenate([sketch.rows.noun for sketch in sketches]), return_counts=True)
        used = used[np.argsort(-times, kind="stable")[:_MOST_NOUNS]]
        self._by_id = described_nouns(self.model, askable(self.model, used.tolist()), labelled)
        self.nouns: dict[str, Noun] = {noun.lemma: noun for noun in self._by_id.values()}
        self._totals: dict[tuple[str, str], NDArray[np.integer]] = {}
        self._outside = max(0, int(self.model.clauses.totals.data.sum()) - sum(self.sizes.values())) + _BACKGROUND
        self._in_field = Counter[Argument]()
        self.transitive: set[str] = set()
        self.clauses = {sketch.lexeme: list(self._clauses(sketch)) for sketch in sketches}

    def noun(self, participant: Participant) -> Noun:
        return self.nouns[participant.argument.lemma]

    def times(self, participant: Participant) -> int:
        """Return how often the field's verbs have a participant, and 1 at least."""
        return self._in_field[participant.argument] or 1

    def learn(self, word: int) -> str:
        """Describe a noun that the verbs may not have, and return its lemma."""
        noun = described_nouns(self.model, [word], self.labelled)[word]
        return self.nouns.setdefault(noun.lemma, noun).lemma

    def lift(self, verb: str, participant: Participant, times: int) -> float:
        """Return how many times likelier a participant is with this verb than with the verbs of other fields."""
        table, (lemma, role, marker) = self.model.clauses, participant.argument
        if (role, marker) not in self._totals:
            self._totals[role, marker] = table.totals.matrix[np.flatnonzero(table.matching(role, marker))].sum(axis=0)
        elsewhere = (
            int(self._totals[role, marker][self.model.vocabulary.find(lemma)]) - self._in_field[participant.argument]
        )
        return times / self.sizes[verb] * self._outside / (max(elsewhere, 0) + 1)

    def _clauses(self, sketch: Sketch) -> Iterator[Clause]:
        parsed = list(self._parsed(sketch))
        objects, subjects = (sum(times for core, _, times in parsed if role in core) for role in ("object", "subject"))
        patients = {core["object"].argument.lemma for core, *_ in parsed if "object" in core}
        alone = [(self.noun(core["subject"]), times) for core, _, times in parsed if core.keys() == {"subject"}]
        by_itself = sum(times for noun, times in alone if not noun.is_animate and noun.lemma in patients)
        transitive = self.objects or objects > _TRANSITIVE * subjects
        if transitive:
            self.transitive.add(sketch.lexeme)
        by_animates = sum(times for noun, times in alone if noun.is_animate)
        labile = not self.objects and by_itself >= max(_LABILE * objects, by_animates)
        for core, obliques, times in parsed:
            self._in_field.update({one.argument: times for one in (*core.values(), *obliques)})
            subject = core.get("subject")
            if transitive and "object" in core:
                agent = [subject._replace(relation=Relation(AGENT, "by"))] if subject else []
                yield Clause(core["object"], (*obliques, *agent), True, times)
            elif not transitive or (labile and subject and not self.noun(subject).is_animate):
                yield Clause(subject, obliques, False, times)
            else:
                yield Clause(None, obliques, True, times)

    def _parsed(self, sketch: Sketch) -> Iterator[tuple[dict[str, Participant], tuple[Participant, ...], int]]:
        """Yield each distinct clause's subject and object by role, its obliques, and how often it occurs."""
        table, language = self.model.clauses, self.labelled.language
        governed = (
            np.bincount(sketch.rows.slot, sketch.rows.times, len(table.slots)) >= _GOVERNED * self.sizes[sketch.lexeme]
        )

        @cache
        def participant(number: int, word: int) -> Participant | None:
            slot, noun = table.slots[number], self._by_id.get(word)
            if not noun or slot.role != "oblique":
                return noun and Participant(Argument(noun.lemma, slot.role))
            relation = relation_of(language, slot, noun.labels, governed=governed[number])
            argument = Argument(noun.lemma, slot.role, marker_of(language, slot, table.markers[number]))
            return relation and Participant(argument, relation)

        rows = zip(*(getattr(sketch.rows, name).tolist() for name in ("clause", "times", "slot", "noun")), strict=True)
        distinct = Counter[tuple[Participant, ...]]()
        for (_, times), own in groupby(rows, itemgetter(0, 1)):
            distinct[tuple(filter(None, [participant(number, word) for _, _, number, word in own]))] += times
        for participants, times in distinct.items():
            found = {one.argument: one for one in participants}.values()
            core = {one.argument.role: one for one in found if not one.relation}
            yield core, tuple(one for one in found if one.relation), times
