from pathlib import Path
from typing import TYPE_CHECKING

import click

from framekit.cli._shared import SHEET, json_option, output_option, report_rows
from framekit.cli._table import table_options

if TYPE_CHECKING:
    from framekit.core.table import Table


@click.command()
@table_options
@output_option("A table in which to confirm concepts, and to give as --concepticon.", SHEET)
@json_option
def command(table: "Table", output: Path | None, as_json: bool) -> None:
    """Suggest Concepticon's concepts for frames and nouns.

    A suggestion counts only once you copy it into the column `concepticon`.
    """
    from framekit.catalogues.suggestions import suggest_concepts
    from framekit.table.sheets import write_rows

    header = ["frame", "noun", "concepticon", "suggested", "others", "suggested by", "suggested meaning"]
    rows = [
        [*one[:3], str(first), "; ".join(map(str, others)), one.reason, getattr(first, "definition", "")]
        for one in suggest_concepts(table)
        for first, *others in [one.suggested or [""]]
    ]
    if output:
        write_rows(output, header, rows)
    shown = slice(None if as_json else -1)  # definitions are too long for a terminal
    report_rows(header[shown], [row[shown] for row in rows], None, as_json)
