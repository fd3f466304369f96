"""A chat model's words for a field and its nouns for the situations, checked against what the dictionaries found."""

from collections.abc import Sequence
from dataclasses import replace

from framekit.chat import Chat
from framekit.chat.cells import Situation, survey
from framekit.core.language import Language
from framekit.core.lexeme import lemmas_of
from framekit.questionnaire import Item
from framekit.text import fold
from framekit.translation.types import MISSING, UNVERIFIED, VERIFIED, Choice

BY_CHAT = "chat model: "


def ask_chat(chat: Chat, language: str, contexts: Sequence[Item], words: Sequence[str] = ()) -> list[Choice]:
    """Return the ``words`` or else the model's own, and a noun for each context, as far as it has replied."""
    situations = [Situation.of(context) for context in contexts]
    like = list(dict.fromkeys(one.predicate for one in contexts if one.predicate))
    found = survey(chat, Language.of(language).name, situations, words, like=like)
    choices = []
    for word in found.words:
        said = {
            one: found.said[own, word]
            for one, own in zip(contexts, situations, strict=True)
            if (own, word) in found.said
        }
        origins = dict.fromkeys(one.predicate for one, own in said.items() if one.predicate and own.grade > 7)
        sources = tuple(dict.fromkeys(BY_CHAT + own.model for own in said.values()))
        choices.append(Choice(word, status=UNVERIFIED, sources=sources, translates=tuple(origins)))
    for context, situation in zip(contexts, situations, strict=True):
        answers = (found.said.get((situation, word)) for word in found.words)
        if first := next((one for one in answers if one and one.noun), None):
            choices.append(Choice(first.noun, context, status=UNVERIFIED, sources=(BY_CHAT + first.model,)))
        else:
            choices.append(Choice("", context, status=MISSING))
    return choices


def checked(picked: Sequence[Choice], looked_up: Sequence[Choice]) -> list[Choice]:
    """Let the model's choices stand, verified where a dictionary offers them too. The rest become runners-up."""
    if not any(choice.word for choice in picked):
        return list(looked_up or picked)
    others = {choice.key: choice for choice in looked_up}
    done = []
    for choice in picked:
        keys = [choice.key] if choice.context else [Choice(lemma).key for lemma in lemmas_of(choice.word)]
        other = next((others.pop(key) for key in keys if key in others), None)
        done.append(_checked(choice, other) if other else choice)
    left = (
        replace(one, use=False, reason="the chat model did not name it") if one.use else one for one in others.values()
    )
    return [*done, *left]


def _checked(choice: Choice, other: Choice) -> Choice:
    if not choice.word:
        return other
    offered = list(filter(None, (other.word, *other.alternatives)))
    rivals = tuple(word for word in offered if choice.context and fold(word) != fold(choice.word))
    done = replace(other, word=choice.word, use=True, confidence=None, alternatives=rivals)
    if len(rivals) < len(offered):
        origins = other.translates or choice.translates
        return replace(done, status=VERIFIED, sources=(*choice.sources, *other.sources), translates=origins, reason="")
    reason = f"the other sources give {other.word}" if other.word else ""
    return replace(done, status=UNVERIFIED, sources=choice.sources, reason=reason)
