"""One job, timed for Fewcast and its peers in the same run."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """One contestant's time, and its error in the race's own measure."""

    name: str
    seconds: float
    error: float


@dataclass(frozen=True)
class Race:
    job: str
    size: str
    measure: str
    ours: Entry
    peers: tuple[Entry, ...]
    goal: float

    def row(self) -> str:
        peer = min(self.peers, key=lambda entry: entry.seconds)
        return (
            f"| {self.job} | {self.size} | {1000 * self.ours.seconds:,.3f} | {peer.name} | {1000 * peer.seconds:,.3f} "
            f"| {peer.seconds / self.ours.seconds:,.1f}× | {self.goal:g}× "
            f"| {self.measure}: {self.ours.error:.4g} / {peer.error:.4g} |"
        )


HEADER = (
    "| Job | Size | Ours, ms | Fastest peer | Peer, ms | Ratio | Goal | Error: ours / peer |\n"
    "|---|---|--:|---|--:|--:|--:|---|"
)


def best_time(job: Callable[[], object], budget: float = 0.5) -> float:
    """The shortest of the runs that fit in `budget` seconds. Warm `job` up first if it compiles."""
    times: list[float] = []
    while sum(times) < budget:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def run_r(script: str, *arguments: str) -> list[float]:
    """The numbers that an R script prints. It times itself, so that R's start is not counted."""
    done = subprocess.run(["Rscript", "-", *arguments], input=script, capture_output=True, text=True, check=True)
    return [float(word) for word in done.stdout.split()]
