"""A word or a phrase as linguists cite it: in italics, then transliterated, then glossed."""

import re
import unicodedata
from collections.abc import Mapping

from framekit.core.context import Context
from framekit.core.language import language_code
from framekit.files import StrPath
from framekit.table.sheets import read_records
from framekit.table.typeset.layout import Span
from framekit.text import name_key

_GLOSSED = ("word", "lexeme", "frame", "context")
_CHINESE_STOPS = "。，、；：！？"
_KANA, _SMALL = re.compile("[ぁ-ゖァ-ヺー]+"), "ぁぃぅぇぉゃゅょァィゥェォャュョ"
_BESIDE = {"っ": "*", "ッ": "*", "ー": "\u0304"}
_CHINESE = re.compile(r"zh|cmn|.*\b(mandarin|chinese)\b.*")


def read_glosses(path: StrPath) -> dict[str, str]:
    """Read a sheet with the column ``gloss`` beside ``word``, ``lexeme``, ``frame`` or ``context``."""
    records = read_records(path, ["word", "gloss"], *([name, "gloss"] for name in _GLOSSED))
    return {next(filter(None, map(one.get, _GLOSSED)), ""): one["gloss"] for one in records if one["gloss"]}


def transliterated(text: str, language: str) -> str:
    """Return a text in Latin letters; nothing if it is in them already, or if its reading cannot be told.

    >>> transliterated("щёлкать хвостом", "Russian"), transliterated("锋利", "zh"), transliterated("鋭い", "Japanese")
    ('ščëlkatʹ xvostom', 'feng li', '')
    >>> [transliterated(word, "ja") for word in ("びしょびしょ", "ジューシー", "きゃっきゃ", "マッチ", "フォーク")]
    ['bishobisho', 'jūshī', 'kyakkya', 'matchi', 'fōku']
    """
    import iuliia
    from anyascii import anyascii
    from fontTools.unicodedata import script

    code, scripts = language_code(language), {script(letter) for letter in text if letter.isalpha()}
    # Only in Chinese does a character mostly have one reading.
    if scripts <= {"Latn", "Zyyy"} or ("Hani" in scripts and not _CHINESE.fullmatch(code)):
        return ""
    if code == "ru":
        text = iuliia.SCIENTIFIC.translate(text).replace("ё", "ë").replace("Ё", "Ë")

    text = _KANA.sub(lambda found: _hepburn(found[0]), text)

    def latin(letter: str) -> str:
        if script(letter) in ("Latn", "Zyyy", "Zinh") and letter not in _CHINESE_STOPS:
            return letter
        spelt = anyascii(letter) if letter.isupper() else anyascii(letter).lower()
        return f" {spelt} " if script(letter) == "Hani" else spelt

    return re.sub(r" (?=[.,;:!?])", "", " ".join("".join(map(latin, text)).split()))


def _hepburn(kana: str) -> str:
    """A small kana and the long mark change the syllable beside them."""
    from anyascii import anyascii

    spelt = "".join(_BESIDE.get(one) or "^" * (one in _SMALL) + anyascii(one).lower() for one in kana)
    spelt = re.sub(r"(?:(?<=[sc]h)|(?<=j))i\^y|[aiueo]?\^", "", spelt)
    return unicodedata.normalize("NFC", re.sub(r"\*(?=(.?))", lambda after: after[1].replace("c", "t"), spelt))


class Wording:
    """``glosses`` go by a word, by a frame's name, or by a context's id or wording."""

    def __init__(self, glosses: Mapping[str, str] | None = None, *, transliterate: bool = False) -> None:
        self._glosses = {name_key(text): gloss for text, gloss in (glosses or {}).items()}
        self.transliterate = transliterate

    def gloss(self, *names: str) -> str:
        return next(filter(None, (self._glosses.get(name_key(name)) for name in names if name)), "")

    def latin(self, text: str, language: str) -> str:
        return transliterated(text, language) if self.transliterate else ""

    def word(self, text: str, language: str, gloss: str | None = None) -> list[Span]:
        latin, gloss = self.latin(text, language), self.gloss(text) if gloss is None else gloss
        return [Span(text, "italic"), *[Span(f" ({latin})")] * bool(latin), *_quoted(gloss, text)]

    def name(self, text: str, style: str = "") -> list[Span]:
        return [Span(text, style), *_quoted(self.gloss(text), text)]

    def context(self, context: Context) -> list[Span]:
        """A phrase that has no gloss is given those of its nouns, if they are known."""
        if not context.predicate:
            return [Span(context.label), *_quoted(self.gloss(context.id, context.text), context.label)]
        text, gloss = context.text or context.id.replace("_", " "), self.gloss(context.id, context.text)
        spans, nouns = self.word(text, context.language, gloss), list[Span]()
        for noun in [] if gloss else [one.lemma for one in context.arguments]:
            if quoted := _quoted(self.gloss(noun) or _english(noun, context.language), noun):
                nouns += [Span(", "), Span(noun, "italic"), *quoted]
        # After a clause, a noun's gloss would be read as the translation of it all.
        if not context.has_roles and text.endswith(context.noun):
            return [*spans, *nouns[2:]]
        return [*spans, Span(" ("), *nouns[1:], Span(")")] if nouns else spans


def _english(noun: str, language: str) -> str:
    from framekit.lexicon import concepts

    return (
        "" if language == "en" else next((word for one in concepts(noun, language)[:1] for word in one.words("en")), "")
    )


def _quoted(gloss: str, text: str) -> list[Span]:
    return [Span(f" ‘{gloss}’")] if gloss and gloss != text else []
