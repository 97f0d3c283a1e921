#!/usr/bin/env python3
"""Times `itkcl run` from file to file on a large MetaImage and on a tenth of it, with its peak resident memory.

The images repeat along z, so the check is that the result's first slices are the same for both, and that it repeats.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import figures

PERIOD = 16
STEPS = ["Median", "DiscreteGaussian", "Variance=4", "Type=float", "BinaryThreshold", "LowerThreshold=0"]


def write_volume(header: Path, edge: int, slices: int) -> None:
    data = header.with_suffix(".raw")
    fields = f"NDims = 3\nDimSize = {edge} {edge} {slices}\nElementType = MET_SHORT\nElementDataFile = {data.name}\n"
    header.write_text(f"ObjectType = Image\n{fields}")
    with data.open("wb") as stream:
        planes = [random.Random(z).randbytes(2 * edge * edge) for z in range(PERIOD)]
        for z in range(slices):
            stream.write(planes[z % PERIOD])


def measure(program: str, folder: Path, edge: int, slices: int, memory: str) -> tuple[float, bytes]:
    """Gives the seconds, and one period of the result."""
    write_volume(folder / "in.mhd", edge, slices)
    start = time.perf_counter()
    process = subprocess.Popen([program, "run", "--memory", memory, folder / "in.mhd", folder / "out.mhd", *STEPS])
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit("itkcl failed.")
    print(f"{edge}x{edge}x{slices} int16: {seconds:.1f} s, peak resident memory {usage.ru_maxrss / 1024:.0f} MiB")
    if slices > 3 * PERIOD:
        work = f"{slices * 2 * edge**2 / 2**30:.2g} GiB"
        figures.add("Files, streamed", work, "s", seconds)
        figures.add("Files, streamed", f"The host's memory for {work}", "MiB", usage.ru_maxrss / 1024)
    with (folder / "out.raw").open("rb") as stream:
        size = PERIOD * edge * edge
        stream.seek(size)
        period = stream.read(size)
        if not all(stream.read(size) == period for _ in range(slices // PERIOD - 3)):
            sys.exit("WRONG: the result does not repeat.")
    return seconds, period


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(Path(__file__).parents[2] / "build/bin/itkcl"))
    parser.add_argument("--edge", type=int, default=2048, help="of a slice")
    parser.add_argument("--slices", type=int, default=2048, help="by default 8 MiB each; at least 480")
    parser.add_argument("--memory", default="512M")
    parser.add_argument("--folder", help="where the files go; it needs 12 MiB per slice")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        print("Warming the kernel cache:")
        measure(arguments.program, Path(folder), arguments.edge, 3 * PERIOD, arguments.memory)
        small, expected = measure(
            arguments.program, Path(folder), arguments.edge, round(arguments.slices / 10), arguments.memory
        )
        large, result = measure(arguments.program, Path(folder), arguments.edge, arguments.slices, arguments.memory)
    if result != expected:
        sys.exit("WRONG: the two results differ.")
    print(f"Ten times the voxels took {large / small:.1f} times as long.")


if __name__ == "__main__":
    main()
