#!/usr/bin/env python3
"""Times the filters beside ITK's and the GPU peers that are installed, checks the results, and prints a table."""

import argparse
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from table import PEERS, describe

Record = dict[str, Any]

SIZES = ["512", "4096,4096", "509,467,311"]


def call(program: str, size: str, *options: object, timeout: float | None = None) -> list[Record]:
    command = [program, "--size", size, *map(str, options)]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=timeout)
    records = [json.loads(line) for line in result.stdout.splitlines()]
    if result.returncode != 0 and not any(record.get("check", "").startswith("WRONG") for record in records):
        sys.exit(f"{' '.join(command)} failed with status {result.returncode}.")
    return records


def time_on_device(
    program: str, size: str, choice: list[str], peers: list[str], patience: float, records: list[Record]
) -> None:
    """Adds the rows of one size as they come, so that an interrupted run keeps them."""
    with tempfile.TemporaryDirectory() as folder:
        rows = call(program, size, "--no-itk", *choice, *(["--export", folder] if peers else []))
        records += rows
        for peer in peers:
            importlib.import_module("peer_timing").time_peer(peer, rows, patience)


def check(program: str, records: list[Record], patience: float | None = None) -> None:
    """Adds ITK's times to rows of one size. The checksum ties the result that ITK checks to the one that was timed."""
    size = ",".join(map(str, records[0]["size"]))
    try:
        checked = call(program, size, "--only-itk", "--number", *(r["number"] for r in records), timeout=patience)
    except subprocess.TimeoutExpired:
        records[0]["itk_stopped_after_s"] = patience
        return
    for record, itk in zip(records, checked, strict=True):
        record["itk_ms"] = itk["itk_ms"]
        if record["check"] == "unchecked":
            record["check"] = itk["check"] if itk["checksum"] == record["checksum"] else "WRONG: two runs differ"


def check_all(program: str, records: list[Record], patience: float) -> None:
    """ITK's long serial filters run side by side. The others start when three quarters of the cores are free."""
    cores = os.cpu_count() or 1
    with ThreadPoolExecutor(cores) as pool:
        serial = [pool.submit(check, program, [record], patience) for record in records if record["serial_in_itk"]]
        while sum(not job.done() for job in serial) > cores // 4:
            time.sleep(0.2)
        others = [record for record in records if not record["serial_in_itk"]]
        for size in dict.fromkeys(tuple(record["size"]) for record in others):
            check(program, [record for record in others if tuple(record["size"]) == size])
        for job in serial:
            job.result()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", nargs="+", default=SIZES, help="a cube's edge, x,y or x,y,z; default: %(default)s")
    parser.add_argument("--only", nargs="+", metavar="TEXT", help='the rows whose "name, type" contains this')
    parser.add_argument("--all", action="store_true", help="every row, and not only the table's")
    parser.add_argument("--no-itk", action="store_true", help="leave out ITK's filters, and so the check")
    parser.add_argument("--no-peers", action="store_true", help="leave out CuPy and pyclesperanto")
    parser.add_argument("--itk-patience", type=float, default=1800, help="seconds to wait for a serial filter of ITK")
    parser.add_argument("--peer-patience", type=float, default=60, help="seconds to wait for all runs of a peer's row")
    parser.add_argument("--kernels", action="store_true", help="also print each row's time by kernel")
    parser.add_argument("--json", type=Path, help="write the JSON here, and not after the table")
    parser.add_argument("--program", default=str(Path(__file__).parents[2] / "build/bin/itkcl-benchmark"))
    arguments = parser.parse_args()

    choice = ["--only", *arguments.only] if arguments.only else ["--all"] if arguments.all else []
    peers = [peer for peer in PEERS if not arguments.no_peers and importlib.util.find_spec(peer)]
    records: list[Record] = []
    try:
        for size in arguments.size:
            time_on_device(arguments.program, size, choice, peers, arguments.peer_patience, records)
        if not arguments.no_itk:
            check_all(arguments.program, records, arguments.itk_patience)
    finally:
        if arguments.json:
            arguments.json.write_text(json.dumps(records, indent=2) + "\n")
    if not records:
        print("No row was measured.", file=sys.stderr)
        return 2
    print(describe(records, arguments.kernels))
    if not arguments.json:
        print(f"\n{json.dumps(records)}")
    return int(any(record["check"].startswith("WRONG") for record in records))


if __name__ == "__main__":
    sys.exit(main())
