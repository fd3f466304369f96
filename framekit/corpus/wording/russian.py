"""Russian sentences: a perfective verb in the past, an imperfective one in the present."""

import re
from collections.abc import Sequence
from functools import lru_cache
from os.path import commonprefix

from framekit.corpus.languages.russian import Russian, inflected, parse_lemma
from framekit.corpus.wording.parts import Noun, Verb, joined, split_subject

_CASES = {"Gen": "gent", "Dat": "datv", "Acc": "accs", "Ins": "ablt", "Loc": "loct"}
# Before these beginnings a preposition has a longer form.
_LONGER = {
    "в": ("во", "[вф][^аеёиоуыэюяъ]|рт|льд|ль[нв]|мг|мр|мх|двор(?!я)|сне$|тьм|рж"),
    "с": ("со", "[сзшж][^аеёиоуыэюяъ]|щ|лб|льд|дн|рт|двор|вс|вз|вт|вр|мн"),
    "к": ("ко", "дну|рту|лбу|сну|льду|двор"),
    "о": ("об", "[аиоуэ]|пол$|стен[ук]|земл[ю]|лёд"),
    "из": ("изо", "рта|льда"),
}
# The nouns whose second locative is standard, as in "в лесу". The dictionary also has "на столу" and "на языку".
_LOCATIVE = re.compile(
    "ад|аэропорт|бал|бег|берег|бок|бой|бор|борт|бред|быт|вал|ветер|вид|глаз|год|долг|дым|жар|зад|край|круг|л[её]д|лес"
    "|лоб|луг|мел|мозг|мост|мох|нос|пар|пир|плен|плот|пол|полк|порт|пост|пот|пруд|пух|пыл|рай|ров|род|рот|ряд|сад|снег"
    "|сок|стог|строй|сук|тыл|угол|ход|цвет|час|шкаф"
)
_KEPT = 2048
_STANDARD = re.compile("[бпм]л[ею]т(ся)?$")


def sentence(language: Russian, verb: Verb, nouns: Sequence[Noun]) -> str:
    subject, rest = split_subject(nouns)
    head = subject and parse_lemma(subject.lemma, {"NOUN", "nomn"})
    marks = head.tag.grammemes if head else set()
    plural = "plur" in marks or bool(subject and head and subject.is_plural and head.inflect({"plur"}))
    gender = frozenset() if plural else frozenset(marks & {"femn", "neut"} or {"masc"})
    return joined(_phrase(subject) if subject else "кто-то", _finite(verb.lemma, gender), *map(_phrase, rest))


@lru_cache(_KEPT)
def _finite(lemma: str, gender: frozenset[str]) -> str:
    """With no ``gender`` the subject is plural."""
    # A verb that may be of either aspect, as "посыпаться" may, is mostly perfective if it has по-.
    prefixed = lemma.startswith("по") and parse_lemma(lemma, {"INFN", "perf"})
    if not (parse := prefixed or parse_lemma(lemma, {"INFN"})):
        return lemma
    wanted = {"VERB", "sing" if gender else "plur", *({"past", *gender} if "perf" in parse.tag else {"pres", "3per"})}
    # The dictionary prefers the colloquial "сыпятся" and "щипает" to the standard forms, which have л.
    forms = (one.word for one in parse.lexeme if wanted <= one.tag.grammemes)
    return next(filter(_STANDARD.search, forms), "") or inflected(parse, wanted)


@lru_cache(_KEPT)
def _phrase(noun: Noun) -> str:
    case = {"subject": "nomn", "object": "accs"}.get(noun.role) or _CASES.get(noun.case, "nomn")
    form = noun.lemma
    if head := parse_lemma(noun.lemma, {"NOUN", "nomn"}, noun.plural):
        number = "plur" if "plur" in head.tag or (noun.is_plural and head.inflect({"plur"})) else "sing"
        is_second = case == "loct" and noun.preposition in ("в", "на") and _LOCATIVE.fullmatch(noun.lemma)
        form = inflected(head, {"loc2" if is_second and number == "sing" else case, number})
        if number == "plur":
            # Of two plurals the attested one is meant: "листьях" after "листья", and "коленях" after "колени".
            forms = [form, *(one.word for one in head.lexeme if {case, number} <= one.tag.grammemes)]
            stems = (noun.plural, re.sub("и$", "я", noun.plural))
            form = max(forms, key=lambda one: max(len(commonprefix([one, stem])) for stem in stems))  # noqa: RUF071
    longer, beginnings = _LONGER.get(noun.preposition, ("", "(?!)"))
    return joined(longer if re.match(beginnings, form) else noun.preposition, form)
