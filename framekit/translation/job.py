"""Translating the contexts of one source language."""

from collections.abc import Container, Sequence

from framekit.core.language import language_name
from framekit.core.lexeme import lemmas_of
from framekit.corpus.languages import get_language
from framekit.corpus.participants import ROLES
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError
from framekit.lexicon.markers import Markers
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Item
from framekit.translation import choosing, thesis
from framekit.translation.aspects import joining_aspects
from framekit.translation.candidates import gather
from framekit.translation.citation import Citer
from framekit.translation.marking import OBLIQUE, Marking
from framekit.translation.routes import DIRECT, Route, by_lemmas, find_legs, find_routes, seconding
from framekit.translation.situations import situations
from framekit.translation.sources.base import ADJECTIVE, NOUN, VERB, Sense, Source
from framekit.translation.sources.nouns import NounLexicon
from framekit.translation.types import REJECTED, WORDING_ONLY, Choice, Translation
from framekit.translation.usage import Usage, relations_for


class Job:
    """The contexts of one source language, with the routes there and back."""

    def __init__(
        self,
        language: str,
        members: list[Item],
        to: str,
        sources: Sequence[Source],
        model: Model | None,
        *,
        preset: str,
        lexicon: bool,
        markers: Markers,
    ) -> None:
        self.contexts = [context for context in members if context.central]
        self.words = list(dict.fromkeys(context.predicate for context in members if context.predicate))
        self.language, self.to, self.model, self.is_thesis = language, to, model, preset == "thesis"
        self.marking = Marking(markers, language, to)
        if language == to:
            self.ahead = self.back = [Route("the questionnaire", DIRECT, True, lambda word, _: [Sense((word,))])]
        else:
            self.ahead, self.back = self._routes(sources)
        self.noun_routes = self.ahead
        if language != to and not self.is_thesis:
            grammar, citer = get_language(language), Citer(to, NOUN)
            own = find_routes(find_legs([NounLexicon()] * lexicon, (language, to), []), (language, to))
            cited = by_lemmas([*citer.citing(self.ahead), *own], grammar, loosely=True)
            self.noun_routes = [*cited[:-1], seconding(cited[-1], cited[:-1])] if own else cited
            self.ahead = by_lemmas(self.ahead, grammar, loosely=True)
            self.back = by_lemmas(self.back, get_language(to), loosely=False)
        asked = {one.role or OBLIQUE * bool(one.marker) for context in members for one in context.arguments[:1]}
        self.pos = self._part_of_speech(asked)
        self.usage = Usage(model, relations_for(asked, self.pos == VERB)) if model and not self.is_thesis else None

    def predicates(self) -> list[Choice]:
        if self.is_thesis:
            return thesis.predicates(self.ahead, self.back, self.words, self.pos)
        citer, routes = Citer(self.to, self.pos), self.ahead
        if self.language != self.to:
            routes = citer.citing(routes)
            if (self.to, self.pos) == ("ru", VERB):
                routes = joining_aspects(routes, self.words, self.model)
        paired = [one for one in self.contexts if one.noun and one.relation != OBLIQUE and not one.arguments[0].marker]
        nouns = choosing.nouns(self.noun_routes, self.back, paired, [], self.usage) if self.usage else []
        choices = choosing.predicates(routes, self.back, self.words, self.pos, nouns, self.usage, citer)
        # A word whose only translations are of another class may really have no better ones, so they are shown.
        reason = f"not {'a verb' if self.pos == VERB else 'an adjective'}"
        if self.language != self.to and get_language(self.to).has_tagger:
            given = (
                one.word for word in self.words for one in gather(self.ahead, word, self.pos) if one.kind == DIRECT
            )
            if dropped := dict.fromkeys(word for word in given if " " not in word and not citer.cite(word)):
                log.info(f"Left out as {reason}: {', '.join(dropped)}.")
        return choices + [
            Choice(found.word, None, False, 0.0, REJECTED, found.sources, translates=(word,), reason=reason)
            for word in self.words
            if not gather(routes, word, self.pos)
            for found in gather(self.ahead, word, self.pos)[:3]
            if found.kind == DIRECT
        ]

    def contexts_in(self, field: Translation, frames: Container[str] | None = None) -> list[Choice]:
        """Translate the contexts, or those of some ``frames``, to suit the predicates of ``field``."""
        contexts = [one for one in self.contexts if frames is None or (one.frame or one.cluster) in frames]
        asked = [context for context in contexts if context.arguments]
        if self.is_thesis:
            found = [thesis.noun(self.ahead, self.back, context) for context in asked]
        else:

            def nouns(contexts: Sequence[Item]) -> list[Choice]:
                return choosing.nouns(self.noun_routes, self.back, contexts, field.predicates, self.usage)

            found = situations(asked, nouns, field, self.marking, self.model)
        choices, status = iter(found), WORDING_ONLY if self.language != self.to else ""
        return [next(choices) if one.arguments else Choice("", one, status=status) for one in contexts]

    def _routes(self, sources: Sequence[Source]) -> tuple[list[Route], list[Route]]:
        there = self.language, self.to
        lemmas = [lemma for word in self.words for lemma in lemmas_of(word)]
        legs = find_legs(sources, there, [*lemmas, *(context.noun for context in self.contexts if context.noun)])
        ahead, back = find_routes(legs, there), find_routes(legs, (self.to, self.language))
        if not ahead and (self.words or any(context.arguments for context in self.contexts)):
            known = ", ".join(dict.fromkeys("-".join(leg.languages) for leg in legs[:20]))
            raise FramekitError(
                f"No source leads from {language_name(self.language) or 'the questionnaire'} to "
                f"{language_name(self.to)}. "
                + (f"The sources have: {known}." if known else "Give one with --dictionary.")
            )
        for source in sources:
            if not source.edited and all(route.name != source.name for route in ahead):
                log.warning(f"{source.name} does not translate {self.language}-{self.to}, so it is not used.")
        return ahead, back

    def _part_of_speech(self, relations: set[str]) -> str:
        if any(role in relation for role in ROLES for relation in relations):
            return VERB
        if "modifier" in relations:
            return ADJECTIVE
        known = {
            pos: sum(any(route.senses(word, pos) for route in self.ahead) for word in self.words)
            for pos in (ADJECTIVE, VERB)
        }
        if known[ADJECTIVE] == known[VERB] and (grammar := get_language(self.language)).has_tagger:
            heads = [grammar.split_compound(lemmas_of(word.lower())[0])[0] or word for word in self.words]
            verbs = sum(grammar.analyse(head)[0][1] == Tag.VERB for head in heads)
            return VERB if 2 * verbs > len(self.words) else ADJECTIVE
        return max(known, key=known.__getitem__)
