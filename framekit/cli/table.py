from pathlib import Path
from typing import TYPE_CHECKING

import click

from framekit.cli._shared import json_option, output_option, print_json, print_table
from framekit.cli._table import predictions_option, table_options

if TYPE_CHECKING:
    from framekit.table import Table


@click.command()
@table_options
@output_option("The table to write: .tsv, .csv, .xlsx, .cxt, .dm, or a CLDF dataset's .json.")
@click.option("--wide", is_flag=True, help="Write a row a lexeme, without evidence, instead of a row a cell.")
@click.option("--by-frame/--by-context", default=False, help="Roll contexts up into their frames, or keep them apart.")
@predictions_option
@json_option
def command(table: "Table", output: Path | None, wide: bool, by_frame: bool, predictions: bool, as_json: bool) -> None:
    """Describe, convert, filter, roll up and merge typological tables."""
    from framekit.table import write_table

    disputes = [
        {
            "lexeme": str(lexeme),
            "context": context,
            "yes": [cell.source or cell.basis for cell in evidence if cell.answer is True],
            "no": [cell.source or cell.basis for cell in evidence if cell.answer is False],
            "stands": {True: "yes", False: "no", None: "unknown"}[table.cell(lexeme, context).answer],
        }
        for lexeme, context, evidence in table.disagreements()
    ]
    if by_frame:
        table = table.by_frame(predictions=predictions)
    if output:
        write_table(table, output, layout="wide" if wide else "long", predictions=predictions)
    summary = table.summary(predictions=predictions)
    if as_json:
        print_json(summary | {"disagreements": disputes})
        return
    click.echo("Languages: {languages}. Lexemes: {lexemes}. Contexts: {contexts}.".format_map(summary))
    click.echo("Cells: {yes:,} yes, {no:,} no, {unknown:,} unknown ({unknown_share:.0%}).".format_map(summary))
    if bases := [f"{count:,} {basis}" for basis, count in summary["basis"].items() if count]:
        click.echo(f"Basis: {', '.join(bases)}.")
    if table.uses_only:
        click.echo("The table is a list of uses: what it does not list counts as no.")
    if disputes:
        click.echo("\nDisagreements:")
        rows = ([", ".join(cell) if isinstance(cell, list) else cell for cell in row.values()] for row in disputes)
        print_table(list(disputes[0]), rows)
