"""Counting the clauses of one text in which a verb has a situation's participants, or their kin."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, starmap, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Argument, Context
from framekit.filling.texts import ParallelText, Text
from framekit.lexicon import concepts
from framekit.model.clause_table import Rows
from framekit.translation.usage import Usage

#: A noun that the lexicon lacks is kin to its neighbours from this cosine.
_NEAR = 0.5
_PEOPLE = "people"
_UNSORTED, _NO_SORT = -1, 0
_ANIMATE = frozenset({"person", "group", "being", "animal"})

#: Each in all the ways that it may be marked.
Participants = Sequence[Sequence[Argument]]


class Found(NamedTuple):
    """Clauses with all the participants; with one and kin of the others; and with each, whatever else they had."""

    whole: int = 0
    like: int = 0
    apart: tuple[int, ...] = ()
    #: Sentences that have the verb, and whose original has the whole situation.
    translated: int = 0
    #: The participants of the commonest like clause.
    kin: str = ""
    source: str = ""
    example: str = ""
    work: str = ""

    def __add__(self, other: "Found") -> "Found":  # type: ignore[override]
        best = max(self, other, key=lambda own: (own.whole > 0, own.translated > 0, own.like > 0))
        return best._replace(
            whole=self.whole + other.whole,
            like=self.like + other.like,
            apart=tuple(map(sum, zip_longest(self.apart, other.apart, fillvalue=0))),
            translated=self.translated + other.translated,
            kin=best.kin or self.kin or other.kin,
        )


class ClauseCounter:
    def __init__(self, text: Text) -> None:
        self._text, self._usage = text, Usage(text.corpus, ["subject"])
        self._rows, self._near = cache(text.rows), cache(self._find_near)
        self._sorts = np.full(len(text.corpus.tags), _UNSORTED, np.int32)
        self._numbers: dict[object, int] = {None: _NO_SORT}
        self._subjects = cache(self._find_subjects)
        self._concepts = cache(lambda noun: concepts(text.corpus.vocabulary[noun], text.corpus.language.code or "")[:1])

    def count(self, verbs: Sequence[str], situations: Sequence[tuple[Context, Participants]]) -> list[list[Found]]:
        """Return what was found of each situation, with each of the verbs."""
        text = self._text

        def look_up(new: list[tuple[str, Participants]]) -> Iterator[Found]:
            # Finding the neighbours of all the nouns at once is quicker.
            lemmas = dict.fromkeys(ways[0].lemma for _, own in new for ways in own)
            self._usage.neighbours_of(map(self._usage.head, lemmas))
            return starmap(self._count, new)

        if isinstance(text, ParallelText) and text.repeats:
            return [[_translated(text, context, verb) for verb in verbs] for context, _ in situations]
        asked = [(verb, own) for _, own in situations for verb in verbs]
        recalled = self._usage.memory.recall("situation", asked, look_up)
        kept = (Found(whole, like, tuple(apart), *rest) for whole, like, apart, *rest in recalled)
        found = [list(islice(kept, len(verbs))) for _ in situations]
        if isinstance(text, ParallelText):
            for (context, _), own in zip(situations, found, strict=True):
                own[:] = (one + _translated(text, context, verb) for one, verb in zip(own, verbs, strict=True))
        return found

    def _count(self, verb: str, participants: Participants) -> Found:
        text, rows = self._text, self._rows(verb)
        nouns = [text.corpus.find(ways[0].lemma) for ways in participants]
        slots = [np.any([text.clauses.matching(*way[1:]) for way in ways], axis=0) for ways in participants]
        slots = [own.take(rows.slot) for own in slots]
        exact = [slot & (rows.noun == (-1 if noun is None else noun)) for slot, noun in zip(slots, nouns, strict=True)]
        kin = [self._kin(ways[0].lemma, rows, slot) for slot, ways in zip(slots, participants, strict=True)]
        having = [rows.clauses_with(own) for own in exact]
        whole, like = np.all(having, axis=0), self._like(rows, participants, slots, having, kin)
        someone = np.zeros_like(whole)
        if all(ways[0].role == "oblique" for ways in participants):
            # The subject that such a context leaves out is someone, and snow in the eyes is another situation.
            someone, things = (self._subjects(verb, animate=animate) for animate in (True, False))
            whole &= ~rows.clauses_with(things)
        like &= ~whole
        own = Found(rows.count_clauses(whole), rows.count_clauses(like), tuple(map(rows.count_clauses, having)))
        if (shown := next((one for one in (whole & someone, whole) if one.any()), like)).any():
            clause = rows.clause == rows.clause[shown][rows.times[shown].argmax()]
            asked = clause & np.any([*exact, *kin, someone], axis=0)
            arguments = [text.argument(rows, at) for at in np.flatnonzero(asked).tolist()]
            spelt = ", ".join(one.label for one in arguments)
            quoted = text.quote_clause(verb, arguments)
            own = own._replace(kin=spelt, source=text.name, example=quoted.text, work=quoted.source)
        return own

    def _like(
        self,
        rows: Rows,
        participants: Participants,
        slots: Sequence[NDArray],
        having: Sequence[NDArray],
        kin: Sequence[NDArray],
    ) -> NDArray[np.bool_]:
        """Return the rows of the clauses that have a telling participant itself, and kin of the others."""
        people = [self._is_person(ways[0].lemma) for ways in participants]
        near = [own | rows.clauses_with(others) for own, others in zip(having, kin, strict=True)]
        for at, ways in enumerate(participants):
            # Models keep no pronouns or names, and a clause with no noun for its subject mostly has one of those.
            if people[at] and ways[0].role == "subject":
                near[at] = near[at] | ~rows.clauses_with(slots[at])
        telling = [own for own, is_person in zip(having, people, strict=True) if not is_person] or having
        return np.all(near, axis=0) & (np.any(telling, axis=0) | (len(participants) == 1))

    def _is_person(self, lemma: str) -> bool:
        return any(
            "person" in one.values("class") for one in concepts(lemma, self._text.corpus.language.code or "")[:1]
        )

    def _find_subjects(self, verb: str, *, animate: bool) -> NDArray[np.bool_]:
        """Return the subjects that the lexicon knows to be animate, or inanimate."""
        rows = self._rows(verb)
        subjects = self._text.clauses.matching("subject")[rows.slot]
        known = ((noun, one) for noun in np.unique(rows.noun[subjects]).tolist() for one in self._concepts(noun))
        nouns = [noun for noun, one in known if _ANIMATE.isdisjoint(one.values("class")) != animate]
        return subjects & np.isin(rows.noun, nouns)

    def _kin(self, lemma: str, rows: Rows, slot: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Nouns are kin if they name one concept or are both people, or if they are neighbours of one kind."""
        kin = np.zeros_like(slot)
        if (head := self._usage.head(lemma)) is not None:
            nouns, is_near = np.append(rows.noun[slot], head), np.zeros(len(self._sorts), bool)
            is_near[list(self._near(head))] = True
            for noun in set(nouns[self._sorts[nouns] == _UNSORTED].tolist()):
                self._sorts[noun] = self._numbers.setdefault(self._find_sort(noun), len(self._numbers))
            sorts = self._sorts[nouns]
            kin[slot] = (is_near[nouns] | ((sorts == sorts[-1]) & (sorts != _NO_SORT)))[:-1]
        return kin

    def _find_sort(self, noun: int) -> object:
        """Return what is the same for all people, or else the noun's concept, if it has one."""
        return next((_PEOPLE if "person" in one.values("class") else one for one in self._concepts(noun)), None)

    def _find_near(self, head: int) -> set[int]:
        def is_kin(noun: int, cosine: float) -> bool:
            if not (both := [*self._concepts(head), *self._concepts(noun)])[1:]:
                return cosine >= _NEAR
            return cosine > 0 and both[0].values("kind") == both[1].values("kind")

        return {head} | {noun for noun, cosine in self._usage.neighbours(head) if is_kin(noun, cosine)}


def _translated(text: ParallelText, context: Context, verb: str) -> Found:
    sentences = text.translating(context, verb)
    return Found(translated=len(sentences), source=text.name, example=text.shortest(sentences))
