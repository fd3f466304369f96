"""Which participants tell a field's verbs apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from math import log

from framekit.questionnaire.verbs.clauses import Field, Participant


def contrasts(field: Field) -> dict[str, float]:
    """Return for each role, the most telling first, how much it says about which verb is used, in nats a clause.

    This is the mutual information of the verb and the class of the role's noun, less what chance gives (Miller 1955).
    A theme is judged where it is named. Any other role also tells by being there at all.
    """
    tables: dict[str, Counter[tuple[str, Hashable]]] = defaultdict(Counter)
    sizes = Counter[str]()
    for verb, clauses in field.clauses.items():
        for theme, others, _, times in clauses:
            sizes[verb] += times
            for one in (theme, *others):
                if one:
                    role = one.relation.role if one.relation else one.argument.role
                    tables[role][verb, (one.relation, _sort(field, one))] += times
    for role in tables.keys() - {"subject", "object"}:
        for verb, size in sizes.items():
            tables[role][verb, None] = max(0, size - sum(n for (own, _), n in tables[role].items() if own == verb))
    found = {role: information(+table) / sizes.total() for role, table in tables.items()}
    return dict(sorted(found.items(), key=lambda item: (-item[1], item[0])))


def _sort(field: Field, participant: Participant) -> str:
    noun = field.noun(participant)
    return " ".join(sorted(label for label in noun.labels if label.startswith("class="))) or noun.lemma


def information(table: Counter[tuple[str, Hashable]]) -> float:
    """Return the mutual information of a table of counts, summed over its observations and less its bias."""
    verbs, values = Counter[str](), Counter[Hashable]()
    for (verb, value), times in table.items():
        verbs[verb] += times
        values[value] += times
    total = table.total()
    seen = sum(times * log(times * total / verbs[verb] / values[value]) for (verb, value), times in table.items())
    return max(0.0, seen - max(0, len(table) - len(verbs) - len(values) + 1) / 2)
