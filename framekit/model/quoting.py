"""Tokens back into text: sentences, concordance lines, and phrases as a speaker would write them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.core.context import Argument
from framekit.corpus.participants import ROLES
from framekit.corpus.relations import Text
from framekit.corpus.tags import BREAK, NOMINATIVE, SENTENCE_END, Tag
from framekit.errors import FramekitError
from framekit.model.corpus import Corpus, Shard
from framekit.model.model import Model, Use
from framekit.model.participants import Sketch, asks_for_participants
from framekit.model.participles import as_participle, participle_phrases
from framekit.model.sentences import wording

#: A (predicate, noun) pair of word ids.
Phrase = tuple[int, int]

_REACH = 20
_IDEAL_LENGTH = 14
_TRIED_PER_PHRASE = 40
_NEEDLESS_SPACE = re.compile(r" (?=[,.;:!?…)\]”]|(?:n['’]t|['’](?:s|d|m|ll|re|ve))\b)|(?<=[(\[„]) |(?<=\w['’]) (?=\w)")


class _Spans(NamedTuple):
    left: str
    match: str
    right: str


class Line(_Spans):
    """A line of a concordance. It unpacks into its three spans; ``source`` is its text's author and title."""

    source = ""


class Quotation(NamedTuple):
    """A sentence, the phrase's outer ``words`` and its verb as they stand in it, and its text's author and title."""

    text: str
    words: tuple[str, ...]
    source: str = ""


class _Place(NamedTuple):
    text: Shard
    first: int
    last: int


def concordance(
    model: Model,
    word: str,
    noun: str | None = None,
    *,
    relation: str | None = None,
    marker: str = "",
    count: int = 20,
    width: int = 8,
) -> list[Line]:
    """Return the first occurrences of a word, or of its phrase with ``noun``, with ``width`` tokens on each side.

    A verb's noun may be in any role, unless ``relation`` or an oblique's ``marker`` says which.
    """
    corpus, uses = model.corpus, model.uses(word) or [Use(model.index(word))]
    participle = None if relation or marker or noun is None else as_participle(model, word)
    places: Iterable[_Place]
    if noun is None and not marker and relation != "oblique":
        found = corpus.find([use.word for use in uses if not use.preposition])
        places = (_Place(text, at, at) for text, own in found for at in own)
        if marked := [use.word for use in uses if use.preposition]:
            sketch = Sketch(model, word)
            places = chain(places, _stretches(sketch, np.isin(sketch.rows.verb, marked), count))
    else:
        lemma = "" if noun is None else model.vocabulary[model.index(noun)]
        if not participle and asks_for_participants(model, uses[0].word, relation, marker):
            sketch, roles = Sketch(model, word), [relation or ""] if relation or marker else ROLES
            asked = np.any([sketch.being(Argument(lemma, role, marker)) for role in roles], axis=0)
            places, where = _stretches(sketch, asked, count), f"as a participant {marker or relation or ''}".strip()
        else:
            relation = "modifier" if participle else relation or model.usual_relation(uses[0].word)
            phrases = [(use.word, model.index(lemma)) for use in uses]
            places = list(chain(*_places(model, phrases, relation, count, participle).values()))
            where = f"as its noun in the relation {relation!r}"
        if not places:
            raise FramekitError(
                f"{word!r} never has {repr(noun) if noun else 'a noun'} {where}. "
                "Name the adjective or verb first, or try another --relation."
            )
    lines = []
    for place in islice(places, count):
        start, stop, _ = _bounds(place, width, np.arange(len(Tag)) == Tag.DOCUMENT)
        spans = ((start, place.first), (place.first, place.last + 1), (place.last + 1, stop))
        lines.append(Line(*(_written(corpus, place.text, np.arange(*span)) for span in spans)))
        lines[-1].source = place.text.work_at(place.first)
    return lines


def examples(model: Model, lexeme: str, arguments: Sequence[Argument], count: int = 1) -> list[str]:
    """Return the clearest sentences in which a verb has all these arguments. A starter has none."""
    return [one.text for one in quote_clauses(model, lexeme, arguments, count)]


def quote_clauses(model: Model, lexeme: str, arguments: Sequence[Argument], count: int = 1) -> list[Quotation]:
    """Return the same with their sources."""

    def look_up(_: object) -> list[list[Quotation]]:
        return [_clearest(model.corpus, _clauses(model, lexeme, arguments, count), count) if model.has_corpus else []]

    found = model.memory.recall("clauses", [(lexeme, *arguments, count)], look_up)[0]
    return [Quotation(text, tuple(words), source) for text, words, source in found]


def quotations(model: Model, lexeme: str, arguments: Sequence[Argument], count: int = 5) -> list[Quotation]:
    """Return the clearest sentences in which an adjective has its noun, or a verb all these arguments."""
    if not (model.has_corpus and arguments and (uses := model.uses(lexeme))):
        return []
    first, participle = arguments[0], as_participle(model, lexeme)
    role = "" if first.role == "adjacent" else first.role
    if arguments[1:] or (not participle and asks_for_participants(model, uses[0].word, role, first.marker)):
        return _clearest(model.corpus, _clauses(model, lexeme, arguments, count), count)
    if (noun := model.find(first.lemma)) is None:
        return []
    usual, places = "modifier" if participle else model.usual_relation(uses[0].word), list[_Place]()
    for relation in [usual, "predicative"] if usual == "modifier" and not participle else [usual]:
        if len(places) < count:
            found = _places(model, [(use.word, noun) for use in uses], relation, 4 * count, participle)
            places += chain(*found.values())
    return _clearest(model.corpus, places, count)


def _clauses(model: Model, lexeme: str, arguments: Sequence[Argument], count: int) -> list[_Place]:
    sketch = Sketch(model, lexeme)
    asked = np.any([sketch.being(argument) for argument in arguments], axis=0) if arguments else True
    return _stretches(sketch, sketch.having(*arguments) & asked, count + _TRIED_PER_PHRASE)


def _clearest(corpus: Corpus, places: Iterable[_Place], count: int) -> list[Quotation]:
    found: dict[str, Quotation] = {}
    for place in sorted(places, key=_awkwardness)[: 2 * count - 1]:
        inner = np.arange(place.first + 1, place.last)
        own = (place.first, *inner[place.text.tag(inner) == Tag.VERB][-1:], place.last)
        words = tuple(_written(corpus, place.text, np.array([at])) for at in own)
        found.setdefault(text := _sentence(corpus, place), Quotation(text, words, place.text.work_at(place.first)))
    return list(found.values())[:count]


def _stretches(sketch: Sketch, asked: NDArray[np.bool_], most: int) -> list[_Place]:
    """Return the first stretches that run over a verb and those of its nouns that are ``asked`` for."""
    corpus, columns, rows = sketch.model.corpus, sketch.model.clauses.columns, sketch.rows.number[asked]
    verbs, reaches, places = columns["place"][rows], columns["reach"][rows], []
    for verb in np.unique(verbs)[:most]:
        shard, own = int(np.searchsorted(corpus.starts, verb, side="right")) - 1, reaches[verbs == verb]
        at = int(verb - corpus.starts[shard])
        places.append(_Place(corpus.opened(shard), at + min(0, int(own.min())), at + max(0, int(own.max()))))
    return places


def quote_phrases(model: Model, phrases: Sequence[Phrase], relation: str) -> list[Quotation]:
    """Return the clearest sentence with each phrase, or the phrase alone where the model has none."""

    def look_up(new: list[Phrase]) -> list[Quotation]:
        places = _places(model, new, relation, _TRIED_PER_PHRASE) if model.has_corpus else {}
        bare = [phrase for phrase in new if not places.get(phrase)]
        written = dict(zip(bare, illustrate(model, bare, relation), strict=True))
        return [
            Quotation(written[one][0], ()) if one in written else _clearest(model.corpus, places[one], 1)[0]
            for one in new
        ]

    found = model.memory.recall(f"{relation} phrase", phrases, look_up)
    return [Quotation(text, tuple(words), source) for text, words, source in found]


def illustrate(
    model: Model, phrases: Sequence[Phrase], relation: str, *, participle: str | None = None
) -> list[tuple[str, str]]:
    """Return each phrase as a speaker would write it, and a sentence with it, empty where the model has none.

    ``participle`` is the form in which the phrases' verb modifies their nouns.
    """
    places = _places(model, phrases, relation, _TRIED_PER_PHRASE, participle) if model.has_corpus and phrases else {}
    cited, illustrated = model.cited_phrases(relation), []
    for phrase in phrases:
        found = places.get(phrase, [])
        predicate, noun = participle or model.vocabulary[phrase[0]], model.vocabulary[phrase[1]]
        role = relation if relation != "adjacent" else "subject" if model.tags[phrase[0]] == Tag.VERB else "modifier"
        noun_first = role in ("subject", "predicative") or (
            role == "modifier" and model.language.adjective_steps[0] < 0
        )
        written = (
            model.language.inflect(predicate, noun, role)
            or (model.has_participants and role in ROLES and wording(model, predicate, [Argument(noun, role)]))
            or (_cite(model.corpus, found, role) if found else cited.get(phrase))
            or (f"{noun} {predicate}" if noun_first else f"{predicate} {noun}")
        )
        illustrated.append((written, _clearest(model.corpus, found, 1)[0].text if found else ""))
    return illustrated


def attested_phrases(model: Model, phrases: Sequence[Phrase], relation: str) -> list[str]:
    """Return the citation form of each phrase, all of which must occur in the corpus."""
    places = _places(model, phrases, relation, _TRIED_PER_PHRASE)
    return [_cite(model.corpus, places[phrase], relation) for phrase in phrases]


def _cite(corpus: Corpus, places: Sequence[_Place], relation: str) -> str:
    """Return the two words as they were most often attested, preferring those closest to their dictionary forms."""
    votes: Counter[tuple[bool, int, str]] = Counter()
    for text, first, last in places:
        at = np.array([first, last])
        if relation == "subject" and text.tag(at)[0] == Tag.VERB:
            at = at[::-1]
        written, lemmas = (own.few(text.tokens[at]) for own in (corpus.readings.form, corpus.readings.lemma))
        # A capital that the lemma lacks is due to the word's place in the sentence.
        forms = [form if lemma[:1].isupper() else form.lower() for form, lemma in zip(written, lemmas, strict=True)]
        plain = [form == lemma for form, lemma in zip(forms, lemmas, strict=True)]
        # After its subject a verb should be finite, which its dictionary form is not.
        plain[1] ^= relation == "subject"
        votes[bool(text.has(at, NOMINATIVE).all()), sum(plain), " ".join(forms)] += 1
    return max(votes, key=lambda vote: (vote[0], vote[1], votes[vote]))[2]


def _places(
    model: Model, phrases: Sequence[Phrase], relation: str, most: int, participle: str | None = None
) -> dict[Phrase, list[_Place]]:
    places: dict[Phrase, list[_Place]] = {phrase: [] for phrase in phrases}
    predicates, is_asked = sorted({predicate for predicate, _ in phrases}), np.zeros(len(model.frequency), bool)
    is_asked[[noun for _, noun in phrases]] = True
    for found in (
        participle_phrases(model, participle) if participle else model.corpus.occurrences(predicates, relation)
    ):
        rows = np.flatnonzero(is_asked[found.noun])
        for one, other, predicate, noun in zip(*(own[rows].tolist() for own in found[1:]), strict=True):
            if (listed := places.get((predicate, noun))) is not None and len(listed) < most:
                listed.append(_Place(found.text, min(one, other), max(one, other)))
        if all(len(listed) == most for listed in places.values()):
            break
    return places


def _bounds(place: _Place, reach: int, ends: NDArray[np.bool_]) -> tuple[int, int, bytes]:
    """Return the stretch around a place that holds no token of the classes ``ends``, and its tokens' classes."""
    origin = place.first - reach
    classes = place.text.tag(np.arange(origin, place.last + 1 + reach)).astype(np.uint8, copy=False)
    marks = ends.take(classes).tobytes() + b"\1"
    start = max(origin + marks.rfind(1, 0, reach) + 1, 0)
    stop = min(origin + marks.find(1, place.last + 1 - origin), len(place.text.tokens))
    return start, stop, classes[start - origin : stop - origin].tobytes()


def _awkwardness(place: _Place) -> int:
    """Prefer a short, whole sentence with the two words side by side and little punctuation."""
    start, stop, classes = _bounds(place, _REACH, SENTENCE_END)
    cut = (place.first - start == _REACH) + (stop - place.last > _REACH)
    return abs(stop - start - _IDEAL_LENGTH) + 20 * cut + 4 * (place.last - place.first) + 3 * classes.count(Tag.PUNCT)


def _sentence(corpus: Corpus, place: _Place) -> str:
    start, stop, _ = _bounds(place, _REACH, SENTENCE_END)
    opens, closes = SENTENCE_END.take(place.text.tag(np.array([start - 1, stop])))
    while place.text.tag(np.array([start]))[0] in (Tag.PUNCT, Tag.COMMA):
        start += 1
    sentence = _written(corpus, place.text, np.arange(start, stop + closes))
    return f"{'' if opens else '… '}{sentence}{'' if closes else ' …'}"


def _written(corpus: Corpus, text: Text, at: NDArray[np.intp]) -> str:
    at = at[~BREAK.take(text.tag(at))]
    written = _NEEDLESS_SPACE.sub("", " ".join(corpus.readings.form.few(text.tokens[at])))
    written = re.sub(r'" ([^"]*) "', r'"\1"', written)
    # French sets its quotation marks off with spaces, and German turns them round.
    return written if corpus.language.code in ("fr", "de") else written.replace("« ", "«").replace(" »", "»")
