"""Place words so that none overlaps another. Lengths are in points."""

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

LONGEST = 24  # characters


def clipped(text: str, longest: int = LONGEST) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


class Sheet:
    """An area that remembers the boxes that are taken."""

    def __init__(self, width: float, height: float) -> None:
        self.size = np.array([width, height])
        self._centres, self._halves = np.empty((0, 2)), np.empty((0, 2))

    @staticmethod
    def half_size(text: str, size: float) -> np.ndarray:
        width = text_to_path.get_text_width_height_descent(text, FontProperties(size=size), False)[
            0
        ]
        return np.array([width / 2 + 0.2 * size, 0.6 * size])

    def take(self, centres: np.ndarray, half: np.ndarray) -> np.ndarray | None:
        """Return the first of some (places, 2) centres at which a box fits, and reserve it."""
        inside = ((centres >= half) & (centres <= self.size - half)).all(axis=1)
        hits = (abs(centres[:, None] - self._centres) < half + self._halves).all(axis=2)
        free = centres[inside & ~hits.any(axis=1)]
        if not len(free):
            return None
        self._centres = np.vstack([self._centres, free[0]])
        self._halves = np.vstack([self._halves, half])
        return free[0]

    def spiral(self) -> np.ndarray:
        """Return centres that wind outward from the middle."""
        turn = np.arange(900)
        ring = np.stack([np.cos(2.39996 * turn), np.sin(2.39996 * turn)], axis=1)
        return self.size * (0.5 + 0.62 * np.sqrt(turn / 900)[:, None] * ring)
