"""The results, printed and written to peers.csv row by row, so that an interrupted run keeps what it has."""
import csv
from dataclasses import asdict, dataclass, fields
from typing import TextIO

from jobs import Job

FORMAT_VERSION = 1


@dataclass
class Row:
    tool: str
    status: str = "ok"  # as in torus's summary.csv: ok, skipped or failed
    ns_per_round: float | None = None
    speedup: float | None = None  # the fastest peer's time over this row's
    difference: float | None = None
    setup: str = ""  # a peer's version, or the flags that torus chose
    reason: str = ""

    @staticmethod
    def failure(tool: str, error: Exception) -> "Row":
        missing = isinstance(error, (ModuleNotFoundError, FileNotFoundError))
        reason = " ".join(f"{type(error).__name__}: {error}".split())
        return Row(tool, "skipped" if missing else "failed", reason=reason)


class Table:
    LINE = "{:<20} {:<14} {:<13} {:>14} {:>8}  {}"

    def __init__(self, file: TextIO) -> None:
        self.file = file
        self.failed = False
        self.writer = csv.writer(file, lineterminator="\n")
        self.writer.writerow(["format", "job", "size", "precision", "device", *(f.name for f in fields(Row))])
        print(self.LINE.format("job", "size", "tool", "ns per round", "speedup", "setup"), flush=True)

    def add(self, job: Job, device: str, row: Row, fastest_peer: float | None) -> None:
        if row.ns_per_round and fastest_peer:
            row.speedup = fastest_peer / row.ns_per_round
        self.failed |= row.status == "failed"
        cells = [f"{cell:.6g}" if isinstance(cell, float) else cell for cell in asdict(row).values()]
        self.writer.writerow([FORMAT_VERSION, job.name, job.size, job.precision, device, *cells])
        self.file.flush()
        time = f"{row.ns_per_round:,.0f}" if row.ns_per_round else row.status
        speedup = f"{row.speedup:.2f}x" if row.speedup else ""
        print(self.LINE.format(job.name, job.size, row.tool, time, speedup, row.reason[:200] or row.setup),
              flush=True)
