"""A field linguist's texts as a corpus."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby

from framekit.corpus.field import FORMATS
from framekit.corpus.field.utterances import Utterance, words_in
from framekit.corpus.languages import Grammar
from framekit.corpus.readers.markup import DOCUMENT_BREAK, SENTENCE_BREAK, marked_word, parse_marked, without_marks
from framekit.corpus.readers.tagsets import spelt_out, universal
from framekit.corpus.source import Source
from framekit.corpus.tokens import Block, Tokens
from framekit.errors import FramekitError
from framekit.text import commonest, fold


def read_field(
    source: Source, tokenize: Callable[[str], Tokens], *, format: str, language: Grammar | None = None
) -> Iterator[Block]:
    """Read each text as a document, without its glosses and translations."""
    utterances = list(FORMATS[format](source))
    texts = groupby(zip(utterances, marked(utterances, language), strict=True), lambda pair: pair[0].title)
    documents = [(title, SENTENCE_BREAK.join(line for _, line in lines)) for title, lines in texts]
    text = "".join(DOCUMENT_BREAK + document for _, document in documents)
    parse = partial(parse_marked, tokenize=tokenize, tagset=universal)
    yield Block(text, parse, [source.work or title for title, _ in documents])


def marked(utterances: Sequence[Utterance], language: Grammar | None) -> list[str]:
    """Return each utterance as text with annotated words in it.

    A word that is not analysed takes the analysis that it has elsewhere. Failing that, the language lemmatises it if
    it can, and else the word is its own lemma.
    """
    analyses = defaultdict(list)
    for word in (word for utterance in utterances for word in utterance.words if word.lemma):
        analyses[fold(word.form)].append(f"{word.lemma}\t{word.pos}")
    usual = {form: commonest(own).split("\t", 1) for form, own in analyses.items()}
    lemmatises = language is not None and _has_lemmatiser(language)

    def written(form: str, lemma: str, pos: str) -> str:
        if not lemma:
            lemma, other = usual.get(fold(form), ("", ""))
            pos = pos or other
        if not any(map(str.isalpha, form)) or (lemmatises and not lemma and not pos):
            return without_marks(form)
        return marked_word(form, lemma or ("" if lemmatises else form), spelt_out(pos))

    return [
        " ".join(written(*word) for word in utterance.words or words_in(utterance.text)) for utterance in utterances
    ]


def _has_lemmatiser(language: Grammar) -> bool:
    try:
        language.analyse("a")
    except FramekitError:
        return False
    return True
