"""Times torus beside PyTorch, JAX, Numba and Thrust on the same jobs, after checking their answers."""
import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import Callable

from jobs import JOBS, Job
from table import Row, Table
from torus_program import Torus
from worker import Worker, prepare, time_round

PEERS = sorted({peer for job in JOBS for peer in job.peers})
Entries = dict[tuple[Job, str], tuple[Worker, Row]]


def list_of(known: list[str]) -> Callable[[str], list[str]]:
    def names(text: str) -> list[str]:
        for name in text.split(","):
            if name not in known:
                raise argparse.ArgumentTypeError(f"'{name}' is none of {', '.join(known)}")
        return text.split(",")

    return names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [job.name for job in JOBS]
    parser.add_argument("--torus", default=str(Path(__file__).resolve().parents[2] / "build/torus"),
                        help="the program (default: build/torus)")
    parser.add_argument("--jobs", type=list_of(names), default=names, help=f"some of {', '.join(names)}")
    parser.add_argument("--peers", type=list_of(PEERS), default=PEERS, help=f"some of {', '.join(PEERS)}")
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda",
                        help="cpu tries every job at a tiny size, to test this script without a GPU")
    parser.add_argument("--limit", type=float, default=120, metavar="SECONDS",
                        help="the longest that one step may take (default: 120)")
    parser.add_argument("--bench-options", type=shlex.split, default=[], metavar="TEXT",
                        help="more options for torus bench, such as --bench-options='--repeats 3'")
    parser.add_argument("-o", "--output", type=Path, default=Path("results/peers"), metavar="DIR",
                        help="for peers.csv and torus's own measurements (default: results/peers)")
    options = parser.parse_args()
    if not shutil.which(options.torus):
        parser.error(f"{options.torus} is not a program; build torus first, or name it with --torus")
    if any(options.output.glob("*")):
        parser.error(f"{options.output} is not empty; name another folder with -o")
    return options


def cpu_name() -> str:
    lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
    return next((line.split(": ", 1)[1] for line in lines if line.startswith("model name")), "CPU")


@cache
def gpu_name() -> str:
    query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
    try:
        names = subprocess.check_output(query, text=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"No GPU was found ({error}). --device cpu tries the jobs without one.")
    return names.splitlines()[0]


def prepare_all(jobs: list[Job], torus: Torus, options: argparse.Namespace, stack: ExitStack) -> Entries:
    """Compiles and checks every peer's every job on all cores. Nothing is timed until all that is over."""
    cores = len(os.sched_getaffinity(0))
    shares: dict[Worker, list[Job]] = {}
    for peer in options.peers:
        its_jobs = [job for job in jobs if peer in job.peers]
        count = min(len(its_jobs), max(1, cores // 2))
        for first in range(count):
            worker = Worker(peer, options.limit)
            stack.callback(worker.close)
            shares[worker] = its_jobs[first::count]

    entries: Entries = {}
    answers: dict[Job, Future[None]] = {}

    def prepare_share(worker: Worker) -> None:
        for job in shares[worker]:
            try:
                answers[job].result()
                checked = worker.call(prepare, worker.peer, job, options.device, Path(folder, job.name))
                row = Row(worker.peer, difference=checked.difference, setup=checked.version)
            except Exception as error:  # whatever goes wrong in one peer, the others go on
                row = Row.failure(worker.peer, error)
            entries[job, worker.peer] = worker, row

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(cores) as runs:
        answers.update({job: runs.submit(torus.save_answers, job, Path(folder, job.name))
                        for job in jobs if set(job.peers) & set(options.peers)})
        with ThreadPoolExecutor(len(shares) + 1) as threads:
            list(threads.map(prepare_share, shares))
    return entries


def time_peer(job: Job, worker: Worker, row: Row) -> Row:
    try:
        if row.status == "ok":
            row.ns_per_round = worker.call(time_round, job)
        return row
    except Exception as error:
        return Row.failure(row.tool, error)


def time_torus(job: Job, math: str, torus: Torus, output: Path) -> Row:
    tool = "torus" if math == "strict" else f"torus {math}"
    try:
        return torus.bench(job, math, tool, output / f"{job.name}-{math}")
    except (OSError, RuntimeError, ValueError, subprocess.TimeoutExpired) as error:
        return Row.failure(tool, error)


def main() -> int:
    options = parse_options()
    on_gpu = options.device == "cuda"
    jobs = [job if on_gpu else job.shrunk() for job in JOBS if job.name in options.jobs]
    devices = {job: gpu_name() if on_gpu and not job.on_cpu else cpu_name() for job in jobs}
    torus = Torus(options.torus, options.limit, options.bench_options)
    options.output.mkdir(parents=True, exist_ok=True)
    print("On " + " and ".join(dict.fromkeys(devices.values())), flush=True)

    with ExitStack() as stack:
        start = time.monotonic()
        entries = prepare_all(jobs, torus, options, stack)
        print(f"Compiled and checked the peers in {time.monotonic() - start:.0f} s", file=sys.stderr)
        table = Table(stack.enter_context((options.output / "peers.csv").open("w", encoding="utf-8")))
        for job in jobs:
            peers = [time_peer(job, *entries[job, peer]) for peer in job.peers if peer in options.peers]
            fastest = min((row.ns_per_round for row in peers if row.ns_per_round), default=None)
            for row in peers:
                table.add(job, devices[job], row, fastest)
            for math in job.maths:
                table.add(job, devices[job], time_torus(job, math, torus, options.output), fastest)
    return 1 if table.failed else 0


if __name__ == "__main__":
    sys.exit(main())
