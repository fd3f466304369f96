"""What the two verbs of a Russian aspect pair have in common."""

import re
from functools import cache

from framekit.corpus.languages.russian import parse_lemma

PREFIXES = ("по", "с", "со", "на", "за", "у", "о", "об", "про", "вы", "из", "ис", "раз", "рас", "вз", "вс", "при", "от")
_SUPPLETIVE = "брать взять, браться взяться, говорить сказать, класть положить, ловить поймать, ложиться лечь, \
садиться сесть, становиться стать, покупать купить, идти пойти, сажать посадить, вешать повесить, падать упасть"
# Roots that change more than their last consonant, and then the suffixes and the regular changes.
_CHANGES = [
    (re.compile(old), new)
    for old, new in (
        *(("ё", "е"), ("ъ", ""), ("(?<=.)(?:ой|й|ид)ти$", "ходить"), ("^п(?=ходить)", "по"), ("^пр(?=ходить)", "про")),
        *(("ехать$", "езжать"), ("пасть$", "падать"), ("вести$", "водить"), ("нести$", "носить"), ("везти$", "возить")),
        *(
            ("(?<=.)ложить$", "кладывать"),
            ("^(с|у|по|за|от|об|при|под|пере)нять$", r"\1нимать"),
            ("(?<=[жч])ать$(?<=начать)", "инать"),
        ),
        *(("(?<=[бдр])(?<!ст)рать$", "ирать"), ("ереть$", "ирать"), ("(?<=[рз])вать$", "ывать"), ("слать$", "сылать")),
        *(
            ("(?<=[тсл]е)чь$", "кать"),
            ("мочь$", "могать"),
            ("^(с|по|на|при|раз|вы)жать$", r"\1жимать"),
            ("жечь$", "жигать"),
            ("расти$", "растать"),
            ("(?<=[оа])гнуть$", "гибать"),
        ),
        *(("(?<=^раз|^под)о|(?<=^от|^об|^из)о|(?<=^с)о(?=[бр][иы])", ""), ("спасти$", "спасать")),
        ("(?:[ыи]ва|[ео]ва|(?<=[аеиу])ва|ну|[аяиеыоу])?(?:ть|ти)$", ""),
        *(("[аеиы]в?$", ""), ("(?<=[бпвм])л$", ""), ("(?:щ|ск|ст)$", "т"), ("(?:жд|зж|[жзгд])$", "д"), ("[чкц]$", "т")),
        *(("[шх]$", "с"), ("а(?=[^аеиоуыэюя]*$|[лр]о[^аеиоуыэюя]+$)", "о")),
    )
]


def aspect(verb: str) -> str:
    """Return ``perf`` or ``impf``, or nothing for a word that is no verb."""
    # These have rare perfective homonyms: уходить, выносить.
    parse = parse_lemma(verb, {"INFN", "impf"} if verb.endswith(("ходить", "носить", "водить", "возить")) else {"INFN"})
    return str(parse.tag.aspect or "") if parse else ""


def suppletive_partner(verb: str) -> str | None:
    pairs = (pair.split() for pair in _SUPPLETIVE.split(","))
    return next((pair[pair[0] == verb] for pair in pairs if verb in pair), None)


@cache
def skeleton(verb: str) -> str:
    """Return a verb without what changes between the aspects.

    >>> skeleton("сваливаться") == skeleton("свалиться"), skeleton("спрашивать") == skeleton("спросить")
    (True, True)
    """
    stem = re.sub("с[яь]$", "", verb)
    reflexive = "ся" * (stem != verb)
    for pattern, replacement in _CHANGES:
        stem = pattern.sub(replacement, stem)
    return stem + reflexive
