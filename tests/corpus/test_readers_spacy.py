import pytest

from framekit.corpus.spacy_pipeline import parse_with_spacy
from framekit.corpus.tags import DOCUMENT_MARK, SENTENCE_MARK
from framekit.corpus.tokens import Link
from framekit.errors import FramekitError

spacy = pytest.importorskip("spacy")


def entries(tokens):
    return tokens.entries.take(tokens.codes).to_pylist()


def test_a_blank_pipeline_only_tokenises():
    tokens = parse_with_spacy(f"A sharp\nkni\u00adfe.\n\nCut {DOCUMENT_MARK} it", "blank:en")
    assert entries(tokens) == ["A", "sharp", "knife", ".", SENTENCE_MARK, "Cut", DOCUMENT_MARK, "it"]
    assert tokens.arcs is None


def test_text_beyond_spacys_own_limit():
    assert entries(parse_with_spacy("sharpening knives " * 60_000, "blank:en")) == ["sharpening", "knives"] * 60_000


def test_a_trained_pipeline_gives_lemmas_and_trees():
    pytest.importorskip("en_core_web_sm")
    tokens = parse_with_spacy("The sharp knives were washed. Trees swayed.", "en_core_web_sm")
    lemmas = [entry.split("\t")[1:2] for entry in entries(tokens)]
    links = {(*lemmas[at], *lemmas[at + head], link) for at, (head, link) in enumerate(tokens.arcs.tolist())}
    assert links >= {("sharp", "knife", Link.MODIFIER), ("knife", "wash", Link.OBJECT), ("tree", "sway", Link.SUBJECT)}


def test_a_missing_pipeline():
    with pytest.raises(FramekitError, match="spacy download xx_none"):
        parse_with_spacy("a", "xx_none")
