"""Time and memory of a whole process."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """The peak of the process and its children together, sampled 20 times a second."""
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cost(*arguments: object, cache: Path | str) -> Cost:
    """Run Python with these arguments and this cache folder."""
    import psutil

    start, peak = time.perf_counter(), 0
    command, environment = [sys.executable, *map(str, arguments)], os.environ | {"CITECTX_CACHE": str(cache)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        parent = psutil.Process(process.pid)
        while True:
            try:
                output, _ = process.communicate(timeout=0.05)
                break
            except subprocess.TimeoutExpired:
                try:
                    peak = max(peak, sum(each.memory_info().rss for each in [parent, *parent.children(recursive=True)]))
                except psutil.NoSuchProcess:
                    continue
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} ended with status {process.returncode}")
    return Cost(time.perf_counter() - start, peak / 1e6, output)
