"""A paragraph of method, in LaTeX, with the study's own counts."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from framekit.chat import Chat
from framekit.core import trust
from framekit.core.table import Table
from framekit.decisions import DecisionLog
from framekit.decisions.log import FRAMEKIT
from framekit.fetch import find_entry
from framekit.maps.semantic_map import SemanticMap
from framekit.model.model import Model
from framekit.paper.references import References
from framekit.speakers.codes import speakers_of
from framekit.study.credits import used_dictionaries
from framekit.study.plan import Input, Study, StudyLanguage
from framekit.study.run import StudyResult
from framekit.table.typeset.latex import escaped
from framekit.text import counted
from framekit.translation.chat import BY_CHAT

_EVIDENCE = {
    "speaker": "from speakers",
    "stated": "from published tables",
    "decided": "by the researcher’s decision",
    "attested": "attested in a corpus",
    "estimated": "estimated from corpus counts",
    "inferred": "inferred from indirect uses in a corpus",
    "chat": "from a chat model",
}


class Method:
    """``table`` is the study's, with no speaker's name in it."""

    def __init__(self, study: Study, result: StudyResult, table: Table, references: References) -> None:
        self.study, self.result, self.table, self.references = study, result, table, references

    def paragraph(self, found: SemanticMap | None, *, world: bool, cldf: bool) -> str:
        sentences = [*self._data(), *self._sources(), *self._evidence()]
        if found:
            sentences += [
                f"The semantic map is inferred as in Regier et al.~{self._cite('regier2013')}. "
                f"It has {escaped(found.verdict().split('. ')[0])}.",
                f"The lattice follows formal concept analysis {self._cite('ganter1999')}.",
            ]
        sentences += (
            [f"Places that the data do not give are from Glottolog {self._cite('glottolog')}."] if world else []
        )
        sentences += [f"The data are supplied as a CLDF dataset {self._cite('forkel2018')}."] if cldf else []
        return "\n".join([*sentences, ""])

    def _cite(self, key: str) -> str:
        return _cited([self.references.method(key)])

    def _data(self) -> Iterator[str]:
        table, asked = self.table, self.result.questionnaire.contexts
        frames = {one.frame or one.id for one in table.contexts}
        yield (
            f"We studied the field ‘{escaped(self.study.field)}’ with framekit {self._cite('framekit')}, following "
            f"the frame-based approach of Ryzhova {self._cite('ryzhova2018')}. The data cover "
            f"{counted(len(table.rows), 'word')} of {counted(len(table.languages), 'language')} "
            f"({escaped(_listed(table.languages))}), in "
            f"{counted(len(table.contexts), 'context')} that fall into {counted(len(frames), 'frame')}."
        )
        for language in self.study.sources:
            size = counted(sum(one.language == language.code for one in asked), f"{escaped(language.name)} context")
            words = _listed([rf"\textit{{{escaped(word)}}}" for word in language.words])
            origin = f"drafted automatically from the corpus uses of {words}" if words else "prepared beforehand"
            was_asked = words and self.study.chat and Chat(self.study.chat["folder"]).has_reply("frames")
            regrouped = " and put to a chat model for regrouping" * bool(was_asked)
            yield f"The questionnaire has {size}, {origin}{regrouped}."
        log = DecisionLog(self.result.report.parent).read()
        changes = [one for one in log.history if one.decisions and one.by != FRAMEKIT and one.number not in log.undone]
        if edits := sum(one.about not in ("draft", "file") for change in changes for one in change.decisions):
            yield f"The automatic results were revised in {counted(edits, 'recorded decision')}."

    def _sources(self) -> Iterator[str]:
        corpora = [text for one in self.study.languages for text in self._corpora(one)]
        if starters := [
            f"{escaped(one.name)} ({model.tokens:,} tokens)"
            for one in self.study.languages
            if not (one.corpus or one.model) and (model := self.result.models.get(one.code))
        ]:
            corpora.append(f"framekit’s starter model{'s' * bool(starters[1:])} of {_listed(starters)}")
        if corpora:
            yield f"Counts come from {_listed(corpora)}."
        given = [*self.study.dictionaries, *(one for own in self.study.languages for one in own.dictionaries)]
        credits = (one for own in self.result.translations.values() for one in used_dictionaries(given, own))
        if keys := list(dict.fromkeys(map(self.references.source, credits))):
            yield f"The translations draw on {len(keys)} {'dictionaries' if keys[1:] else 'dictionary'} {_cited(keys)}."
        made = (name for own in self.result.translations.values() for one in own.choices for name in one.sources)
        if any(name.startswith(BY_CHAT) for name in made):
            yield "A chat model proposed words and translations."
        if published := [self.references.source(_credit(one)) for one in self.study.published]:
            yield f"Published answers are from {_cited(published)}."

    def _corpora(self, language: StudyLanguage) -> Iterator[str]:
        name, model = escaped(language.name), self.result.models.get(language.code)
        if model and (language.corpus or language.model):
            keys = map(self.references.source, _corpus_credits(language, model))
            yield f"a corpus of {name} ({model.tokens:,} tokens) {_cited(keys)}"
        for kind, inputs in (("parallel texts", [own[-1] for own in language.parallel]), ("lists", language.counts)):
            if inputs:
                yield f"{kind} in {name} {_cited(self.references.source(_credit(one)) for one in inputs)}"

    def _evidence(self) -> Iterator[str]:
        summary = self.table.summary()
        bases, answered = summary["basis"], summary["yes"] + summary["no"]
        kinds = [f"{bases[basis]:,} {said}" for basis, said in _EVIDENCE.items() if bases.get(basis)]
        yield (
            f"Of the {answered + summary['unknown']:,} pairs of a word and a context, {answered:,} have an answer "
            f"({summary['yes']:,} yes, {summary['no']:,} no){': ' * bool(kinds)}{_listed(kinds)}."
        )
        if unknown := summary["unknown"]:
            guessed = bases.get("guessed", 0)
            guesses = f";{f' for {guessed:,} of them' * (guessed < unknown)} a guess is shown, but never counted"
            others = "The other one is" if unknown == 1 else f"The other {unknown:,} are"
            yield f"{others} unknown{guesses * bool(guessed)}."
        if speakers := speakers_of(self.table):
            yield f"{counted(len(speakers), 'speaker')} took part."
        if summary["disputed"]:
            yield f"Sources disagree on {counted(summary['disputed'], 'pair')}."
        yield from map(escaped, trust.in_words(self.table))


def _corpus_credits(language: StudyLanguage, model: Model) -> list[dict[str, str]]:
    fetched = [_credit(one) for one in language.corpus if not one.local]
    if language.corpus and len(fetched) == len(language.corpus):
        return fetched
    works = model.corpus.count_works() if model.has_corpus else 0
    note = f"{model.tokens:,} tokens" * (not fetched) + f" in {counted(works, 'work')}" * bool(works and not fetched)
    return [*fetched, {"title": f"The study’s corpus of {language.name}", "note": note}]


def _credit(given: Input) -> dict[str, str]:
    if given.local:
        return {"title": PurePath(given.name).name}
    entry = find_entry(given.name)
    return {"title": f"{entry.title} {entry.name}", "url": entry.home, "note": f"Licence: {entry.licence}"}


def _cited(keys: Iterable[str]) -> str:
    return rf"\cite{{{','.join(dict.fromkeys(keys))}}}"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
