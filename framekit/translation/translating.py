"""From questionnaires and sources to a translated questionnaire."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from framekit.core.language import language_code, language_name
from framekit.corpus.languages import get_language
from framekit.corpus.tags import Tag
from framekit.errors import FramekitError, check_choice
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Item, Questionnaire
from framekit.translation import choosing, thesis
from framekit.translation.corrections import with_corrections
from framekit.translation.routes import Route, find_legs, find_routes, lemmatising
from framekit.translation.sources.base import ADJECTIVE, UNNAMED, VERB, Sense, Source
from framekit.translation.types import Choice, Translation
from framekit.translation.usage import Usage, check_language, relations_for


def translate(
    questionnaires: Questionnaire | Iterable[Questionnaire],
    to: str,
    sources: Sequence[Source],
    *,
    source_language: str | None = None,
    model: Model | None = None,
    preset: str = "default",
    corrections: Translation | None = None,
) -> Translation:
    """Find a field's predicates in the language ``to``, and translate its nouns.

    Several questionnaires, of one source language or more, are merged. ``source_language`` is for those that name
    none and whose language the sources do not reveal. ``model``, of the target language, helps to choose senses.
    What a person changed in ``corrections``, an earlier result as read from its file, is kept.
    """
    check_choice("preset", preset, ("default", "thesis"))
    to = language_code(to)
    check_language(model, to)
    earlier = corrections or Translation(to, ())
    if earlier.language not in ("", to):
        raise FramekitError(
            f"The earlier translation is into {language_name(earlier.language)}, not {language_name(to)}. "
            "Choose another name for the output."
        )
    given = [questionnaires] if isinstance(questionnaires, Questionnaire) else list(questionnaires)
    jobs = [
        _Job(language, members, to, sources, model, preset)
        for language, members in _by_language(given, to, sources, source_language).items()
    ]
    predicates = with_corrections(_merged(c for job in jobs for c in job.predicates()), earlier, nouns=False)
    field = Translation(to, tuple(predicates)).predicates
    nouns = with_corrections(_merged(c for job in jobs for c in job.nouns(field)), earlier, nouns=True)
    translation = Translation(to, (*predicates, *nouns))
    if not field:
        log.warning(f"No {language_name(to)} predicate was accepted. Add a source, or type the words under predicate.")
    if missing := list(dict.fromkeys(c.context.noun for c in translation.nouns if c.context and not c.word)):
        log.warning(
            f"No translation for: {', '.join(missing[:10])}{'…' if missing[10:] else '.'} Type them under noun."
        )
    return translation


class _Job:
    """The contexts of one source language, with the routes there and back."""

    def __init__(
        self,
        language: str,
        members: list[Item],
        to: str,
        sources: Sequence[Source],
        model: Model | None,
        preset: str,
    ) -> None:
        self.contexts = [context for context in members if context.central]
        self.words = list(dict.fromkeys(context.predicate for context in members))
        self.preset = preset
        if language == to:
            self.ahead = self.back = [Route("the questionnaire", "direct", True, lambda word, _: [Sense((word,))])]
        else:
            legs = find_legs(sources, (language, to), [*self.words, *(context.noun for context in self.contexts)])
            self.ahead, self.back = find_routes(legs, (language, to)), find_routes(legs, (to, language))
            if not self.ahead:
                known = ", ".join(dict.fromkeys("-".join(leg.languages) for leg in legs[:20]))
                raise FramekitError(
                    f"No source leads from {language_name(language) or 'the questionnaire'} to {language_name(to)}. "
                    + (f"The sources have: {known}." if known else "Give one with --dictionary.")
                )
            for source in sources:
                if not source.edited and all(route.name != source.name for route in self.ahead):
                    log.warning(f"{source.name} does not translate {language}-{to}, so it is not used.")
            if preset != "thesis" and (grammar := get_language(language)).has_tagger:
                self.ahead = lemmatising(self.ahead, lambda word: grammar.analyse(word.lower())[0][0])
        asked = {context.relation for context in members}
        self.pos = self._part_of_speech(language, asked)
        self.usage = Usage(model, relations_for(asked, self.pos == VERB)) if model and preset != "thesis" else None

    def predicates(self) -> list[Choice]:
        if self.preset == "thesis":
            return thesis.predicates(self.ahead, self.back, self.words, self.pos)
        nouns = self.nouns([]) if self.usage else []
        return choosing.predicates(self.ahead, self.back, self.words, self.pos, nouns, self.usage)

    def nouns(self, field: Sequence[str]) -> list[Choice]:
        if self.preset == "thesis":
            return [thesis.noun(self.ahead, self.back, context) for context in self.contexts]
        return choosing.nouns(self.ahead, self.back, self.contexts, field, self.usage)

    def _part_of_speech(self, language: str, relations: set[str]) -> str:
        if relations_for(relations, False) != relations_for((), False):
            return VERB
        if "modifier" in relations:
            return ADJECTIVE
        known = {
            pos: sum(any(route.senses(word, pos) for route in self.ahead) for word in self.words)
            for pos in (ADJECTIVE, VERB)
        }
        if known[ADJECTIVE] == known[VERB] and (grammar := get_language(language)).has_tagger:
            verbs = sum(grammar.analyse(word.lower())[0][1] == Tag.VERB for word in self.words)
            return VERB if 2 * verbs > len(self.words) else ADJECTIVE
        return max(known, key=known.__getitem__)


def _by_language(
    questionnaires: Sequence[Questionnaire], to: str, sources: Sequence[Source], stated: str | None
) -> dict[str, list[Item]]:
    """Group the contexts by language. Where questionnaires are merged, each keeps its own clusters."""
    groups = defaultdict(list)
    for number, questionnaire in enumerate(questionnaires, 1):
        usual = questionnaire.language
        if not all(context.language for context in questionnaire.members):
            usual = usual or (language_code(stated) if stated else _guess_language(questionnaire, to, sources))
        for context in questionnaire.members:
            numbered = questionnaires[1:] and context.cluster.isdigit()
            cluster = f"{context.language or usual}{number}-{context.cluster}" if numbered else context.cluster
            groups[context.language or usual].append(
                replace(context, language=context.language or usual, cluster=cluster)
            )
    if stated and language_code(stated) not in groups:
        own = ", ".join(map(language_name, groups))
        raise FramekitError(
            f"The questionnaire says that it is in {own}, not in {language_name(stated)}. "
            "Leave out --from, or correct its language column."
        )
    return groups


def _guess_language(questionnaire: Questionnaire, to: str, sources: Sequence[Source]) -> str:
    """Return the only language in which the sources know most of the questionnaire's words."""
    directions = [(source, own) for source in sources for own in source.directions() if own != UNNAMED]
    languages = {language for _, own in directions for language in own} - {to}
    if len(languages) <= 1:
        return next(iter(languages), "")
    known: Counter[str] = Counter()
    for word in {*questionnaire.predicates, *(context.noun for context in questionnaire.contexts[:50])}:
        found = {own[0] for source, own in directions if source.edited and source.senses(word, "", own)}
        known.update(found | {own[1] for source, own in directions if source.headwords(word, own)})
    likely = sorted(language for language in known if 2 * known[language] > max(known.values()))
    likely = [language for language in likely if language != to] or likely
    if len(likely) != 1:
        options = f" It may be: {', '.join(likely)}." if likely else ""
        raise FramekitError(f"The questionnaire's language is not clear. Name it with --from.{options}")
    return likely[0]


def _merged(choices: Iterable[Choice]) -> list[Choice]:
    """Keep one row for each context and predicate. A predicate that any language's words lead to is used."""
    kept: dict[str, Choice] = {}
    for choice in choices:
        first = kept.setdefault(choice.key, choice)
        if first is not choice and not choice.context:
            best = max(first, choice, key=lambda own: (own.use, own.confidence or 0))
            origins = (word for own in (first, choice) if own.use == best.use for word in own.translates)
            kept[choice.key] = replace(best, translates=tuple(dict.fromkeys(origins)))
    return sorted(kept.values(), key=lambda choice: not choice.use)
