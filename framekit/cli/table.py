from pathlib import Path
from typing import TYPE_CHECKING

import click

from framekit.cli._shared import TABLE, json_option, output_option, print_json
from framekit.cli._table import disagreements, print_disagreements, table_options

if TYPE_CHECKING:
    from framekit.core.table import Table


@click.command()
@table_options
@output_option("The table to write: .tsv, .csv, .xlsx, .cxt, .dm, or a CLDF dataset's .json.", TABLE)
@click.option("--wide", is_flag=True, help="Write a row a lexeme, without evidence, instead of a row a cell.")
@click.option("--by-frame/--by-context", default=False, help="Roll contexts up into their frames, or keep them apart.")
@json_option
def command(table: "Table", output: Path | None, wide: bool, by_frame: bool, as_json: bool) -> None:
    """Describe, convert, filter and merge tables."""
    from framekit.core.trust import agreement
    from framekit.table import write_table

    checked = [one._asdict() | {"counts": one.counts} for one in agreement(table)]
    disputes = disagreements(table)
    if by_frame:
        table = table.by_frame()
    if output:
        write_table(table, output, layout="wide" if wide else "long")
    summary = table.summary()
    if as_json:
        print_json(summary | {"disagreements": disputes} | ({"chat_agreement": checked} if checked else {}))
        return
    click.echo("Languages: {languages}. Lexemes: {lexemes}. Contexts: {contexts}.".format_map(summary))
    click.echo("Cells: {yes:,} yes, {no:,} no, {unknown:,} unknown ({unknown_share:.0%}).".format_map(summary))
    if bases := [f"{count:,} {basis}" for basis, count in summary["basis"].items() if count]:
        click.echo(f"Basis: {', '.join(bases)}.")
    if table.uses_only:
        click.echo("The table is a list of uses: what it does not list counts as no.")
    print_disagreements(disputes)
