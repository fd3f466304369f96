from dataclasses import asdict
from pathlib import Path

import click

from framekit.cli._shared import EXISTING, json_option, print_json


@click.command()
@click.argument("language")
@click.argument("more", metavar="[FILE]...", nargs=-1, type=EXISTING)
@click.option("--treebank", type=EXISTING, multiple=True, help="CoNLL-U files with parts of speech, or their folder.")
@click.option("--spacy", metavar="PIPELINE", help="A spaCy pipeline, to label a sample of --corpus.")
@click.option("--corpus", type=EXISTING, multiple=True, help="Texts in the language, or their folder.")
@click.option("--words", default=500_000, type=click.IntRange(min=1), help="The size of the sample.")
@click.option("--forget", is_flag=True, help="Stop using the tables learned for the language.")
@json_option
def command(
    language: str,
    more: tuple[Path, ...],
    treebank: tuple[Path, ...],
    spacy: str | None,
    corpus: tuple[Path, ...],
    words: int,
    forget: bool,
    as_json: bool,
) -> None:
    """Learn to tag another language's raw text.

    The tables are kept, and used by every later build and study in that language. Several files may follow
    --treebank or --corpus.
    """
    from framekit.core.language import language_name
    from framekit.corpus.learning.learn import forget_language, learn_language

    if forget:
        if treebank or spacy or corpus or more:
            raise click.UsageError("--forget takes the language alone.")
        forget_language(language)
        click.echo("The learned tables are no longer in use.")
        return
    treebank, corpus = (treebank, corpus + more) if spacy else (treebank + more, corpus)
    learned = learn_language(language, treebank=treebank, spacy=spacy, corpus=corpus, words=words)
    if as_json:
        print_json(asdict(learned) | {"path": str(learned.path)})
        return
    name = language_name(learned.language)
    if learned.words:
        click.echo(f"Learned {name} from {learned.words:,} words of {learned.source}.")
        click.echo(
            f"Of held-out nouns, adjectives and verbs, {learned.classes_right:.0%} got the labelled class "
            f"and {learned.lemmas_right:.0%} the labelled lemma."
        )
    else:
        click.echo(f"{name} is written without spaces, so its texts will go through {learned.source}.")
    click.echo(f"Kept in {learned.path}\nNext: framekit build TEXTS --lang {learned.language} -o MODEL")
