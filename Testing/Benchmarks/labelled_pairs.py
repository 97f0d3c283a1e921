#!/usr/bin/env python3
"""Registers pairs of labelled scans in both directions, beside greedy and ANTs, and prints their mean Dice and times.

The folder has NAME_t1.nii.gz and NAME_labels.nii.gz for each scan. A peer is left out unless its package is installed:
picsl_greedy, or antspyx. Times are of one registration with its linear stages, and with compiled kernels.
"""

import argparse
import contextlib
import functools
import importlib
import importlib.util
import io
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import itkcl

# FreeSurfer's structures that VoxelMorph's evaluation scores. Its parcels of the cortex are merged into 3 and 42.
STRUCTURES = [2, 3, 4, 7, 8, 10, 11, 12, 13, 14, 15, 16, 17, 18, 24, 28, 31]
STRUCTURES += [41, 42, 43, 46, 47, 49, 50, 51, 52, 53, 54, 60, 63]
HIPPOCAMPI = [("001", "102"), ("026", "135"), ("050", "157"), ("083", "176")]
SETS = {
    "Brains": ([("brain_vxm", "brain_ecog")], STRUCTURES),
    "Hippocampi": ([(f"hippocampus_{a}", f"hippocampus_{b}") for a, b in HIPPOCAMPI], [1, 2]),
}


class Clock:
    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.cpu_seconds: list[float] = []

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        wall, cpu = time.perf_counter(), time.process_time()
        yield
        self.seconds.append(time.perf_counter() - wall)
        self.cpu_seconds.append(time.process_time() - cpu)


# From fixed.nii, moving.nii and labels.nii in a folder to the labels on the fixed grid.
Method = Callable[[Path, Clock], itkcl.Image]


def ours(stages: str, folder: Path, clock: Clock) -> itkcl.Image:
    fixed, moving, labels = (itkcl.read(folder / f"{name}.nii") for name in ("fixed", "moving", "labels"))
    itkcl.register(itkcl.read(folder / "fixed.nii"), itkcl.read(folder / "moving.nii"), stages=stages)
    with clock.running():
        result = itkcl.register(fixed, moving, stages=stages)
    return itkcl.resample(labels, transform=result, reference_image=fixed, interpolator="nearest")


def greedy(folder: Path, clock: Clock) -> itkcl.Image:
    program = importlib.import_module("picsl_greedy").Greedy3D()
    shared = f"-i {folder}/fixed.nii {folder}/moving.nii -m NCC 2x2x2 -n 100x50x10 -V 0"
    with clock.running():
        program.execute(f"{shared} -a -ia-image-centers -o {folder}/affine.txt", out=io.StringIO())
        program.execute(f"{shared} -it {folder}/affine.txt -o {folder}/warp.nii", out=io.StringIO())
    labels = f"-ri NN -rm {folder}/labels.nii {folder}/carried.nii"
    program.execute(f"-rf {folder}/fixed.nii {labels} -r {folder}/warp.nii {folder}/affine.txt", out=io.StringIO())
    return itkcl.read(folder / "carried.nii")


def syn(metric: str, folder: Path, clock: Clock) -> itkcl.Image:
    ants = importlib.import_module("ants")
    fixed, moving = (ants.image_read(str(folder / f"{name}.nii")) for name in ("fixed", "moving"))
    settings = {"syn_metric": "CC", "syn_sampling": 2, "reg_iterations": (100, 50, 10)} if metric == "CC" else {}
    with clock.running():
        files = ants.registration(fixed, moving, "SyN", outprefix=f"{folder}/", **settings)["fwdtransforms"]
    grid = itkcl.read(folder / "fixed.nii")
    return itkcl.resample(
        itkcl.read(folder / "labels.nii"), transform=files, reference_image=grid, interpolator="nearest"
    )


# The package that each needs, and the sets that it takes. ANTs's local correlation is too slow for the brains.
METHODS: dict[str, tuple[str, Method, list[str]]] = {
    "Ours, rigid,affine": ("itkcl", functools.partial(ours, "rigid,affine"), list(SETS)),
    "Ours, rigid,affine,bspline": ("itkcl", functools.partial(ours, "rigid,affine,bspline"), list(SETS)),
    "Ours, rigid,affine,dense": ("itkcl", functools.partial(ours, "rigid,affine,dense"), list(SETS)),
    "greedy, correlation of radius 2, 100x50x10": ("picsl_greedy", greedy, list(SETS)),
    "ANTs SyN, default": ("ants", functools.partial(syn, "default"), list(SETS)),
    "ANTs SyN, correlation of radius 2, 100x50x10": ("ants", functools.partial(syn, "CC"), ["Hippocampi"]),
}


def merged(path: Path) -> itkcl.Image:
    return itkcl.expression(itkcl.read(path), formula="a >= 2000 ? 42 : a >= 1000 ? 3 : a", dtype="uint8")


def dice(first: itkcl.Image, second: itkcl.Image, labels: list[int]) -> float:
    a, b = (np.asarray(image).astype(np.uint8).ravel() for image in (first, second))
    both, in_a, in_b = (np.bincount(values, minlength=256)[labels] for values in (a[a == b], a, b))
    return float(np.mean(2 * both / (in_a + in_b)))


def score(data: Path, name: str, method: Method, clock: Clock) -> float:
    pairs, labels = SETS[name]
    scores = []
    for fixed, moving in pairs + [(second, first) for first, second in pairs]:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            itkcl.read(data / f"{fixed}_t1.nii.gz").write(folder / "fixed.nii")
            itkcl.read(data / f"{moving}_t1.nii.gz").write(folder / "moving.nii")
            merged(data / f"{moving}_labels.nii.gz").write(folder / "labels.nii")
            scores.append(dice(merged(data / f"{fixed}_labels.nii.gz"), method(folder, clock), labels))
    return statistics.mean(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of scans")
    parser.add_argument("--only", nargs="+", default=[""], help="the methods whose names hold one of these words")
    parser.add_argument("--sets", nargs="+", default=list(SETS), choices=list(SETS))
    arguments = parser.parse_args()
    print(f"Ours runs on {itkcl.statistics()['device']}, and the peers on the CPU.\n")
    print("| Method | Set | Mean Dice | Seconds | CPU seconds |\n|---|---|---|---|---|")
    for title, (package, method, sets) in METHODS.items():
        if importlib.util.find_spec(package) is None:
            print(f"{title} is left out: {package} is not installed.", file=sys.stderr)
        elif any(word in title for word in arguments.only):
            for name in (name for name in sets if name in arguments.sets):
                mean = score(arguments.data, name, method, clock := Clock())
                seconds, cpu_seconds = statistics.mean(clock.seconds), statistics.mean(clock.cpu_seconds)
                print(f"| {title} | {name} | {mean:.3f} | {seconds:.2f} | {cpu_seconds:.1f} |", flush=True)


if __name__ == "__main__":
    main()
