from pathlib import Path
from typing import TYPE_CHECKING

import click

from framekit.cli._model import top_option
from framekit.cli._shared import json_option, output_option, report_rows
from framekit.cli._table import by_frame_option, table_options
from framekit.progress import log

if TYPE_CHECKING:
    from framekit.table import Table


@click.command()
@table_options
@click.option("--lang", "language", help="List the gaps of this language only. The map is still that of all.")
@top_option(20)
@by_frame_option
@output_option("Save the list as TSV, CSV or XLSX, for framekit ask --gaps.")
@json_option
def command(table: "Table", language: str | None, top: int, by_frame: bool, output: Path | None, as_json: bool) -> None:
    """List the unknown cells whose answers would change the map most.

    Change is the expected number of edges added or removed, and chance is that of a yes.
    """
    from framekit.speakers import Gap, rank_gaps

    gaps = rank_gaps(table, languages=[language] if language else (), top=top, by_frame=by_frame)
    if not any(gap.change for gap in gaps):
        log.warning("No single answer would change the map." if gaps else "No cell is unknown.")
    rows = [(*gap[:-2], *map("; ".join, gap[-2:])) for gap in gaps]
    report_rows(Gap._fields, rows, output, as_json, right_aligned=["change", "chance"])
