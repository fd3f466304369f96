"""LIFT, the format in which FLEx, WeSay and Lexique Pro exchange a field linguist's lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from framekit.core.language import tagged_language
from framekit.corpus.languages import get_language
from framekit.corpus.tags import Tag
from framekit.translation.sources.base import ADJECTIVE, VERB
from framekit.translation.sources.entries import Entry, word_class
from framekit.translation.sources.xml import elements, text_of

_BOUND = re.compile("fix|clitic")
_NOT_SPELLING = re.compile("(?i)audio|fonipa|-x-(?:etic|emic)")
_GRAMMATICAL = re.compile(r"[\dA-ZА-Я+>]{2,}|\d")
_INFINITIVE = re.compile("^to (?=.)")
_COPULA = re.compile("^(?:be|être|ser|estar|быть) (?=\\S+$)")
_LONGEST_DEFINITION = 3


def read_lift(path: Path) -> Iterator[Entry]:
    """Yield each sense of each word once for every language that it is glossed in. Affixes and clitics are left out."""
    for entry in elements(path, ["entry"]):
        kinds = [trait.get("value", "") for trait in entry.iterfind("trait[@name='morph-type']")]
        forms = [*entry.iterfind("citation/form"), *entry.iterfind("lexical-unit/form")]
        forms = [form for form in forms if _text(form) and "audio" not in form.get("lang", "")]
        if not forms or entry.get("dateDeleted") or any(map(_BOUND.search, kinds)):
            continue
        form = min(forms, key=lambda form: bool(_NOT_SPELLING.search(form.get("lang", ""))))
        vernacular = tagged_language(form.get("lang", ""))
        for sense in entry.iter("sense", "subsense"):
            classes = (own.find("grammatical-info") for own in (sense, *sense.iterancestors("sense", "subsense")))
            pos = next((word_class(info.get("value", "")) for info in classes if info is not None), "")
            for language, glosses in _glosses(sense).items():
                by_class = defaultdict(list)
                for gloss in glosses if language != vernacular else ():
                    word, own = _classed(gloss, pos, language)
                    by_class[own].append(word)
                for own, words in by_class.items():
                    yield Entry((vernacular, language), _text(form), own, words, as_spelt=True)


def _glosses(sense: etree._Element) -> dict[str, list[str]]:
    """Return a sense's glosses and reversals by language, and the parts of its definition that are as short."""
    found = defaultdict(list)
    for path in ("gloss", "reversal/form", "definition/form"):
        for element in sense.iterfind(path):
            for part in re.split("[,;/]", re.sub(r"\([^()]*\)", "", _text(element))):
                # A gloss joins its words by stops, and may add grammar in capitals: be.sharp, mother.POSS.
                words = [word for word in re.split(r"[._:\s]+", part) if word and not _GRAMMATICAL.fullmatch(word)]
                if words and (path != "definition/form" or len(words) <= _LONGEST_DEFINITION):
                    found[tagged_language(element.get("lang", ""))].append(" ".join(words))
    return found


def _classed(gloss: str, pos: str, language: str) -> tuple[str, str]:
    """Many languages say 'sharp' with a verb, a noun or an adverb, so such a word answers for an adjective too."""
    if language == "en" and pos in (VERB, "") and _INFINITIVE.match(gloss):
        gloss, pos = _INFINITIVE.sub("", gloss), VERB
    grammar, quality = get_language(language), _COPULA.sub("", gloss)
    if " " not in quality and grammar.has_tagger:
        lemma, tag, *_ = grammar.analyse(quality.lower())[0]
        if tag == Tag.ADJ and quality != gloss:
            return lemma if language == "ru" else quality, ADJECTIVE
        if tag == Tag.ADJ and pos != ADJECTIVE:
            return gloss, ""
    return quality, ADJECTIVE if quality != gloss else pos


def _text(form: etree._Element) -> str:
    text = form.find("text")
    return text_of(form if text is None else text).strip()
