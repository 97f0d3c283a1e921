#!/usr/bin/env python3
"""Times the five-step chain from NumPy to NumPy, beside the C++ classes on the same pixels. Prints one JSON object."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import figures
import numpy as np
import numpy.typing as npt

import itkcl


def chain(scan: npt.NDArray[np.int16]) -> npt.NDArray[np.uint32]:
    smooth = itkcl.discrete_gaussian(itkcl.median(scan, radius=1), variance=4, dtype="float32")
    mask = itkcl.binary_morphological_closing(itkcl.binary_threshold(smooth, lower_threshold=150), radius=3)
    return np.asarray(itkcl.connected_component(mask))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=Path(__file__).parents[2] / "build/bin/itkcl-benchmark")
    parser.add_argument("--size", type=int, default=512)
    parser.add_argument("--runs", type=int, default=15)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        command = [arguments.program, "--no-itk", "--only", "five-step", "--export", folder, "--stride", "1"]
        command += ["--size", str(arguments.size), "--runs", str(arguments.runs)]
        row = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        scan = np.fromfile(row["inputs"][0]["file"], np.int16).reshape([arguments.size] * 3)
        expected = np.fromfile(row["sample"]["file"], np.uint32).reshape(scan.shape)

    if not np.array_equal(chain(scan), expected):
        raise SystemExit("The labels differ from those of the C++ classes.")
    chain(scan)
    itkcl.statistics(reset=True)
    times = []
    for _ in range(arguments.runs):
        start = time.perf_counter()
        chain(scan)
        times.append(1000 * (time.perf_counter() - start))
    report = itkcl.statistics()
    work, note = f"The five-step chain on {arguments.size}³", f"Python takes {statistics.median(times):.3g} ms"
    figures.add("Python against C++", work, "times as long", statistics.median(times) / row["host_ms"], note)
    summary = {"device": report["device"], "cpp_ms": row["host_ms"], "python_ms": statistics.median(times)}
    print(json.dumps(summary | {key: report[key] / arguments.runs for key in ("uploads", "downloads")}))


if __name__ == "__main__":
    main()
