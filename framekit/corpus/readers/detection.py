"""Telling a file's format: by its content, and by its extension where that says nothing."""

import re
from collections.abc import Sequence
from itertools import pairwise

from framekit.corpus.languages.russian import Russian
from framekit.corpus.readers.blocks import head_lines
from framekit.corpus.readers.fb2 import FictionBook
from framekit.corpus.readers.tei import Tei
from framekit.corpus.readers.vertical import is_markup, recognise_layout, token_rows
from framekit.corpus.source import Source
from framekit.errors import FramekitError
from framekit.text import fold

_EXPORT = "Save it as plain text."
_SIGNATURES = {
    b"%PDF-": f"a PDF file. {_EXPORT}",
    b"{\\rtf": f"an RTF file. {_EXPORT}",
    b"\xd0\xcf\x11\xe0": f"a Word or Excel file. {_EXPORT}",
    b"AT&TFORM": f"a DjVu file. {_EXPORT}",
    b"PK\x03\x04": f"a DOCX, ODT, EPUB or other zipped file. {_EXPORT} An archive of texts must end in .zip.",
    b"\x1f\x8b": "packed with gzip. Add .gz to its name.",
    b"BZh91AY": "packed with bzip2. Add .bz2 to its name.",
    b"\xfd7zXZ": "packed with xz. Add .xz to its name.",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it first.",
    b"Rar!\x1a": "a RAR archive. Unpack it first.",
    b"\x28\xb5\x2f\xfd": "packed with Zstandard. Unpack it first.",
}
_BY_EXTENSION = {".conllu": "conllu", ".vrt": "vertical", ".vert": "vertical", ".tei": "tei", ".fb2": "fb2"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ELEMENT = re.compile(r"<(?:[\w.-]++:)?([A-Za-z_][\w.-]*+)([^<>]*+)>")
_CONLLU_ROW = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){5}\t(?:\d+|_)\t")
_CONLLU_COMMENT = re.compile(r"# *(?:sent_id *=|global\.columns *=|newdoc(?: id\b|$))")
_MORPHOLOGY_ROW = re.compile(r"[^\t]+\t[^\t=]+=[A-Za-z-]+(?:[,=\t]|$)")
_LEIPZIG_ROW = re.compile(r"(\d{1,18}) *\t[^\t]*$")
_PROLOGUE = rb"(?s)(?:<\?.*?\?>\s*|<!--.*?-->\s*)*+"
_FIELD_FORMATS = {
    "elan": re.compile(_PROLOGUE + rb"<ANNOTATION_DOCUMENT\b"),
    "flex": re.compile(_PROLOGUE + rb"<document\b[^>]*>\s*<interlinear-text\b"),
    "toolbox": re.compile(rb"\\_sh |\\(?:id|ref|tx|t)\s(?s:.*?)[\r\n]\\(?:tx?|ft?|mb?) "),
}
_FEWEST_TAGS = 3
_FEWEST_LEMMAS = 10
_SAMPLED_LEMMAS = 500


def detect_format(source: Source) -> str:
    """Return the name in ``READERS`` of a source's format, or say why it is no corpus."""
    head = source.head()
    for signature, message in _SIGNATURES.items():
        if head.startswith(signature):
            raise FramekitError(f"This is {message}", path=source)
    lines = [line for line in map(str.strip, head_lines(source)) if line]
    text = "\n".join(lines)
    if not text:
        return "text"
    if len(_CONTROL.findall(text)) > len(text) / 100:
        raise FramekitError("This is not a text file. Save it as UTF-8 text.", path=source)
    if name := field_format(source):
        return name
    found = _xml_format(text, lines, source) if text.startswith("<") else None
    return found or _line_format(lines, source) or _BY_EXTENSION.get(source.suffix) or _unmarked_format(lines, source)


def field_format(source: Source) -> str:
    """Return ``elan``, ``flex`` or ``toolbox`` for a field linguist's text, and nothing for any other file."""
    head = source.head().replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return next((name for name, start in _FIELD_FORMATS.items() if start.match(head)), "")


def _xml_format(text: str, lines: Sequence[str], source: Source) -> str | None:
    if not (root := _ELEMENT.search(_COMMENT.sub("", text))):
        return None
    name, rows = root[1], token_rows(lines)
    single_words = [len(row) > 1 or not re.search("[ <]", row[0]) for row in rows]
    if _most(single_words) and is_markup(lines[0]) and _most([len(row) > 1 for row in rows]):
        return "vertical"
    if name in Tei.roots or name in FictionBook.roots:
        return "tei" if name in Tei.roots else "fb2"
    if name in ("annotation", "text") and re.search("<(?:paragraphs|tags|tokens)[ />]", text):
        return "opencorpora"
    if re.search(r"<ana\s[^<>]*\blex=", text):
        return "rnc"
    if name.lower() == "html" or text[:14].lower() == "<!doctype html":
        raise FramekitError(f"This is a web page. {_EXPORT}", path=source)
    # Text for language models has <s> and <unk> among its tokens.
    is_token = name in ("s", "unk") and not root[2]
    if _most(single_words) and is_markup(lines[0]) and not is_token and any(line[:2] == "</" for line in lines):
        return "vertical"
    declared = text.startswith(("<?xml", "<!")) or source.suffix in (".xml", ".xhtml")
    if declared or (not is_token and ('="' in root[2] or f"</{name}>" in text)):
        if source.suffix in (".vrt", ".vert"):
            return "vertical"
        raise FramekitError(
            f"This is XML of a kind that framekit does not read (<{name}>). It reads TEI, FB2, ELAN, FLEx, "
            "OpenCorpora and the Russian National Corpus. Save the text without its tags, or name the format with "
            "--format.",
            path=source,
        )
    return None


def _line_format(lines: Sequence[str], source: Source) -> str | None:
    rows = [line for line in lines if not line.startswith("#")]
    if _most([bool(_CONLLU_ROW.match(row)) for row in rows]) or any(map(_CONLLU_COMMENT.match, lines[:5])):
        return "conllu"
    if _most([bool(_MORPHOLOGY_ROW.match(line)) for line in lines]):
        return "morphology"
    if _most(["\t" in line for line in lines]) and _has_annotation(lines):
        return "conllu" if source.suffix == ".conllu" else "vertical"
    numbered = [row for row in map(_LEIPZIG_ROW.match, lines) if row]
    if len(numbered) > len(lines) / 2 and _most([" " in row[0] for row in numbered]):
        if "sentences" in (source.member or source.path.name) or source.suffix in (".tar", ".tgz"):
            return "leipzig"
        if len(numbered) > 1 and _most([int(one[1]) < int(other[1]) for one, other in pairwise(numbered)]):
            source.announce("read as Leipzig sentences, each a document. If it is not, use --format text.")
            return "leipzig"
    return None


def _unmarked_format(lines: Sequence[str], source: Source) -> str:
    if _are_russian_lemmas(lines):
        source.announce("read as lemmas. If its words are inflected, use --format text.")
        return "lemmas"
    if _most(["\t" in line for line in lines]) or lines[0] == "<s>":
        source.announce("its columns and tags are read as text. If they are annotation, use --format vertical.")
    return "text"


def _has_annotation(lines: Sequence[str]) -> bool:
    """Tell columns of tags and lemmas from words that merely have tabs between them."""
    layout = recognise_layout(lines)
    columns = [set(column) for column in zip(*(r for r in token_rows(lines) if len(r) == layout.width), strict=True)]
    if layout.lemma is None:
        return layout.tag is not None and len(columns[layout.tag] - columns[layout.word]) >= _FEWEST_TAGS
    # Tags of an unknown set are not spelt like any of the words.
    beginnings = {word[:2] for word in columns[layout.word]}
    others = (column for number, column in enumerate(columns) if number not in (layout.word, layout.lemma))
    return layout.tag is not None or any(_most([tag[:2] not in beginnings for tag in other]) for other in others)


def _are_russian_lemmas(lines: Sequence[str]) -> bool:
    """In running text about half of the words differ from their lemmas."""
    if len(lines) < _FEWEST_LEMMAS or any(" " in line for line in lines):
        return False
    words = [fold(line) for line in lines[:_SAMPLED_LEMMAS]]
    russian = [word for word in words if re.fullmatch("[а-я-]+", word)]
    lemmas = sum(word in (fold(reading[0]) for reading in Russian("ru").analyse(word)) for word in russian)
    return lemmas > 0.85 * len(words)


def _most(answers: Sequence[bool]) -> bool:
    return sum(answers) > len(answers) / 2
