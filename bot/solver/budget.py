"""How long a search may go on."""

import math
from dataclasses import dataclass

EXHAUSTIVE = 1 << 30


@dataclass(frozen=True)
class Budget:
    """With no limit set, a search runs until it is proven.

    A limit on `work`, in units of about a nanosecond, gives the same result on every machine.
    """

    seconds: float = math.inf
    work: int = 1 << 62
    beam: int = EXHAUSTIVE
