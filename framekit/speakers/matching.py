"""Lining up the contexts of someone's answers with those of a table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from framekit.core.context import Context
from framekit.core.evidence import Evidence
from framekit.core.language import Language
from framekit.core.lexeme import Lexeme
from framekit.core.table import Table
from framekit.text import fold, name_key

_CYRILLIC = re.compile("[\u0400-\u04ff]")
_BY_NAME, _BY_LEMMAS, _BY_NOUN = range(3)


class Matcher:
    """Finds a table's context by its name or source phrase, by that phrase's lemmas, or by its translated noun."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.names = {
            name_key(context.pair_name): context.id for context in reversed(table.contexts) if context.pair_name
        }
        self.names |= {name_key(context.id): context.id for context in reversed(table.contexts)}
        self.frames = {context.id: context.frame or context.id for context in table.contexts}
        self.nouns: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for lexeme, name, cell in table.cells():
            if cell.translation:
                self.nouns[lexeme.language, fold(cell.translation)][name] = None
        self._lemmas: dict[str, list[str]] = {}

    def line_up(self, answers: Table) -> Table:
        """Move answers to the table's contexts and spellings. Those that find no sure place keep their own context."""
        lexemes = {lexeme: self._lexeme(lexeme) for lexeme in answers.lexemes}
        wordings = {name_key(context.id) for context in answers.contexts}
        direct = {context.id: self._by_phrase(context, wordings) for context in answers.contexts}
        taken = {found[1] for found in direct.values() if found}
        claims: dict[tuple[Lexeme, str], list[tuple[int, str, Evidence]]] = defaultdict(list)
        said = [(lexemes[lexeme], name, cell) for lexeme, name, cell in answers.cells()]
        for lexeme, name, cell in said:
            by_noun = [(_BY_NOUN, target) for target in self._by_noun(lexeme, cell) if target not in taken]
            for way, target in [found] if (found := direct[name]) else by_noun:
                claims[lexeme, target].append((way, name, cell))
        cells, placed = [], set()
        for (lexeme, target), claimed in claims.items():
            for way, name, cell in _surest(claimed):
                note = f"asked as {name!r}" if way == _BY_NOUN else ""
                cells.append((lexeme, target, replace(cell, comment="; ".join(filter(None, [cell.comment, note])))))
                placed.add((lexeme, name))
        left = [one for one in said if one[:2] not in placed]
        names = {name for _, name, _ in left} - self.frames.keys()
        contexts = [*self.table.contexts, *(context for context in answers.contexts if context.id in names)]
        families = {
            Language.of(name).spelling_in(self.table.languages): family for name, family in answers.families.items()
        }
        return Table.from_cells(contexts, cells + left, families=families)

    def _lexeme(self, lexeme: Lexeme) -> Lexeme:
        language = Language.of(lexeme.language).spelling_in(self.table.languages)
        if (spelt := Lexeme(language, lexeme.form)) in self.table.rows:
            return spelt
        same = [
            one for one in self.table.rows if fold(one.form) == fold(lexeme.form) and language in ("", one.language)
        ]
        return same[0] if len(same) == 1 else spelt

    def _by_phrase(self, context: Context, wordings: set[str]) -> tuple[int, str] | None:
        if context.id in self.frames:
            return _BY_NAME, context.id
        if name := self.names.get(name_key(context.id)) or self.names.get(name_key(context.pair_name)):
            return _BY_NAME, name
        # A wording that stands in two frames has the second in brackets. Any other gloss marks another sense.
        wording = context.pair_name or context.id.removesuffix(f" ({context.frame})")
        plain = wording.partition("(")[0]
        if plain != wording and name_key(plain) in wordings:
            return None
        if not self._lemmas:
            for own in self.table.contexts:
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


def _surest(claims: list[tuple[int, str, Evidence]]) -> list[tuple[int, str, Evidence]]:
    """Keep the claims to a cell that were matched most surely, unless they are guesses that contradict each other."""
    best = min(way for way, _, _ in claims)
    kept = [claim for claim in claims if claim[0] == best]
    rival = len({name for _, name, _ in kept}) > 1 and {cell.answer for _, _, cell in kept} >= {True, False}
    return [] if rival and best != _BY_NAME else kept
