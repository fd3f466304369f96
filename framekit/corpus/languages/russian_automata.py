"""pymorphy3's dictionaries are minimal automata (Yata's double array, as in dawgdic), so keys with the same entry
lead to the same state. NumPy takes many keys through one at once."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from framekit.corpus.languages.russian_parses import parser

NOWHERE = 0
_YE, YO = np.frombuffer("её".encode(), np.uint8).reshape(2, 2)
_END_OF_KEY = 1
_NO_YO, _TWO_YOS = -1, -2


class Found(NamedTuple):
    """How many spellings each key has there, with ё for any е, and the state of one that is alone."""

    spellings: NDArray[np.intp]
    states: NDArray[np.uint32]
    #: The byte at which that spelling has its ё, or -1. One that has two gets no state.
    yo: NDArray[np.intp]


def look_up(name: str, data: NDArray[np.uint8], starts: NDArray[np.integer], ends: NDArray[np.integer]) -> Found:
    """Look up parts of some UTF-8 in the automaton of this name. Only those that are all Russian letters are found."""
    units = _units(name)
    # Every way through the automaton so far: its key, its place in the bytes, its state, and where it took an ё.
    key: NDArray = np.flatnonzero((ends > starts) & ((ends - starts) & 1 == 0))
    at: NDArray = starts.take(key).astype(np.intp)
    state, yo = np.full(len(key), _state(0, units[0]), np.uint32), np.full(len(key), _NO_YO)
    done = [(key[:0], state[:0], yo[:0])]
    while len(key):
        first, second = data.take(at), data[1:].take(at)
        ye = np.flatnonzero((first == _YE[0]) & (second == _YE[1]))
        yo = np.append(yo, np.where(yo.take(ye) == _NO_YO, at.take(ye), _TWO_YOS))
        key, at, state = (np.append(own, own.take(ye)) for own in (key, at + 2, state))
        first, second = np.append(first, YO[0].repeat(len(ye))), np.append(second, YO[1].repeat(len(ye)))
        # A Russian letter is two bytes, and starts with one of two.
        state = _follow(units, _follow(units, state, first), second) * (first | 1 == 0xD1)
        ended, alive = at == ends.take(key), state != NOWHERE
        last, going = np.flatnonzero(alive & ended), np.flatnonzero(alive & ~ended)
        done.append((key.take(last), state.take(last), yo.take(last)))
        key, at, state, yo = (own.take(going) for own in (key, at, state, yo))
    key, state, yo = map(np.concatenate, zip(*done, strict=True))
    state = _follow(units, state, _END_OF_KEY)
    spellings = np.bincount(key.compress(state != NOWHERE), minlength=len(starts))
    found = Found(spellings, np.zeros(len(starts), np.uint32), np.full(len(starts), _NO_YO))
    alone = np.flatnonzero((state != NOWHERE) & (spellings.take(key) == 1) & (yo != _TWO_YOS))
    found.states[key[alone]], found.yo[key[alone]] = state[alone], yo[alone]
    return found


def _follow(units: NDArray[np.uint32], states: NDArray, labels: NDArray | int) -> NDArray:
    """Return the states after one more byte. A state is where its row of transitions starts."""
    places = states ^ labels
    own = units.take(places)
    return _state(places, own) * ((own & 0x800000FF == labels) & (states != NOWHERE))


def _state(places: NDArray | int, units: NDArray) -> NDArray:
    return places ^ units >> 10 << (units >> 6 & 8)


@cache
def _units(name: str) -> NDArray[np.uint32]:
    stored = np.fromfile(Path(parser().folder, f"{name}.dawg"), np.uint32)
    return stored[1 : 1 + stored[0]]
