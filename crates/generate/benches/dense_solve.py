"""The baseline for scoring: a dense NumPy solve for each board.

Reads boards of 100 cells from standard input, as a JSON list of lists of [from, to]. Prints the
boards a second of the best of five runs, and then each board's mean.
"""

import json
import sys
import time

import numpy as np

SIZE = 100
CELLS = np.repeat(np.arange(SIZE), 6)
LANDINGS = CELLS + np.tile(np.arange(1, 7), SIZE)
MOVES = LANDINGS <= SIZE
CAPPED = np.minimum(LANDINGS, SIZE)
ROW_STARTS = CELLS * (SIZE + 1)
SIXTHS = np.full(6 * SIZE, -1 / 6)
DIAGONAL = np.arange(SIZE)
ONES = np.ones(SIZE)


def mean_turns(jumps: list[list[int]]) -> float:
    """The mean turns from the start, with one die and an exact roll to finish."""
    ends = np.arange(SIZE + 1)
    for start, end in jumps:
        ends[start] = end
    targets = np.where(MOVES, ends[CAPPED], CELLS)
    flat = np.bincount(ROW_STARTS + targets, SIXTHS, SIZE * (SIZE + 1))
    matrix = flat.reshape(SIZE, SIZE + 1)[:, :SIZE]
    matrix[DIAGONAL, DIAGONAL] += 1
    return float(np.linalg.solve(matrix, ONES)[0])


def main() -> None:
    boards: list[list[list[int]]] = json.load(sys.stdin)
    best = float("inf")
    means: list[float] = []
    for _ in range(5):
        started = time.perf_counter()
        means = [mean_turns(jumps) for jumps in boards]
        best = min(best, time.perf_counter() - started)
    print(len(boards) / best, *means)


if __name__ == "__main__":
    main()
