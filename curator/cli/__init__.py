"""The command line: each command parses, calls the core, and prints."""

import gc
import os
import sys
from contextlib import suppress
from pathlib import Path


def main() -> int:
    """The program's entry point. Child processes pass through here, so it imports late."""
    _tune_process()
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    from curator.cli.program import run

    status = run()
    gc.freeze()  # Spares a last, useless search for cycles as Python exits.
    return status


def _tune_process() -> None:
    """Settings for speed. numpy reads its own only as it loads."""
    # Our matrices are small: more threads only wait for each other, tenfold on a busy computer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # On Linux, numpy's AVX-512 sort is five times as slow as its AVX2 one on AMD's Zen 4, though
    # faster on Intel's processors. numpy passes over the names that it does not know.
    with suppress(OSError), Path("/proc/cpuinfo").open("rb") as processors:
        if b"AuthenticAMD" in processors.read(200):
            os.environ.setdefault("NPY_DISABLE_CPU_FEATURES", "X86_V4 AVX512_ICL AVX512_SPR")
    # By default Python looks for cycles every 700 objects: a tenth of start-up and of scoring.
    gc.set_threshold(50_000)
