"""The situations that a field's verbs describe: a theme, and perhaps one more participant."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import field as default

from framekit.core.context import Argument, spelt_id
from framekit.lexicon.markers import Relation
from framekit.questionnaire.verbs.clauses import Field, Participant
from framekit.questionnaire.verbs.nouns import COUNTING, NOTION, PERSON, THING
from framekit.questionnaire.verbs.relations import AGENT, INSTRUMENT, SPATIAL
from framekit.questionnaire.verbs.sorts import sort_of

#: A participant must be so many times likelier with the verb than with others. More is asked of a notion that is
#: come from or to, and still more of one that somebody is in, as that is mostly a circumstance: *in horror*.
_LIFT, _NOTION_LIFT, _STATE_LIFT = 2.0, 8.0, 60.0
#: An oblique is asked about with so many of its themes at most.
_THEMES = 8
#: People are mostly spoken of by pronouns and names, so this share of nouns for them makes a verb a personal one.
_PERSONAL = 0.15

Themes = Counter[Participant | None]


@dataclass
class Situation:
    """With no ``theme`` it is said of somebody, *someone fell off the horse*, or done to something with a tool."""

    theme: Participant | None
    other: Participant | None = None
    is_transitive: bool = False
    #: How often each verb has all its participants.
    counts: Counter[str] = default(default_factory=Counter)
    #: How many of each verb's clauses speak for it. Some of them have its oblique and a pronoun for a theme.
    support: dict[str, float] = default(default_factory=dict)

    @property
    def participants(self) -> tuple[Participant, ...]:
        return tuple(one for one in (self.theme, self.other) if one)

    @property
    def arguments(self) -> tuple[Argument, ...]:
        return tuple(one.argument for one in self.participants)

    @property
    def relation(self) -> Relation:
        return (self.other and self.other.relation) or Relation("", "")

    def id_with(self, field: Field, verb: str) -> str:
        """Return the id of the context. *The rope broke* needs another than *someone broke the rope*."""
        by_itself = self.theme and not self.is_transitive and verb in field.transitive
        return spelt_id(verb, self.arguments) + " (subject)" * bool(by_itself)


def situations_of(field: Field) -> list[Situation]:
    """Return each situation once, whichever verbs attest it."""
    found: dict[tuple[Argument, ...], Situation] = {}
    for verb in field.clauses:
        for situation, support in _Verb(field, verb).situations():
            if not (situation.theme and field.noun(situation.theme).labels & COUNTING):
                found.setdefault(situation.arguments, situation).support[verb] = support
    for verb, clauses in field.clauses.items():
        for theme, others, _, times in clauses:
            pairs = ((first, second) for first in (theme, None) for second in (*others, None))
            for key in {tuple(one.argument for one in pair if one) for pair in pairs} & found.keys():
                found[key].counts[verb] += times
    return list(found.values())


class _Verb:
    def __init__(self, field: Field, verb: str) -> None:
        self.field, self.verb = field, verb
        self.themes, self.in_transitive = Counter[Participant](), Counter[Participant]()
        self.themes_of = defaultdict[Participant, Themes](Counter)
        for theme, others, is_transitive, times in field.clauses[verb]:
            if theme:
                self.themes[theme] += times
            for other in others:
                self.in_transitive[other] += times * is_transitive
                if not theme or theme.argument.lemma != other.argument.lemma:
                    self.themes_of[other][theme] += times
        self.is_personal = sum(n for one, n in self.themes.items() if self._is_actor(one)) >= (
            _PERSONAL * self.themes.total()
        )

    def situations(self) -> Iterator[tuple[Situation, float]]:
        """Yield the verb's situations, each with the number of clauses that speak for it."""
        # A theme that mostly comes with one oblique, or with a thing for its agent, makes no sense alone.
        bound = set()
        # "Look for" is not said without its noun.
        uses = self.field.model.uses(self.verb)
        needed = tuple(use.preposition for use in uses) if all(use.preposition for use in uses) else ()
        for theme, agent, support in self._with_agents():
            bound.add(theme)
            yield Situation(theme, agent, True), support
        for other, own in self.themes_of.items():
            _, role, marker = other.argument
            if role == "oblique" and marker.startswith(needed or "") and self._is_drawn(other, own.total()):
                transitive = 2 * self.in_transitive[other] > own.total()
                for one, support in self._with_themes(other, own, transitive):
                    yield Situation(one, other, one.argument.role == "object" if one else transitive), support
                    if one and own[one] >= max(3, self.themes[one] * 0.6):
                        bound.add(one)
        for theme, times in self.themes.items():
            if (
                theme not in bound
                and not needed
                and (self.field.noun(theme).sphere != NOTION or self._is_drawn(theme, times))
            ):
                yield Situation(theme, None, theme.argument.role == "object"), times

    def _is_actor(self, one: Participant) -> bool:
        return one.argument.role == "subject" and self.field.noun(one).sphere == PERSON

    def _is_drawn(self, participant: Participant, times: int) -> bool:
        """Whether a participant belongs to the verb, and is not what goes with any: *in the room*, *with a smile*."""
        lift, relation = self.field.lift(self.verb, participant, times), participant.relation
        if self.field.noun(participant).sphere == NOTION and relation and relation.role in SPATIAL:
            return times > 2 and lift >= (_STATE_LIFT if relation.role == "place" else _NOTION_LIFT)
        return lift >= _LIFT * (1 + 4 / times**2)

    def _with_agents(self) -> Iterator[tuple[Participant, Participant, int]]:
        """Yield the objects that things act on more often than people do, as in *the light cuts the eyes*."""
        agents = defaultdict[Participant, Counter[Participant]](Counter)
        for other, own in self.themes_of.items():
            for theme, times in own.items():
                if theme and other.relation and other.relation.role == AGENT:
                    agents[theme][other] = times
        for theme, own_agents in agents.items():
            things = Counter({one: n for one, n in own_agents.items() if not self.field.noun(one).is_animate})
            if things.total() >= max(3, 0.7 * own_agents.total(), 0.2 * self.themes[theme]):
                yield theme, min(things, key=lambda one: (-things[one], *self._strangeness(one))), self.themes[theme]

    def _with_themes(self, other: Participant, own: Themes, transitive: bool) -> list[tuple[Participant | None, int]]:
        """Share an oblique's clauses among its commonest themes and, where it is said of people, *someone*."""
        named = [one for one in own if one and not self._is_actor(one)]
        named.sort(key=lambda one: (-own[one], *self._strangeness(one)))
        things = sum(own[one] for one in named)
        persons = own.total() - own[None] - things
        # A pair that was seen once is no slip if each of its nouns is usual with the verb.
        usual = [one for one in named if own[one] > 1 or (own.total() > 3 and self._is_typical(one))]
        chosen: list[tuple[Participant | None, int]] = [(one, max(2, own[one])) for one in usual[:_THEMES]]
        # A sort of theme that the usual ones lack is worth asking about, though it was seen once.
        firsts = {sort_of(self.field, one): one for one in reversed(named)}.values()
        rare = [(one, 1) for one in named if one in firsts and one not in usual[:_THEMES]]
        # A thing is named by a noun at least every other time, so the pronouns beyond that stand for people.
        somebody = persons + max(0, own[None] - things)
        if other.relation and other.relation.role == INSTRUMENT:
            if transitive and not chosen and not (named and self._is_typical(named[0])):
                return [(None, own.total())]
            # What moves by itself has no tools: *flew like an arrow*.
            if not transitive and "class=body" not in self.field.noun(other).labels:
                return []
        if not transitive and somebody > max(1, things):
            said_of_people = persons >= max(1, things / 2) or (self.is_personal and somebody > 2 + 3 * things)
            if said_of_people:
                return [(None, somebody), *chosen, *rare]
        chosen += rare
        spare = own.total() - sum(times for _, times in chosen)
        return [(one, times + (not at) * min(spare // 2, 8 * times)) for at, (one, times) in enumerate(chosen)]

    def _is_typical(self, theme: Participant) -> bool:
        return self.field.noun(theme).sphere == THING and self.themes[theme] > 2

    def _strangeness(self, participant: Participant) -> tuple[bool, bool, int, str]:
        noun = self.field.noun(participant)
        return noun.sphere != THING, not noun.is_listed, -self.themes[participant], noun.lemma
