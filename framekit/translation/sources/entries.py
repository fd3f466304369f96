"""What the readers of dictionaries yield, and the tidying that they share."""

import re
from collections.abc import Iterable
from functools import cache
from html import unescape
from typing import NamedTuple

from framekit.core.language import language_code, tagged_language
from framekit.corpus.readers.tagsets import spelt_out
from framekit.marks import unmarked
from framekit.text import clean, fold
from framekit.translation.sources.base import ADJECTIVE, NOUN, UNNAMED, VERB, Direction

_CLASSES = {
    **dict.fromkeys(("n", "noun", "s", "m", "f", "masc", "fem", "neut", "сущ", "существительное"), NOUN),
    **dict.fromkeys(
        ("a", "adj", "adjective", "participle", "participleadjective", "прил", "прилагательное"), ADJECTIVE
    ),
    **dict.fromkeys(("v", "vt", "vi", "vr", "vti", "verb", "гл", "глагол"), VERB),
}
_UNIVERSAL = {"NOUN": NOUN, "ADJ": ADJECTIVE, "VERB": VERB}
_MARKED_CLASSES = {
    **_UNIVERSAL,
    **dict.fromkeys(("S", "NN", "n"), NOUN),
    **dict.fromkeys(("A", "JJ", "a", "j", "s"), ADJECTIVE),
    **dict.fromkeys(("V", "VB", "v"), VERB),
}
_OPTIONAL = re.compile(r"(?<=\w)\((\w{1,2})\)(?=\w)")  # labo(u)r
_HOMOGRAPH = re.compile(r"(?<=[^\W\d_]{3})(?:[¹²³⁴-⁹]|[#:_]\d|%\d:[\d:]+)$")
# Marks of syllables and of stress. Catalan spells l·l.
_INSIDE = re.compile(r"(?<=\w)(?:\|+|‧|(?<!l)·|·(?!l))(?=\w)|(?<=[аеиоуыэюя])[`´]|`(?=[аеиоуыэюя])")
# Wiki links and type styles, which may stand inside a word: <u> marks its stressed vowel.
_MARKUP = re.compile(r"\[\[(?:[^\[\]|]*\|)?|\]\]|'{2,}|</?(?:[ubi]|em|strong|su[bp]|small|span|font)(?: [^<>]*)?>")
_LABEL = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}| (?:pl|sg)\.?$|  +[-=].*")
# What a verb governs, and marks of class and gender: "teilhaben an + D", "malen vt A", "confier qch à qn".
_GRAMMAR = re.compile(
    r" ?\+ ?[A-Z]\w*.*|^(?:(?:jd?[mn]|j-[mn]|etw)\.? )+|(?: (?:v[tir]|[mfn]|pl|[Aa]dj|Akk|Dat))+(?: [ADG])?$"
    r"|(?<=^[a-zäöü])(\w*n)(?: \w+)? [ADG]$| (?:sm?b|sm?th|qq?n|qq?ch?|\w+-либо)\b(?!').*"
)
_RUSSIAN_GLOSS = re.compile("^(?:[а-яё]+,? )+(?=[A-Za-zÀ-ÿ][^а-яё]*[a-zß-ÿ]$)")
# Forms of one word, as in vieux/vieil/vieille. An aspect pair is two words.
_FORMS = re.compile(r"^(?!.*ть(?:ся)?$)((\w\w)\w*)(?: ?/ ?\2\w*)+$")
_DEBRIS = re.compile(r"^-|-$|[.!?…]$|[.!?] |^\W*$")


class Entry(NamedTuple):
    """One sense of a headword. Without a ``weight``, its place among the headword's senses gives it one."""

    direction: Direction
    headword: str
    pos: str
    words: Iterable[str]
    weight: float | None = None
    #: The translations' part of speech, where the entry has none. It lowers the weight of a sense that does not fit.
    likely_pos: str = ""
    #: The headword is a linguist's own spelling, whose accents and signs are no dictionary's marks.
    as_spelt: bool = False


#: The weight of each sense in a dictionary that does not put the basic one first.
UNORDERED = 0.4


@cache
def word_class(label: str) -> str:
    """Return noun, adjective or verb for a dictionary's label for them, and any other label as it is."""
    label = label.strip(" .").lower()
    return _CLASSES.get(label) or _UNIVERSAL.get(spelt_out(label), label)


def headword(printed: str) -> tuple[str, str]:
    """Return a headword without its marks, and the part of speech that they give.

    >>> [headword(word) for word in ("нож_NOUN", "bank²", "Mes·ser {n}", "ab|fallen", "fall_off", "m²")]
    [('нож', 'noun'), ('bank', ''), ('Messer', ''), ('abfallen', ''), ('fall off', ''), ('m²', '')]
    """
    if printed.isalpha():
        return clean(printed), ""
    word, pos, _ = unmarked(printed.strip())
    bare = clean(_LABEL.sub(" ", _OPTIONAL.sub(r"\1", _MARKUP.sub("", word))))
    return _INSIDE.sub("", _HOMOGRAPH.sub("", bare)).replace("_", " ") or clean(word), _MARKED_CLASSES.get(pos, "")


def tidy(translation: str) -> str:
    """Return a translation without markup and labels, or nothing for an affix or a scrap of an example.

    >>> tidy("в [[состояние|состоянии]]"), tidy("Nadel  ="), tidy("-диез"), tidy("please."), tidy("beau/bel")
    ('в состоянии', 'Nadel', '', '', 'beau')
    >>> tidy("Schw<u>ä</u>che"), tidy("herausfallen aus + D"), tidy("beenden A"), tidy("Vitamin A"), tidy("gâter qn")
    ('Schwäche', 'herausfallen aus', 'beenden', 'Vitamin A', 'gâter')
    """
    if not translation.isalpha():
        translation = headword(unescape(translation))[0] if _LABEL.sub("", translation).strip() else ""
        translation = _GRAMMAR.sub(r"\1", _RUSSIAN_GLOSS.sub("", translation)).strip("() ")
        return "" if _DEBRIS.search(translation) else _FORMS.sub(r"\1", translation)
    return clean(translation)


def named_direction(title: str) -> Direction:
    """Return the languages in a name such as ``freedict-eng-fra.index`` or ``French-English Dictionary``."""
    # OPUS joins two languages by a hyphen, and a language and its region by an underscore.
    if opus := re.search(r"(?<![^\W_])([a-z]{2,3}(?:_[a-z]{2,4})?)-([a-z]{2,3}(?:_[a-z]{2})?)(?![^\W_])", fold(title)):
        one, other = (tagged_language(tag, known=True) for tag in opus.groups())
        if one and other and one != other and re.search(r"_[a-z]{2}\b", opus[0]):
            return one, other
    for names in reversed(re.findall(r"(?<![^\W\d_])(?=([^\W\d_]+) ?[-_–] ?([^\W\d_]+))", fold(title))):
        one, other = (language_code(name, known=True) for name in names)
        # Many short words are some language's code, so both must be written in one way.
        if one and other and one != other and min(len(names[0]), 4) == min(len(names[1]), 4):
            return one, other
    return UNNAMED
