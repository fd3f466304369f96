"""A field linguist's texts: ELAN, FLEx and Toolbox, each read as utterances with their words and translations."""

from collections.abc import Callable, Iterator

from framekit.corpus.field.elan import read_elan
from framekit.corpus.field.flex import read_flex
from framekit.corpus.field.toolbox import read_toolbox
from framekit.corpus.field.utterances import Utterance
from framekit.corpus.source import Source

FORMATS: dict[str, Callable[[Source], Iterator[Utterance]]] = {
    "elan": read_elan,
    "flex": read_flex,
    "toolbox": read_toolbox,
}
