"""What a translation lacks, in sentences that tell where to type it."""

from collections.abc import Iterator

from framekit.core.language import language_name
from framekit.text import first_few
from framekit.translation.types import UNMARKED, WORDING_ONLY, Translation


def omissions(translation: Translation) -> Iterator[str]:
    language = language_name(translation.language)
    if not translation.predicates:
        yield f"No {language} predicate was accepted. Add a source, or type the words under predicate."
    rows = [(choice, choice.context) for choice in translation.nouns if choice.context]
    first = [context.noun for choice, context in rows if not choice.word and context.noun]
    further = [
        original.lemma
        for choice, context in rows
        for original, own in zip(context.arguments[1:], choice.arguments[1:], strict=False)
        if not own.lemma
    ]
    unmarked = [context.label for choice, context in rows if choice.status == UNMARKED]
    wordings = [context.label for choice, context in rows if choice.status == WORDING_ONLY and not choice.text]
    for gaps, message in (
        (first, "No translation for: {} Type them under noun."),
        (further, "No translation for: {} Type them under arguments, in place of the question marks."),
        (
            unmarked,
            f"No {language} preposition or case for: {{}} Type it in brackets after oblique, or give --markers.",
        ),
        (wordings, "These have only wording, and stay untranslated: {} Type their translations under phrase."),
    ):
        if gaps := list(dict.fromkeys(gaps)):
            yield message.replace("{}", f"{first_few(gaps, 10)}.")
