"""From questionnaires and sources to a translated questionnaire."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from framekit.chat import Chat
from framekit.core.language import language_code, language_name
from framekit.core.lexeme import lemmas_of
from framekit.errors import FramekitError, check_choice
from framekit.files import StrPath
from framekit.lexicon.markers import read_markers
from framekit.model.model import Model
from framekit.progress import log
from framekit.questionnaire import Item, Questionnaire
from framekit.translation.chat import ask_chat, checked
from framekit.translation.corrections import with_corrections
from framekit.translation.job import Job
from framekit.translation.omissions import omissions
from framekit.translation.phrasing import phrased
from framekit.translation.sources.base import UNNAMED, Source
from framekit.translation.types import Choice, Translation
from framekit.translation.usage import check_language


def translate(
    questionnaires: Questionnaire | Iterable[Questionnaire],
    to: str,
    sources: Sequence[Source] = (),
    *,
    source_language: str | None = None,
    model: Model | None = None,
    preset: str = "default",
    corrections: Translation | None = None,
    lexicon: bool = True,
    markers: StrPath | None = None,
    chat: Chat | None = None,
    words: Sequence[str] = (),
) -> Translation:
    """Find a field's predicates in the language ``to``, and translate its contexts' participants.

    Several questionnaires, of one source language or more, are merged. ``source_language`` is for those that name
    none and whose language the sources do not reveal. ``model``, of the target language, helps to choose senses.
    What a person changed in ``corrections``, an earlier result as read from its file, is kept. ``lexicon``
    adds framekit's own nouns to the sources, and ``markers`` names a sheet of further prepositions and cases.
    A ``chat`` model picks the nouns and, unless ``words`` are given, the predicates. The sources then check it.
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
    groups = _by_language(given, to, sources, source_language)
    jobs = [
        Job(language, members, to, sources, model, preset=preset, lexicon=lexicon, markers=read_markers(markers))
        for language, members in groups.items()
        if sources or not chat
    ]
    contexts = list({one.id: one for members in groups.values() for one in members if one.central}.values())
    own = words or list(dict.fromkeys(one.predicate for one in groups.get(to, ()) if one.predicate))
    picked = ask_chat(chat, to, contexts, own) if chat else []
    found = _merged(c for job in jobs for c in job.predicates())
    predicates = with_corrections(checked([c for c in picked if not c.context], found), earlier, nouns=False)
    field = Translation(to, tuple(predicates))
    found = _merged(c for job in jobs for c in job.contexts_in(field))
    nouns = with_corrections(checked([c for c in picked if c.context], found), earlier, nouns=True)
    translation = Translation(to, (*predicates, *nouns))
    if not chat or any(choice.word for choice in picked if choice.context):
        for note in omissions(translation):
            log.warning(note)
    return translation if preset == "thesis" else phrased(translation, model)


def translate_added(
    added: Sequence[Item],
    among: Questionnaire,
    field: Translation,
    sources: Sequence[Source],
    model: Model | None,
    preset: str,
) -> Translation:
    """Return the predicates of ``field``, which translates ``among``, and the rows of new or reworded contexts."""
    to, ids, frames = field.language, {one.id for one in added}, {one.frame or one.cluster for one in added}
    every = Questionnaire((*(one for one in among.members if one.id not in ids), *added))
    jobs = (
        Job(language, members, to, sources, model, preset=preset, lexicon=True, markers=read_markers())
        for language, members in _by_language([every], to, sources, None).items()
    )
    nouns = [c for job in jobs for c in job.contexts_in(field, frames) if c.context and c.context.id in ids]
    # Whether a row gets a sentence depends on the others too.
    whole = Translation(to, (*field.choices, *nouns))
    rows = (whole if preset == "thesis" else phrased(whole, model)).choices[len(field.choices) :]
    return Translation(to, (*(c for c in field.choices if not c.context), *rows))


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
    if len(languages) <= 1 or not any(context.arguments for context in questionnaire.contexts):
        return languages.pop() if len(languages) == 1 else ""
    known: Counter[str] = Counter()
    lemmas = (lemma for predicate in questionnaire.predicates for lemma in lemmas_of(predicate))
    for word in {*lemmas, *(context.noun for context in questionnaire.contexts[:50])} - {""}:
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
