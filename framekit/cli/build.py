from pathlib import Path
from typing import Any

import click

from framekit.cli._help import Explained
from framekit.cli._shared import EXISTING, FOLDER, json_option, output_option, print_json


# Options left out are None, so that the library's defaults, or with --add the model's own settings, apply.
@click.command(
    cls=Explained,
    examples=[
        "framekit build texts/ --lang ru -o ru.model",
        "framekit build more-texts/ --add -o ru.model",
        "framekit build texts/ --lang fi --spacy fi_core_news_sm -o fi.model",
    ],
)
@click.argument("paths", nargs=-1, required=True, type=EXISTING)
@output_option("The model's folder.", FOLDER, required=True)
@click.option("--lang", "language", help="The texts' language, such as ru or en.")
@click.option("--trust-lang", is_flag=True, help="Go on even if the texts seem to be in another language.")
@click.option(
    "--as-is",
    is_flag=True,
    help="Count each white-space separated token, or an annotated file's own lemma, as it stands. With --format "
    "text, a line's number counts too.",
)
@click.option(
    "--add",
    is_flag=True,
    help="Read only the new texts into the model that is there. It keeps its settings unless you name others, so "
    "this also recounts a model.",
)
@click.option(
    "--format",
    help="The format of all the files: text, conllu, vertical, leipzig, tei, fb2, opencorpora, rnc, elan, flex, "
    "toolbox, morphology or lemmas.  [default: told from each file]",
)
@click.option(
    "--spacy",
    metavar="PIPELINE",
    help="Lemmatise and parse raw text with this spaCy pipeline. It needs the extra `spacy`, and is far slower "
    "than framekit's own tagger.",
)
@click.option(
    "--window",
    type=int,
    help="Words on each side that count as context. The window crosses sentences, but not documents.  [default: 5]",
)
@click.option(
    "--all-tokens", is_flag=True, default=None, help="Let function words and punctuation take up places in the window."
)
@click.option(
    "--columns", type=int, help="How many of the commonest content lemmas serve as contexts.  [default: 10000]"
)
@click.option(
    "--min-count",
    type=int,
    help="Rarer lemmas get no vector.  [default: 1 for a sample, 5 from a million content words, then 1 for "
    "every 20 million]",
)
@click.option("--weighting", metavar="none|ppmi|plmi|plog|epmi", help="How the counts are weighted.  [default: ppmi]")
@click.option("--smoothing", type=float, help="Power on the contexts' frequencies, such as 0.75.  [default: 1]")
@click.option("--shift", type=float, help="Subtract the logarithm of this from PMI.  [default: 1]")
@click.option(
    "--dimensions",
    type=int,
    help="The length of a word's vector; 0 keeps the weighted counts unreduced.  [default: 300]",
)
@click.option("--power", type=float, help="Power on the singular values.  [default: 0.5]")
@click.option("--seed", type=int, help="Seed of every random choice.  [default: 0]")
@click.option("--workers", type=int, help="Processes to use.  [default: one a core]")
@click.option(
    "--scheduler", metavar="ADDRESS", help="Read and tag the texts on this Dask cluster, such as tcp://HOST:8786."
)
@json_option
def command(paths: tuple[Path, ...], output: Path, as_json: bool, **options: Any) -> None:
    """Read a corpus and make its model.

    PATHS are files, folders or archives of raw text, CoNLL-U, vertical files, Leipzig sentences, XML, or ELAN, FLEx and
    Toolbox texts. Formats may be mixed, and files with the same content count once. Every later step reads the model,
    and never the texts.

    Texts in another language than --lang are refused, unless a fifth of the sampled passages are in it. A language that
    framekit neither ships nor has learned gets lemmas at most, and a word's "nouns" are then simply its neighbours: see
    `framekit learn`. The shipped taggers learned from old novels, so they guess at newer words, and often take a name
    that opens a sentence for a noun.

    If a build is stopped, run it again, and it goes on from its work in .MODEL.unfinished. An earlier model stays whole
    until the new one is complete. A folder that holds anything but a model is refused. The result is the same for any
    number of workers.

    For --scheduler, install the extra `dask` and the same framekit on every machine. Start `dask scheduler` on one, and
    `dask worker ADDRESS --nworkers auto --nthreads 1` on each. All must see the texts and the folder around the model
    under the same paths. A Dask cluster runs any code that reaches it, so keep it on a network that you trust.
    """
    from framekit.model.build import build_model

    model = build_model(paths, output, **{name: value for name, value in options.items() if value is not None})
    words, dimensions = (model.space.vectors if model.settings.dimensions else model.counts).shape
    if as_json:
        print_json({"tokens": model.tokens, "lemmas": len(model.words), "vectors": words, "dimensions": dimensions})
    else:
        click.echo(f"{output}: {model.tokens:,} tokens; {words:,} words have vectors of {dimensions:,} dimensions.")
