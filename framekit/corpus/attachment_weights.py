"""The learned weights by which a noun phrase is given to a verb, and their file."""

import io
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from framekit.files import write_bytes

SHIPPED = Path(__file__).parents[1] / "data" / "attachment"
HASH_BITS = 18
#: Weights are stored as multiples of this.
STEP = 1 / 64
_VERSION = 1


@dataclass(frozen=True)
class Weights:
    """A network with one hidden layer. Each fact adds a row of ``table`` to that layer."""

    #: The lemmas and endings that facts tell apart. Any other is known by its class alone.
    words: list[str]
    roles: tuple[str, ...]
    table: NDArray[np.int16]
    #: From the hidden layer to the log odds, against no verb, of the left and the right verb in each role.
    output: NDArray[np.float32]
    #: For each role, the probability below which a phrase is left out.
    thresholds: tuple[float, ...]

    def save(self, path: Path) -> None:
        stored = io.BytesIO()
        used = self.table.any(axis=1)
        np.savez_compressed(
            stored,
            version=_VERSION,
            words=np.frombuffer("\n".join(self.words).encode(), np.uint8),
            roles=self.roles,
            used=np.packbits(used),
            table=np.ascontiguousarray(self.table[used].T, np.int8),
            output=self.output,
            thresholds=self.thresholds,
        )
        write_bytes(path, stored.getvalue(), private=True)


@cache
def load_weights(name: str) -> Weights:
    """Return the shipped weights of this name, or those at this absolute path."""
    with np.load(SHIPPED / name) as stored:
        rows = stored["table"].T
        table = np.zeros((1 << HASH_BITS, rows.shape[1]), np.int16)
        table[np.unpackbits(stored["used"]).view(bool)] = rows
        words = stored["words"].tobytes().decode().splitlines()
        return Weights(
            words, tuple(stored["roles"].tolist()), table, stored["output"], tuple(stored["thresholds"].tolist())
        )
