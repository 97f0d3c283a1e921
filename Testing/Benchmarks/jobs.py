#!/usr/bin/env python3
"""Times the jobs of Examples/jobs from file to file, beside SimpleITK and scikit-image, and compares the results."""

import argparse
import runpy
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import figures
import job_inputs
import job_peers
import numpy as np

import itkcl

EXAMPLES = Path(__file__).resolve().parents[2] / "Examples/jobs"
JOBS = ("brain", "network", "nuclei", "bone")

# A function's name and its files. A relative one is an earlier call's output.
Calls = list[tuple[str, list[Path]]]


def prepared(job: str, data: Path, work: Path, shrink: int) -> Calls:
    def resampled(name: str, spacing: float) -> Path:
        path = work / Path(name).name
        kind: Any = "label" if "labels" in name or "seg" in name else "linear"
        itkcl.resample(itkcl.read(data / name), output_spacing=spacing * shrink, interpolator=kind).write(path)
        return path

    if job == "brain":
        names = ("ecog_t1", "vxm_t1", "vxm_labels")
        return [("run", [resampled(f"labelled_pairs/brain_{name}.nii.gz", 1) for name in names])]
    if job == "network":
        ct, labels = (resampled(f"ct_abdomen/example_{name}.nii.gz", 0.75) for name in ("ct_sm", "seg"))
        return [("prepare", [ct, labels]), ("finish", [Path("labels.nii"), labels])]
    if job == "nuclei":
        job_inputs.write_nuclei(work, (max(100 // shrink, 26), max(512 // shrink, 64), max(512 // shrink, 72)))
        return [("run", [work / "stack.ome.tif", work / "psf.tif"])]
    job_inputs.write_bone(work / "bone.nii", 320 // shrink)
    return [("run", [work / "bone.nii"])]


def seconds(calls: Calls, folder: Path, run: Callable[..., object]) -> float:
    folder.mkdir(exist_ok=True)
    start = time.perf_counter()
    for name, files in calls:
        run(name, *(folder / file for file in files), folder)
    return time.perf_counter() - start


def agreement(job: str, ours: Path, theirs: Path) -> str:
    def both(name: str) -> Any:
        return [np.asarray(itkcl.read(folder / f"{name}.nii")) for folder in (ours, theirs)]

    def same_labels(name: str) -> str:
        a, b = both(name)
        return f"{np.mean((a == b)[(a != 0) | (b != 0)]):.2%} of labelled voxels agree"

    def difference(name: str) -> str:
        a, b = both(name)
        return f"`{name}` differs by {np.abs(a - b).sum() / np.abs(b).sum():.2%}"

    if job == "bone":
        a = np.loadtxt(ours / "solid.csv", delimiter=",", skiprows=1)[1:]
        b = np.loadtxt(theirs / "solid.csv", delimiter=",")
        lengths = " and ".join(str(skeleton.sum()) for skeleton in both("skeleton"))
        return f"Euler {a[2]:g} and {b[2]:g}; {difference('thickness')}; skeletons of {lengths} voxels"
    if job == "nuclei":
        return (
            f"{' and '.join(str(len(np.unique(each)) - 1) for each in both('nuclei'))} nuclei; {same_labels('cells')}"
        )
    image, labels = ("clean", "regions") if job == "brain" else ("image", "result")
    return f"{difference(image)}; {same_labels(labels)}"


def row_of(job: str, calls: Calls, work: Path, devices: list[str]) -> list[str]:
    theirs = seconds(
        calls, work / "theirs", lambda name, *files: vars(job_peers)[job if name == "run" else name](*files)
    )
    program = EXAMPLES / f"{job}.py"
    functions = runpy.run_path(str(program))
    cells = [job, f"{theirs:.3g}"]

    def afresh(name: str, *files: Path) -> None:
        subprocess.run([sys.executable, program, *[name] * (name != "run"), *files], check=True)

    for device in devices[::-1]:
        itkcl.configure(device=device)
        runs = [seconds(calls, work / "ours", lambda name, *files: functions[name](*files)) for _ in range(2)]
        cells.insert(2, f"{runs[-1]:.3g} ({theirs / runs[-1]:.1f})")
    whole = seconds(calls, work / "afresh", afresh)
    verdict = agreement(job, work / "ours", work / "theirs")
    note = f"A new process takes {whole:.3g}; {verdict}"
    figures.add("Whole jobs", job.capitalize(), "s", runs[-1], note, SimpleITK=theirs)
    return [*cells, f"{whole:.3g} ({theirs / whole:.1f})", verdict]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that has labelled_pairs and ct_abdomen")
    parser.add_argument("--only", nargs="+", default=JOBS, choices=JOBS)
    parser.add_argument("--devices", nargs="+", default=["gpu", "cpu"])
    parser.add_argument("--shrink", type=int, default=1, help="divides each image's sides")
    arguments = parser.parse_args()

    names = []
    for device in arguments.devices:
        itkcl.configure(device=device)
        names.append(itkcl.statistics()["device"])
    print("Seconds of the second run, and times as fast. The new process takes the default device.\n")
    print(f"| Job | Peers | {' | '.join(names)} | New process | Results |\n{'|---' * (len(names) + 4)}|")
    for job in arguments.only:
        with tempfile.TemporaryDirectory() as work:
            calls = prepared(job, arguments.data, Path(work), arguments.shrink)
            print(f"| {' | '.join(row_of(job, calls, Path(work), arguments.devices))} |", flush=True)


if __name__ == "__main__":
    main()
