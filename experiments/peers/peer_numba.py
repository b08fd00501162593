"""Numba: the yardstick on one CPU thread, with the wrapping kept out of the loop that is vectorised."""
import numba
import numpy as np

from jobs import Array, Arrays, Problem

VERSION = numba.__version__


def yardstick(start: Array, k: Array, rounds: int) -> Array:
    height, width = start.shape
    old, new = start.copy(), np.empty_like(start)
    for _ in range(rounds):
        for y in range(height):
            north, south = old[y - 1], old[y + 1 if y + 1 < height else 0]
            here, out, constant = old[y], new[y], k[y]
            out[0] = ((north[0] + south[0] + here[1] + here[-1]) * 0.25) ** 2 + constant[0]
            # Counting from 0 shows that no index is negative, so Numba's test for that is compiled away.
            for x in range(width - 2):
                mean = (north[x + 1] + south[x + 1] + here[x + 2] + here[x]) * 0.25
                out[x + 1] = mean**2 + constant[x + 1]
            out[-1] = ((north[-1] + south[-1] + here[0] + here[-2]) * 0.25) ** 2 + constant[-1]
        old, new = new, old
    return old


compiled_yardstick = numba.njit(yardstick)


class Program:
    def __init__(self, problem: Problem, rounds: int) -> None:
        self.arguments = (*problem.state, *problem.constants, rounds)
        self.state: Arrays = ()

    def run(self) -> None:
        self.state = (compiled_yardstick(*self.arguments),)

    def results(self) -> Arrays:
        return self.state
