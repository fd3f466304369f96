"""From a file's columns to the entries of ``Tokens``."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from framekit.corpus.readers.tagsets import UNTAGGED, Tagset
from framekit.text import clean

_UNCLEAN = r"[\pM\pZ\p{Cf}\pC]"
_NO_LEMMA = pa.array(["", "<unknown>", "<UNKNOWN>", "@card@", "@ord@", "__UNDEF__", "|"])
# Most tagsets give these the tags of other verbs and conjunctions.
_COPULAS = pa.array(["be", "быть", "être", "sein"])
_COORDINATORS = pa.array(["и", "или", "но", "а", "да", "либо"])
_SAYS_NOTHING = "\t_\t_\t_"


def rewrite(values: pa.Array, mask: pa.Array, change: Callable[[str], str]) -> pa.Array:
    """Apply a Python function to the few values that need it."""
    return pc.replace_with_mask(values, mask, pa.array(map(change, values.filter(mask).to_pylist()), pa.string()))


def make_entries(forms: pa.Array, lemmas: pa.Array, tags: pa.Array, tagset: Tagset) -> pa.Array:
    """Return an entry for each row. A tag that ``tagset`` does not know is left out."""
    forms, lemmas = (rewrite(words, pc.match_substring_regex(words, _UNCLEAN), clean) for words in (forms, lemmas))
    lemmas = pc.if_else(pc.is_in(lemmas, _NO_LEMMA), "_", lemmas)
    distinct = tags.dictionary_encode()
    meanings = [tagset(tag.strip()) or UNTAGGED for tag in distinct.dictionary.to_pylist()]
    upos, feats = (pa.array([pair[i] for pair in meanings], pa.string()).take(distinct.indices) for i in (0, 1))
    for given, words, meant in (("VERB", _COPULAS, "AUX"), ("SCONJ", _COORDINATORS, "CCONJ")):
        upos = pc.if_else(pc.and_(pc.equal(upos, given), pc.is_in(lemmas, words)), meant, upos)
    return bare_if_unannotated(pc.binary_join_element_wise(forms, lemmas, upos, feats, "\t"))


def bare_if_unannotated(entries: pa.Array) -> pa.Array:
    """Leave a word of which the file says nothing to the language, which will choose its reading in context."""
    return rewrite(entries, pc.ends_with(entries, _SAYS_NOTHING), lambda entry: clean(entry.partition("\t")[0]))
