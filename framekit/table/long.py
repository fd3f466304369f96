"""The long layouts, a row a cell: framekit's own, the Moscow database's, and a plain list of uses."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from framekit.core.context import Context, with_shared_frames
from framekit.core.evidence import BASES, CHAT, FROM_CORPORA, NO, UNKNOWN, YES, Evidence
from framekit.core.lexeme import Lexeme, note_near_twins
from framekit.core.table import Table
from framekit.core.trust import graded
from framekit.errors import FramekitError
from framekit.progress import log
from framekit.table.context_columns import FRAME_COLUMNS, context_cells, context_fields, pair_fields
from framekit.table.contradictions import Placed, report_contradictions
from framekit.table.language_columns import language_cells, stated_columns, stated_languages
from framekit.table.marks import read_mark, read_meaning, said_by
from framekit.table.sheets import Record
from framekit.text import commonest, name_key

_EVIDENCE = ("translation", "phrase", "example", "comment", "source")
HEADER = (
    *("language", "lexeme", "context", "frame", "meaning", "answer", "basis", "count", "score"),
    *_EVIDENCE,
    *("source_phrase", "field", "family"),
)
#: In a table, the columns without a prefix are about the lexeme.
_SOURCE = {name: f"source_{name}" for name in ("language", "predicate", "noun", "relation", "arguments")}
#: Columns that are written only if they hold something.
_RARE = ("text", *FRAME_COLUMNS, *_SOURCE.values(), "noun_concepticon")
#: What is carried along of a form in a published word list.
ENTRY = ("form_id", "form_value", "form_segments", "form_cognates")
_BIBTEX = re.compile(r"@\w+ ?\{ ?([^,\s]+)")
_MOST_EMPTY_ROWS = 100_000

Cells = dict[str, Any]


def _note_variants(contexts: dict[str, Context], path: object) -> None:
    """Point out frames that are written both with and without a heading, as in ``subject: liquid`` and ``liquid``."""
    frames = {name_key(context.frame): context.frame for context in contexts.values() if context.frame}
    shorter = {frame: frames.get(name_key(frame.partition(": ")[2])) for frame in frames.values()}
    if pairs := [f"{frame!r} and {short!r}" for frame, short in shorter.items() if short]:
        log.warning(f"{path}: frames that differ only by a heading are kept apart ({len(pairs)}), such as {pairs[0]}.")


def read_long(records: list[Record], path: object) -> Table:
    """Build a table from rows that each name a lexeme and a context."""
    if word_list := bool(records) and "concept" in records[0]:
        for record in records:
            record["frame" if "context" in record or "frame" not in record else "context"] = record.pop("concept")
    contexts, names = _contexts(records)
    _note_variants(contexts, path)
    signed = _uses_signs(records)
    lexemes: dict[Lexeme, None] = {}
    called = [record.get("language") or record.get("glottocode") or record.get("language_id", "") for record in records]
    languages, spelt = stated_languages(zip(called, records, strict=True))
    placed, blanks = [], []
    for record, name, language in zip(records, names, map(spelt.__getitem__, called), strict=True):
        form, cell = _signed_cell(record) if signed else (record.get("lexeme", ""), _cell(record))
        if form:
            lexemes[lexeme := Lexeme(language, form)] = None
            if cell and name:
                speaker = record.get("speaker", "") if "answer" in record else ""
                placed.append(Placed(lexeme, name, said_by(cell, speaker), record.line))
            elif record.get("answer"):
                raise FramekitError("This answer belongs to no context. Name it.", path=path, line=record.line)
        elif record.get("answer"):
            raise FramekitError("This answer belongs to no lexeme. Name it.", path=path, line=record.line)
        elif name and signed:
            blanks.append((language, name, record))
    report_contradictions(placed, path)
    cells = [one[:3] for one in placed]
    cells += _filled_from_frames(cells, blanks, contexts)
    if not (own := bool(records) and "basis" in records[0]):
        note_near_twins(lexemes)
    table = Table.from_cells(with_shared_frames(contexts.values()), cells, lexemes=lexemes).with_languages(languages)
    uses_only = table.uses_only and not own
    cited = {key[1]: row["bibtex"] for row in records if row.get("bibtex") and (key := _BIBTEX.match(row["bibtex"]))}
    return replace(table, uses_only=uses_only, word_list=uses_only and word_list, bibliography=cited)


def long_rows(table: Table) -> tuple[list[str], Iterator[list[object]]]:
    """Return the header and rows of framekit's own layout, which loses nothing: a row for each piece of evidence.

    A list of uses is written as one, with no ``answer`` and no ``basis``.
    """
    columns, rows = long_records(table)
    header = ["concept" if table.word_list and name == "context" else name for name in columns]
    return header, (list(row.values()) for row in rows)


def long_records(table: Table, shown: Callable[[Any], Any] = lambda cell: cell) -> tuple[list[str], Iterator[Cells]]:
    """Return the columns, and each row by column. ``shown`` is applied to numbers and to the ``None`` of no value."""
    about = {context.id: _about(context) for context in table.contexts}
    rare = {name for cells in about.values() for name in _RARE if cells[name]}
    for cell in [cell for _, _, cell in table.cells() if cell.mixed or cell.work or cell.sitting or cell.entry]:
        rare.update([name for name in ("mixed", "work", "sitting") if getattr(cell, name)], dict(cell.entry))
    columns = [name for name in HEADER if not (table.uses_only and name in ("answer", "basis"))]
    columns += [name for name in ("work", *_RARE, "mixed", "sitting", *ENTRY) if name in rare]
    columns += stated_columns(table) + ["bibtex"] * bool(table.bibliography)
    blank = dict.fromkeys(columns, shown(None))
    return columns, _cited(_rows(table, about, blank, shown), table.bibliography, blank)


def _cited(rows: Iterator[Cells], bibliography: Mapping[str, str], blank: Cells) -> Iterator[Cells]:
    """Put the bibliography beside the first rows, an entry a row."""
    for entry in bibliography.values():
        yield next(rows, blank) | {"bibtex": entry}
    yield from rows


def _rows(table: Table, about: Mapping[str, Cells], blank: Cells, shown: Callable[[Any], Any]) -> Iterator[Cells]:
    def written(cells: Cells) -> Cells:
        return {name: cell if type(cell) is str else shown(cell) for name, cell in cells.items() if name in blank}

    about = {name: blank | written(cells) for name, cells in about.items()}
    # Empty rows invite answers, but in a large table they would be most of the file.
    in_full = table.rows and not table.uses_only and len(table.rows) * len(about) <= _MOST_EMPTY_ROWS
    places = {name: at for at, name in enumerate(about)}
    if not in_full:
        met = dict.fromkeys(name for row in table.rows.values() for name in sorted(row, key=places.__getitem__))
        # Rows with no lexeme keep the contexts that nothing is said of, and their order.
        yield from about.values() if list(met) != list(about) else ()
    languages = {name: language_cells(table.language(name)) for name in table.languages}
    for lexeme, row in table.rows.items():
        word = written({"language": lexeme.language, "lexeme": lexeme.form, **languages[lexeme.language]})
        for name in about if in_full else sorted(row, key=places.__getitem__):
            for cell in row.get(name) or [None]:
                yield _with_evidence(about[name] | word, cell, shown) if cell else about[name] | word
        if not (row or in_full):
            yield blank | word


@lru_cache(1 << 12)  # a study has the same contexts in each of its tables
def _about(context: Context) -> dict[str, str]:
    cells = {_SOURCE.get(name, name): text for name, text in context_cells(context).items()}
    if "_" not in context.predicate and context.pair_name:
        cells |= {"source_predicate": "", "source_noun": ""}
    return cells | {
        "context": context.id,
        "source_phrase": context.pair_name,
        "noun_concepticon": context.noun_concepticon,
    }


def _with_evidence(row: Cells, cell: Evidence, shown: Callable[[Any], Any]) -> Cells:
    if "answer" in row:
        # A guess is marked in the answer itself, so that no other program takes it for one.
        unknown = "?" if cell.guess is None else "1?" if cell.guess else "0?"
        row["answer"], row["basis"] = unknown if cell.answer is None else shown(int(cell.answer)), cell.basis
    row["count"], row["score"] = shown(cell.count), shown(cell.score)
    row["translation"], row["phrase"], row["example"] = cell.translation, cell.phrase, cell.example
    row["comment"], row["source"] = cell.comment, cell.source
    if cell.work or cell.mixed or cell.sitting or cell.entry:
        rare = ("work", cell.work), ("mixed", "yes" * cell.mixed), ("sitting", cell.sitting), *cell.entry
        row.update([(name, text) for name, text in rare if name in row])
    return row


def _contexts(records: list[Record]) -> tuple[dict[str, Context], list[str]]:
    """Return the contexts by name, and each row's. One wording in two frames or fields is two contexts."""
    frames: dict[str, str] = {}
    variants: dict[str, dict[tuple[str, str], list[Record]]] = defaultdict(dict)
    groups, key_of = [], cache(name_key)
    for record in records:
        wording = record.get("context") or record.get("microframe") or record.get("frame", "")
        frame = frames.setdefault(key_of(record.get("frame", "")), record.get("frame", ""))
        field = record.get("field", "")
        same = variants[wording if "source_phrase" in record else key_of(wording)]
        fitting = (key for key in same if frame in ("", key[0]) or not key[0] if field in ("", key[1]) or not key[1])
        group = same.setdefault((frame, field) if (frame, field) in same else next(fitting, (frame, field)), [])
        group.append(record)
        groups.append((wording, group))
    contexts: dict[str, Context] = {}
    names: dict[int, str] = {}
    for name, group in groups:
        if name and id(group) not in names:
            about = _described(group)
            frame, field = about["frame"], about["field"]
            if len(variants.get(name if "source_phrase" in group[0] else name_key(name), ())) > 1:
                taken = any(key_of(name) == key_of(other) for other in contexts)
                name = f"{name} ({frame})" if taken else name
                name = f"{name} ({field})" if name in contexts else name
            about["frame"] = frames[name_key(frame)] if frame else ""
            contexts[name] = Context(name, **about)
            names[id(group)] = name
    return contexts, [names.get(id(group), "") for _, group in groups]


def _described(rows: list[Record]) -> dict[str, Any]:
    """Return what most of a context's rows say of it."""
    columns = (name for name in ("frame", "field", "source_phrase", *_RARE) if name in rows[0])
    usual = Record(
        ((name, commonest(row[name] for row in rows)) for name in columns), path=rows[0].path, line=rows[0].line
    )
    pair = pair_fields(usual.get("source_phrase", ""))
    if "predicate" in pair and not usual.get("source_noun"):
        usual |= {"source_predicate": pair["predicate"], "source_noun": pair["arguments"][0].lemma}
    about = context_fields(usual, _SOURCE)
    meaning = commonest(read_meaning(row.get("meaning", ""), path=row.path, line=row.line) for row in rows)
    text = about["text"] or pair.get("text", "")
    return about | {"meaning": meaning, "text": text, "noun_concepticon": usual.get("noun_concepticon", "")}


def _uses_signs(records: list[Record]) -> bool:
    """Tell whether ``-lexeme`` means rejected. Elsewhere a hyphen starts a word, such as ``-ся``."""
    if not records or "answer" in records[0] or "source_phrase" in records[0]:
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


def _signed_cell(record: Record) -> tuple[str, Evidence | None]:
    text = record.get("lexeme", "")
    bracketed = text.startswith("(") and text.endswith(")")
    text = text[1:-1] if bracketed else text
    sign = text[0] if text[:1] and text[0] in "-−–—*?" else ""
    answer = None if bracketed or sign == "?" else not sign
    return text.removeprefix(sign).strip(), Evidence(answer, **{name: record.get(name, "") for name in _EVIDENCE})  # type: ignore[arg-type]


def _cell(record: Record) -> Evidence | None:
    text, basis = record.get("answer", "1"), record.get("basis", "").lower()
    if not (text or basis or any(record.get(name) for name in _EVIDENCE)):
        return None
    mark = read_mark(text or "?")
    if mark is None:
        raise FramekitError(f"{text!r} is not an answer. Write 1, 0 or ?.", path=record.path, line=record.line)
    if basis and basis not in (*BASES, "predicted"):
        raise FramekitError(f"The basis {basis!r} is none of: {', '.join(BASES)}.", path=record.path, line=record.line)
    texts: dict[str, Any] = {name: record.get(name, "") for name in _EVIDENCE} | {"mixed": bool(record.get("mixed"))}
    if basis == "guessed" and text in ("1?", "0?"):
        mark = YES if text == "1?" else NO
    elif basis == "guessed" and mark.answer is not None:
        basis = "decided"  # someone has typed an answer over the guess
    elif basis == CHAT and text in ("1?", "0?"):
        texts["guess"], mark = text == "1?", UNKNOWN
    elif basis == CHAT and _overrules(mark.answer, record.number("score")):
        basis, texts["source"] = "decided", ""
    texts |= {name: record.get(name, "") for name in ("sitting", "work")}
    texts["entry"] = tuple((name, record[name]) for name in ENTRY if record.get(name))
    texts["comment"] = texts["comment"] or mark.comment
    basis = _present_basis(basis, texts["comment"], texts["source"])
    return Evidence(mark.answer, basis, record.integer("count"), record.number("score"), **texts)


def _overrules(answer: bool | None, score: float | None) -> bool:
    """Whether someone has typed an answer that the chat model's grade, beside it, does not give."""
    return answer is not None and score is not None and answer is not graded(round(9 * score)).answer


def _present_basis(basis: str, comment: str, source: str) -> str:
    """Version 0.1 had no basis for guesses and decisions, but its rows show which they are."""
    if basis == "predicted" or (basis in FROM_CORPORA and comment.startswith("may mean something else")):
        return "guessed"
    return "decided" if (basis, source) == ("stated", "an edit") else basis or "stated"


def _filled_from_frames(
    cells: list[tuple[Lexeme, str, Evidence]], blanks: list[tuple[str, str, Record]], contexts: dict[str, Context]
) -> list[tuple[Lexeme, str, Evidence]]:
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
                cell = Evidence(None, translation=record.get("translation", ""), comment=record.get("comment", ""))
                if frame and len(answers := in_frame[lexeme, frame] - {None}) == 1:
                    cell = replace(cell, answer=answers.pop(), basis="inferred", comment="as the rest of its frame")
                filled.append((lexeme, name, cell))
    return filled
