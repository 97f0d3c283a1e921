#!/usr/bin/env python3
"""Runs itkcl-benchmark, times CuPy on the same pixels where it is installed, and prints a table and JSON.

Options that are not listed here go to the program: --size, --only, --runs and --no-itk.
"""

import argparse
import importlib
import importlib.util
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Record = dict[str, Any]

COLUMNS = [
    ("Resident", "resident_ms"),
    ("Host to host", "host_ms"),
    ("ITK CPU", "itk_ms"),
    ("CuPy resident", "cupy_resident_ms"),
    ("CuPy host to host", "cupy_host_ms"),
]


def time_cupy(record: Record, folder: Path) -> None:
    """Adds CuPy's times to a row, and the share of its values that differ from ours by over 1% of the largest."""
    cp = importlib.import_module("cupy")
    np = importlib.import_module("numpy")
    peer = record["cupy"]

    def load(name: str, dtype: str) -> Any:
        return np.fromfile(folder / name, dtype="float32" if dtype == "float" else dtype)

    def ball(radius: int) -> Any:
        z, y, x = np.ogrid[-radius : radius + 1, -radius : radius + 1, -radius : radius + 1]
        return cp.asarray(x * x + y * y + z * z <= (radius + 0.5) ** 2)

    def median_ms(run: Callable[[], object]) -> float:
        times = []
        for _ in range(4):
            start = time.perf_counter()
            run()
            cp.cuda.Device().synchronize()
            times.append(time.perf_counter() - start)
        return 1000 * statistics.median(times[1:]) / int(peer["iterations"])

    names = {"cp": cp, "ndi": importlib.import_module("cupyx.scipy.ndimage"), "ball": ball}
    function = eval(f"lambda a: {peer['expression']}", names)
    host = load("input.raw", peer["input_type"]).reshape(record["size"][::-1])
    resident = cp.asarray(host)
    record["cupy_resident_ms"] = median_ms(lambda: function(resident))
    record["cupy_host_ms"] = median_ms(lambda: cp.asnumpy(function(cp.asarray(host))))
    ours = cp.asarray(load("output.raw", peer["output_type"])).astype("float32")
    theirs = function(resident).ravel().astype("float32")
    record["cupy_differing_share"] = float((abs(ours - theirs) > 0.01 * abs(ours).max()).mean())


def measure(program: str, options: list[str]) -> tuple[list[Record], int]:
    """Gives the rows and the program's exit status."""
    records = []
    with tempfile.TemporaryDirectory() as folder:
        export = ["--export", folder] if importlib.util.find_spec("cupy") else []
        pipe = subprocess.PIPE
        with subprocess.Popen([program, *options, *export], stdin=pipe, stdout=pipe, text=True) as process:
            assert process.stdin and process.stdout
            for line in process.stdout:
                records.append(json.loads(line))
                if "cupy" in records[-1]:
                    time_cupy(records[-1], Path(folder))
                    print(file=process.stdin, flush=True)
    return records, process.returncode


def print_table(records: list[Record], with_kernels: bool) -> None:
    print(f"{records[0]['device']}, {'x'.join(map(str, records[0]['size']))}, milliseconds\n")
    print("| | " + " | ".join(title for title, _ in COLUMNS) + " | Against ITK |")
    print("|---" * (len(COLUMNS) + 2) + "|")
    for record in records:
        times = [f"{record[key]:.{2 if record[key] < 100 else 0}f}" if key in record else "" for _, key in COLUMNS]
        print(f"| {record['name']} | {' | '.join(times)} | {record['check']} |")
    for record in records if with_kernels else []:
        kernels = ", ".join(f"{name} {ms:.3f}" for name, ms in record.get("kernels_ms", {}).items())
        print(f"{record['name']}: {kernels}; {record['peak_bytes_per_voxel']:.1f} bytes per voxel")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(Path(__file__).parents[2] / "build/bin/itkcl-benchmark"))
    parser.add_argument("--json", type=Path, help="write the JSON here, and not after the table")
    parser.add_argument("--kernels", action="store_true", help="also print each row's time by kernel")
    arguments, options = parser.parse_known_args()
    records, status = measure(arguments.program, options)
    if not records:
        print("No row was measured.", file=sys.stderr)
        return status or 2
    print_table(records, arguments.kernels)
    if arguments.json:
        arguments.json.write_text(json.dumps(records, indent=2) + "\n")
    else:
        print(f"\n{json.dumps(records)}")
    return status


if __name__ == "__main__":
    sys.exit(main())
