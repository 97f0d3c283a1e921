"""Prints the peak memory of a local cluster's workers, for an image and for one that is ten times as large.

Each job reads OME-Zarr and writes it, on a cluster of its own. Dask's spilling to disk is off.
"""

import argparse
import functools
import json
import resource
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import dask.array as da
import distributed
import figures
import numpy as np

import itkcl.dask

Steps = list[tuple[str, dict[str, Any]]]
OTSU: Steps = [("otsu_threshold", {"inside_value": 0, "outside_value": 1})]
JOBS: dict[str, Steps] = {
    "objects": [
        *OTSU,
        ("binary_fillhole", {}),
        ("connected_component", {}),
        ("relabel_component", {"minimum_object_size": 50}),
    ],
    "distance": [*OTSU, ("signed_maurer_distance_map", {})],
    "laplacian": [("laplacian_recursive_gaussian", {"sigma": 2})],
}


def write_blobs(path: Path, shape: tuple[int, int, int], chunk: int) -> None:
    z, y, x = (da.sin(da.arange(length, chunks=chunk, dtype="float32") / 9) for length in shape)
    itkcl.dask.Image((1000 * z[:, None, None] * y[:, None] * x) ** 2).write(path)


def peak_mebibytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def run(steps: Steps, folder: Path) -> None:
    image = itkcl.dask.read(folder / "in.zarr")
    itkcl.dask.map_steps(image, steps).write(folder / "out.zarr")
    if steps is JOBS["objects"]:
        itkcl.dask.measure(itkcl.dask.read(folder / "out.zarr"), image)


def peak_of(work: Callable[[], None], folder: Path) -> float:
    options: Any = {"host": "127.0.0.1", "dashboard_address": None, "memory_limit": 0, "local_directory": folder}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    with distributed.Client(n_workers=2, threads_per_worker=1, **options) as client:
        work()
        return float(np.max([*client.run(peak_mebibytes).values()]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", default=list(JOBS))
    parser.add_argument("--side", type=int, default=192, help="of the smaller image, a cube of floats")
    parser.add_argument("--chunk", type=int, default=64)
    arguments = parser.parse_args()
    side = arguments.side
    for shape in [(side, side, side), (side * 5 // 2, side * 2, side * 2)]:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            write_blobs(folder / "in.zarr", shape, arguments.chunk)
            for job in arguments.jobs:
                peak = peak_of(functools.partial(run, JOBS[job], folder), folder)
                row = {"job": job, "image_mib": 4 * int(np.prod(shape)) >> 20, "worker_mib": round(peak)}
                figures.add(
                    "Dask, a worker's memory", f"{job.capitalize()} of {row['image_mib']} MiB", "MiB", round(peak)
                )
                print(json.dumps(row), flush=True)


if __name__ == "__main__":
    main()
