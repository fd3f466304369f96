"""Count lists as a judge, so that a corpus can answer without being at hand."""

import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from unicodedata import normalize

import numpy as np

from framekit.core.evidence import Evidence
from framekit.core.judge import Inquiry
from framekit.core.lexeme import Lexeme
from framekit.corpus.copies import without_copies
from framekit.corpus.languages import Grammar, get_language
from framekit.corpus.lexicon import Candidate
from framekit.corpus.sources import Source, check_unpacked_size
from framekit.corpus.tags import ACCUSATIVE, ANY_CELL, NOMINATIVE, Tag
from framekit.errors import FramekitError
from framekit.files import StrPath, inside, open_bytes
from framekit.filling.calibration import field_words
from framekit.filling.cells import estimated
from framekit.filling.counting import Counts, Sample, by_relation, count
from framekit.filling.list_layouts import REMEMBERED_FORMS, Pair, read_pairs
from framekit.model.model import Model
from framekit.progress import log
from framekit.text import clean, fold
from framekit.translation.usage import Usage, check_language, target_model

#: A noun of unknown frequency is taken to have this share of all phrases, as a fairly common one does.
_USUAL_SHARE = 1e-4
#: How word sketches name the relations.
_RELATIONS = {"modifier": "modifies|modified|modifiers|attr|amod|pred|subj", "subject": "subj", "object": "obj"}
#: Sketch Engine's relations that only look like these, such as `objects of "break up"` or `pronominal subjects`.
_OTHER_RELATIONS = re.compile(
    r'particle|pronominal|(infinitive|-ing|genitive|dative) obj|(adjectives|verbs) modified|objects of "[^" ]+ '
)
#: In these the noun is the keyword. With the adjective as keyword, *razor* would be among the modifiers of *sharp*.
_OF_THE_NOUN = re.compile(r"(modifiers|adjective predicates) of|verbs with")

Reader = Callable[[str], Sequence[Candidate]]
#: The counts of a phrase's forms, by the row of its word and the lemma of its noun.
Phrases = dict[tuple[int, str], Counter[str]]


class CountList:
    """Files or folders with counts of word pairs from one corpus, which are streamed and added up.

    A list does not say how common each noun is, nor which nouns are alike. ``model`` does, or else the starter model.
    """

    def __init__(self, *paths: StrPath, model: Model | None = None, encoding: str | None = None) -> None:
        named = [source for path in paths for source in _sources(Path(path), encoding)]
        if not named:
            raise FramekitError("There is no count list to read. Name a file, or a folder that has some.")
        kept, copies = without_copies(named)
        for copy, original in copies:
            log.warning(f"{copy} is the same as {original}, and counts once.")
        self._sources, self._model = [one.source for one in kept], model
        names = list(dict.fromkeys(source.path.name for source in self._sources))
        self.name = " + ".join(names) if len(names) <= 3 else f"{names[0]} and {len(names) - 1} more"

    def judge(self, inquiry: Inquiry) -> Iterator[tuple[Lexeme, str, Evidence]]:
        check_language(self._model, inquiry.language)
        model = self._model or target_model(None, inquiry.language)
        grammar, words = get_language(inquiry.language), field_words(inquiry)
        readings = _reader(grammar)
        rows_of = _finder(words, readings)
        log.info(f"Reading {self.name}.")
        pairs: Counter[Pair] = Counter()
        for source in self._sources:
            for pair in read_pairs(source, rows_of):
                pairs[pair._replace(times=0)] += pair.times
        tags = [readings(lemma)[0][1] for word in words for lemma in word.lemmas]
        found = set()
        for part, relations in by_relation(inquiry, verbs=tags.count(Tag.VERB) > tags.count(Tag.ADJ)):
            phrases = _phrases(pairs, part, relations[0], grammar, readings, rows_of)
            found |= {row for row, _ in phrases}
            counts = self._count(part, phrases, readings, Usage(model, relations) if model else None)
            for lexeme, name, cell in estimated(part, counts, verbs=relations[0] != "modifier"):
                if cell.count == 0:
                    # A list may be any part of its corpus's pairs, so its silence is not even a guess.
                    cell = replace(cell, answer=None, basis="attested", guess=None, comment="not in the list")
                yield lexeme, name, cell
        if missing := [word.form for row, word in enumerate(inquiry.lexemes) if row not in found]:
            log.warning(f"{self.name} has no noun with: {', '.join(missing)}.")

    def _count(self, inquiry: Inquiry, phrases: Phrases, readings: Reader, usage: Usage | None) -> Counts:
        """Lay the phrases out by the model's nouns, with those that it lacks at the end."""
        further: dict[str, int] = {}
        known = len(usage.totals) if usage else 0

        def column(noun: str) -> int:
            found = usage.corpus.words.find(noun) if usage else None
            return further.setdefault(fold(noun), known + len(further)) if found is None else found

        nouns = [column(_lemma(one.noun, readings)) if one.noun else None for one in inquiry.questions]
        cells = {(row, column(noun)): forms for (row, noun), forms in phrases.items()}
        words = [word.form for word in field_words(inquiry)]
        seen, shares = np.zeros((len(words), known + len(further))), np.full(known + len(further), _USUAL_SHARE)
        for cell, forms in cells.items():
            seen[cell] = forms.total()
        if usage:
            shares[:known] = (usage.totals + 1) / (usage.total + 1 / _USUAL_SHARE)
        sample = Sample(self.name, seen, shares, 1, nouns, nouns, usage, complete=False)
        counts = count(sample, words, inquiry.questions)
        for row, at in np.argwhere(counts.seen).tolist():
            counts.examples[row, at] = self.name, cells[row, nouns[at] or 0].most_common(1)[0][0], ""
        return counts


def _sources(path: Path, encoding: str | None) -> list[Source]:
    """List a folder or an archive whatever the names in it, as Google's files have no extension of a text."""
    if path.is_dir():
        return [own for one in inside(path, "*") for own in _sources(one, encoding)]
    if not path.is_file():
        raise FramekitError("There is no such file or folder.", path=path)
    if path.suffix.lower() != ".zip":
        return [Source(path, path.stat().st_size, None, encoding)]
    with open_bytes(path) as stream:
        members = [one for one in zipfile.ZipFile(stream).infolist() if not re.search(r"(^|/)(\.|$)", one.filename)]
    check_unpacked_size(path, sum(one.file_size for one in members))
    return [Source(path, one.file_size, one.filename, encoding) for one in members]


def _reader(grammar: Grammar) -> Reader:
    """Return what gives the readings of a form, with folded lemmas."""
    try:
        grammar.analyse("a")
    except FramekitError:
        log.warning("framekit has no lemmatiser for this language, so words count only as the questionnaire has them.")
        return lambda form: [(fold(form), Tag.WORD, ANY_CELL, 1.0)]
    return cache(lambda form: [(fold(one[0]), *one[1:]) for one in grammar.analyse(clean(form).lower() or "?")])


def _finder(words: Sequence[Lexeme], readings: Reader) -> Callable[[str], list[int]]:
    """Return what gives the rows of the words that a form belongs to."""
    lemmas = [{fold(lemma) for lemma in word.lemmas} for word in words]
    # A word that is typed in another form than its lemma, such as an old spelling.
    for own in lemmas:
        own |= {readings(one)[0][0] for one in own if all(lemma != one for lemma, *_ in readings(one))}
    initials = {normalize("NFD", lemma)[0] for own in lemmas for lemma in own}

    @lru_cache(REMEMBERED_FORMS)
    def rows_of(form: str) -> list[int]:
        # Lemmatising is slow, and inflection hardly ever changes a first letter.
        if not form or normalize("NFD", form[0].lower())[0] not in initials:
            return []
        found = {fold(form), *(lemma for lemma, *_ in readings(form))}
        return [row for row, own in enumerate(lemmas) if own & found]

    return rows_of


def _lemma(noun: str, readings: Reader) -> str:
    return _noun(noun, readings, {fold(noun)}) or fold(noun)


def _noun(form: str, readings: Reader, asked: set[str], cells: int = ANY_CELL) -> str:
    """Return the lemma of a form that is a noun in one of ``cells``, preferring a noun that is asked about."""
    found = readings(form)
    nouns = [one for one, tag, features, _ in found if tag in (Tag.NOUN, Tag.WORD) and features & cells]
    likeliest = nouns[0] if nouns and found[0][1] in (Tag.NOUN, Tag.WORD) else ""
    # The tagger may not know a noun that the questionnaire names.
    named = [fold(form)] if cells == ANY_CELL else []
    return next((one for one in (*nouns, *named) if one in asked), likeliest)


def _phrases(
    pairs: Counter[Pair],
    inquiry: Inquiry,
    relation: str,
    grammar: Grammar,
    readings: Reader,
    rows_of: Callable[[str], list[int]],
) -> Phrases:
    """Keep the pairs in which a word has a noun in the relation, as far as order, case or a label can show that."""
    asked = {_lemma(one.noun, readings) for one in inquiry.questions if one.noun}
    steps = {"modifier": grammar.adjective_steps, "subject": (-1,), "object": (1,)}[relation]
    steps = (1, -1) if grammar.free_order or (relation != "modifier" and not grammar.has_tagger) else steps
    cases = {"subject": NOMINATIVE, "object": ACCUSATIVE}.get(relation, ANY_CELL) if grammar.has_case else ANY_CELL
    copies: dict[tuple[int, str, str], Counter[bool]] = {}
    for pair, times in pairs.items():
        name = pair.relation.lower()
        if name and (not re.search(_RELATIONS[relation], name) or _OTHER_RELATIONS.search(name)):
            continue
        orders = [(1, pair.first, pair.second), (-1, pair.second, pair.first)]
        for step, word, form in orders[1:] if _OF_THE_NOUN.match(name) else orders:
            if (step in steps or not pair.adjacent) and (rows := rows_of(word)):
                is_lemma = fold(form) in asked
                noun = _noun(form, readings, asked, ANY_CELL if is_lemma and not pair.adjacent else cases)
                for row in rows if noun else ():
                    copies.setdefault((row, noun, f"{pair.first} {pair.second}"), Counter())[pair.tagged] += times
    phrases: Phrases = {}
    for (row, noun, text), own in copies.items():
        phrases.setdefault((row, noun), Counter())[text] += max(own.values())
    return phrases
