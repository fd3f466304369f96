"""The short lists of words by which a verb's participants are found in a language's raw text."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Syntax:
    """Every list is a string of words in lower case, and may be empty. Function words are given as forms."""

    #: The file of weights that give a phrase to a verb: a shipped one, or an absolute path.
    weights: str = "any.npz"
    #: A preposition's other spellings, and with a plus its contractions with an article: *du* is ``de+``.
    spellings: Mapping[str, str] = field(default_factory=dict)
    #: Prepositions that may be tagged as conjunctions: *after*.
    conjoining: str = ""
    #: Prepositions whose phrase belongs to the noun before it, if there is one: *of*.
    nominal: str = ""
    #: Nouns and participles that make a fixed expression with a preposition: *par exemple*, *based on*.
    fixed: str = ""
    #: Words that are tagged as prepositions, but mark no participant: *than*.
    comparing: str = ""
    #: Prepositions that are also articles: *avec du pain*.
    partitive: str = ""
    #: The first and the last words of prepositions of two: *out* of, à *travers*.
    leading: str = ""
    trailing: str = ""
    #: The lemmas of auxiliaries with which a transitive verb's participle names a state: *ist bedeckt*.
    stative: str = ""
    #: Pronouns that open a clause.
    relatives: str = ""
    #: The cases that mark an oblique with no preposition.
    bare_cases: tuple[str, ...] = ()
    #: Whether a marker names the case after its preposition, as ``в+Acc`` does.
    shows_case: bool = True
    #: Words that make a new verb with a verb. They close the clause in a verb-final language, and follow it elsewhere.
    particles: str = ""
    #: The particles that are prepositions after a verb of motion: *fell off the tree*, but *took off his hat*.
    paths: str = ""
    #: The lemmas of those verbs. After them a partitive is a preposition too: *glissa des mains*.
    moving: str = ""
    #: Pronouns that are always reflexive, and those that are so with a certain subject: *je me*.
    reflexives: str = ""
    reflexive_with: Mapping[str, str] = field(default_factory=dict)
    #: Whether the reflexive stands before its verb.
    proclitic: bool = False
    #: By gender, the determiners that show it on a singular noun.
    genders: Mapping[str, str] = field(default_factory=dict)

    def preposition(self, written: str) -> str:
        """Return a preposition of one word or two in its plain spelling, without any article."""
        words = written.replace("’", "'").replace("'", "' ").split()
        return " ".join(self.spellings.get(word, word).removesuffix("+") for word in words)
