"""Times `ladders analyze` beside scipy, on one core: exact.py LADDERS [short|long|bump|duel]...

The command is timed whole, from start to exit, and works out more than the baselines do.
"""

import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

REPEATS = 7
SECONDS = attrgetter("seconds")
BASELINES = Path(__file__).with_name("exact_baselines.py")
KRYLOV = [
    f"{method}{suffix}"
    for method in ("bicgstab", "gmres", "lgmres", "gcrotmk")
    for suffix in ("", "+sweep")
]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: Any


def run(command: list[str]) -> Run:
    """GNU time reports the peak, because a child of Python would inherit Python's own."""
    began = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", *command], capture_output=True, check=True
    )
    seconds = time.perf_counter() - began
    return Run(seconds, int(done.stderr.split()[-1]) / 1024, json.loads(done.stdout))


def baseline(name: str, game: Path) -> Run:
    done = run([sys.executable, str(BASELINES), name, str(game)])
    return Run(done.output["seconds"], done.megabytes, done.output["answer"])


def race(ladders: str, game: Path, flags: str, name: str) -> tuple[Run, Run]:
    """The two take turns, and the best run of each counts."""
    command = [ladders, "analyze", str(game), "--json", *flags.split()]
    ours, theirs = zip(*[(run(command), baseline(name, game)) for _ in range(REPEATS)])
    return min(ours, key=SECONDS), min(theirs, key=SECONDS)


def board(folder: Path, size: int, reach: int) -> Path:
    """A jump on one cell in ten, up or down by at most `reach`."""
    rng = random.Random(1)
    starts = set(rng.sample(range(1, size), size // 10))
    jumps = []
    for start in sorted(starts):
        end = start
        while end in starts:
            end = rng.randint(max(1, start - reach), min(size - 1, start + reach))
        jumps.append([start, end])
    path = folder / f"{size}-{reach}.json"
    path.write_text(json.dumps({"size": size, "jumps": jumps}))
    return path


def report(work: str, ours: Run, answer: list[float], name: str, theirs: Run) -> None:
    difference = max(abs(a / b - 1) for a, b in zip(answer, theirs.output, strict=True))
    print(
        f"{work}: {ours.seconds:.3f} s, {ours.megabytes:.0f} MB; "
        f"{name} {theirs.seconds:.3f} s, {theirs.megabytes:.0f} MB; "
        f"{theirs.seconds / ours.seconds:.1f}x in {ours.megabytes / theirs.megabytes:.3f} "
        f"of the memory; the answers differ by {difference:.0e}",
        flush=True,
    )
    if not difference < 1e-6:
        sys.exit(f"{answer} is not {theirs.output}")


def mean_and_sd(ours: Run) -> list[float]:
    turns = ours.output["solo"]["turns"]
    return [turns["mean"], turns["sd"]]


def short_jumps(ladders: str, folder: Path) -> None:
    for size in (250_000, 500_000, 1_000_000):
        game = board(folder, size, 100)
        ours, theirs = race(ladders, game, "--brief", "splu")
        report(f"{size:,} cells, short jumps", ours, mean_and_sd(ours), "splu", theirs)


def long_jumps(ladders: str, folder: Path) -> None:
    game = board(folder, 100_000, 100_000)
    trials = {name: baseline(name, game) for name in KRYLOV}
    for name, trial in trials.items():
        print(f"  {name}: {trial.seconds:.3f} s, {trial.output}", flush=True)
    converged = [
        name for name, trial in trials.items() if not math.isnan(sum(trial.output))
    ]
    best = min(converged, key=lambda name: trials[name].seconds)
    ours, theirs = race(ladders, game, "--brief", best)
    report("100,000 cells, any jumps", ours, mean_and_sd(ours), best, theirs)


def bump(ladders: str, folder: Path) -> None:
    game = folder / "classic.json"
    game.write_text(
        json.dumps(run([ladders, "check", "classic", "--json"]).output["game"])
    )
    ours, theirs = race(ladders, game, "--players 3 --collision bump", "joint-bicgstab")
    report("3 players, bump", ours, ours.output["table"]["win"], "bicgstab", theirs)


def duel(ladders: str, folder: Path) -> None:
    """Six classic boards in a row, and a choice of die before each roll."""
    classic = run([ladders, "check", "classic", "--json"]).output["game"]["jumps"]
    jumps = [[a + by, b + by] for by in range(0, 600, 100) for a, b in classic]
    dice = [{"label": "1 to 6"}, {"label": "1 to 3", "dice": {"sides": 3}}]
    rule = {"name": "pick a die", "on": "throw", "then": {"choose": dice}}
    game = folder / "duel.json"
    game.write_text(json.dumps({"size": 600, "jumps": jumps, "house_rules": [rule]}))
    ours, theirs = race(ladders, game, "--players 2", "duel")
    table = ours.output["table"]
    if (table["method"], table["strategy"]) != ("exact", "best"):
        sys.exit(f"the duel was not solved: {ours.output['notes']}")
    report("best play for two, 600 cells", ours, table["win"][:1], "numpy", theirs)


def main() -> None:
    benchmarks = {"short": short_jumps, "long": long_jumps, "bump": bump, "duel": duel}
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(benchmarks):
        sys.exit(__doc__)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    # These pin OpenBLAS to an older, slower kernel.
    for setting in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(setting, None)
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or benchmarks:
            benchmarks[name](sys.argv[1], Path(folder))


if __name__ == "__main__":
    main()
