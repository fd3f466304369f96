"""The interlinear texts that FieldWorks Language Explorer exports (.flextext)."""

from collections.abc import Iterator
from typing import Any

from framekit.core.language import tagged_language
from framekit.corpus.field.utterances import BOUNDARIES, Utterance, Word, parse_xml
from framekit.corpus.source import Source

_STEMS = ("", "stem", "root", "bound stem", "bound root", "particle", "phrase")


def read_flex(source: Source) -> Iterator[Utterance]:
    """Yield each phrase. A word's lemma is the headword of its stem, and a compound's is its stems together."""
    for text in parse_xml(source, "document", "FLEx").iter("interlinear-text"):
        # Some versions call a phrase "word" too.
        for phrase in text.iterfind(".//phrases/*"):
            words = [word for element in phrase.iterfind("words/word") if (word := _word(element)).form]
            spoken = phrase.xpath("(item | words/word/item)[@type='txt']/@lang")
            translations = {
                tagged_language(item.get("lang", "")): item.text
                for kind in ("lit", "gls")
                for item in phrase.iterfind(f"item[@type='{kind}']")
                if (item.text or "").strip()
            }
            yield Utterance(
                _item(phrase, "txt") or _joined(words),
                words,
                translations,
                tagged_language(spoken[0]) if spoken else "",
                _item(text, "title"),
            )


def _word(word: Any) -> Word:
    named = ((morph, _item(morph, "cf") or _item(morph, "txt")) for morph in word.iterfind("morphemes/morph"))
    stems = [(m, form) for m, form in named if m.get("type", "") in _STEMS and form and form == form.strip(BOUNDARIES)]
    pos = _item(word, "pos") or next((_item(morph, "msa") for morph, _ in stems), "")
    return Word(_item(word, "txt") or _item(word, "punct"), "".join(form.lstrip("*") for _, form in stems), pos)


def _item(element: Any, kind: str) -> str:
    """Return the text in the first writing system that has one."""
    texts = ((item.text or "").strip() for item in element.iterchildren("item") if item.get("type") == kind)
    return next(filter(None, texts), "")


def _joined(words: list[Word]) -> str:
    return "".join(word.form if word.form[0] in ".,;:!?…»”)" else f" {word.form}" for word in words).strip()
