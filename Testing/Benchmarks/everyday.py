#!/usr/bin/env python3
"""Times everyday calls from Python beside the best of CuPy, cuCIM, PyTorch and pyclesperanto, where installed."""

import argparse
import functools
import importlib
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import figures
import numpy as np
from everyday_rows import Call, Row, inputs_from, rows
from label_rows import label_inputs, label_rows
from peers import through_pinned
from structure_rows import structure_inputs, structure_rows

import itkcl

Record = dict[str, Any]


class Libraries:
    """Imports a peer's module when a row first asks for it."""

    def __getattr__(self, name: str) -> Any:
        known = {"cp": "cupy", "torch": "torch", "ndi": "cupyx.scipy.ndimage"}
        known |= {"signal": "cupyx.scipy.signal", "fft": "scipy.fft", "cle": "pyclesperanto"}
        setattr(self, name, importlib.import_module(known.get(name, f"cucim.skimage.{name}")))
        return getattr(self, name)


LIB = Libraries()
PEER_NAMES = {"cupy": "CuPy", "cucim": "cuCIM", "torch": "PyTorch", "cle": "pyclesperanto"}


def median_ms(run: Callable[[], object]) -> float:
    """After two runs that compile and fill the pools, of as many as fill 50 ms, and at least three unless slow."""
    times: list[float] = []
    while len(times) < 3 or sum(times[2:]) < 50 or (len(times) < 5 and sum(times[2:]) < 400):
        start = time.perf_counter()
        run()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[2:])


def time_ours(row: Row, arrays: list[Any]) -> float:
    if row.from_host:
        return median_ms(lambda: np.asarray(row.ours(*arrays)))
    images = [itkcl.Image(array) for array in arrays]
    return median_ms(lambda: result.compute() if isinstance(result := row.ours(*images), itkcl.Image) else result)


def time_peer(way: str, call: Call, row: Row, arrays: list[Any]) -> float:
    """From host to host a peer gets pinned arrays on both sides, which ours does not."""
    cp, torch = LIB.cp, LIB.torch if way.startswith("torch") else None
    try:
        if row.from_host:
            return median_ms(through_pinned(call, arrays))
        if way == "cle":
            LIB.cle.select_device(LIB.cp.cuda.runtime.getDeviceProperties(0)["name"].decode())
            LIB.cle.wait_for_kernel_to_finish(True)
            pushed = [LIB.cle.push(array) for array in arrays]
            return median_ms(lambda: call(*pushed))
        resident = [torch.from_numpy(array).cuda() if torch else cp.asarray(array) for array in arrays]
        return median_ms(lambda: (call(*resident), cp.cuda.Device().synchronize()))
    finally:
        torch.cuda.empty_cache() if torch else cp.get_default_memory_pool().free_all_blocks()


def measure(suite: str, row: Row, arrays: list[Any], with_peers: bool) -> Record:
    record: Record = {"name": row.name, "ours_ms": time_ours(row, arrays), "peers_ms": {}, "failures": {}}
    for way, call in row.peers.items() if with_peers else ():
        try:
            record["peers_ms"][way] = time_peer(way, call, row, arrays)
        except Exception as error:
            record["failures"][way] = repr(error)
    print(json.dumps(record), file=sys.stderr, flush=True)
    slowest_first = sorted(record["peers_ms"].items(), key=lambda item: -item[1])
    best = {PEER_NAMES[way.split()[0]]: milliseconds for way, milliseconds in slowest_first}
    note = "; ".join(f"{way} failed" for way in record["failures"])
    figures.add(suite, row.name, "ms", record["ours_ms"], note, **best)
    return record


def describe(records: list[Record]) -> str:
    lines, ratios = ["| Call | Ours | Best peer | | Times as fast |", "|---|---|---|---|---|"], []
    digits = functools.partial(np.format_float_positional, precision=3, fractional=False, trim="-")
    for record in records:
        cells = ["", "", ""]
        if record["peers_ms"]:
            way, best = min(record["peers_ms"].items(), key=lambda item: item[1])
            ratios.append(best / record["ours_ms"])
            cells = [digits(best), way, f"{ratios[-1]:.1f}"]
        lines.append(f"| {' | '.join([record['name'], digits(record['ours_ms']), *cells])} |")
    mean = f"\n\nThe geometric mean of {len(ratios)} rows is {statistics.geometric_mean(ratios):.1f}." if ratios else ""
    return "\n".join(lines) + mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scan", help="ch2.nii.gz, from Debian's mricron-data")
    parser.add_argument("picture", help="img2d.tif, StarDist's picture of nuclei")
    parser.add_argument("--enlargement", type=int, default=2, help="of the scan")
    parser.add_argument("--edge", type=int, default=4096, help="of the tiled picture, and 8 times that of the labels")
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="the rows whose names contain this")
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--json", type=Path)
    arguments = parser.parse_args()

    inputs = inputs_from(
        itkcl.read(arguments.scan), itkcl.read(arguments.picture), arguments.enlargement, arguments.edge
    )
    side = max(arguments.edge // 8, 16)
    inputs |= label_inputs(side) | structure_inputs(side)
    suites = {"Everyday calls": rows, "Label tools": label_rows, "Restoration and structure": structure_rows}
    records = [
        measure(suite, row, [inputs[name] for name in row.inputs.split()], not arguments.no_peers)
        for suite, rows_with in suites.items()
        for row in rows_with(LIB)
        if any(text in row.name for text in arguments.only)
    ]
    print(f"Ours on {itkcl.statistics()['device']}, with {inputs['labels'].max()} labels to measure.")
    if any(record["peers_ms"] for record in records):
        print(f"The peers on {LIB.cp.cuda.runtime.getDeviceProperties(0)['name'].decode()}.")
    if any("cle" in record["peers_ms"] for record in records):
        print(f"pyclesperanto on {LIB.cle.get_device().name}.")
    print(describe(records))
    if arguments.json:
        arguments.json.write_text(json.dumps(records, indent=2) + "\n")


if __name__ == "__main__":
    main()
