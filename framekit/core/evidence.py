"""One source's answer for a lexeme in a context, and the rules by which a cell and a frame follow from such answers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from framekit.errors import check_choice

#: Where an answer comes from, weakest first: a guess; a corpus, by a rule of thumb and by a calibrated estimate; a
#: chat model; a corpus directly; the linguist's decision; a published table; a speaker.
BASES = ("guessed", "inferred", "estimated", "chat", "attested", "decided", "stated", "speaker")
INDIRECT = ("inferred", "estimated")
FROM_CORPORA = (*INDIRECT, "attested")
FROM_PEOPLE = ("decided", "stated", "speaker")
CHAT = "chat"
#: The comments with which a chat model passes or fails the ``example`` of a corpus's answer.
SAME_SENSE, OTHER_SENSE = "the corpus's sentence has this sense", "the corpus's sentence has another sense"
_SECONDED = "the chat model agrees"


@dataclass(frozen=True, slots=True)
class Evidence:
    """One source's answer, yes (``True``), no (``False``) or unknown (``None``), with who said so, how surely and why.

    ``translation`` is the context in the lexeme's language (*couteau*), ``phrase`` the combination that was
    looked for (*tranchant_couteau*), and ``source`` the corpus, file or speaker.

    A guess never has an ``answer``, so nothing can count it. The way that it leans is its ``guess``.

    >>> absent = Evidence(False, "guessed")
    >>> absent.answer, absent.guess
    (None, False)
    """

    answer: bool | None
    basis: str = "stated"
    count: int | None = None
    score: float | None = None
    translation: str = ""
    phrase: str = ""
    example: str = ""
    comment: str = ""
    source: str = ""
    _: KW_ONLY
    guess: bool | None = None
    #: Of a whole frame: its contexts disagree. Perhaps it is two frames.
    mixed: bool = False
    #: The author and title of the text that ``example`` is from.
    work: str = ""
    #: Of a speaker: the id of their sitting, which tells namesakes apart and outlasts a corrected name.
    sitting: str = field(default="", compare=False)
    #: Of a form in a published word list: its id there, and what else is carried along, by column.
    entry: tuple[tuple[str, str], ...] = ()

    def __post_init__(self) -> None:
        check_choice("basis", self.basis, BASES)
        answer = None if self.answer is None else bool(self.answer)  # NumPy's booleans would fail `is True`
        # That other nouns are rare with a word is no evidence against this one.
        if answer is not None and (self.basis == "guessed" or (self.basis == "inferred" and not answer)):
            object.__setattr__(self, "basis", "guessed")
            object.__setattr__(self, "guess", answer)
            answer = None
        object.__setattr__(self, "answer", answer)


YES, NO, UNKNOWN = Evidence(True), Evidence(False), Evidence(None)


def decide(evidence: Sequence[Evidence]) -> Evidence:
    """Return the evidence that stands for a cell: the strongest basis wins.

    Speakers who differ are counted, and a use found in one corpus outweighs its absence from another. A tie of
    speakers, or statements that contradict each other, leave the answer unknown. So does a linguist who sets the
    weaker evidence aside by deciding on ``?``. A chat model and a corpus check each other.
    """
    if len(evidence) == 1:
        return evidence[0]
    if any(one.basis == CHAT for one in evidence):
        machines = _cross_checked([one for one in evidence if one.basis not in FROM_PEOPLE])
        evidence = [machines, *(one for one in evidence if one.basis in FROM_PEOPLE)]
    return _strongest(evidence)


def _cross_checked(evidence: Sequence[Evidence]) -> Evidence:
    """A sentence of another sense is no evidence. A conflict is unknown, unless a sentence of this sense settles it.

    >>> corpus, chat = Evidence(True, "attested", example="pomme de terre crue"), Evidence(False, CHAT)
    >>> check = Evidence(None, CHAT, example="pomme de terre crue", comment=OTHER_SENSE)
    >>> decide([corpus, chat]).answer, decide([corpus, chat, check]).answer
    (None, False)
    """
    senses = {one.example: one.comment for one in evidence if one.basis == CHAT and one.example}
    chat = _strongest([one for one in evidence if one.basis == CHAT])
    corpus = _strongest([one for one in evidence if one.basis != CHAT and senses.get(one.example) != OTHER_SENSE])
    if corpus.answer is None:
        return chat if chat.answer is not None or chat.guess is not None or corpus.guess is None else corpus
    if chat.answer is corpus.answer:
        return chat if corpus.basis in INDIRECT else replace(corpus, comment=_SECONDED)
    if chat.answer is None or senses.get(corpus.example) == SAME_SENSE:
        return corpus
    return replace(chat, answer=None, guess=chat.answer, comment="disputed: the corpus says otherwise")


def _strongest(evidence: Sequence[Evidence]) -> Evidence:
    answered = [one for one in evidence if one.answer is not None or one.basis == "decided"]
    if not answered:
        return max(evidence, key=lambda one: one.guess is not None, default=UNKNOWN)
    basis = max((one.basis for one in answered), key=BASES.index)
    strongest = [one for one in answered if one.basis == basis]
    yes, no = ([one for one in strongest if one.answer is side] for side in (True, False))
    if not (yes and no) or basis == "attested":
        return (yes or no or strongest)[0]
    if basis == "speaker" and len(yes) != len(no):
        return max(yes, no, key=len)[0]
    return replace(yes[0], answer=None, comment=f"disputed: {len(yes)} yes, {len(no)} no")


def decide_frame(cells: Sequence[Evidence]) -> Evidence:
    """Return what stands for a word in a frame, given what stands in each of the frame's contexts.

    An answer speaks for its own context only. So a yes anywhere gives the frame, which is *mixed* if there is a no
    too. One corpus phrase that was seen once is too little for a frame of several contexts.

    >>> frame = decide_frame([Evidence(True, "attested", 5), Evidence(False, "speaker")])
    >>> frame.answer, frame.mixed
    (True, True)
    """
    yes, no = ([one for one in cells if one.answer is side] for side in (True, False))
    if not (yes or no):
        leaning = {one.guess for one in cells} - {None}
        return next((one for one in cells if one.guess is (True in leaning)), UNKNOWN)
    best = max(yes or no, key=lambda one: (BASES.index(one.basis), one.count or 0))
    seconded = best.comment == _SECONDED
    if len(yes) == 1 and best.basis in FROM_CORPORA and best.count == 1 and len(cells) > 1 and not seconded:
        return replace(best, basis="guessed", comment="rests on one phrase that was seen once", mixed=bool(no))
    return replace(best, mixed=True) if yes and no else best
