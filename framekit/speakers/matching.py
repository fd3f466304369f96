"""Lining up the contexts of someone's answers with those of a table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from framekit.core.context import Context
from framekit.core.evidence import Evidence
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.filling.wording import narrower
from framekit.progress import log
from framekit.text import fold, name_key

_CYRILLIC = re.compile("[\u0400-\u04ff]")
_BY_NAME, _BY_LEMMAS, _BY_NOUN = range(3)


class Matcher:
    """Finds a table's context by its name or source phrase, by that phrase's lemmas, or by its translated noun."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.contexts = {context.id: context for context in table.contexts}
        self.situations = _situations(table.contexts)
        pairs = defaultdict(list)
        for context in table.contexts:
            pairs[name_key(context.pair_name)].append(context.id)
        plain = {key: [name for name in names if name not in self.situations] or names for key, names in pairs.items()}
        self.names = {key: names[0] for key, names in plain.items() if key and not names[1:]}
        for what in ("text", "id"):
            keyed = ((name_key(getattr(context, what)), context.id) for context in reversed(table.contexts))
            self.names |= {key: name for key, name in keyed if key}
        self.frames = {context.id: context.frame or context.id for context in table.contexts}
        self.nouns: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for lexeme, name, cell in table.cells():
            if cell.translation and name not in self.situations:
                self.nouns[lexeme.language, fold(cell.translation)][name] = None
        self._lemmas: dict[str, list[str]] = {}

    def line_up(self, answers: Table) -> Table:
        """Move answers to the table's contexts and spellings. Those that find no sure place keep their own context."""
        lexemes = {lexeme: self._lexeme(lexeme, answers) for lexeme in answers.lexemes}
        situations = _situations(answers.contexts)
        wordings = {name_key(context.id) for context in answers.contexts}
        direct = {
            context.id: self._by_phrase(context, wordings, context.id in situations) for context in answers.contexts
        }
        taken = {found[1] for found in direct.values() if found}
        claims: dict[tuple[Lexeme, str], list[tuple[int, str, Evidence]]] = defaultdict(list)
        said = [(lexemes[lexeme], name, cell) for lexeme, name, cell in answers.cells()]
        for lexeme, name, cell in said:
            targets = self._by_noun(lexeme, cell) if name not in situations else []
            by_noun = [(_BY_NOUN, target) for target in targets if target not in taken]
            for way, target in [found] if (found := direct[name]) else by_noun:
                claims[lexeme, target].append((way, name, cell))
        cells, placed = [], set()
        for (lexeme, target), claimed in claims.items():
            for way, name, cell in _surest(claimed):
                note = f"asked as {name!r}" if way == _BY_NOUN else ""
                cells.append((lexeme, target, _noted(cell, note)))
                placed.add((lexeme, name))
        left = [one for one in said if one[:2] not in placed]
        names = {name for _, name, _ in left} - self.frames.keys()
        contexts = [*self.table.contexts, *(context for context in answers.contexts if context.id in names)]
        stated = {
            Language.of(name).spelling_in(self.table.languages): one for name, one in answers.stated_languages.items()
        }
        return Table.from_cells(contexts, cells + left).with_languages(stated)

    def _lexeme(self, lexeme: Lexeme, answers: Table) -> Lexeme:
        """A word keeps its spelling, but for a first capital, which phones and spreadsheets add. German's count."""
        language = Language.of(lexeme.language).spelling_in(self.table.languages)
        small = lexeme.form[:1].lower() + lexeme.form[1:]
        is_meant = Language.of(language).code == "de" or Lexeme(lexeme.language, small) in answers.rows
        for form in [lexeme.form] if is_meant else [lexeme.form, small]:
            same = [one for one in self.table.rows if one.form == form and language in ("", one.language)]
            if len(same) == 1:
                return same[0]
        return Lexeme(language, lexeme.form)

    def _by_phrase(self, context: Context, wordings: set[str], is_situation: bool) -> tuple[int, str] | None:
        if context.id in self.frames:
            return _BY_NAME, context.id
        keys = [context.id, context.text] if is_situation else [context.id, context.text, context.pair_name]
        for name in filter(None, (self.names.get(name_key(key)) for key in keys)):
            if not _differ(context, self.contexts[name]):
                return _BY_NAME, name
        if is_situation:
            return None
        # A wording that stands in two frames has the second in brackets. Any other gloss marks another sense.
        wording = context.pair_name or context.id.removesuffix(f" ({context.frame})")
        plain = wording.partition("(")[0]
        if plain != wording and name_key(plain) in wordings:
            return None
        if not self._lemmas:
            for own in (own for own in self.table.contexts if own.id not in self.situations):
                for key in self._lemmatised(own.pair_name or own.name):
                    self._lemmas.setdefault(key, []).append(own.name)
        found = next(filter(None, map(self._lemmas.get, self._lemmatised(wording))), [])
        return (_BY_LEMMAS, found[0]) if len(set(found)) == 1 else None

    def _lemmatised(self, phrase: str) -> Iterator[str]:
        """Yield a phrase's predicate and noun, as each language that it may be in would read it."""
        from framekit.corpus.languages import get_language
        from framekit.model.phrase_names import label, parse_phrase

        languages = map(get_language, ["ru"] if _CYRILLIC.search(phrase) else self.table.languages)
        for language in [None, *(language for language in languages if language.has_tagger)]:
            if pair := parse_phrase(phrase, language):
                yield name_key(label(pair))

    def _by_noun(self, lexeme: Lexeme, cell: Evidence) -> list[str]:
        """A noun that stands in two frames does not tell which is meant."""
        names = list(self.nouns.get((lexeme.language, fold(cell.translation)), ()))
        return names if len({self.frames[name] for name in names}) == 1 else []


def by_wording(answers: Table, worded: Sequence[Context]) -> Table:
    """Give a context that is only a heading the id of the one ``worded`` context that reads the same."""
    alike: dict[str, dict[str, Context]] = defaultdict(dict)
    for one in worded:
        alike[name_key(one.text)][one.id] = one
    own, ids = {one.id for one in answers.contexts}, {one.id for one in worded}
    found = {name: [*alike[name_key(name)].values()] for name in own - ids}
    meant = {name: same[0] for name, same in found.items() if len(same) == 1 and same[0].id not in own}
    return answers.with_contexts(lambda one: meant.get(one.id, one)) if meant else answers


def keep_apart(answers: Table, known: Mapping[str, Context]) -> Table:
    """Rename the contexts that share their id with a ``known`` one, but are another situation.

    An id that a person gave outlasts rewording, if other contexts show that the questionnaire is the same.
    """
    shared = [one for one in answers.contexts if one.id in known]
    changed = {one.id for one in shared if _differ(one, known[one.id])}
    if not changed:
        return answers
    same_questionnaire = 2 * len(changed) <= len(shared)
    reworded = {
        one.id: f"asked as {one.text!r}"
        for one in shared
        if one.id in changed and same_questionnaire and one.has_own_id and _lemmas(one) == _lemmas(known[one.id])
    }
    if reworded:
        log.warning(f"Reworded since they were asked, and matched by id: {'; '.join(reworded)}.")
    cells = ((lexeme, name, _noted(cell, reworded.get(name, ""))) for lexeme, name, cell in answers.cells())
    return (
        Table.from_cells(answers.contexts, cells)
        .with_languages(answers.stated_languages)
        .with_contexts(
            lambda one: (
                replace(one, id=f"{one.id} ({one.text or ' '.join(_lemmas(one))})")
                if one.id in changed - reworded.keys()
                else one
            )
        )
    )


def _situations(contexts: tuple[Context, ...]) -> set[str]:
    """Return the ids of the contexts that say more than a predicate and a noun, which are then no way to find them."""
    return {
        one.id
        for one, is_narrower in zip(contexts, narrower(contexts, ""), strict=True)
        if (is_narrower if one.arguments else one.text and one.has_own_id)
    }


def _lemmas(context: Context) -> list[str]:
    return [fold(f"{one.marker} {one.lemma}") for one in context.arguments]


def _differ(one: Context, other: Context) -> bool:
    """Tell whether two records are of different situations. One that says less than the other may be the same."""
    if any(own != others for own, others in zip(_lemmas(one), _lemmas(other), strict=False)):
        return True
    texts = {name_key(context.text).rstrip(".!?") for context in (one, other)} - {""}
    return len(texts) > 1 and bool(_situations((one,)) or _situations((other,)))


def _noted(cell: Evidence, note: str) -> Evidence:
    return replace(cell, comment="; ".join(filter(None, [cell.comment, note]))) if note else cell


def _surest(claims: list[tuple[int, str, Evidence]]) -> list[tuple[int, str, Evidence]]:
    """Keep the claims to a cell that were matched most surely, unless they are guesses that contradict each other."""
    best = min(way for way, _, _ in claims)
    kept = [claim for claim in claims if claim[0] == best]
    rival = len({name for _, name, _ in kept}) > 1 and {cell.answer for _, _, cell in kept} >= {True, False}
    return [] if rival and best != _BY_NAME else kept
