"""A reader for each corpus format. A reader cuts a source into blocks; ``tokenize`` serves its raw text."""

from collections.abc import Callable, Iterator
from functools import partial

from framekit.corpus.field import FORMATS as FIELD_FORMATS
from framekit.corpus.readers.conllu import read_conllu
from framekit.corpus.readers.detection import detect_format
from framekit.corpus.readers.fb2 import read_fb2
from framekit.corpus.readers.field import read_field
from framekit.corpus.readers.leipzig import read_leipzig
from framekit.corpus.readers.opencorpora import read_opencorpora
from framekit.corpus.readers.plain import read_plain
from framekit.corpus.readers.rnc import read_lemmas, read_morphology, read_rnc
from framekit.corpus.readers.tei import read_tei
from framekit.corpus.readers.vertical import read_vertical
from framekit.corpus.source import Source
from framekit.corpus.tokens import Block, Tokens

__all__ = ["FIELD_FORMATS", "READERS", "detect_format"]

Reader = Callable[[Source, Callable[[str], Tokens]], Iterator[Block]]

READERS: dict[str, Reader] = {
    "text": read_plain,
    "conllu": read_conllu,
    "vertical": read_vertical,
    "leipzig": read_leipzig,
    "tei": read_tei,
    "fb2": read_fb2,
    "opencorpora": read_opencorpora,
    "rnc": read_rnc,
    "morphology": read_morphology,
    "lemmas": read_lemmas,
    **{name: partial(read_field, format=name) for name in FIELD_FORMATS},
}
