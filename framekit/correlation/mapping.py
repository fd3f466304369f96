"""Tying a table's contexts to phrases."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from framekit.core.context import Context
from framekit.core.language import language_code
from framekit.core.table import Table
from framekit.corpus.languages import Grammar, get_language
from framekit.errors import FramekitError
from framekit.files import StrPath
from framekit.model.phrase_names import Pair, is_bare_phrase, label, parse_phrase
from framekit.table import read_table
from framekit.table.long_heads import long_records
from framekit.table.sheets import TITLE_ROWS, read_records, read_sheets
from framekit.text import name_key

#: Typed names are taken as phrases where this share of the contexts have one.
_MOSTLY = 0.75
_CYRILLIC = re.compile("[а-яА-Я]")


def read_mapping(path: StrPath) -> dict[str, str]:
    """Return each context's phrase, from two columns, from columns named so, or from one language's filled table."""
    sheets = read_sheets(path)
    if any(long_records(sheet, path) is not None for sheet in sheets):
        return _translations(read_table(path), path)
    heads = ({cell.lower() for cell in row.cells} for sheet in sheets for row in sheet.rows[:TITLE_ROWS])
    if any(head >= {"context", "phrase"} for head in heads):
        rows = [(row.line, row["context"], row["phrase"]) for row in read_records(path, ["context", "phrase"])]
    elif sheets and len(sheets[0].columns) == 2:
        rows = [(row.line, row.cells[0], row.cells[1]) for row in sheets[0].rows]
    else:
        raise FramekitError("Expected two columns, a context and its phrase, or columns with these names.", path=path)
    mapping: dict[str, tuple[str, str]] = {}
    for line, context, phrase in rows:
        if context and phrase:
            _, first = mapping.setdefault(name_key(context), (context, phrase))
            if name_key(first) != name_key(phrase):
                raise FramekitError(f"{context!r} has the phrase {first!r} already. Keep one.", path=path, line=line)
    if not mapping:
        raise FramekitError("No row has both a context and its phrase.", path=path)
    return dict(mapping.values())


def _translations(table: Table, path: StrPath) -> dict[str, str]:
    """Put each translated noun with the first lexeme that takes it, or failing that with the first lexeme."""
    if len(table.languages) != 1:
        raise FramekitError(f"A table can serve as a mapping if it has one language, not {table.languages}.", path=path)
    mapping = {}
    for context in table.contexts:
        lexeme = max(table.lexemes, key=lambda lexeme: table.cell(lexeme, context.id).answer is True)
        cells = (cell for source in (lexeme, *table.lexemes) for cell in table.evidence(source, context.id))
        if noun := next((cell.translation for cell in cells if cell.translation), ""):
            mapping[context.id] = f"{lexeme.form} {noun}" if " " in noun else label((lexeme.form, noun))
    if not mapping:
        raise FramekitError("The table has no translations of its contexts to make phrases from.", path=path)
    return mapping


class Phrase(NamedTuple):
    """A predicate and its nouns. ``own`` tells the context from others that a mapping gives the same phrase."""

    predicate: str
    nouns: tuple[str, ...]
    own: tuple[str, ...] = ()

    @property
    def pairs(self) -> list[Pair]:
        return [(self.predicate, noun) for noun in self.nouns]

    @property
    def label(self) -> str:
        return "_".join((self.predicate, *self.nouns))


def tie(contexts: Sequence[Context], mapping: Mapping[str, str], language: Grammar | None) -> list[Phrase | None]:
    """Return each context's phrase in ``language``: the mapping's, or else its own, if it really has one."""
    known = {phrase_key(name): phrase for name, phrase in reversed(list(mapping.items()))}
    known |= {name_key(name): phrase for name, phrase in mapping.items()}
    own = _own_phrases(contexts, language)
    # A mapping's row for a predicate and a noun does not speak for a context that has more to it.
    mapped = [
        known.get(name_key(context.id)) or known.get(name_key(context.text)) or known.get(name_key("_".join(words)))
        for context, words in zip(contexts, own, strict=True)
    ]
    if mapping and not any(mapped):
        raise FramekitError(
            f"The mapping has none of the table's contexts, such as {contexts[0].id!r}. "
            "Its first column names the context, and its second the phrase."
        )
    phrases = []
    for context, words, name in zip(contexts, own, mapped, strict=True):
        foreign = language and context.language and language_code(context.language) != language.code
        used = parse_phrase(name, language or _likely_language(name)) if name else None if foreign else words
        phrases.append(Phrase(used[0], used[1:], words) if used else None)
    return phrases


def _own_phrases(contexts: Sequence[Context], language: Grammar | None) -> list[tuple[str, ...]]:
    """Return each context's predicate and nouns: as given, or as its id spells them, or as its wording has them."""
    spelt = [
        (one.predicate, *(argument.lemma for argument in one.arguments))
        if one.pair_name
        else (parse_phrase(one.id) or ())
        if "_" in one.id and not (one.text and re.search(r"\d", one.id))
        else ()
        for one in contexts
    ]
    found = [words or _typed(one.label, language) for one, words in zip(contexts, spelt, strict=True)]
    # Among descriptions of frames, "strong smell" is one more description.
    return found if sum(map(bool, found)) >= _MOSTLY * len(found) else spelt


def _typed(name: str, language: Grammar | None) -> tuple[str, ...]:
    # A tagger of English, French or German is of no use for Russian names that a mapping translates.
    language = (_likely_language(name) or language) if not language or language.has_tagger else language
    return (parse_phrase(name, language) or ()) if is_bare_phrase(name, language) else ()


def _likely_language(name: str) -> Grammar | None:
    return get_language("ru") if _CYRILLIC.search(name) else None


def phrase_key(name: str, language: Grammar | None = None) -> str:
    """Return the key under which a typed phrase and its ``predicate_noun`` are the same."""
    pair = parse_phrase(name, language or _likely_language(name))
    return name_key(label(pair) if pair else name)
