from pathlib import Path

import click

from framekit.cli._model import model_options, open_model, top_option
from framekit.cli._shared import EXISTING, SHEET, json_option, output_option, report_rows


@click.command()
@click.argument("word")
@model_options
@click.option("--vectors", type=EXISTING, help="A word2vec, fastText or DISSECT file, instead of a model.")
@top_option(15)
@output_option("Save as TSV, CSV or XLSX.", SHEET)
@json_option
def command(
    word: str,
    model: Path | None,
    language: str | None,
    vectors: Path | None,
    top: int,
    output: Path | None,
    as_json: bool,
) -> None:
    """List a word's nearest neighbours by cosine."""
    from framekit.space.formats import read_vectors

    if vectors and model:
        raise click.UsageError("Give either --model or --vectors.")
    if vectors:
        space = read_vectors(vectors)
    else:
        opened = open_model(model, language)
        space, word = opened.space, opened.words[opened.index(word)]
    report_rows(["word", "cosine"], space.neighbours(word, top), output, as_json)
