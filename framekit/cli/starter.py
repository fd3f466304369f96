from pathlib import Path

import click

from framekit.cli._shared import EXISTING, FOLDER, output_option


@click.command()
@click.option("--model", type=EXISTING, required=True, help="A folder made by framekit build.")
@output_option("The starter model's folder.", FOLDER, required=True)
@click.option("--words", default=20_000, help="How many nouns, adjectives and verbs to keep.")
@click.option("--dimensions", default=150, help="How many dimensions to keep.")
def command(model: Path, output: Path, words: int, dimensions: int) -> None:
    """Shrink a model to a few megabytes, with no sentences."""
    from framekit.model.model import Model
    from framekit.model.starter import make_starter

    starter = make_starter(Model(model), output, words=words, dimensions=dimensions)
    click.echo(f"{output}: {len(starter.words):,} words in {sum(starter.manifest['files'].values()) / 1e6:.1f} MB.")
