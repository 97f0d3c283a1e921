"""The rows of docs/performance.csv. Each benchmark hands its own to measure_all.py, if that has started it."""

import json
import os

PEERS = ("CuPy", "cuCIM", "PyTorch", "pyclesperanto", "ITK", "SimpleITK", "elastix")
COLUMNS = ("suite", "work", "kind", "device", "unit", "ours", *PEERS, "note", "date")

FILE_VARIABLE = "ITKCL_BENCHMARK_FIGURES"

Figure = dict[str, str]


def rounded(value: float, digits: int) -> str:
    """To so many significant digits, and written out in full where `g` would take an exponent for thousands."""
    return f"{float(f'{value:.{digits}g}'):.10g}"


def add(suite: str, work: str, unit: str, ours: float, note: str = "", **peers: float) -> None:
    assert set(peers) <= set(PEERS), peers
    if path := os.environ.get(FILE_VARIABLE):
        values = {name: rounded(value, 4) for name, value in {"ours": ours, **peers}.items()}
        with open(path, "a", encoding="utf-8") as file:
            print(json.dumps({"suite": suite, "work": work, "unit": unit, "note": note, **values}), file=file)
