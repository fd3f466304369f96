"""The labels of dependency trees."""

from functools import lru_cache

from framekit.corpus.tokens import Link

_OTHER_RELATIONS = (
    "acl advcl appos aux auxpass cc ccomp clf compound cop csubj csubjpass dep det discourse dislocated "
    "fixed flat foreign goeswith list mark mwe name neg nmod nummod orphan parataxis punct remnant "
    "reparandum root vocative xcomp"
)
_LINKS = {
    **dict.fromkeys(_OTHER_RELATIONS.split(), Link.OTHER),
    **dict.fromkeys(["obj", "dobj", "nsubj:pass", "nsubjpass"], Link.OBJECT),
    **{"amod": Link.MODIFIER, "nsubj": Link.SUBJECT, "conj": Link.CONJUNCT},
    **{"obl": Link.OBLIQUE, "iobj": Link.OBLIQUE, "case": Link.CASE, "advmod": Link.ADVERB, "expl": Link.EXPLETIVE},
    **dict.fromkeys(["compound:prt", "prt"], Link.PARTICLE),
    **dict.fromkeys(["expl:pv", "expl:pass"], Link.REFLEXIVE),
}


@lru_cache(1000)
def link_of(relation: str) -> Link:
    """Return the link for a relation of Universal Dependencies, and ``UNPARSED`` for any other label."""
    relation = relation.strip().lower()
    return _LINKS.get(relation, _LINKS.get(relation.partition(":")[0], Link.UNPARSED))
