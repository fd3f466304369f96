"""What speakers' answers are merged into: filled tables, or the questionnaire that they were asked."""

from collections.abc import Sequence

from framekit.core.merge import merge_tables
from framekit.core.table import Table
from framekit.errors import FramekitError
from framekit.files import StrPath, open_text, suffix
from framekit.questionnaire.formats import questionnaire_records
from framekit.table.formats import read_tables
from framekit.table.marks import column_name, read_mark
from framekit.translation import read_translation

#: A questionnaire's columns in which a 1 or a yes is no word's answer.
_NUMBERED = {"id", "cluster", "frame", "central", "count", "centrality", "stability", "membership", "confidence", "use"}


def read_asked(paths: Sequence[StrPath]) -> Table:
    """Read and merge tables. A questionnaire, translated or not, is a table with no words so far."""
    blank = [path for path in paths if _is_questionnaire(path)]
    filled = [path for path in paths if path not in blank]
    tables = [read_tables(filled)] if filled else []
    for path in blank:
        contexts = {one.context.id: one.context for one in read_translation(path).choices if one.context}
        tables.append(Table.from_cells(contexts.values()))
    return merge_tables(tables)


def _is_questionnaire(path: StrPath) -> bool:
    try:
        if suffix(path) == ".json":
            return bool(read_translation(path))
        if suffix(path) == ".tsv":
            # A filled table may be large, and its first line mostly spares reading it twice.
            with open_text(path) as stream:
                if "lexeme" in stream.readline(10_000).split("\t"):
                    return False
        records = questionnaire_records(path)
    except (FramekitError, IsADirectoryError):
        return False
    columns = set(records[0] if records else ())
    cells = {record[name] for record in records for name in columns - _NUMBERED}
    return "lexeme" not in map(column_name, columns) and not any(mark and mark.answer for mark in map(read_mark, cells))
