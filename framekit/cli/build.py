from pathlib import Path
from typing import Any

import click

from framekit.cli._shared import EXISTING, FOLDER, json_option, output_option, print_json


# Options left out are None, so that the library's defaults, or with --add the model's own settings, apply.
@click.command()
@click.argument("paths", nargs=-1, required=True, type=EXISTING)
@output_option("The model's folder.", FOLDER, required=True)
@click.option("--lang", "language", help="The texts' language, such as ru or en.")
@click.option("--trust-lang", is_flag=True, help="Go on even if the texts seem to be in another language.")
@click.option("--as-is", is_flag=True, help="Split at white space only, and count every token as it stands.")
@click.option("--add", is_flag=True, help="Add the texts to the model that is there, without rereading its own.")
@click.option("--format", help="The files' format, where it should not be recognised from their content.")
@click.option("--spacy", metavar="PIPELINE", help="Lemmatise and parse raw text with this spaCy pipeline.")
@click.option("--window", type=int, help="Words on each side that count as context.  [default: 5]")
@click.option("--all-tokens", is_flag=True, default=None, help="Measure the window in all tokens, not content words.")
@click.option("--columns", type=int, help="How many frequent lemmas serve as contexts.  [default: 10000]")
@click.option("--min-count", type=int, help="Rarer lemmas get no vector.  [default: scaled to the corpus]")
@click.option("--weighting", metavar="none|ppmi|plmi|plog|epmi", help="[default: ppmi]")
@click.option("--smoothing", type=float, help="Power on the contexts' frequencies, such as 0.75.  [default: 1]")
@click.option("--shift", type=float, help="Subtract the logarithm of this from PMI.  [default: 1]")
@click.option("--dimensions", type=int, help="Rank of the SVD; 0 is no reduction.  [default: 300]")
@click.option("--power", type=float, help="Power on the singular values.  [default: 0.5]")
@click.option("--seed", type=int, help="Seed of every random choice.  [default: 0]")
@click.option("--workers", type=int, help="Processes to use.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run the shard tasks on this Dask cluster.")
@json_option
def command(paths: tuple[Path, ...], output: Path, as_json: bool, **options: Any) -> None:
    """Read a corpus and make its model.

    PATHS are files or folders of raw text, CoNLL-U, vertical files, Leipzig sentences or XML, plain or compressed.
    """
    from framekit.model.build import build_model

    model = build_model(paths, output, **{name: value for name, value in options.items() if value is not None})
    words, dimensions = (model.space.vectors if model.settings.dimensions else model.counts).shape
    if as_json:
        print_json({"tokens": model.tokens, "lemmas": len(model.words), "vectors": words, "dimensions": dimensions})
    else:
        click.echo(f"{output}: {model.tokens:,} tokens; {words:,} words have vectors of {dimensions:,} dimensions.")
