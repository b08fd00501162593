"""What is compared, and what a peer has to provide."""
from dataclasses import dataclass, replace
from math import prod
from pathlib import Path
from typing import Any, Callable, Protocol

Array = Any  # NumPy's, PyTorch's or JAX's
Arrays = tuple[Array, ...]


@dataclass(frozen=True)
class Job:
    name: str
    model: str
    sides: tuple[int, ...]  # width first, as torus takes them
    precision: str = "f64"
    peers: tuple[str, ...] = ("torch", "jax")
    on_cpu: bool = False  # with one thread
    maths: tuple[str, ...] = ("strict",)
    checked_by: str = "cpu"  # the backend that gives the right answer
    checked_rounds: int = 3
    tolerance: float = 1e-12  # of the largest value; the peers fuse operations and reorder sums

    @property
    def source(self) -> str:
        """A file of the folder `models` beside this one, or else a shipped model's name."""
        file = Path(__file__).parent / "models" / f"{self.model}.torus"
        return str(file) if file.exists() else self.model

    @property
    def size(self) -> str:
        return "x".join(map(str, self.sides))

    @property
    def timed_rounds(self) -> int:
        """Enough rounds that the cost of one call from Python does not count."""
        nodes = prod(self.sides)
        return 1 if self.model == "long_sum" else 100 if nodes > 10**5 else 2000

    def shrunk(self) -> "Job":
        """The job at a size that a CPU finishes at once. Unequal sides show a mistaken axis."""
        return replace(self, sides=(24, 20, 16)[:len(self.sides)])


class Program(Protocol):
    """A fixed number of rounds of a job, compiled by a peer."""

    def run(self) -> None:
        """Does the rounds and waits for them."""

    def results(self) -> Arrays:
        """The changing fields after the first run, as NumPy arrays."""


@dataclass(frozen=True)
class Problem:
    job: Job
    device: str  # "cuda" or "cpu"
    step: Callable[..., Arrays]  # (array module, *state, *constants) to the next state
    state: Arrays
    constants: Arrays


def small_and_large(job: Job, large: tuple[int, ...]) -> list[Job]:
    return [job, replace(job, name=f"{job.name}_large", sides=large)]


SMALL, LARGE, HUGE = (100, 100), (4096, 4096), (8192, 8192)
JOBS = [
    *small_and_large(Job("yardstick", "yardstick", SMALL), HUGE),
    Job("yardstick_sum", "yardstick_sum", SMALL),
    Job("long_sum", "long_sum", (100_000, 100_000), peers=("thrust", "torch", "jax"),
        maths=("strict", "native"), checked_by="auto", checked_rounds=1, tolerance=1e-10),
    Job("yardstick_cpu", "yardstick", SMALL, peers=("numba",), on_cpu=True),
    # Chaos multiplies a difference in the last place by about a hundred in each round.
    *small_and_large(Job("thesis", "thesis", SMALL, tolerance=1e-6), LARGE),
    *small_and_large(Job("gray_scott", "gray_scott", SMALL), LARGE),
    *small_and_large(Job("nine_point", "nine_point", SMALL), LARGE),
    *small_and_large(Job("heat3d", "heat3d", (25, 20, 20)), (256, 256, 256)),
    *small_and_large(Job("yardstick_f32", "yardstick", SMALL, "f32", tolerance=1e-5), HUGE),
    Job("kuramoto", "kuramoto", LARGE, "f32", tolerance=1e-5),
    Job("reaction", "reaction", LARGE, "f32", maths=("strict", "native"), tolerance=1e-5),
    Job("star", "star", (384, 384, 384), "f32", tolerance=1e-5),
    Job("power_iteration", "power_iteration", LARGE),
    *small_and_large(Job("lattice_boltzmann", "lattice_boltzmann", SMALL, "f32", tolerance=1e-5),
                     (2048, 2048)),
]
