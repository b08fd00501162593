"""JAX: all rounds in one compiled loop, unrolled since each pass of a loop on a GPU returns to the host."""
from typing import Any

import jax
import numpy as np

from jobs import Arrays, Problem

VERSION = jax.__version__
UNROLL = {"cuda": 50, "cpu": 1}  # for a CPU, XLA drops the barrier below and then compiles for minutes

jax.config.update("jax_enable_x64", True)


class Program:
    def __init__(self, problem: Problem, rounds: int) -> None:
        def all_rounds(start: Arrays, constants: Arrays) -> Any:
            def one_round(_: Any, state: Arrays) -> Any:
                # Left alone, XLA fuses the unrolled rounds and computes each neighbour again and again.
                return jax.lax.optimization_barrier(problem.step(jax.numpy, *state, *constants))

            return jax.lax.fori_loop(0, rounds, one_round, start, unroll=min(rounds, UNROLL[problem.device]))

        self.arguments = jax.device_put((problem.state, problem.constants), jax.devices(problem.device)[0])
        self.compiled = jax.jit(all_rounds).lower(*self.arguments).compile()
        self.state: Arrays = ()

    def run(self) -> None:
        self.state = jax.block_until_ready(self.compiled(*self.arguments))

    def results(self) -> Arrays:
        return tuple(map(np.asarray, self.state))
