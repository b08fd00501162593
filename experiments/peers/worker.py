"""A process that holds some of a peer's compiled jobs, so that all compile at once and are timed in turn."""
import importlib
import multiprocessing
import os
import signal
import statistics
import time
from concurrent.futures import ProcessPoolExecutor, TimeoutError
from pathlib import Path
from typing import Any, Callable, NamedTuple, TypeVar

import numpy as np

from equations import load_expected, load_problem
from jobs import Job, Program

SAMPLES = 5
WARM_UP_SECONDS = 0.1
Result = TypeVar("Result")

programs: dict[Job, Program] = {}


class Checked(NamedTuple):
    version: str
    difference: float  # from torus's answer, as a share of its largest value


def load_peer(peer: str) -> str:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"  # or JAX would take most of the GPU for itself
    return str(importlib.import_module(f"peer_{peer}").VERSION)


def prepare(peer: str, job: Job, device: str, answers: Path) -> Checked:
    """Checks the peer's answer, and keeps its program for time_round()."""
    version = load_peer(peer)
    build = importlib.import_module(f"peer_{peer}").Program
    problem = load_problem(job, device, answers)
    program = build(problem, job.checked_rounds)
    program.run()
    pairs = zip(program.results(), load_expected(job, answers), strict=True)
    difference = float(np.max([np.abs(ours - right).max() / np.abs(right).max() for ours, right in pairs]))
    if not difference <= job.tolerance:
        raise ValueError(f"its answer differs from torus's by {difference:.1e}, over {job.tolerance:.0e}")
    programs[job] = program if job.timed_rounds == job.checked_rounds else build(problem, job.timed_rounds)
    return Checked(version, difference)


def time_round(job: Job) -> float:
    """The median nanoseconds of a round."""
    program = programs.pop(job)
    warm = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < warm:
        program.run()
    samples = []
    for _ in range(SAMPLES):
        start = time.perf_counter_ns()
        program.run()
        samples.append((time.perf_counter_ns() - start) / job.timed_rounds)
    return statistics.median(samples)


class Worker:
    """The other end: calls the functions above in a process of its own, one call at a time."""

    def __init__(self, peer: str, limit_seconds: float) -> None:
        self.peer = peer
        self.limit_seconds = limit_seconds
        self.process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
        self.pid = self.process.submit(os.getpid)
        self.process.submit(load_peer, peer)  # a head start; prepare() reports a failure

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        try:
            return self.process.submit(function, *arguments).result(self.limit_seconds)
        except TimeoutError:
            os.kill(self.pid.result(), signal.SIGKILL)  # left running, it would spoil the others' times
            raise RuntimeError(f"no answer within {self.limit_seconds:g} s") from None

    def close(self) -> None:
        self.process.shutdown(wait=False, cancel_futures=True)
