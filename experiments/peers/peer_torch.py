"""PyTorch: a round by torch.compile, and a hundred of them in a CUDA graph so that Python costs nothing."""
from typing import Any, Callable

import torch
import torch._inductor.config

from jobs import Arrays, Problem

VERSION = torch.__version__
ROUNDS_PER_GRAPH = 100

torch._dynamo.config.recompile_limit = 64  # each job is another compilation of the same function
torch._inductor.config.compile_threads = 1  # the jobs already compile side by side


def one_round(step: Callable[..., Arrays], *arrays: Any) -> Arrays:
    return step(torch, *arrays)


compiled_round = torch.compile(one_round, fullgraph=True, dynamic=False)


class Program:
    def __init__(self, problem: Problem, rounds: int) -> None:
        self.step = problem.step
        self.state = tuple(torch.tensor(array, device=problem.device) for array in problem.state)
        self.constants = tuple(torch.tensor(array, device=problem.device) for array in problem.constants)
        self.batch = min(rounds, ROUNDS_PER_GRAPH)
        self.batches = rounds // self.batch
        self.graph = None
        self.after(2)  # compiles and tunes, which cannot be done while a graph is captured
        if problem.device == "cuda":
            self.graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(self.graph):
                self.run_batch()

    def after(self, rounds: int) -> Arrays:
        state = self.state
        for _ in range(rounds):
            state = compiled_round(self.step, *state, *self.constants)
        return state

    def run_batch(self) -> None:
        for field, new in zip(self.state, self.after(self.batch)):
            field.copy_(new)

    def run(self) -> None:
        for _ in range(self.batches):
            if self.graph:
                self.graph.replay()
            else:
                self.run_batch()
        if self.graph:
            torch.cuda.synchronize()

    def results(self) -> Arrays:
        return tuple(field.cpu().numpy() for field in self.state)
