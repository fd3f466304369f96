"""ELAN's annotation files (.eaf). A tier has no fixed meaning, so it is told from its name or its type's."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from framekit.core.language import language_code, tagged_language
from framekit.corpus.field.utterances import BOUNDARIES, Morph, Utterance, Word, analysed, divided, parse_xml, words_in
from framekit.corpus.source import Source
from framekit.errors import FramekitError
from framekit.text import fold

#: The first that a name fits is taken. Those with hyphens are the names of tiers that came from FLEx.
_ROLES = {
    role: re.compile(rf"(?<![^\W\d_])(?:{names})(?![^\W\d_])")
    for role, names in {
        "translation": r"phrase-gls|ft[a-z]?|free|tl|transl\w*|übersetz\w*|tradu\w*|перевод",
        "other": r"ref|id|segnum|nt|notes?|comments?|gestures?|title|paragraph|hn|type|varianttypes|lit|word-gls|sound",
        "pos": r"ps|pos|msa|wortart|part.of.speech",
        "gloss": r"ge|gl|gls|gloss\w*|глосс\w*",
        "lemma": r"lemma\w*|лемм\w*",
        "morph": r"mb|morph(?:s|em\w*|ème\w*)?|морфем\w*",
        "word": r"wd|words?|wort|mots?|palabras?|слов[оа]",
        "text": r"tx|txt|text[eo]?|transcri\w*|transkri\w*|utterances?|sentences?|orth\w*|speech|äußerung|текст",
    }.items()
}


@dataclass(eq=False)
class _Note:
    """An annotation, with those that depend on it in their order."""

    text: str
    start: float = 0
    end: float = 0
    below: dict[str, list["_Note"]] = field(default_factory=lambda: defaultdict(list))


@dataclass(eq=False)
class _Tier:
    name: str
    role: str
    element: Any
    parent: "_Tier | None" = None
    children: list["_Tier"] = field(default_factory=list)
    notes: list[_Note] = field(default_factory=list)

    def family(self, role: str) -> list["_Tier"]:
        """Return the tiers of a role that have annotations, from this one down."""
        own = [self] if self.role == role and any(note.text for note in self.notes) else []
        return own + [tier for child in self.children for tier in child.family(role)]

    def under(self, note: _Note, top: "_Tier") -> list[_Note]:
        """Return this tier's annotations that depend on one of a tier above."""
        if self is top:
            return [note]
        return [own for up in self.parent.under(note, top) for own in up.below[self.name]] if self.parent else []


def read_elan(source: Source) -> Iterator[Utterance]:
    """Yield the utterances of all speakers in order of time."""
    tiers = _tiers(parse_xml(source, "ANNOTATION_DOCUMENT", "ELAN"))
    roots = [tier for tier in tiers if not tier.parent]
    spoken = [own[0] for root in roots if (own := root.family("text") or root.family("word"))]
    if not spoken and (spoken := [own[0] for root in roots if (own := root.family(""))]):
        source.announce(
            f"no tier is named tx or transcription, so these are read: {', '.join(t.name for t in spoken)}."
        )
    if not spoken and any(tier.notes for tier in tiers):
        raise FramekitError("No tier looks like a transcription. Name it tx or transcription in ELAN.", path=source)
    found: list[tuple[float, Utterance]] = []
    for tier in spoken:
        # The tier above holds an utterance together if this one has its words, or has its translation beside it.
        top = tier
        if tier.parent and not tier.family("translation"):
            top = tier.parent if tier.parent.family("translation") or _has_single_words(tier) else tier
        if not top.family("translation"):
            for free in (root for root in roots if root.role == "translation" and _go_together(root, top, spoken)):
                _attach(free, top)
        found += _utterances(top, tier)
    yield from (utterance for _, utterance in sorted(found, key=lambda pair: pair[0]))


def _utterances(top: _Tier, spoken: _Tier) -> Iterator[tuple[float, Utterance]]:
    translations = {_language(tier): tier for tier in reversed(top.family("translation"))}
    words = next(iter(top.family("word")), spoken if _has_single_words(spoken) else None)
    lines = _word_lines(words) if words else {}
    for note in top.notes:
        text = " ".join(own.text for own in spoken.under(note, top))
        parts = [word for own in words.under(note, top) for word in _word(own, words, lines, text)] if words else []
        said = {code: " ".join(own.text for own in tier.under(note, top)) for code, tier in translations.items()}
        if text.strip():
            said = {code: line for code, line in said.items() if line.strip()}
            yield note.start, Utterance(text, parts, said, _language(spoken))


def _word_lines(words: _Tier) -> dict[str, _Tier]:
    """Return the tiers that describe a word. FLEx's headwords are preferred to the morphs as they stand."""
    lines = {role: own[0] for role in ("pos", "gloss", "lemma") if (own := words.family(role))}
    if morphs := sorted(words.family("morph"), key=lambda tier: "-cf" not in tier.name):
        pairs = [(fold(word.text), morphs[0].under(word, words)) for word in words.notes]
        alike = [any(fold(m.text).strip(BOUNDARIES)[:2] in word for m in own) for word, own in pairs if own]
        # A tier named for morphs may hold their glosses.
        lines["morph" if 3 * sum(alike) > 2 * len(alike) else "gloss"] = morphs[0]
    return lines


def _word(note: _Note, words: _Tier, lines: dict[str, _Tier], utterance: str) -> list[Word]:
    said = {role: [own.text for own in tier.under(note, words)] for role, tier in lines.items()}
    form, morphs = note.text, said.get("morph", [])
    if not morphs and fold(form) not in fold(utterance):
        # Its hyphens are not in the transcription, so they divide morphs.
        morphs = [morph.form for morph in divided(Morph(form))]
        said["gloss"] = [gloss.strip(BOUNDARIES) for gloss in said.get("gloss", ())]
        form = "".join(morphs)
    glosses, classes = (
        own if len(own := said.get(role, [])) == len(morphs) else [""] * len(morphs) for role in ("gloss", "pos")
    )
    parts = [part for whole in map(Morph, morphs, glosses, classes) for part in divided(whole)]
    pos = said["pos"][0] if len(said.get("pos", ())) == 1 else ""
    lemma = "".join(said.get("lemma", ()))
    return analysed(form, [Morph(lemma)] if lemma else parts, pos) if lemma or parts or pos else words_in(form)


def _has_single_words(tier: _Tier) -> bool:
    return bool(tier.parent) and 10 * sum(" " in note.text for note in tier.notes) < len(tier.notes)


def _go_together(translation: _Tier, top: _Tier, spoken: list[_Tier]) -> bool:
    def speaker(tier: _Tier) -> str:
        return tier.element.get("PARTICIPANT") or tier.name.partition("@")[2]

    return len(spoken) == 1 or speaker(translation) == speaker(top) != ""


def _language(tier: _Tier) -> str:
    """A tier's locale is only that of its keyboard. Its language is stated, or ends its name: ft-en, ft_Russian."""
    if stated := tier.element.get("LANG_REF", "").removeprefix("und"):
        return tagged_language(stated)
    name = tier.name.partition("@")[0]
    if from_flex := re.search("-(?:txt|gls)-(.+)", name):
        return tagged_language(from_flex[1])
    last = re.findall(r"[^\W\d_]+", name)[-1:]
    return language_code(last[0], known=True) if last and tier.role != "text" and not _role(last[0]) else ""


def _role(name: str) -> str:
    name = name.partition("@")[0].lower()
    return next((role for role, names in _ROLES.items() if names.search(name)), "")


def _tiers(root: Any) -> list[_Tier]:
    tiers = {}
    for element in root.iterfind("TIER"):
        name = element.get("TIER_ID", "")
        tiers[name] = _Tier(name, _role(name) or _role(element.get("LINGUISTIC_TYPE_REF", "")), element)
    times = {slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE", "") for slot in root.iterfind("TIME_ORDER/TIME_SLOT")}
    below = defaultdict(list)
    for tier in tiers.values():
        below[tier.element.get("PARENT_REF")].append(tier)
    notes: dict[str, _Note] = {}
    ordered = list(below[None])
    for tier in ordered:
        _read_notes(tier, times, notes)
        for child in below[tier.name]:
            child.parent = tier
            ordered.append(child)
            if not child.role and language_code(child.name.partition("@")[0], known=True) and len(child.name) > 3:
                child.role = "translation"
        if tier.parent:
            _attach(tier, tier.parent, by_time=tier.element.find("ANNOTATION/ALIGNABLE_ANNOTATION") is not None)
    return ordered


def _read_notes(tier: _Tier, times: dict[str, str], notes: dict[str, _Note]) -> None:
    start = 0.0
    for element in _in_order(tier.element.findall("ANNOTATION/*")):
        note = notes[element.get("ANNOTATION_ID")] = _Note(" ".join(element.findtext("ANNOTATION_VALUE", "").split()))
        if parent := notes.get(element.get("ANNOTATION_REF", "")):
            note.start, note.end = parent.start, parent.end
            parent.below[tier.name].append(note)
        else:
            # Inside a subdivided stretch, a boundary may have no time.
            first, last = (times.get(element.get(f"TIME_SLOT_REF{n}"), "") for n in (1, 2))
            note.start = start = float(first) if first.isdecimal() else start
            note.end = float(last) if last.isdecimal() else start
        tier.notes.append(note)


def _in_order(elements: list[Any]) -> list[Any]:
    """The parts of an annotation each name the one before."""
    following = {element.get("PREVIOUS_ANNOTATION"): element for element in elements}
    following.pop(None, None)
    ordered = []
    for element in elements:
        if not element.get("PREVIOUS_ANNOTATION"):
            ordered.append(element)
            while (after := following.pop(ordered[-1].get("ANNOTATION_ID"), None)) is not None:
                ordered.append(after)
    return ordered


def _attach(tier: _Tier, parent: _Tier, *, by_time: bool = True) -> None:
    tier.parent = parent
    parent.children.append(tier)
    above = sorted(parent.notes, key=lambda note: note.start) if by_time else []
    starts = [note.start for note in above]
    for note in tier.notes if above else ():
        middle = (note.start + note.end) / 2
        if (at := bisect_right(starts, middle)) and middle <= above[at - 1].end:
            above[at - 1].below[tier.name].append(note)
