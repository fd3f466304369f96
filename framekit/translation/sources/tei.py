"""FreeDict's TEI, in its hand-made, WikDict and Ding dialects."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from framekit.core.language import language_code
from framekit.translation.sources.base import NOUN, UNNAMED, Direction
from framekit.translation.sources.entries import UNORDERED, Entry, named_direction, word_class
from framekit.translation.sources.xml import LANG, elements


def read_tei(path: Path) -> Iterator[Entry]:
    """Yield every sense that has translations. The file's own word on its languages outranks its name."""
    title, direction = "", None
    for element in elements(path, ["titleStmt", "entry"]):
        if element.tag.endswith("titleStmt"):
            title = title or element.findtext("{*}title", "")
            continue
        direction = direction or _direction(element, title, path)
        weight = UNORDERED if "Ding" in title else None
        headwords = [_text(orth) for form in element.iterchildren("{*}form") for orth in form.iterchildren("{*}orth")]
        for part in (element, *element.iterchildren("{*}hom")):
            pos = _pos(part) or _pos(element)
            for sense in part.iterchildren("{*}sense"):
                # Examples hold translations of their own, one level down.
                for holder in sense.iter("{*}sense"):
                    cits = [cit for cit in holder.iterchildren("{*}cit") if cit.get("type") in ("trans", "translation")]
                    if words := [_text(quote) for cit in cits for quote in cit.iterchildren("{*}quote")]:
                        own = _pos(holder) or pos
                        likely = "" if own else next(filter(None, map(_pos, cits)), "")
                        yield from (Entry(direction, headword, own, words, weight, likely) for headword in headwords)


def _direction(entry: etree._Element, title: str, path: Path) -> Direction:
    body = next(entry.iterancestors("{*}body"), entry)
    target = next((cit.get(LANG) for cit in entry.iter("{*}cit") if cit.get(LANG)), None)
    if body.get(LANG) and target:
        return language_code(body.get(LANG)), language_code(target)
    return named if (named := named_direction(title)) != UNNAMED else named_direction(path.name)


def _pos(element: etree._Element) -> str:
    for group in element.iterchildren("{*}gramGrp"):
        for pos in group.iterchildren("{*}pos"):
            return word_class(pos.text or "")
        for _ in group.iterchildren("{*}gen"):
            return NOUN
    return ""


def _text(element: etree._Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""
