#!/usr/bin/env python3
"""Turns the benchmark's JSON into Markdown tables and a summary."""

import itertools
import json
import math
import statistics
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Record = dict[str, Any]

PEERS = {"cupy": "CuPy", "pyclesperanto": "pyclesperanto"}
WAYS = {"resident_ms": "resident", "host_ms": "host to host"}


def number(value: float) -> str:
    """With two or three significant digits."""
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.{max(0, 1 - math.floor(math.log10(value / 2)))}f}"


def label(record: Record) -> str:
    return f"{record['name']}, {record['type']}"


def size_of(record: Record) -> str:
    size = record["size"]
    return f"{size[0]}{'²³'[len(size) - 2]}" if len(set(size)) == 1 else "×".join(map(str, size))


def by_size(records: Iterable[Record]) -> list[list[Record]]:
    return [list(rows) for _, rows in itertools.groupby(records, key=size_of)]


def speed_up(record: Record, way: str) -> float | None:
    """Over the faster of the GPU peers."""
    times = [record[peer][way] for peer in PEERS if way in record.get(peer, {})]
    return min(times) / record[way] if times else None


def both_times(figures: Record) -> str:
    if "failure" in figures:
        return "failed"
    return " / ".join(number(figures[way]) for way in WAYS if way in figures)


def itk_cell(record: Record) -> str:
    if "itk_stopped_after_s" in record:
        return f"stopped after {record['itk_stopped_after_s']:.0f} s"
    return number(record["itk_ms"]) if "itk_ms" in record else ""


def table(records: list[Record], bytes_per_ms: float | None) -> Iterable[str]:
    peers = [peer for peer in PEERS if any(peer in record for record in records)]
    titles = [size_of(records[0]), "Ours", "Of copy", *(PEERS[peer] for peer in peers), "ITK"]
    yield f"| {' | '.join(titles)} |\n{'|---' * len(titles)}|"
    for record in sorted(records, key=lambda record: (record["name"], ["uint8", record["type"]].index(record["type"]))):
        share = f"{record['least_bytes'] / record['resident_ms'] / bytes_per_ms:.0%}" if bytes_per_ms else ""
        theirs = (both_times(record.get(peer, {})) for peer in peers)
        yield f"| {' | '.join([label(record), both_times(record), share, *theirs, itk_cell(record)])} |"


def summary(records: list[Record]) -> Iterable[str]:
    for way, words in WAYS.items():
        ratios = [(ratio, record) for record in records if (ratio := speed_up(record, way))]
        if ratios:
            mean = statistics.geometric_mean(ratio for ratio, _ in ratios)
            losses = "; ".join(f"{label(record)} {ratio:.2f}" for ratio, record in ratios if ratio < 1) or "none"
            yield f"- Over the best peer, {words}: {mean:.1f}x in {len(ratios)} rows. Losses: {losses}."
    if ratios := [(record["itk_ms"] / record["host_ms"], record) for record in records if "itk_ms" in record]:
        mean = statistics.geometric_mean(ratio for ratio, _ in ratios)
        losses = "; ".join(f"{label(record)} {ratio:.2f}" for ratio, record in ratios if ratio < 1) or "none"
        yield f"- Over ITK, host to host: {mean:.1f}x in {len(ratios)} rows. Losses: {losses}."
    for verdict, group in itertools.groupby(sorted(records, key=lambda r: r["check"]), key=lambda r: r["check"]):
        rows = [label(record) for record in group]
        yield f"- Against ITK, {verdict}: {len(rows) if len(rows) > 5 else '; '.join(rows)}."
    for record in records:
        if "differs_end_to_end" in record:
            yield f"- {label(record)} was checked in two parts. End to end, {record['differs_end_to_end']}."
    for peer, name in PEERS.items():
        rows_of_peer = [(label(record), record[peer]) for record in records if peer in record]
        shares = ((row, figures.get("differing_share") or 0) for row, figures in rows_of_peer)
        if differing := "; ".join(f"{row} {share:.0%}" for row, share in shares if share >= 0.01):
            yield f"- Pixels in which {name} differs from us: {differing}."
        for row, figures in rows_of_peer:
            if "failure" in figures:
                yield f"- {name} failed on {row}: {figures['failure'][:200]}"


def per_voxel(records: list[Record], reference: list[Record]) -> Iterable[str]:
    """Compares two sizes of one dimension."""

    def cost(record: Record) -> float:
        return float(record["resident_ms"] / math.prod(record["size"]))

    costs = {record["number"]: cost(record) for record in reference}
    if ratios := {label(r): cost(r) / costs[r["number"]] for r in records if r["number"] in costs}:
        over = "; ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items() if ratio > 1.3) or "none"
        mean = statistics.geometric_mean(ratios.values())
        yield f"- Resident time per voxel: {mean:.2f} times that of {size_of(reference[0])}. Over 1.3: {over}."


def describe(records: list[Record], with_kernels: bool = False) -> str:
    """Means are geometric. The copy's bandwidth is the best of all sizes."""
    copies = [record["least_bytes"] / record["resident_ms"] for record in records if record["name"] == "Copy"]
    lines = [f"{records[0]['device']}. Milliseconds, resident / host to host."]
    groups = by_size(records)
    for group in groups:
        lines += ["", *table(group, max(copies, default=None)), "", *summary(group)]
        lines += per_voxel(group, groups[0]) if group is not groups[0] else []
        for record in group if with_kernels else []:
            kernels = ", ".join(f"{name} {ms:.3f}" for name, ms in record.get("kernels_ms", {}).items())
            peak = record["peak_device_bytes"] / math.prod(record["size"])
            lines.append(f"- {label(record)}, {record['resident_ms']:.3f}: {kernels}; {peak:.1f} bytes per voxel.")
    if len(groups) > 1:
        lines += ["", "All sizes:", *itertools.takewhile(lambda line: line.startswith("- Over"), summary(records))]
    return "\n".join(lines)


if __name__ == "__main__":
    print(describe(json.loads(Path(sys.argv[1]).read_text())))
