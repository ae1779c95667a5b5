"""Cellular automata in NumPy, a byte a cell."""

import itertools
from collections.abc import Sequence

import numpy as np

from harness import Cells


def soup(*shape: int) -> Cells:
    return (np.random.default_rng(1).random(shape) < 0.35).astype(np.uint8)


def step(
    cells: Cells,
    birth: Sequence[int] = (3,),
    survival: Sequence[int] = (2, 3),
    states: int = 2,
    wrap: bool = True,
) -> Cells:
    """A totalistic rule in any number of dimensions."""
    alive = cells == 1
    padded = np.pad(alive, 1, "wrap") if wrap else np.pad(alive, 1)
    count = -alive.astype(int)
    for offset in itertools.product(range(3), repeat=cells.ndim):
        count += padded[tuple(slice(at, at + size) for at, size in zip(offset, cells.shape))]
    lives = np.where(alive, np.isin(count, survival), np.isin(count, birth) & (cells == 0))
    return np.where(lives, 1, np.where(cells == 0, 0, (cells + 1) % states)).astype(np.uint8)


def history(row: Cells, rule: int, steps: int, reversible: bool) -> Cells:
    rows = [np.zeros_like(row), row]
    for _ in range(steps):
        case = 4 * np.roll(rows[-1], 1) + 2 * rows[-1] + np.roll(rows[-1], -1)
        fate = (rule >> case.astype(int) & 1).astype(np.uint8)
        rows.append(fate ^ rows[-2] if reversible else fate)
    return np.array(rows[1:])
