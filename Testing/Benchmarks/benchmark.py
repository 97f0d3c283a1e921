#!/usr/bin/env python3
"""Times the filters beside ITK's and the GPU peers that are installed, checks the results, and prints a table."""

import argparse
import importlib.util
import itertools
import json
import select
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import figures
from table import PEERS, WAYS, by_size, describe, label, size_of

Record = dict[str, Any]

SIZES = ["512", "4096,4096", "509,467,311"]


def call(program: str, size: str, *options: object, patience: float | None = None) -> Iterator[Record]:
    """Gives the program's rows as they come. It is stopped if the first takes more than `patience` seconds."""
    command = [program, "--size", size, *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        if patience is not None and not select.select([process.stdout], [], [], patience)[0]:
            process.kill()
            return
        is_wrong = False
        for record in map(json.loads, process.stdout):
            print(f"{label(record)}, {size_of(record)}: {record['check']}", file=sys.stderr)
            is_wrong |= record["check"].startswith("WRONG")
            yield record
    if process.returncode != 0 and not is_wrong:
        sys.exit(f"{' '.join(command)} failed with status {process.returncode}.")


def check(program: str, records: list[Record], patience: float | None = None) -> None:
    """Adds ITK's times to rows of one size. The checksum ties the result that ITK checks to the one that was timed."""
    size = ",".join(map(str, records[0]["size"]))
    waiting = {record["number"]: record for record in records}
    for itk in call(program, size, "--only-itk", "--number", *waiting, patience=patience):
        record = waiting.pop(itk["number"])
        if (label(itk), itk["device"]) != (label(record), record["device"]):
            sys.exit(f"{label(record)} was timed by another build, or on another device: {record['device']}.")
        record.pop("itk_stopped_after_s", None)
        record |= {key: itk[key] for key in ("itk_ms", "differs_end_to_end") if key in itk}
        if record["check"] == "unchecked":
            record["check"] = itk["check"] if itk["checksum"] == record["checksum"] else "WRONG: two runs differ"
    if waiting and patience is None:
        sys.exit(f"{program} ended before ITK had run {label(next(iter(waiting.values())))}.")
    for record in waiting.values():
        record["itk_stopped_after_s"] = patience


def save(records: list[Record], path: Path | None) -> None:
    if path:
        text = json.dumps(records, indent=2) + "\n"
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_text(text)
        else:
            draft = path.with_name(f"{path.name}.part")
            draft.write_text(text)
            draft.replace(path)


def check_all(arguments: argparse.Namespace, records: list[Record]) -> None:
    """Checks the rows that ITK has not run, and saves as it goes. They run one at a time, so the cores are quiet."""
    waiting = [record for record in records if "itk_ms" not in record and not arguments.no_itk]
    for rows in by_size(record for record in waiting if not record["serial_in_itk"]):
        save(records, arguments.json)
        check(arguments.program, rows)
    for record in waiting:
        if record["serial_in_itk"]:
            save(records, arguments.json)
            check(arguments.program, [record], arguments.itk_patience)


def measure(arguments: argparse.Namespace, folder: Path, records: list[Record]) -> None:
    """Adds to `records` as it goes, so that an interrupted run keeps what it has."""
    choice = ["--only", *arguments.only] if arguments.only else ["--all"] if arguments.all else []
    peers = [peer for peer in PEERS if not arguments.no_peers and importlib.util.find_spec(peer)]
    for size in arguments.size:
        export = ["--export", tempfile.mkdtemp(dir=folder)] if peers else []
        for record in call(arguments.program, size, "--no-itk", *choice, *export):
            records.append(record)
    if peers:
        distinct = list({record["number"]: record for record in records}.values())
        importlib.import_module("peer_timing").compile_peers(peers, distinct, arguments.peer_patience)
    for rows, peer in itertools.product(by_size(records), peers):
        importlib.import_module("peer_timing").time_peer(peer, rows, arguments.peer_patience)
    check_all(arguments, records)


def add_figures(records: list[Record]) -> None:
    for record in records:
        size, work, note = size_of(record), label(record), f"Against ITK: {record['check']}"
        for way, words in WAYS.items() if any(peer in each for each in records for peer in PEERS) else ():
            peers = {name: record[peer][way] for peer, name in PEERS.items() if way in record.get(peer, {})}
            figures.add(f"Classes, {size}, {words}", work, "ms", record[way], note, **peers)
        if "itk_ms" in record:
            figures.add(f"Classes against ITK, {size}", work, "ms", record["host_ms"], note, ITK=record["itk_ms"])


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
    parser.add_argument("--resume", action="store_true", help="only check the rows of --json that ITK has not run")
    parser.add_argument("--program", default=str(Path(__file__).parents[2] / "build/bin/itkcl-benchmark"))
    arguments = parser.parse_args()
    if arguments.resume and not (arguments.json and arguments.json.is_file()):
        parser.error("--resume needs --json with the file of an earlier run.")

    records: list[Record] = json.loads(arguments.json.read_text()) if arguments.resume else []
    try:
        if arguments.resume:
            check_all(arguments, records)
        else:
            with tempfile.TemporaryDirectory() as folder:
                measure(arguments, Path(folder), records)
    finally:
        save(records, arguments.json)
    if not records:
        print("No row was measured.", file=sys.stderr)
        return 2
    add_figures(records)
    print(describe(records, arguments.kernels))
    if not arguments.json:
        print(f"\n{json.dumps(records)}")
    return int(any(record["check"].startswith("WRONG") for record in records))


if __name__ == "__main__":
    sys.exit(main())
