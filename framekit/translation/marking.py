"""The preposition or case by which the target language marks a participant."""

from collections.abc import Sequence
from dataclasses import dataclass

from framekit.core.context import Argument
from framekit.lexicon import features
from framekit.lexicon.markers import OBJECT, Markers, Relation, same_marker
from framekit.memory import remembered
from framekit.model.clause_table import Slot
from framekit.model.participants import Sketch, total
from framekit.questionnaire.verbs.relations import relation_of

OBLIQUE = "oblique"
#: The weight of a meaning that is not a marker's basic one, and of each of a role's markers beside the one before.
_SECONDARY, _LATER = 0.15, 0.5
#: The habits of the verbs and of the noun, taken apart, count as this many uses of the two together.
_HABITS = 2
_features = remembered(features)


def marker_of(argument: Argument) -> str:
    return argument.marker or (OBJECT if argument.role == OBJECT else "")


def marked(lemma: str, marker: str) -> Argument:
    return Argument(lemma, OBJECT) if marker == OBJECT else Argument(lemma, OBLIQUE, marker)


@dataclass(frozen=True)
class Marking:
    """Carries markers from the language ``source`` into ``target``, by the semantic roles that they can mark."""

    markers: Markers
    source: str
    target: str

    def choose(self, original: Argument, lemma: str, verbs: Sequence[Sketch], *, has_object: bool) -> Argument:
        """Return a participant in the target language. An oblique has no marker if the table offers none."""
        if self.source == self.target or not marker_of(original):
            return original._replace(lemma=lemma)
        options = self._options(original)
        seen = {
            form: sum(verb.count(marked(lemma, form)) for verb in verbs) * bool(lemma) for form in [OBJECT, *options]
        }
        # Only the corpus can make an object of an oblique, as in махать рукой, wave the hand; or the other way.
        if marker_of(original) == OBJECT:
            best = max(seen, key=seen.__getitem__)
            return marked(lemma, best if seen[best] > 3 * seen[OBJECT] + 2 else OBJECT)
        if has_object or seen[OBJECT] < 2:
            options.pop(OBJECT, None)
        habits = {form: _habit(marked(lemma, form), verbs) for form in options}
        scores = {
            form: own * (seen[form] + _HABITS * habits[form] / sum(habits.values())) for form, own in options.items()
        }
        return marked(lemma, max(scores, key=scores.__getitem__, default=""))

    def accepted(self, original: Argument, chosen: Argument) -> list[Argument]:
        """Return ``chosen`` with each of the target language's markers for its role, its own first."""
        if self.source == self.target or OBLIQUE not in (original.role, chosen.role):
            return [chosen]
        own = marker_of(chosen)
        meant = [self.markers.of(one, self.target) for one in self._meanings(original)]
        fitting = (markers for markers in meant if not own or any(same_marker(one.form, own) for one in markers))
        others = [marked(chosen.lemma, one.form) for one in next(fitting, ())]
        return list(dict.fromkeys([chosen, *others])) if own else others or [chosen]

    def _meanings(self, original: Argument) -> dict[Relation, bool]:
        """Return what a marker may say, the likeliest first. Its noun may tell: to pieces is a result, not a goal."""
        meanings = self.markers.relations(marker_of(original), self.source)
        preposition, _, case = original.marker.partition("+")
        told = relation_of(self.source, Slot(OBLIQUE, preposition, case), set(_features(original.lemma, self.source)))
        return {told: True} | {one: one == told for one in meanings} if told and told in meanings else meanings

    def _options(self, original: Argument) -> dict[str, float]:
        options: dict[str, float] = {}
        for relation, is_basic in self._meanings(original).items():
            for place, one in enumerate(self.markers.of(relation, self.target)):
                weight = (1 if is_basic else _SECONDARY) * _LATER**place
                options[one.form] = max(options.get(one.form, 0), weight)
        return options


def _habit(argument: Argument, verbs: Sequence[Sketch]) -> float:
    """Return how likely a slot is for these verbs and this noun, were they independent: P(m|v) P(m|n) / P(m)."""
    if not verbs:
        return 1
    model, slot = verbs[0].model, argument._replace(lemma="")
    with_noun = total(model, argument) if argument.lemma else 0
    everywhere = total(model, slot) + 1
    # A noun that the corpus lacks is taken to fill each slot as one noun in 100,000 does.
    return (sum(verb.count(slot) for verb in verbs) + 0.5) * (with_noun / (everywhere + 1000) + 1e-5)
