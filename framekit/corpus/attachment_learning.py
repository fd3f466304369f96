"""Learning from parsed text which verb a noun phrase belongs to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from framekit.corpus import cues
from framekit.corpus.annotate import annotate
from framekit.corpus.attachment import SUREST, weight_rows
from framekit.corpus.attachment_weights import HASH_BITS, STEP, Weights
from framekit.corpus.clauses import NOWHERE, Clauses
from framekit.corpus.languages import Grammar
from framekit.corpus.masks import Mask
from framekit.corpus.obliques import find_phrases
from framekit.corpus.tags import SENTENCE_MARK, Tag
from framekit.corpus.tokens import Link, Tokens

_LINKS = {"subject": Link.SUBJECT, "object": Link.OBJECT, "oblique": Link.OBLIQUE}
_RAREST_WORD, _RAREST_FACT, _MOST_WORDS = 8, 4, 20_000
_COMMON_FACT = 200
_PARAGRAPH = 3
_EMPTY_ROW = 0
_ROUNDS, _BATCH, _RATE, _DROPOUT = 3, 256, 0.023, 0.25


def learn_attachment(
    samples: Sequence[tuple[Grammar, Tokens]], thresholds: Mapping[str, float], *, width: int = 16, lexical: bool = True
) -> Weights:
    """Learn weights for the roles in ``thresholds`` from tokens with tags and trees, as the readers give them.

    The language tags the bare forms anew, so that the weights allow for its tagger's mistakes. The tokens should
    be split as its raw text will be. Weights that are not ``lexical`` know no word, and suit any language.
    A greater ``width`` of the hidden layer is a little more exact, and slower in use.
    """
    roles, samples = tuple(thresholds), [(language, _run_on(tokens)) for language, tokens in samples]
    tagged = [annotate(_forms(tokens), language) for language, tokens in samples]
    counts = Counter(lemma for own in tagged for lemma in own.lemmas if lexical and lemma.isprintable())
    counts += Counter(lemma[-cues.ENDING_LETTERS :] for lemma in counts)
    words = [word for word, count in counts.most_common(_MOST_WORDS) if word and count >= _RAREST_WORD]
    examples = []
    for (language, tokens), own in zip(samples, tagged, strict=True):
        text = replace(own.text, reading_cues=cues.with_words(own.text.reading_cues, own.reading_lemmas, words))
        examples.append(_examples(text, annotate(tokens, language).text, roles))
    # A language without cases has fewer facts. Those that it lacks point to a row that stays empty.
    most = max(rows.shape[1] for rows, _, _ in examples)
    examples = [
        (np.pad(rows, ((0, 0), (0, most - rows.shape[1])), constant_values=_EMPTY_ROW), possible, right)
        for rows, possible, right in examples
    ]
    table, output = _fit(width, *map(np.concatenate, zip(*examples, strict=True)))
    steps = np.clip(np.round(table / STEP), -127, 127).astype(np.int16)
    return Weights(words, roles, steps, output, tuple(thresholds.values()))


def _examples(text: Clauses, parsed: Clauses, roles: Sequence[str]) -> tuple[NDArray[np.uint32], Mask, Mask]:
    """Return for each phrase its rows of weights, the outcomes that are possible, and the one that is right."""
    phrases = find_phrases(text, roles)
    verbs, right = np.stack([phrases.left, phrases.right]), []
    for role in roles:
        heads, nouns = parsed.linked(_LINKS[role])
        head_of = np.full(len(text.tokens), -1)
        head_of[nouns] = np.where(parsed.tag(nouns) == Tag.NOUN, heads, -1)
        right.append(verbs == head_of[phrases.nouns])
    # A parser that misses an unmistakable verb has lost its way in that sentence.
    at, sentences = np.flatnonzero(text.tags == Tag.VERB), np.cumsum(text.is_sentence_end)
    missed = at[(text.number(at, cues.DOUBT) == 0) & ~np.isin(parsed.tag(at), [Tag.VERB, Tag.AUX])]
    kept = ~np.isin(sentences[phrases.nouns], sentences[missed])
    rows, possible = np.stack(list(weight_rows(text, phrases))), np.tile(verbs != NOWHERE, (len(roles), 1))
    return rows.T[kept], possible.T[kept], np.concatenate(right).T[kept]


def _run_on(tokens: Tokens) -> Tokens:
    """Drop most breaks after a full stop, as raw text has them only between paragraphs."""
    forms = _forms(tokens)
    breaks = forms.are(SENTENCE_MARK) & np.roll(forms.are("."), 1)
    kept = ~breaks | (np.cumsum(breaks) % _PARAGRAPH == 0)
    return Tokens(tokens.codes[kept], tokens.entries, None if tokens.arcs is None else tokens.arcs[kept])


def _forms(tokens: Tokens) -> Tokens:
    return Tokens(tokens.codes, tokens.entries.before("\t"))


def _fit(
    width: int, rows: NDArray[np.uint32], possible: Mask, right: Mask
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Fit both layers by AdaGrad. Only some outcomes are possible for each phrase."""
    random = np.random.default_rng(0)
    counts = np.bincount(rows.ravel(), minlength=1 << HASH_BITS)
    counts[_EMPTY_ROW] = 0
    table = random.standard_normal((len(counts), width), np.float32) * 0.02 * (counts >= _COMMON_FACT)[:, None]
    output = random.standard_normal((width, right.shape[1]), np.float32) * 0.3
    squares = np.ones_like(table), np.ones_like(output)
    for _ in range(_ROUNDS):
        for batch in np.array_split(random.permutation(len(rows)), len(rows) // _BATCH + 1):
            own = rows[batch].ravel()
            used, columns = np.unique(own, return_inverse=True)
            seen = (counts[own] >= _RAREST_FACT) & (random.random(len(own)) > _DROPOUT)
            design = sparse.csr_array(
                (seen / np.float32(1 - _DROPOUT), columns, np.arange(len(batch) + 1) * rows.shape[1])
            )
            hidden = np.maximum(design @ table[used], 0)
            odds = np.exp(np.minimum(hidden @ output, SUREST)) * possible[batch]
            error = odds / (1 + odds.sum(axis=1, keepdims=True)) - right[batch]
            _descend(table, squares[0], used, design.T @ (error @ output.T * (hidden > 0)))
            _descend(output, squares[1], np.arange(width), hidden.T @ error)
    return table, output


def _descend(layer: NDArray[np.float32], squares: NDArray[np.float32], at: NDArray, slope: NDArray) -> None:
    squares[at] += slope**2
    layer[at] -= _RATE * slope / np.sqrt(squares[at])
