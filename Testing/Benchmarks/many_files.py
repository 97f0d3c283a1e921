#!/usr/bin/env python3
"""Times batches over copies of one scan as whole processes, and checks each output against that of `itkcl run`.

The kernel cache is warm, and the inputs are in the page cache.
"""

import argparse
import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import figures


class Chain(NamedTuple):
    steps: str
    function: str
    """The same of an image x, in Python."""


CHAINS = {
    "The demo's five steps, to labels": Chain(
        "Median Radius=1 DiscreteGaussian Variance=4 Type=float BinaryThreshold LowerThreshold=100 "
        "BinaryMorphologicalClosing Radius=3 ConnectedComponent",
        "connected_component(binary_morphological_closing(binary_threshold(discrete_gaussian("
        "median(x, radius=1), variance=4, dtype='float32'), lower_threshold=100), radius=3))",
    ),
    "Orient, crop, blur and normalise, to floats": Chain(
        "DICOMOrient CropToForeground DiscreteGaussian Type=float Normalize",
        "normalize(discrete_gaussian(crop_to_foreground(dicom_orient(x)), dtype='float32'))",
    ),
}


def seconds(*command: str | Path) -> float:
    start = time.perf_counter()
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        sys.exit(result.stderr)
    return time.perf_counter() - start


def holds(path: Path, packed: bytes) -> bool:
    """ISA-L packs the same bytes in another way now and then, because its first hash is that of an address."""
    ours = path.read_bytes()
    return ours == packed or gzip.decompress(ours) == gzip.decompress(packed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scan", type=Path, help="a .nii.gz file, such as ch2.nii.gz")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[2] / "build/bin/itkcl")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    program = arguments.program
    print(f"| {arguments.count} files, median seconds | `itkcl batch` | `itkcl.batch` | One `itkcl run` |")
    print("|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(arguments.count):
            shutil.copy(arguments.scan, folder / f"scan{number}.nii.gz")
        inputs, outputs = folder / "scan{n}.nii.gz", folder / "out/{n}.nii.gz"
        single, report = folder / "single.nii.gz", folder / "report.json"
        for title, chain in CHAINS.items():
            run = [program, "run", arguments.scan, single, *chain.steps.split()]
            seconds(*run, "--report", report)
            expected = single.read_bytes()
            code = f"import sys; from itkcl import *; batch(lambda x: {chain.function}, *sys.argv[1:])"
            medians = []
            batch = [program, "batch", inputs, outputs, *chain.steps.split()]
            for command in (batch, [sys.executable, "-c", code, inputs, outputs]):
                times = []
                for _ in range(arguments.repeats):
                    times.append(seconds(*command))
                    if sum(holds(path, expected) for path in outputs.parent.iterdir()) != arguments.count:
                        sys.exit(f"WRONG: the outputs of {command[0]} are not those of itkcl run.")
                    shutil.rmtree(outputs.parent)
                medians.append(statistics.median(times))
            medians.append(statistics.median(seconds(*run) for _ in range(arguments.repeats)))
            note = f"In Python {medians[1]:.2f}; itkcl run takes {medians[2]:.2f} for one file"
            figures.add("Batches", f"{title}, {arguments.count} files", "s", medians[0], note)
            print("|", " | ".join([title, *(f"{median:.2f}" for median in medians)]), "|", flush=True)
        print(f"\n{json.loads(report.read_text())['device']} and {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
