from pathlib import Path

import click

from framekit.cli._model import model_options, open_model, relation_option, top_option
from framekit.cli._shared import SHEET, json_option, output_option, report_rows


@click.command()
@click.argument("word")
@model_options
@relation_option
@click.option(
    "--sort",
    type=click.Choice(["log_dice", "log_likelihood", "pmi", "occurrences"]),
    default="log_dice",
    help="The score that orders the nouns.",
)
@top_option(30)
@output_option("Save as TSV, CSV or XLSX.", SHEET)
@json_option
def command(
    word: str,
    model: Path | None,
    language: str | None,
    relation: str | None,
    sort: str,
    top: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """List a word's nouns, with association scores."""
    from framekit.model.collocations import Collocate, collocates

    found = collocates(open_model(model, language), word, relation=relation, order=sort)
    report_rows(Collocate._fields, found[:top], output, as_json)
