"""The long layouts, a row a cell: framekit's own, the Moscow database's, and a plain list of uses."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from framekit.errors import FramekitError
from framekit.progress import log
from framekit.table.cells import BASES, Cell, Context, Lexeme, name_key
from framekit.table.contradictions import Placed, report_contradictions
from framekit.table.marks import read_mark, read_meaning
from framekit.table.model import Table, commonest
from framekit.table.sheets import Record

_EVIDENCE = ("translation", "phrase", "example", "comment", "source")
HEADER = (
    *("language", "lexeme", "context", "frame", "meaning", "answer", "basis", "count", "score"),
    *_EVIDENCE,
    *("source_phrase", "field", "family"),
)


def _note_variants(contexts: dict[str, Context], path: object) -> None:
    """Point out frames that are written both with and without a heading, as in ``subject: liquid`` and ``liquid``."""
    frames = {name_key(context.frame): context.frame for context in contexts.values() if context.frame}
    shorter = {frame: frames.get(name_key(frame.partition(": ")[2])) for frame in frames.values()}
    if pairs := [f"{frame!r} and {short!r}" for frame, short in shorter.items() if short]:
        log.warning(f"{path}: frames that differ only by a heading are kept apart ({len(pairs)}), such as {pairs[0]}.")


def read_long(records: list[Record], path: object) -> Table:
    """Build a table from rows that each name a lexeme and a context."""
    contexts, names = _contexts(records)
    _note_variants(contexts, path)
    signed = _uses_signs(records)
    lexemes: dict[tuple[str, str], Lexeme] = {}
    languages: dict[str, str] = {}
    families, placed, blanks = {}, [], []
    for record, name in zip(records, names, strict=True):
        language = languages.setdefault(name_key(record.get("language", "")), record.get("language", ""))
        if record.get("family"):
            families[language] = record["family"]
        form, cell = _signed_cell(record) if signed else (record.get("lexeme", ""), _cell(record))
        if form:
            # framekit's own files are taken to the letter; people's may waver in case.
            lexeme = lexemes.setdefault((language, form if "basis" in record else form.lower()), Lexeme(language, form))
            if cell and name:
                placed.append(Placed(lexeme, name, cell, record.line))
            elif record.get("answer"):
                raise FramekitError("This answer belongs to no context. Name it.", path=path, line=record.line)
        elif record.get("answer"):
            raise FramekitError("This answer belongs to no lexeme. Name it.", path=path, line=record.line)
        elif name and signed:
            blanks.append((language, name, record))
    report_contradictions(placed, path)
    cells = [one[:3] for one in placed]
    cells += _filled_from_frames(cells, blanks, contexts)
    return Table.from_cells(contexts.values(), cells, lexemes=lexemes.values(), families=families)


def long_rows(table: Table) -> Iterator[list[object]]:
    """Yield the rows of framekit's own layout, which loses nothing: a row for each piece of evidence."""
    table.check_size()
    # In a table with no no, a bare row would read back as one.
    silent = None if table.uses_only or any(cell.answer is False for _, _, cell in table.cells()) else "?"
    for lexeme in table.lexemes or [Lexeme("", "")]:
        for context in table.contexts:
            start = [lexeme.language, lexeme.form, context.name, context.frame, context.meaning]
            end = [context.phrase, context.field, table.families.get(lexeme.language)]
            evidence = table.evidence(lexeme, context.name) if table.rows else ()
            for cell in evidence:
                answer = "?" if cell.answer is None else int(cell.answer)
                yield [*start, answer, cell.basis, cell.count, cell.score, *(getattr(cell, n) for n in _EVIDENCE), *end]
            if not evidence:
                yield [*start, silent if table.rows else None, *[None] * (3 + len(_EVIDENCE)), *end]


def _contexts(records: list[Record]) -> tuple[dict[str, Context], list[str]]:
    """Return the contexts by name, and each row's. One wording in two frames or fields is two contexts."""
    frames: dict[str, str] = {}
    variants: dict[str, dict[tuple[str, str], list[Record]]] = defaultdict(dict)
    groups = []
    for record in records:
        wording = record.get("context") or record.get("microframe") or record.get("frame", "")
        frame = frames.setdefault(name_key(record.get("frame", "")), record.get("frame", ""))
        field = record.get("field", "")
        same = variants[wording if "basis" in record else name_key(wording)]
        fitting = (key for key in same if frame in ("", key[0]) or not key[0] if field in ("", key[1]) or not key[1])
        group = same.setdefault((frame, field) if (frame, field) in same else next(fitting, (frame, field)), [])
        group.append(record)
        groups.append((wording, group))
    contexts: dict[str, Context] = {}
    names: dict[int, str] = {}
    for name, group in groups:
        if name and id(group) not in names:
            frame, field, phrase = (
                commonest(r.get(of, "") for r in group) for of in ("frame", "field", "source_phrase")
            )
            meaning = commonest(read_meaning(r.get("meaning", ""), path=r.path, line=r.line) for r in group)
            if len(variants.get(name if "basis" in group[0] else name_key(name), ())) > 1:
                taken = any(name_key(name) == name_key(other) for other in contexts)
                name = f"{name} ({frame})" if taken else name
                name = f"{name} ({field})" if name in contexts else name
            contexts[name] = Context(name, frames[name_key(frame)] if frame else "", meaning, phrase, field)
            names[id(group)] = name
    return contexts, [names.get(id(group), "") for _, group in groups]


def _uses_signs(records: list[Record]) -> bool:
    """Tell whether ``-lexeme`` means rejected. Elsewhere a hyphen starts a word, such as ``-ся``."""
    if not records or "answer" in records[0]:
        return False
    if "microframe" in records[0]:
        return True
    forms = dict.fromkeys((record.get("language", ""), record.get("lexeme", "")) for record in records)
    paired = [
        form for language, form in forms if form[1:] and form[0] in "-−–*" and (language, form[1:].strip()) in forms
    ]
    if paired:
        log.warning(
            f"{records[0].path}: {paired[0]!r} also comes without its sign, so a sign before a lexeme is read as "
            "rejecting it. If these are affixes, add a column 'answer'."
        )
    return bool(paired)


def _signed_cell(record: Record) -> tuple[str, Cell | None]:
    text = record.get("lexeme", "")
    bracketed = text.startswith("(") and text.endswith(")")
    text = text[1:-1] if bracketed else text
    sign = text[0] if text[:1] and text[0] in "-−–—*?" else ""
    answer = None if bracketed or sign == "?" else not sign
    return text.removeprefix(sign).strip(), Cell(answer, **{name: record.get(name, "") for name in _EVIDENCE})  # type: ignore[arg-type]


def _cell(record: Record) -> Cell | None:
    text, basis = record.get("answer", "1"), record.get("basis", "").lower()
    if not (text or basis or any(record.get(name) for name in _EVIDENCE)):
        return None
    mark = read_mark(text or "?")
    if mark is None:
        raise FramekitError(f"{text!r} is not an answer. Write 1, 0 or ?.", path=record.path, line=record.line)
    if basis and basis not in BASES:
        raise FramekitError(f"The basis {basis!r} is none of: {', '.join(BASES)}.", path=record.path, line=record.line)
    texts = {name: record.get(name, "") for name in _EVIDENCE} | {"comment": record.get("comment") or mark.comment}
    return Cell(mark.answer, basis or "stated", record.integer("count"), record.number("score"), **texts)


def _filled_from_frames(
    cells: list[tuple[Lexeme, str, Cell]], blanks: list[tuple[str, str, Record]], contexts: dict[str, Context]
) -> list[tuple[Lexeme, str, Cell]]:
    """A row with no lexeme takes, for each lexeme that lacks the context, the answer of its frame's other rows."""
    in_frame = defaultdict(set)
    of_field: dict[tuple[str, str], dict[Lexeme, None]] = defaultdict(dict)
    for lexeme, name, cell in cells:
        in_frame[lexeme, contexts[name].frame].add(cell.answer)
        of_field[lexeme.language, contexts[name].field][lexeme] = None
    done = {(lexeme, name) for lexeme, name, _ in cells}
    filled = []
    for language, name, record in blanks:
        frame = contexts[name].frame
        for lexeme in of_field[language, contexts[name].field]:
            if (lexeme, name) not in done:
                done.add((lexeme, name))
                cell = Cell(None, translation=record.get("translation", ""), comment=record.get("comment", ""))
                if frame and len(answers := in_frame[lexeme, frame] - {None}) == 1:
                    cell = replace(cell, answer=answers.pop(), basis="inferred", comment="as the rest of its frame")
                filled.append((lexeme, name, cell))
    return filled
