"""One function over many files."""

from __future__ import annotations

import collections
import math
import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

from . import _core
from ._image import Image, read

Name: TypeAlias = str | os.PathLike[str]

# The most bytes of the images that wait to be filtered, and of those that wait to be written.
_MOST_BYTES = 512 << 20


def _read_all(paths: list[Path]) -> list[Image]:
    return [read(path) for path in paths]


def _write(image: Image, path: Path) -> dict[str, Any]:
    path.parent.mkdir(parents=True, exist_ok=True)
    image.write(path)
    return image.results


def _room_for(images: list[Image], jobs: int) -> int:
    """How many files like these may wait."""
    sizes = [image.dtype.itemsize * math.prod(image.shape) for image in images]
    return max(1, min(jobs, _MOST_BYTES // max(1, sum(sizes))))


def batch(
    function: Callable[..., Image],
    inputs: Name | Iterable[Name],
    outputs: Name,
    *,
    others: Mapping[str, Name] | None = None,
    skip_existing: bool = False,
    progress: bool = True,
    jobs: int | None = None,
) -> dict[str, Any]:
    """Writes function(image) for each of many files. Other threads read and write while it computes.

    A file that fails does not stop the others, and a RuntimeWarning lists them at the end. If an output would replace
    an input or another output, ValueError is raised before anything is written.

    >>> itkcl.batch(itkcl.median, "scans/{id}.nii.gz", "out/{id}.nii.gz")

    Parameters
    ----------
    function
        Takes an itkcl.Image and returns one. It is called on this thread, in the order of the inputs.
    inputs
        A path with wildcards, which are names in braces or stars; or a list of paths, for which {name} is each one's
        name without its extension.
    outputs
        A path with the same wildcards, or a folder.
    others
        Further images for the function's keywords, such as {"mask_image": "masks/{id}.nii.gz"}.
    skip_existing
        Whether to pass over an input whose output is there.
    progress
        Whether to count the files on standard error.
    jobs
        The most files that are read at once, and that are written at once.

    Returns
    -------
    "written" maps each input's path to the `results` of its output, "failed" maps one to its exception, and "skipped"
    lists them.
    """
    if not callable(function):
        raise TypeError(f"batch() takes a function first, not {type(function).__name__}.")
    jobs = min(8, max(2, (os.cpu_count() or 1) // 2)) if jobs is None else jobs
    if jobs < 1:
        raise ValueError(f"jobs={jobs} is not valid. It must be at least 1.")
    others = others or {}
    sources = inputs if isinstance(inputs, str | os.PathLike) else list(inputs)
    plan = _core.plan_batch(sources, outputs, list(others.values()))
    report: dict[str, Any] = {"written": {}, "skipped": [], "failed": {}}
    waiting: collections.deque[tuple[Path, Path, list[Path]]] = collections.deque()
    for item in plan:
        report["skipped"].append(item[0]) if skip_existing and item[1].is_file() else waiting.append(item)

    def settle(source: Path, outcome: Future[dict[str, Any]]) -> None:
        if (error := outcome.exception()) is None:
            report["written"][source] = outcome.result()
        else:
            # Its frames would keep their images.
            traceback.clear_frames(error.__traceback__)
            report["failed"][source] = error
        if progress:
            ended = sum(map(len, report.values()))
            print(
                f"\ritkcl: {ended} of {len(plan)} files", end="\n" * (ended == len(plan)), file=sys.stderr, flush=True
            )

    reads: collections.deque[tuple[Path, Path, Future[list[Image]]]] = collections.deque()
    writes: collections.deque[tuple[Path, Future[dict[str, Any]]]] = collections.deque()
    ahead = behind = 1

    def start(target: Path, reading: Future[list[Image]]) -> Future[dict[str, Any]]:
        nonlocal ahead, behind
        first, *rest = reading.result()
        result = function(first, **dict(zip(others, rest, strict=True)))
        if not isinstance(result, Image):
            raise TypeError(f"The function must return an itkcl.Image, not {type(result).__name__}.")
        ahead, behind = _room_for([first, *rest], jobs), _room_for([result], jobs)
        return pool.submit(_write, result, target)

    pool = ThreadPoolExecutor(2 * jobs + 1)
    try:
        while waiting or reads:
            while waiting and len(reads) <= ahead:
                source, target, further = waiting.popleft()
                reads.append((source, target, pool.submit(_read_all, [source, *further])))
            source, target, reading = reads.popleft()
            try:
                writes.append((source, start(target, reading)))
            except Exception as error:
                writes.append((source, Future()))
                writes[-1][1].set_exception(error)
            while writes and (len(writes) > behind or writes[0][1].done() or not (waiting or reads)):
                settle(*writes.popleft())
    finally:
        pool.shutdown(cancel_futures=True)
    if report["failed"]:
        causes = "".join(f"\n  {source}: {error}" for source, error in report["failed"].items())
        warnings.warn(f"{len(report['failed'])} of {len(plan)} files failed:{causes}", RuntimeWarning, stacklevel=2)
    return report
