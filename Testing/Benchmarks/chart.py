#!/usr/bin/env python3
"""Draws the benchmark's JSON as speed-ups over the best GPU peer. Usage: chart.py JSON PICTURE. It needs Matplotlib."""

import importlib
import json
import sys
from pathlib import Path

from table import WAYS, label, size_of, speed_up


def main() -> None:
    records = [record for record in json.loads(Path(sys.argv[1]).read_text()) if speed_up(record, "resident_ms")]
    first = {label(record): speed_up(record, "resident_ms") or 0 for record in reversed(records)}
    labels = sorted(first, key=first.__getitem__)
    pyplot = importlib.import_module("matplotlib.pyplot")
    figure, panels = pyplot.subplots(1, 2, sharey=True, figsize=(10, 1 + 0.19 * len(labels)), layout="constrained")
    for panel, (way, words) in zip(panels, WAYS.items(), strict=True):
        for size, marker in zip(dict.fromkeys(map(size_of, records)), "os^vD", strict=False):
            rows = [record for record in records if size_of(record) == size]
            places = [labels.index(label(row)) for row in rows]
            panel.plot([speed_up(row, way) for row in rows], places, marker, label=size, markersize=5, alpha=0.8)
        panel.axvline(1, color="black", linewidth=1)
        panel.set(xscale="log", xlabel=f"Times as fast as the best GPU peer, {words}", ylim=(-1, len(labels)))
        panel.xaxis.set_major_formatter("{x:g}")
        panel.grid(alpha=0.25)
    panels[0].set_yticks(range(len(labels)), labels, fontsize=8)
    panels[0].legend(loc="lower right", title=records[0]["device"])
    figure.savefig(sys.argv[2], dpi=90)


if __name__ == "__main__":
    main()
