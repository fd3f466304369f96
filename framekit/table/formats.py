"""Reading and writing a table in whichever format and layout its file has."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from framekit import files
from framekit.catalogues.concepticon import frames_named
from framekit.catalogues.languages import named_alike
from framekit.core.context import Context, Frame
from framekit.core.merge import merge_tables
from framekit.core.table import Table
from framekit.core.trust import chat_note
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath, takes_encoding
from framekit.progress import log
from framekit.table import formal
from framekit.table.comparative import read_comparative
from framekit.table.links import with_concept_sheet, with_concepts, with_language_sheet
from framekit.table.long import long_rows, read_long
from framekit.table.long_heads import long_records
from framekit.table.marks import read_meaning
from framekit.table.sheets import FORMATS, read_records, read_sheets, write_rows
from framekit.table.wide import read_wide, wide_rows
from framekit.table.wide_heads import names_its_axes
from framekit.text import commonest, first_few, name_key


@takes_encoding
def read_table(
    path: StrPath,
    *,
    frames: StrPath | None = None,
    families: StrPath | None = None,
    concepticon: StrPath | None = None,
    concepts: Collection[str] = (),
    sheet: str | None = None,
    lexemes_in: str | None = None,
    basis: str | None = None,
    source: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a wide or long table from CSV, TSV or XLSX, a Burmeister .cxt, a DISSECT .dm, or a CLDF word list.

    ``frames`` names a file with the columns ``context``, ``frame``, ``meaning`` and ``definition``, and ``families``
    one with ``language`` and ``family`` or ``glottocode``. ``concepticon`` names one that gives a ``frame`` or a
    ``noun`` its concept. ``concepts`` keeps only these frames, named so or by Concepticon's ids or glosses, which
    makes a large word list quick to read. ``sheet`` picks a worksheet, and ``lexemes_in`` (rows or columns) says which
    way round a wide table is if its heads do not. ``basis`` is given to the file's stated cells (say ``speaker``), and
    ``source`` to those that name none.
    """
    table = _read(path, sheet, lexemes_in, basis, source, () if frames or concepticon else concepts)
    return _described(table, frames, families, concepticon, concepts)


@takes_encoding
def read_tables(
    paths: Iterable[StrPath],
    *,
    frames: StrPath | None = None,
    families: StrPath | None = None,
    concepticon: StrPath | None = None,
    concepts: Collection[str] = (),
    sheet: str | None = None,
    lexemes_in: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read tables and merge them; see :func:`merge_tables`. Each answer remembers its file."""
    paths, wanted = list(paths), () if frames or concepticon else concepts
    tables = [_read(path, sheet, lexemes_in, None, Path(path).name if paths[1:] else None, wanted) for path in paths]
    return _described(merge_tables(named_alike(tables)), frames, families, concepticon, concepts)


def write_table(table: Table, path: StrPath, *, layout: str = "long") -> None:
    """Write a table in the format that the extension names; ``.json`` is a CLDF dataset's metadata.

    The ``long`` layout and CLDF lose nothing. The others keep no evidence, so a guess is unknown in them.
    ``.tex`` and ``.docx`` are for a paper; see :func:`typeset_table`.
    """
    check_choice("layout", layout, ("long", "wide"))
    suffix = Path(path).suffix.lower()
    check_choice("format of table", suffix, (*FORMATS, ".cxt", ".dm", ".json", ".tex", ".docx"))
    if suffix in (".tex", ".docx"):
        from framekit.table.typeset.answers import typeset_table

        typeset_table(table, path)
    elif suffix == ".json":
        from framekit.table.cldf_writing import write_cldf

        write_cldf(table, path)
    elif suffix in (".cxt", ".dm"):
        if note := chat_note(table):
            log.warning(f"{note} A {suffix} file cannot mark them; --no-chat leaves them out.")
        (formal.write_cxt if suffix == ".cxt" else formal.write_dm)(table, path)
    elif layout == "wide":
        write_rows(path, *wide_rows(table))
    else:
        write_rows(path, *long_rows(table))


def read_frame_values(path: StrPath) -> dict[str, float]:
    """Read a number for each frame, from the column ``value``, ``affinity`` or else the only other one."""
    records = read_records(path, ["frame"])
    others = [name for name in (records[0] if records else ()) if name != "frame"]
    named = [name for name in ("value", "affinity", "excess", "semaff") if name in others] or others[: len(others) == 1]
    if not named:
        raise FramekitError("Name the column of numbers 'value', and give it a row a frame.", path=path)
    values = defaultdict(list)
    for record in records:
        if (value := record.number(named[0])) is not None:
            values[record["frame"]].append(value)
    return {frame: fmean(numbers) for frame, numbers in values.items()}


def _read(
    path: StrPath,
    sheet: str | None,
    lexemes_in: str | None,
    basis: str | None,
    source: str | None,
    concepts: Collection[str],
) -> Table:
    suffix = files.suffix(path)
    if lexemes_in:
        check_choice("place of lexemes", lexemes_in, ("rows", "columns"))
    if suffix == ".json" or Path(path).is_dir():
        from framekit.table.cldf import read_cldf

        table = read_cldf(path, concepts)
    elif suffix in (".cxt", ".dm"):
        table = formal.read_cxt(path) if suffix == ".cxt" else formal.read_dm(path)
    else:
        table = _read_sheets(path, sheet, lexemes_in)
    if not table.contexts:
        raise FramekitError("There is nothing under the header.", path=path)
    if basis or source:
        cells = (
            (lexeme, name, replace(cell, basis=basis or cell.basis) if cell.basis == "stated" else cell)
            for lexeme, name, cell in table.cells()
        )
        signed = (
            (lexeme, name, one if one.source else replace(one, source=source or "")) for lexeme, name, one in cells
        )
        table = replace(table, rows=Table.from_cells(table.contexts, signed, lexemes=table.lexemes).rows)
    return table


def _read_sheets(path: StrPath, name: str | None, lexemes_in: str | None) -> Table:
    sheets = read_sheets(path)
    if not sheets:
        raise FramekitError("The file is empty.", path=path)
    if name and files.suffix(path).startswith(".xls"):
        check_choice("sheet", name, [sheet.name for sheet in sheets])
        sheets = [sheet for sheet in sheets if sheet.name == name]
    records = {sheet.name: long_records(sheet, path) for sheet in sheets}
    tables = [sheet for sheet in sheets if records[sheet.name] is not None or names_its_axes(sheet)]
    tables.sort(key=lambda sheet: records[sheet.name] is None and not names_its_axes(sheet, lexemes=True))
    sheet = tables[0] if tables else max(sheets, key=lambda sheet: len(sheet.rows) * len(sheet.columns))
    if tables[1:]:
        others = ", ".join(other.name for other in tables[1:])
        log.warning(f"{path}: read the sheet {sheet.name!r}. --sheet chooses another: {others}.")
    if (found := records[sheet.name]) is not None:
        return read_long(found, path)
    return read_comparative(sheet, path=path) or read_wide(sheet, path=path, lexemes_in=lexemes_in)


def _described(
    table: Table,
    frames: StrPath | None,
    families: StrPath | None,
    concepticon: StrPath | None,
    concepts: Collection[str],
) -> Table:
    if frames:
        table = _with_frames(table, frames)
    if families:
        table = with_language_sheet(table, families)
    if concepticon:
        table = with_concept_sheet(table, concepticon)
    return table.select(frames=frames_named(table.contexts, concepts)) if concepts else table


def _with_frames(table: Table, path: StrPath) -> Table:
    """Give contexts their frames and meanings. Where the table's columns are frames already, they get meanings."""
    of_context: dict[str, tuple[str, str, int]] = {}
    spellings: dict[str, str] = {}
    meanings, definitions = defaultdict(list), defaultdict(list)
    for record in (records := read_records(path, ["frame"])):
        frame = spellings.setdefault(name_key(record["frame"]), record["frame"])
        meaning = read_meaning(record.get("meaning", ""), path=path, line=record.line)
        meanings[name_key(frame)].append(meaning)
        definitions[name_key(frame)].append(record.get("definition", ""))
        if key := name_key(record.get("context", "")):
            first, _, line = of_context.setdefault(key, (frame, meaning, record.line))
            if first != frame:
                log.warning(
                    f"{path}: lines {line} and {record.line} give {record['context']!r} two frames; the first is kept."
                )
    missing = []

    def described(context: Context) -> Context:
        if found := of_context.get(name_key(context.id)) or of_context.get(name_key(context.pair_name)):
            frame, meaning, _ = found
            meaning = meaning or commonest(meanings[name_key(frame)])
            if frame and name_key(frame) != name_key(context.frame):
                context = context.in_frame(Frame(frame, frame))
            return replace(context, frame=frame or context.frame, meaning=meaning or context.meaning)
        if (key := name_key(context.frame or context.id)) in meanings:
            return replace(context, meaning=context.meaning or commonest(meanings[key]))
        missing.append(context.id)
        return context

    contexts = tuple(
        replace(one, definition=commonest(definitions[name_key(one.frame or one.id)]) or one.definition)
        for one in map(described, table.contexts)
    )
    if len(missing) == len(contexts):
        raise FramekitError(f"It names none of the table's contexts, such as {missing[0]!r}.", path=path)
    if missing:
        log.warning(f"{path} does not name {len(missing)} of the table's contexts: {first_few(missing, 5, '; ')}.")
    return with_concepts(replace(table, contexts=contexts), records)
