"""What framekit needs to know about a language, and the little it assumes about one that it does not know."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.languages.syntax import Syntax
from framekit.corpus.lexicon import Candidate, Choices, Lexicon
from framekit.corpus.tags import ANY_CELL, Tag, parse_features
from framekit.errors import FramekitError
from framekit.strings import Strings


def words(listed: str) -> frozenset[str]:
    """Return the set of the words in a string."""
    return frozenset(listed.split())


def unhyphenated(form: str, is_word: Callable[[str], bool]) -> str:
    """Join the halves of a word that was broken at the end of a line, if only the whole is in the dictionary."""
    head, _, tail = form.rpartition("-")
    return head + tail if len(head) > 1 and len(tail) > 1 and not is_word(form) and is_word(head + tail) else form


SIMPLEMMA: dict[str | None, str] = {"no": "nb"}
_NOUN_FIRST = words("ar ca cy es eu fa fr ga gl he id it ms pt ro sq sw vi")


class Regular(NamedTuple):
    """Where some words stand among others, their readings, and the lemma of each reading."""

    places: NDArray[np.intp]
    lexicon: Lexicon
    lemmas: Strings


@dataclass(frozen=True)
class Grammar:
    """A language with lemmas but no parts of speech. Subclasses add a tagger and grammar."""

    code: str | None = None
    #: The file of the tables that the user learned, if these are in use.
    learned: Path | None = None

    #: Patterns and replacements that put a space between a word and its clitic.
    clitics: ClassVar[tuple[tuple[str, str], ...]] = ()
    #: Every noun has a capital, so a capital does not mark a name.
    capital_nouns: ClassVar[bool] = False
    #: In a run of nouns the last is the head: *a sharp kitchen knife*.
    noun_compounds: ClassVar[bool] = False
    #: Case marks the subject, which may follow its verb, and the copula may be left out.
    free_order: ClassVar[bool] = False
    #: A verb may close its clause, after its subject and its object.
    verb_final: ClassVar[bool] = False
    #: A genitive stands between a noun and its adjective: *vuosittainen myynnin lasku*.
    genitive_first: ClassVar[bool] = False
    #: Nouns that stand for any other, and so make no context: *a heavy one*.
    dummy_nouns: ClassVar[frozenset[str]] = frozenset()
    #: The cells of the cases that the language's words agree in.
    agreement: ClassVar[int] = ANY_CELL
    #: The words by which a verb's participants are found.
    syntax: ClassVar[Syntax] = Syntax()
    #: A pattern for the finite forms that suit a third person. A model keeps the commonest.
    narrating: ClassVar[str] = ""

    @property
    def has_tagger(self) -> bool:
        return type(self) is not Grammar

    @property
    def pipeline(self) -> str | None:
        """The spaCy pipeline that reads the language's raw text, if framekit cannot."""
        return None

    @property
    def has_case(self) -> bool:
        return self.free_order or self.verb_final

    @property
    def adjective_steps(self) -> tuple[int, ...]:
        """Where an adjective looks for its noun, in order: 1 is to its right, -1 to its left."""
        # The order is not known for the lesser languages, which have codes of three letters.
        return (-1, 1) if self.code in _NOUN_FIRST else (1, -1) if len(self.code or "") > 2 else (1,)

    def analyse(self, form: str) -> list[Candidate]:
        """Return the readings of a word in lower case, the likeliest first. There is at least one."""
        import simplemma

        if self.code is None:
            raise FramekitError(
                "The corpus has words without lemmas. Name its language with --lang, "
                "or take the words as they stand with --as-is."
            )
        try:
            return [(simplemma.lemmatize(form, lang=SIMPLEMMA.get(self.code, self.code)), Tag.WORD, ANY_CELL, 1.0)]
        except ValueError as error:
            raise FramekitError(
                f"framekit has no lemmatiser for the language {self.code!r}. Teach it with framekit learn, "
                "give the corpus as CoNLL-U, name a spaCy pipeline with --spacy, "
                "or take the words as they stand with --as-is."
            ) from error

    def read_regular(self, words: Strings) -> Regular:
        """Read at once some of the words, as :meth:`analyse` would, if the language can."""
        return Regular(np.empty(0, np.intp), *Lexicon.of([]))

    def knows(self, form: str) -> bool:
        """Whether the language's dictionary has a word in lower case. With no dictionary, any word will do."""
        import simplemma

        try:
            return simplemma.is_known(form, lang=SIMPLEMMA.get(self.code, str(self.code)))
        except ValueError:
            return True

    def is_common(self, form: str) -> bool:
        """The same for the usual words at least, where they can be told without loading a dictionary."""
        return self.knows(form)

    def features(self, tag: Tag, feats: str) -> int:
        """Pack the features that an annotated file gives a word."""
        return parse_features(tag, feats)

    def spelling(self, form: str) -> str:
        """Return the spelling under which a form in lower case is looked up."""
        return form.replace("’", "'")

    def analyse_number(self, form: str) -> list[Candidate]:
        """Return the readings of a number in figures."""
        return [(form, Tag.NUM, ANY_CELL, 1.0)]

    def choose(self, choices: Choices) -> NDArray[np.int32]:
        """Return the reading of each token that suits its context."""
        return choices.best()

    def compound(self, verb: str, particle: str = "", reflexive: str = "") -> str:
        """Return the lemma of a verb with a particle or a reflexive pronoun."""
        return " ".join(filter(None, (verb, reflexive, particle)))

    def split_compound(self, typed: str) -> tuple[str, str, str]:
        """Return the verb, the particle and the reflexive of a lexeme that was typed in lower case."""
        words = typed.replace("'", "' ").split()
        reflexives = [word for word in words if word in self.syntax.reflexives.split()]
        verb, *rest = [word for word in words if word not in reflexives] or [""]
        return verb, " ".join(rest), "".join(reflexives[:1])

    def participle(self, form: str) -> str | None:
        """Return the citation form of a participle that can modify a noun, where its lemma is the verb."""
        return None

    def inflect(self, predicate: str, noun: str, relation: str) -> str | None:
        """Return the phrase as a speaker would cite it, or None where only a corpus can tell."""
        return None
