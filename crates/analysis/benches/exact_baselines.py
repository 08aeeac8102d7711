"""The scipy baselines for exact analysis: one fair die, and an exact roll to finish.

Each prints one JSON line with its seconds and its answer. The seconds cover building the matrix
and solving it; they leave out starting Python, the imports and reading the game file. A lone
pawn's answer is its mean and standard deviation, as in `ladders analyze --brief`.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import linalg

Cells = NDArray[np.int32]
Vector = NDArray[np.float64]
Baseline = Callable[[int, Cells], list[float]]
FACES = np.arange(1, 7, dtype=np.int32)

# The largest residual of a mean's equations bounds its relative error.
CHECKED_ERROR = 1e-9


def moves(size: int, jumps: Cells) -> Cells:
    """For each cell where a pawn can rest, the place that each face leads to; the goal is last."""
    destination = np.arange(size + 1, dtype=np.int32)
    destination[jumps[:, 0]] = jumps[:, 1]
    resting = destination == np.arange(size + 1)
    place = (np.cumsum(resting) - 1).astype(np.int32)
    cells = np.flatnonzero(resting).astype(np.int32)[:-1, None]
    landed = np.where(cells + FACES <= size, cells + FACES, cells)
    targets: Cells = place[destination[landed]]
    return targets


def equations(targets: Cells) -> sparse.csr_array:
    """I - Q, where a target past the last row is the goal."""
    states = len(targets)
    columns = np.column_stack([np.arange(states, dtype=np.int32), targets])
    values = np.where(columns < states, np.array([1.0] + [-1 / 6] * 6), 0.0)
    bounds = np.arange(0, columns.size + 1, 7, dtype=np.int32)
    columns = np.minimum(columns, states - 1)
    return sparse.csr_array(
        (values.ravel(), columns.ravel(), bounds), shape=(states, states)
    )


def mean_and_sd(states: int, solve: Callable[[Vector], Vector]) -> list[float]:
    means = solve(np.ones(states))
    squares = solve(2 * means - 1)
    return [float(means[0]), float(np.sqrt(squares[0] - means[0] ** 2))]


def natural_lu(matrix: sparse.csc_array) -> linalg.SuperLU:
    """Tuned: no pivoting, and no panels, which only cost time and memory on a narrow band."""
    return linalg.splu(
        matrix, permc_spec="NATURAL", diag_pivot_thresh=0.0, panel_size=1
    )


def direct(size: int, jumps: Cells) -> list[float]:
    matrix = equations(moves(size, jumps))
    # The transpose of a CSR matrix is in CSC form at no cost.
    factor = natural_lu(matrix.T)
    # The stubs lack `trans`.
    solve: Callable[..., Vector] = factor.solve
    return mean_and_sd(matrix.shape[0], lambda rewards: solve(rewards, trans="T"))


def krylov(method: str, preconditioned: bool) -> Baseline:
    """The preconditioner is one backward Gauss-Seidel sweep."""

    def baseline(size: int, jumps: Cells) -> list[float]:
        matrix = equations(moves(size, jumps))
        options: dict[str, object] = {"restart": 100} if method == "gmres" else {}
        if preconditioned:
            sweep = natural_lu(sparse.triu(matrix, format="csc")).solve
            options["M"] = linalg.LinearOperator(matrix.shape, sweep, dtype=np.float64)

        def solve(rewards: Vector) -> Vector:
            totals: Vector = np.zeros_like(rewards)
            for tolerance in (1e-10, 2e-11, 5e-12):
                totals[:], _ = getattr(linalg, method)(
                    matrix, rewards, x0=totals, rtol=tolerance, maxiter=300, **options
                )
                if (
                    np.abs(rewards - matrix @ totals).max()
                    < CHECKED_ERROR * rewards.max()
                ):
                    return totals
            return np.full(len(rewards), np.nan)

        return mean_and_sd(matrix.shape[0], solve)

    return baseline


def bump(size: int, jumps: Cells) -> list[float]:
    """Each of three seats' chance. Seats count from the mover, as the analyser's do."""
    targets = moves(size, jumps)
    places = len(targets)
    mover, second, third = (
        axis.reshape(-1, 1) for axis in np.indices((places,) * 3, dtype=np.int32)
    )
    to = targets[mover[:, 0]]
    second, third = (
        np.where((rival == to) & (to != mover), 0, rival) for rival in (second, third)
    )
    following = (second * places + third) * places + to
    states = places**3
    # Three unknowns for each position: the chance of the mover, of the next seat and of the last.
    blocks = [
        np.where(to == places, 3 * states, following + (seat + 2) % 3 * states)
        for seat in range(3)
    ]
    matrix = equations(np.concatenate(blocks).astype(np.int32))
    wins = np.zeros(3 * states)
    wins[:states] = (to == places).mean(axis=1)
    chances, status = linalg.bicgstab(
        matrix, wins, x0=np.full_like(wins, 1 / 3), rtol=1e-11
    )
    return [float(chance) if status == 0 else np.nan for chance in chances[::states]]


def duel(size: int, jumps: Cells) -> list[float]:
    """The first of two players' chance if each picks a d6 or a d3, by value iteration."""
    to = moves(size, jumps).T
    wins = np.full((to.shape[1],) * 2, 0.5)  # [the mover's cell, the rival's]
    # The same, once the mover has moved; the last row is the goal.
    after = np.ones((len(wins) + 1, len(wins)))
    change = 1.0
    while change > 1e-12:
        np.subtract(1, wins.T, out=after[:-1])
        low = after[to[0]] + after[to[1]] + after[to[2]]
        high = low + after[to[3]] + after[to[4]] + after[to[5]]
        wins, old = np.maximum(low / 3, high / 6), wins
        change = np.abs(wins - old).max()
    return [float(wins[0, 0])]


BASELINES: dict[str, Baseline] = {
    "duel": duel,
    "splu": direct,
    "joint-bicgstab": bump,
    **{
        f"{method}{suffix}": krylov(method, bool(suffix))
        for method in ("bicgstab", "gmres", "lgmres", "gcrotmk")
        for suffix in ("", "+sweep")
    },
}


def main() -> None:
    name, path = sys.argv[1:]
    game = json.loads(Path(path).read_text())
    jumps = np.array(game["jumps"], dtype=np.int32)
    began = time.perf_counter()
    answer = BASELINES[name](game["size"], jumps)
    seconds = time.perf_counter() - began
    print(json.dumps({"seconds": seconds, "answer": answer}))


if __name__ == "__main__":
    main()
