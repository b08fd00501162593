"""Thrust: builds long_sum.cu as a library and calls it."""
import ctypes
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from jobs import Arrays, Problem


def nvcc(*arguments: str) -> str:
    program = shutil.which("nvcc") or "/usr/local/cuda/bin/nvcc"
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"nvcc failed: {done.stderr}")
    return done.stdout


VERSION = "CUDA " + re.findall(r"release ([\d.]+)", nvcc("--version"))[0]
SOURCE = Path(__file__).with_name("long_sum.cu")
TARGETS = {"cuda": "-arch=native", "cpu": "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP"}


class Program:
    def __init__(self, problem: Problem, rounds: int) -> None:
        width, height = problem.job.sides
        with tempfile.TemporaryDirectory() as folder:
            library = f"{folder}/long_sum.so"
            nvcc("-O3", "-std=c++17", "-shared", "-Xcompiler=-fPIC", TARGETS[problem.device],
                 f"-DWIDTH={width}", f"-DHEIGHT={height}", str(SOURCE), "-o", library)
            self.long_sum = ctypes.CDLL(library).long_sum
        self.long_sum.restype = ctypes.c_double
        self.rounds = rounds
        self.total = 0.0

    def run(self) -> None:
        for _ in range(self.rounds):
            self.total = self.long_sum()

    def results(self) -> Arrays:
        return (np.asarray(self.total),)
