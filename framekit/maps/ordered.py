"""A table's answers in the order of their names, so that no tie is broken by the order of its rows and columns."""

import numpy as np

from framekit.core.bits import Bits, pack
from framekit.maps.connectivity import Need, lexeme_needs, seldom_asked


class Ordered:
    """``columns`` gives each frame's place in the table."""

    def __init__(self, bits: Bits) -> None:
        self.lexemes, self.frames = sorted(bits.lexemes), sorted(bits.frames)
        rows, self.columns = (sorted(range(len(own)), key=own.__getitem__) for own in (bits.lexemes, bits.frames))
        self.answers = bits.answers[np.ix_(rows, self.columns)]
        self.yes, self.unknown = pack(self.answers == 1), pack(np.isnan(self.answers))
        self.undecided = pack(np.isnan(self.answers).T)
        self.seldom = seldom_asked(self.undecided, len(rows))

    def needs(self, closed: int) -> list[Need]:
        return lexeme_needs(self.yes, self.unknown, closed=closed)
