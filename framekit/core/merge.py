"""Several tables as one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from framekit.core.context import Context, with_shared_frames
from framekit.core.evidence import NO, Evidence
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme, note_near_twins
from framekit.core.table import Table
from framekit.progress import log
from framekit.text import name_key


def merge_tables(tables: Iterable[Table]) -> Table:
    """Join tables of several languages or sources, keeping all evidence.

    Contexts are matched by id, in any letter case, or by source phrase; the first table that gives a context its
    frame or meaning decides it. Lexemes are matched by language and exact spelling. Where answers differ,
    :meth:`Table.cell` gives the one that stands (a speaker outranks a corpus), and :meth:`Table.disagreements` lists
    them all. What no table asked stays unknown.
    """
    tables = list(tables)
    if len(tables) == 1:
        return tables[0]
    contexts: dict[str, Context] = {}
    languages: dict[str, Language] = {}
    lexemes: list[dict[Lexeme, Lexeme]] = []
    ids: list[dict[str, str]] = []
    for table in tables:
        ids.append(_add_contexts(contexts, table.contexts))
        spelt = add_languages(languages, {name: table.language(name) for name in table.languages})
        lexemes.append({lexeme: Lexeme(spelt[lexeme.language], lexeme.form) for lexeme in table.lexemes})
    parts = [part for part in zip(tables, lexemes, ids, strict=True) if part[0].rows]
    cells = [(same[lexeme], own[name], cell) for table, same, own in parts for lexeme, name, cell in table.cells()]
    word_list = bool(parts) and all(table.word_list for table, _, _ in parts)
    # Silence stays a no only if every list was about every context.
    uses_only = word_list or (
        bool(parts)
        and all(table.uses_only and not table.word_list and len(own) == len(contexts) for table, _, own in parts)
    )
    if not uses_only:
        cells += _unlisted(parts, {(lexeme, name) for lexeme, name, cell in cells if cell.answer is not None})
    every = dict.fromkeys(lexeme for same in lexemes for lexeme in same.values())
    note_near_twins(every, known=[same.values() for same in lexemes])
    merged = Table.from_cells(with_shared_frames(contexts.values()), cells, lexemes=every).with_languages(languages)
    bibliography = {key: entry for table in reversed(tables) for key, entry in table.bibliography.items()}
    return replace(merged, uses_only=uses_only, word_list=word_list, bibliography=bibliography)


def add_languages(known: dict[str, Language], added: Mapping[str, Language]) -> dict[str, str]:
    """Add languages to ``known``, and return the name that each goes by there.

    Names of one language are joined, unless their Glottocodes differ or one dataset lists them apart.
    """
    spellings = defaultdict(list)
    for name in known:
        spellings[Language.of(name)].append(name)
    spelt: dict[str, str] = {}
    listed = set()
    for name, language in added.items():
        same = spellings[Language.of(name)]
        fitting = (
            other
            for other in sorted(same, key=name.__ne__)
            if not language.differs_from(known[other]) and not (language.id and other in listed)
        )
        spelt[name] = own = next(fitting, f"{name} ({language.glottocode or language.id})" if name in known else name)
        if own not in known:
            same.append(own)
        known[own] = known.get(own, language).completed(language)
        if language.id:
            listed.add(own)
    return spelt


def _unlisted(
    parts: Sequence[tuple[Table, dict[Lexeme, Lexeme], dict[str, str]]], answered: set[tuple[Lexeme, str]]
) -> Iterator[tuple[Lexeme, str, Evidence]]:
    """Spell out the no of each list of uses, within its own lexemes and contexts, where no table says otherwise."""
    for table, same, own in parts:
        if table.uses_only:
            for row, column in zip(*(table.answers() == 0).nonzero(), strict=True):
                if (place := (same[table.lexemes[row]], own[table.contexts[column].id])) not in answered:
                    yield *place, NO


def _add_contexts(known: dict[str, Context], added: Sequence[Context]) -> dict[str, str]:
    """Add contexts to ``known``, and return the id that each goes by there."""
    by_key = {_phrase_key(context): name for name, context in reversed(known.items())}
    by_key |= {name_key(name): name for name in known}
    ids: dict[str, str] = {}
    taken, moved = {context.id for context in added if context.id in known}, []
    for context in added:
        name = context.id
        if name not in known:
            matches = (by_key.get(key) for key in (name_key(name), _phrase_key(context)) if key)
            name = next((one for one in matches if one and one not in taken and _may_be(known[one], context)), name)
        first = known.get(name, context)
        if first.frame and context.frame and name_key(first.frame) != name_key(context.frame):
            moved.append(name)
        known[name] = first if first == context else first.completed(context)
        ids[context.id] = name
        taken.add(name)
    if moved:
        log.warning(
            f"Where the tables give a context different frames, the first is kept ({len(moved)}): "
            + "; ".join(moved[:5])
        )
    return ids


def _phrase_key(context: Context) -> str:
    """A pair names a context only if the context is no more than that pair."""
    bare = len(context.arguments) == 1 and not context.arguments[0].marker and context.id != context.text
    return name_key(context.pair_name) if bare else ""


def _may_be(one: Context, other: Context) -> bool:
    """Tell whether two contexts whose ids differ in spelling say nothing that sets them apart."""
    texts = [(one.predicate, other.predicate)]
    if name_key(one.id) != name_key(other.id):
        texts.append((one.text, other.text))
    return all(name_key(own) == name_key(others) for own, others in texts if own and others)
