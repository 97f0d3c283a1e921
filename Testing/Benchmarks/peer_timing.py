"""Times a peer on the inputs that itkcl-benchmark has exported, in a process that can be stopped."""

import functools
import itertools
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from peers import LOADERS, Peer
from table import label, size_of

Record = dict[str, Any]

CORNER = 64


def mapped(file: Record) -> Any:
    return np.memmap(file["file"], "float32" if file["type"] == "float" else file["type"], "r")


def pixels_of(file: Record) -> Any:
    return np.array(mapped(file))


@functools.cache
def input_of(file: str, kind: str, shape: tuple[int, ...]) -> Any:
    return pixels_of({"file": file, "type": kind}).reshape(shape)


@functools.cache
def load(name: str, device: str) -> Peer:
    return LOADERS[name](device)


def version_of(name: str, device: str) -> str:
    return load(name, device).version


def median_ms(peer: Peer, run: Callable[[], object]) -> float:
    """Of as many runs as fill 30 ms, and at least three unless they are slow."""
    times: list[float] = []
    while sum(times) < 30 or (len(times) < 3 and sum(times) < 400):
        start = time.perf_counter()
        run()
        peer.wait()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def differing_share(theirs: Any, sample: Record) -> float | None:
    """The share of values that differ from ours by over 1% of the largest. Masks may use other values."""
    ours = pixels_of(sample).astype(float)
    theirs = theirs.ravel()[:: sample["stride"]].astype(float)
    if sample["type"] == "double" or ours.shape != theirs.shape:
        return None
    if len(np.unique(ours)) <= 2:
        return float(((ours != 0) != (theirs != 0)).mean())
    return float((abs(ours - theirs) > 0.01 * np.nanmax(abs(ours))).mean())


def time_row(name: str, record: Record) -> Record | None:
    peer = load(name, record["device"])
    if (function := peer.rows.get(record["name"])) is None:
        return None
    peer.release()
    host = [input_of(file["file"], file["type"], tuple(record["size"][::-1])) for file in record["inputs"]]
    resident = [peer.upload(array) for array in host]
    share = differing_share(peer.download(function(*resident)), record["sample"])
    through_host = (
        peer.pinned(function, host) if peer.pinned else lambda: peer.download(function(*map(peer.upload, host)))
    )
    return {
        "resident_ms": median_ms(peer, lambda: function(*resident)),
        "host_ms": median_ms(peer, through_host),
        "differing_share": share,
        "version": peer.version,
        "device": peer.device,
    }


def run_briefly(name: str, record: Record) -> None:
    peer = load(name, record["device"])
    if function := peer.rows.get(record["name"]):
        shape = tuple(record["size"][::-1])
        corner = (slice(CORNER),) * len(shape)
        inputs = (np.ascontiguousarray(mapped(file).reshape(shape)[corner]) for file in record["inputs"])
        peer.download(function(*map(peer.upload, inputs)))


def compile_peers(names: list[str], records: list[Record], patience: float) -> None:
    """Fills the peers' kernel caches side by side, which only saves time. Failures show when the rows are timed."""
    deadline = time.monotonic() + patience
    with multiprocessing.get_context("spawn").Pool(min(os.cpu_count() or 1, 16)) as pool:
        for job in [pool.apply_async(run_briefly, pair) for pair in itertools.product(names, records)]:
            job.wait(max(0, deadline - time.monotonic()))


def time_peer(name: str, records: list[Record], patience: float) -> None:
    """Adds the peer's figures to the records, or why it has none. What fails is not tried in further pixel types."""
    waiting = list(records)
    while waiting:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            pool.apply(version_of, (name, waiting[0]["device"]))
            while waiting:
                record = waiting.pop(0)
                try:
                    if figures := pool.apply_async(time_row, (name, record)).get(patience):
                        record[name] = figures
                        print(f"{label(record)}, {size_of(record)}: timed {name}", file=sys.stderr)
                except Exception as error:
                    is_late = isinstance(error, multiprocessing.TimeoutError)
                    record[name] = {"failure": f"no answer in {patience:g} s" if is_late else str(error)}
                    waiting = [other for other in waiting if other["name"] != record["name"]]
                    break
