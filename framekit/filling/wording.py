"""Whether a context says more than a predicate with a noun, which is all that a count can answer."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from framekit.core.context import Context
from framekit.corpus.languages import Grammar, get_language, language_with
from framekit.corpus.tags import CONTENT, Tag
from framekit.memory import remembered
from framekit.text import fold

_WORD = re.compile(r"[^\W\d_]+")
#: Grammar does not change the situation, though a negation or a degree does.
_GRAMMAR = (Tag.DET, Tag.AUX, Tag.PRON)
_SOMEONE = ("кто", "то", "someone", "somebody", "quelqu", "jemand")


def narrower(contexts: Sequence[Context], language: str) -> list[bool]:
    """Tell for each context whether it has further arguments, or wording that goes beyond its predicate and noun.

    >>> from framekit.core.context import Argument
    >>> texts = ["The cloths were wet.", "a slightly wet cloth", "a soaked cloth"]
    >>> narrower([Context.of("wet", Argument("cloth"), text=text) for text in texts], "en")
    [False, True, True]
    """
    wordings = defaultdict(set)
    for context in contexts:
        wordings[context.pair_name].add(fold(context.text))
    grammar = cache(get_language)
    return [
        context.has_roles
        or _says_more(context, grammar(context.language or language), len(wordings[context.pair_name]) > 1)
        for context in contexts
    ]


def says_more(context: Context, language: str) -> bool:
    """Tell whether a context's wording goes beyond its predicate and all its participants.

    >>> from framekit.core.context import Argument
    >>> stone, roof = Argument("Stein", "subject"), Argument("Dach", "oblique", "von")
    >>> texts = ["der Stein fiel vom Dach ab", "der Stein fiel langsam vom Dach ab"]
    >>> [says_more(Context.of("abfallen", stone, roof, text=text), "de") for text in texts]
    [False, True]
    """
    return _says_more(context, get_language(context.language or language), False)


def predicate_in(text: str, predicates: Iterable[str], language: str) -> str:
    """Return the longest of the predicates that a wording uses, in whatever form; nothing if it uses none.

    >>> verbs = ["toss", "throw", "throw away"]
    >>> [predicate_in(text, verbs, "en") for text in ("she threw it away", "she threw it", "she left")]
    ['throw away', 'throw', '']
    """
    grammar, words = get_language(language), _WORD.findall(text.lower())
    lemmas = {fold(lemma) for word in words if grammar.has_tagger for lemma, *_ in grammar.analyse(word)}

    def is_used(part: str) -> bool:
        return part in lemmas or any(_same_stem(fold(word), part) for word in words)

    used = (one for one in predicates if any(all(map(is_used, _WORD.findall(fold(form)))) for form in one.split("/")))
    return max(used, key=len, default="")


@lru_cache(4096)  # each language of a study asks, for its cells and for its form
def _says_more(context: Context, grammar: Grammar, has_twin: bool) -> bool:
    own = _WORD.findall(fold(" ".join([context.predicate, *(f"{a.marker} {a.lemma}" for a in context.arguments)])))
    words = _WORD.findall(fold(context.text) if not grammar.has_tagger else context.text.lower())
    others = [word for word in words if not any(_same_stem(fold(word), lemma) for lemma in own)]
    if not grammar.has_tagger:
        # Articles cannot be told from other words here, but they are short.
        return bool(others) if has_twin else sum(len(word) > 3 for word in words) > len(own)
    is_clause = context.has_roles or context.relation in ("subject", "object")
    for word in others:
        readings = _readings(word, grammar.code or "", grammar.learned)
        if any(fold(lemma) in own for lemma, _ in readings) or len(word) == 1:
            continue
        if is_clause and _serves_clause(word, readings, own, grammar):
            continue
        if readings[0][1] not in _GRAMMAR and (CONTENT[readings[0][1]] or has_twin or len(words) > len(own) + 1):
            return True
    return False


@remembered
def _readings(word: str, code: str, learned: Path | None) -> list[tuple[str, int]]:
    return [(lemma, int(tag)) for lemma, tag, *_ in language_with(code, learned).analyse(word)]


def _serves_clause(word: str, readings: Sequence[tuple[str, int]], own: Sequence[str], grammar: Grammar) -> bool:
    """Whether a word is a subject that names nobody, a spelling of a marker, or a part of the verb."""
    syntax = grammar.syntax
    if word in _SOMEONE or word in syntax.reflexives.split() or syntax.preposition(word) in own:
        return True
    parts = [word] if word in syntax.particles.split() else []
    verbs = [fold(lemma) for lemma, tag in readings if tag == Tag.VERB]
    return any(lemma.startswith(tuple(parts)) or lemma.endswith(tuple(verbs)) for lemma in own)


def _same_stem(word: str, lemma: str) -> bool:
    return word.startswith(lemma[: max(3, len(lemma) - 2, len(word) - 3)]) and len(word) <= len(lemma) + 3
