"""Several tables as one."""

from collections.abc import Iterable
from dataclasses import replace

from framekit.language_codes import language_key
from framekit.progress import log
from framekit.table.cells import Cell, Context, Lexeme, name_key
from framekit.table.model import Table


def merge_tables(tables: Iterable[Table]) -> Table:
    """Join tables of several languages or sources, keeping all evidence.

    Contexts are matched by name or by source phrase, in any letter case; the first table that gives a context its
    frame or meaning decides it. Where answers differ, :meth:`Table.cell` gives the one that stands (a speaker
    outranks a corpus), and :meth:`Table.disagreements` lists them all.
    """
    tables = list(tables)
    if len(tables) == 1:
        return tables[0]
    contexts: dict[str, Context] = {}
    lexemes: dict[Lexeme, None] = {}
    languages: dict[str, str] = {}
    families: dict[str, str] = {}
    cells: list[tuple[Lexeme, str, Cell]] = []
    for table in tables:
        names = _add_contexts(contexts, table.contexts)
        forms = {(lexeme.language, lexeme.form.lower()): lexeme for lexeme in lexemes}
        same = {}
        for lexeme in table.lexemes:
            language = languages.setdefault(language_key(lexeme.language), lexeme.language)
            spelt = Lexeme(language, lexeme.form)
            same[lexeme] = spelt if spelt in lexemes else forms.get((language, lexeme.form.lower()), spelt)
            lexemes[same[lexeme]] = None
            if lexeme.language in table.families:
                families.setdefault(language, table.families[lexeme.language])
        cells += [(same[lexeme], names[name], cell) for lexeme, name, cell in table.cells()]
    merged = Table.from_cells(contexts.values(), cells, lexemes=lexemes, families=families)
    return replace(merged, uses_only=merged.uses_only and all(table.uses_only or not table.rows for table in tables))


def _add_contexts(known: dict[str, Context], added: Iterable[Context]) -> dict[str, str]:
    """Add contexts to ``known``, and return the name that each goes by there."""
    by_name = {name_key(name): name for name in known}
    by_phrase = {name_key(context.phrase): name for name, context in reversed(known.items()) if context.phrase}
    names: dict[str, str] = {}
    taken, moved = set(), []
    for context in added:
        name = context.name
        if name not in known:
            key, phrase = name_key(name), name_key(context.phrase)
            match = by_name.get(key) or by_phrase.get(key) or by_phrase.get(phrase) or by_name.get(phrase)
            name = match if match and match not in taken else name
        first = known.get(name, context)
        if first.frame and context.frame and name_key(first.frame) != name_key(context.frame):
            moved.append(name)
        known[name] = Context(
            name,
            first.frame or context.frame,
            first.meaning or context.meaning,
            first.phrase or context.phrase,
            first.field or context.field,
        )
        names[context.name] = name
        taken.add(name)
    if moved:
        log.warning(
            f"Where the tables give a context different frames, the first is kept ({len(moved)}): "
            + "; ".join(moved[:5])
        )
    return names
