#!/usr/bin/env python3
"""Runs every benchmark, and renews docs/performance.csv and all that pages.py makes from it.

A suite's rows for a kind of device replace the former ones as soon as they are measured, and all others stay. Only a
whole run without a failure also drops the rows that no benchmark gives any more.
"""

import argparse
import datetime
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import figures
import pages

HERE = Path(__file__).resolve().parent

# Where each runs, its command, and the options that make it tiny. {bin}, {data} and the like are filled in.
BENCHMARKS = {
    "everyday": ("GPU", "everyday.py {scan} {picture}", "--enlargement 1 --edge 128 --only 64² touching Fast"),
    "classes": (
        "GPU CPU",
        "benchmark.py --program {bin}/itkcl-benchmark --size {edge} 4096,4096 --itk-patience 20",
        "--size 17 --only Copy",
    ),
    "process": ("GPU CPU", "whole_process.py --program {bin}/itkcl", "--size 32 --repeats 1"),
    "batches": ("GPU", "many_files.py {scan} --program {bin}/itkcl", "--count 1 --repeats 1"),
    "jobs": ("GPU CPU", "jobs.py {data} --devices {device}", "--shrink 6 --only bone"),
    "simpleitk": ("GPU CPU", "accelerated_script.py", "--only smallest --runs 1"),
    "python": ("GPU CPU", "python_chain.py --program {bin}/itkcl-benchmark", "--size 32 --runs 1"),
    "registration": (
        "GPU CPU",
        "registration.py --program {bin}/itkcl-benchmark-registration",
        "--edge 48 --seconds 1",
    ),
    "syn": ("GPU", "{bin}/itkcl-benchmark-syn", "16"),
    "large": ("GPU", "{bin}/itkcl-benchmark-large", "2 16M"),
    "files": ("GPU", "large_files.py --program {bin}/itkcl", "--edge 32 --slices 500"),
    "dask": ("CPU", "dask_memory.py", "laplacian --side 16 --chunk 16"),
}

# Of the classes' volumes. On two cores, ITK takes half an hour over those of 512³.
EDGES = {"gpu": 512, "cpu": 256}


def add_printed(name: str, said: str) -> None:
    """The C++ programs only print their figures."""
    if name == "syn":
        ours, theirs = map(float, re.findall(r": (\S+) s\b", said))
        figures.add(
            "SyN", "Neighbourhood correlation, 40×20×10 iterations", "s", ours, said.splitlines()[-1], ITK=theirs
        )
    if name == "large":
        for work, seconds, note in re.findall(r"^(.* budget): (\S+) s, (.*)", said, re.M):
            figures.add("Past the budget", work, "s", float(seconds), note)


def measure(name: str, device: str, arguments: argparse.Namespace) -> list[figures.Figure]:
    """Gives no rows if the benchmark fails, as it does when a result is wrong."""
    _, command, tiny = BENCHMARKS[name]
    data = arguments.data
    places = {"scan": data / "mr_brain/ch2.nii.gz", "picture": data / "microscopy/img2d.tif", "data": data}
    words = [word.format(bin=arguments.bin, device=device, edge=EDGES[device], **places) for word in command.split()]
    words = [sys.executable, str(HERE / words[0]), *words[1:]] if words[0].endswith(".py") else words
    words += tiny.split() if arguments.tiny else []
    # The peers run on GPUs only.
    words += ["--no-peers"] if device == "cpu" and name in ("everyday", "classes") else []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "figures.jsonl")
        os.environ.update({figures.FILE_VARIABLE: str(file), "ITKCL_DEVICE": device})
        process = subprocess.run(words, stdout=subprocess.PIPE, encoding="utf-8")
        print(process.stdout, flush=True)
        if process.returncode != 0:
            return []
        add_printed(name, process.stdout)
        return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def device_name(program: Path, device: str) -> str | None:
    """None if the machine has no such device."""
    variables = os.environ | {"ITKCL_DEVICE": device}
    said = subprocess.run([program, "devices"], env=variables, capture_output=True, encoding="utf-8").stdout
    found = re.search(r"^\d+: (.*) \(default\)$", said, re.M)
    if not found:
        return None
    # PoCL puts its back end and the instruction set before the processor's name.
    return re.sub(r"^(pthread|cpu)-[a-z0-9-]+-", "PoCL on ", f"{found[1]}, {os.cpu_count()} cores")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real images")
    parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    parser.add_argument("--kinds", nargs="+", choices=("GPU", "CPU"), default=["GPU", "CPU"], help="of device")
    parser.add_argument("--bin", type=Path, default=pages.ROOT / "build/bin", help="the folder of the programs")
    parser.add_argument("--root", type=Path, default=pages.ROOT, help="the folder that has README.md and docs")
    parser.add_argument(
        "--tiny", action="store_true", help="a test of these scripts: all on tiny images, on any device"
    )
    arguments = parser.parse_args()
    if arguments.tiny and arguments.root.resolve() == pages.ROOT:
        parser.error("--tiny needs a copy of the pages as --root.")

    rows, failures = pages.read(arguments.root), []
    today = datetime.date.today().isoformat()
    for kind in arguments.kinds:
        if not (device := device_name(arguments.bin / "itkcl", kind.lower())):
            failures.append(f"all on a {kind}, because there is none")
            continue
        for name in (name for name in arguments.only if kind in BENCHMARKS[name][0] or arguments.tiny):
            if not (new := measure(name, kind.lower(), arguments)):
                failures.append(f"{name} on {device}")
            replaced = {(row["suite"], kind) for row in new}
            rows = [row for row in rows if (row["suite"], row["kind"]) not in replaced]
            rows += [
                dict.fromkeys(figures.COLUMNS, "") | row | {"kind": kind, "device": device, "date": today}
                for row in new
            ]
            pages.write(arguments.root, rows)
        if not failures and set(arguments.only) == set(BENCHMARKS):
            rows = [row for row in rows if row["kind"] != kind or row["date"] == today]
            pages.write(arguments.root, rows)
    if failures:
        print(f"These keep their former figures: {'; '.join(failures)}.", file=sys.stderr)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
