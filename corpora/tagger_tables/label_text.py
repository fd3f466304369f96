"""Label a sample of a corpus with a spaCy pipeline, as the material for make_language_tables.py.

Usage: python corpora/tagger_tables/label_text.py LANGUAGE PIPELINE STEP FOLDER OUTPUT.tsv

Every STEP-th line of the *.txt.xz files in FOLDER is taken, and split into tokens as framekit splits it.
"""

import sys
from itertools import groupby
from pathlib import Path

import spacy
from spacy.tokens import Doc

from framekit.corpus.languages import get_language
from framekit.corpus.tags import SENTENCE_MARK
from framekit.corpus.tokenizer import tokenize
from framekit.files import open_text


def label(code: str, pipeline: str, step: str, folder: str, output: str) -> None:
    lines = []
    for path in sorted(Path(folder).glob("*.txt.xz")):
        with open_text(path, encoding="utf-8") as stream:
            lines += stream.read().splitlines()
    tokens = tokenize("\n\n".join(lines[:: int(step)]).replace("’", "'"), get_language(code).clitics)
    paragraphs = groupby(tokens.entries.take(tokens.codes).to_pylist(), SENTENCE_MARK.__eq__)
    nlp = spacy.load(pipeline, exclude=["parser", "ner", "senter"])
    documents = (Doc(nlp.vocab, list(forms)) for is_break, forms in paragraphs if not is_break)
    with Path(output).open("w", encoding="utf-8") as stream:
        for document in nlp.pipe(documents, batch_size=64):
            stream.writelines(f"{w.text}\t{w.lemma_}\t{w.pos_}\t{w.tag_}\t{w.morph}\n" for w in document)
            stream.write("\n")


if __name__ == "__main__":
    label(*sys.argv[1:])
