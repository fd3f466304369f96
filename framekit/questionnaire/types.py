"""A questionnaire: contexts in clusters, each cluster a candidate frame."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import TYPE_CHECKING, Any, NamedTuple

from framekit.core.context import Argument, Context, Frame, frames_of
from framekit.core.table import Table
from framekit.display import Displayed

if TYPE_CHECKING:
    import numpy as np

#: How a definition that framekit wrote begins.
DRAFTED = "Said of"


@dataclass(frozen=True, slots=True)
class Item(Context):
    """A context as a questionnaire lists it, with what the draft knows of it. ``None`` is "not given"."""

    _: KW_ONLY
    cluster: str = ""
    #: How often the corpus has it, and one of its sentences.
    count: int | None = None
    example: str = ""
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
    #: What a chat model did for this phrase, and whether the corpus attests a phrase that it proposed.
    remark: str = ""

    @property
    def phrase(self) -> str:
        """The wording, under the name of its column."""
        return self.text

    @property
    def weight(self) -> int:
        """The count, or 1 for a context that was only listed."""
        return self.count or 1

    @property
    def context(self) -> Context:
        """The context alone, as a table has it. A cluster with no name is a frame under its number."""
        own = {name: getattr(self, name) for name in Context.__slots__}
        own["frame"] = self.frame or self.cluster
        return Context(**own)


def pair_item(
    cluster: str,
    predicate: str,
    noun: str,
    count: int | None = None,
    phrase: str = "",
    example: str = "",
    frame: str = "",
    meaning: str = "",
    language: str = "",
    relation: str = "",
    centrality: float | None = None,
    **more: Any,
) -> Item:
    """Return the simplest item of a questionnaire: a predicate with one noun."""
    more |= {"text": phrase, "frame": frame, "meaning": meaning, "language": language, "centrality": centrality}
    return Item.of(predicate, Argument(noun, relation), cluster=cluster, count=count, example=example, **more)


def _as_item(context: Context) -> Item:
    if isinstance(context, Item):
        return context
    return Item(**{one.name: getattr(context, one.name) for one in fields(Context)})


class Clustering(NamedTuple):
    """The ids of all the contexts that were clustered, the cluster of each, and SciPy's linkage matrix over them."""

    names: list[str]
    labels: "np.ndarray"
    tree: "np.ndarray"


@dataclass(frozen=True)
class Questionnaire(Displayed):
    """``members`` are all the contexts that were clustered, and ``contexts`` the central ones that are asked about."""

    members: tuple[Item, ...]
    #: What a reader should know about how the draft was made.
    notes: tuple[str, ...] = ()
    #: Present in a fresh draft; not kept in files.
    clustering: Clustering | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "members", tuple(map(_as_item, self.members)))

    @classmethod
    def of(cls, contexts: Iterable[Context]) -> "Questionnaire":
        """Return a questionnaire of plain contexts, which no clustering made."""
        return cls(tuple(map(_as_item, contexts)))

    @property
    def contexts(self) -> tuple[Item, ...]:
        """The members that are asked about."""
        return tuple(context for context in self.members if context.central)

    @property
    def frames(self) -> dict[str, Frame]:
        """The frames that are asked about, by name."""
        return frames_of(item.context for item in self.contexts)

    @property
    def language(self) -> str:
        """The code of the contexts' language; empty if it is not given, or if there are several."""
        languages = {context.language for context in self.members if context.language}
        return languages.pop() if len(languages) == 1 else ""

    @property
    def predicates(self) -> tuple[str, ...]:
        """The field's words."""
        return tuple(dict.fromkeys(context.predicate for context in self.members if context.predicate))

    def clusters(self, *, all_members: bool = False) -> dict[str, list[Item]]:
        """Return the items by cluster. One that is in none goes by its frame, or stands alone under its id."""
        grouped: dict[str, list[Item]] = {}
        for context in self.members if all_members else self.contexts:
            grouped.setdefault(context.cluster or context.frame or context.id, []).append(context)
        return grouped

    def to_table(self) -> Table:
        """Return the questionnaire as a table without answers."""
        return Table.from_cells({item.id: item.context for item in self.contexts}.values())
