"""From a file's columns to the entries of ``Tokens``."""

import pyarrow as pa
import pyarrow.compute as pc

from framekit.corpus.readers.lemmas import PLACEHOLDERS, plain_lemma
from framekit.corpus.readers.tagsets import UNTAGGED, Tagset
from framekit.corpus.spelling import cleaned, rewrite
from framekit.text import clean

# Most tagsets give these the tags of other verbs and conjunctions.
_COPULAS = pa.array(["be", "быть", "être", "sein"])
_COORDINATORS = pa.array(["и", "или", "но", "а", "да", "либо"])
_SAYS_NOTHING = "\t_\t_\t_"


def make_entries(forms: pa.Array, lemmas: pa.Array, tags: pa.Array, tagset: Tagset) -> pa.Array:
    """Return an entry for each row. A tag that ``tagset`` does not know is left out."""
    forms, lemmas = (cleaned(pc.ascii_trim_whitespace(words)) for words in (forms, lemmas))
    lemmas = plain_lemmas(forms, pc.if_else(pc.equal(lemmas, ""), "_", lemmas))
    distinct = tags.dictionary_encode()
    meanings = [tagset(tag.strip()) or UNTAGGED for tag in distinct.dictionary.to_pylist()]
    upos, feats = (pa.array([pair[i] for pair in meanings], pa.string()).take(distinct.indices) for i in (0, 1))
    for given, words, meant in (("VERB", _COPULAS, "AUX"), ("SCONJ", _COORDINATORS, "CCONJ")):
        upos = pc.if_else(pc.and_(pc.equal(upos, given), pc.is_in(lemmas, words)), meant, upos)
    return bare_if_unannotated(pc.binary_join_element_wise(forms, lemmas, upos, feats, "\t"))


def may_be_marked(lemmas: pa.Array) -> pa.Array:
    return pc.or_(pc.invert(pc.utf8_is_alpha(lemmas)), pc.is_in(lemmas, pa.array(PLACEHOLDERS)))


def plain_lemmas(forms: pa.Array, lemmas: pa.Array) -> pa.Array:
    """Take taggers' marks off the lemmas."""
    marked = pc.and_(pc.not_equal(lemmas, forms), pc.not_equal(lemmas, "_"))
    marked = pc.and_(marked, may_be_marked(lemmas))
    given = lemmas.filter(marked).to_pylist()
    plain = list(map(plain_lemma, forms.filter(marked).to_pylist(), given))
    return lemmas if plain == given else pc.replace_with_mask(lemmas, marked, pa.array(plain, pa.string()))


def bare_if_unannotated(entries: pa.Array) -> pa.Array:
    """Leave a word of which the file says nothing to the language, which will choose its reading in context."""
    return rewrite(entries, pc.ends_with(entries, _SAYS_NOTHING), lambda entry: clean(entry.partition("\t")[0]))
