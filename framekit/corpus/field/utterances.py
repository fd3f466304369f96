"""What the three formats have in common, and how a word's stem is told from its affixes."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from framekit.corpus.source import Source
from framekit.errors import FramekitError

#: A file is parsed whole. Hours of glossed speech take a tenth of this.
MAX_BYTES = 300_000_000
BOUNDARIES = "-=~"

_EDGE = '.,;!?…"“”„«»()[]{}—–¿¡#/'
_WORD = re.compile(rf"[^\s{re.escape(_EDGE)}]+(?:[()\[\]][^\s{re.escape(_EDGE)}]+)*|[.,;!?…]")
_GRAMMATICAL = re.compile(r"[\dA-Z.:+>_/?]+")


class Word(NamedTuple):
    form: str
    lemma: str = ""
    #: Its part of speech, as the linguist labels it.
    pos: str = ""


class Morph(NamedTuple):
    form: str
    gloss: str = ""
    pos: str = ""


class Utterance(NamedTuple):
    text: str
    #: Empty, unless the file divides the text.
    words: Sequence[Word]
    #: By language; under "" if the file does not say which.
    translations: dict[str, str]
    #: The code of its language, and the title of its text, where the file gives them.
    language: str = ""
    title: str = ""


def words_in(text: str) -> list[Word]:
    """Split a transcription. Apostrophes, colons and digits may be letters, and brackets hold what was not heard."""
    return [Word(re.sub(r"[()\[\]]", "", word)) for word in _WORD.findall(text)]


def divided(morph: Morph) -> list[Morph]:
    """Return the morphs of one that is written with its hyphens inside, as ``kel-u-den`` is."""
    if morph.form != morph.form.strip(BOUNDARIES):
        return [morph]
    forms, glosses, classes = (re.split(f"[{BOUNDARIES}]", line) for line in morph)
    if len(forms) == 1 or (morph.gloss and len(glosses) != len(forms)):
        return [morph]
    glosses, classes = (own if len(own) == len(forms) else own[:1] * len(forms) for own in (glosses, classes))
    return list(map(Morph, forms, glosses, classes))


def analysed(form: str, morphs: Sequence[Morph], pos: str = "") -> list[Word]:
    """Return a word with its stem for a lemma, and any punctuation that was typed with it.

    The stem has no hyphen, and no gloss in capitals. Of several such morphs it is the longest.

    >>> analysed("geldim.", [Morph("gel", "come", "v"), Morph("dim", "PST.1SG")])
    [Word(form='geldim', lemma='gel', pos='v'), Word(form='.', lemma='', pos='')]
    """
    free = [morph for morph in morphs if morph.form == morph.form.strip(BOUNDARIES) and morph.form.strip("*?")]
    stem = max(free, key=lambda morph: (not _GRAMMATICAL.fullmatch(morph.gloss), len(morph.form)), default=Morph(""))
    words = words_in(form)
    if len(spelt := [word for word in words if word.form not in _EDGE]) != 1:
        return words
    return [Word(word.form, stem.form.strip(_EDGE), pos or stem.pos) if word in spelt else word for word in words]


def whole_text(source: Source, limit: int) -> str:
    with source.text() as stream:
        text = stream.read(limit + 1)
    if len(text) > limit:
        raise FramekitError(f"The file is over the limit of {limit // 10**6} MB. Export fewer texts.", path=source)
    return text


def parse_xml(source: Source, root_name: str, title: str) -> Any:
    """Return the root of a file's tree. Entities reach no other file."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", no_network=True, remove_comments=True, remove_blank_text=True
    )
    content = whole_text(source, MAX_BYTES).lstrip("\ufeff \t\n").encode()
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise FramekitError(
            f"The XML cannot be read: {error.msg}. Save it again from {title}.", path=source, line=error.lineno
        ) from error
    if root.tag != root_name:
        raise FramekitError(f"This is not {title}'s format: it begins with <{root.tag}>.", path=source)
    return root
