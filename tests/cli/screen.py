"""Reading what a program shows on a pseudo-terminal."""

import os
from collections.abc import Iterator
from contextlib import suppress


def pieces(screen: int) -> Iterator[bytes]:
    """All of it, as it comes, until the terminal's other side is closed."""
    # Linux reports the closing by an error, which may overtake the last output. A second error cannot.
    for _ in range(2):
        with suppress(OSError):
            while piece := os.read(screen, 65536):
                yield piece
