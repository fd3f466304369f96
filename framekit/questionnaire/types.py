"""A questionnaire: contexts in clusters, each cluster a candidate frame."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from framekit.display import Displayed
from framekit.table import cells
from framekit.table.model import Table

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class Context:
    """A predicate with a noun. An empty string or ``None`` is "not given"."""

    cluster: str
    predicate: str
    noun: str
    count: int | None = None
    #: The phrase as a speaker would write it.
    phrase: str = ""
    example: str = ""
    #: The cluster's name, and whether it is direct or figurative.
    frame: str = ""
    meaning: str = ""
    language: str = ""
    relation: str = ""
    #: The cosine with the cluster's centroid.
    centrality: float | None = None
    #: False for the contexts that are not asked about: a cluster's further members, and those of dropped clusters.
    central: bool = True
    #: How often resampling kept two phrases of the cluster together, and this phrase with the cluster's others.
    stability: float | None = None
    membership: float | None = None
    #: Other clusters that the phrase often fell into, as in ``4 (31%), 7 (20%)``.
    nearby: str = ""
    #: The name that framekit suggests for the cluster. It serves as ``frame`` until a person gives another.
    suggestion: str = ""

    @property
    def name(self) -> str:
        return f"{self.predicate}_{self.noun}"


class Clustering(NamedTuple):
    """All the phrases that were clustered, the cluster of each, and SciPy's linkage matrix over them."""

    names: list[str]
    labels: "np.ndarray"
    tree: "np.ndarray"


@dataclass(frozen=True)
class Questionnaire(Displayed):
    """``members`` are all the contexts that were clustered, and ``contexts`` the central ones that are asked about."""

    members: tuple[Context, ...]
    #: What a reader should know about how the draft was made.
    notes: tuple[str, ...] = ()
    #: Present in a fresh draft; not kept in files.
    clustering: Clustering | None = field(default=None, repr=False, compare=False)

    @property
    def contexts(self) -> tuple[Context, ...]:
        return tuple(context for context in self.members if context.central)

    @property
    def language(self) -> str:
        """The code of the contexts' language; empty if it is not given, or if there are several."""
        languages = {context.language for context in self.members if context.language}
        return languages.pop() if len(languages) == 1 else ""

    @property
    def predicates(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(context.predicate for context in self.members))

    def clusters(self, *, all_members: bool = False) -> dict[str, list[Context]]:
        grouped: dict[str, list[Context]] = {}
        for context in self.members if all_members else self.contexts:
            grouped.setdefault(context.cluster, []).append(context)
        return grouped

    def to_table(self) -> Table:
        """Return the questionnaire as a table without answers."""
        contexts = {c.name: cells.Context(c.name, c.frame or c.cluster, c.meaning, c.name) for c in self.contexts}
        return Table.from_cells(contexts.values())
