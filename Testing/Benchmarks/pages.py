#!/usr/bin/env python3
"""Makes the chart, and the tables in docs/performance.md and the README, from docs/performance.csv.

In a page, each generated part stands between two comments with its name.
"""

import csv
import html
import math
import re
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

from figures import COLUMNS, PEERS, Figure, rounded

ROOT = Path(__file__).resolve().parents[2]

# The page shows the means of the suites whose names start in the first ways, and every row of those in the second.
AVERAGED = ("Everyday", "Label", "Classes", "SimpleITK programs")
LISTED = ("Whole processes", "Batches", "Whole jobs", "Whole registrations", "SyN", "Past", "Files", "Dask")


def read(root: Path) -> list[Figure]:
    with (root / "docs/performance.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def best_peer(row: Figure) -> str:
    return min((peer for peer in PEERS if row[peer]), key=lambda peer: float(row[peer]), default="")


def ratio(row: Figure) -> float:
    return float(row[best_peer(row)]) / float(row["ours"])


def times(value: float) -> str:
    return f"{value:.0f}" if value >= 20 else f"{value:.1f}" if value >= 1.05 else f"{value:.2f}"


def amount(value: str) -> str:
    """Three digits are more than two runs agree in."""
    return rounded(float(value), 3)


def mean(rows: list[Figure]) -> str:
    return times(statistics.geometric_mean(map(ratio, rows)))


def grouped(rows: Iterable[Figure], *columns: str) -> dict[tuple[str, ...], list[Figure]]:
    groups: dict[tuple[str, ...], list[Figure]] = {}
    for row in rows:
        groups.setdefault(tuple(row[column] for column in columns), []).append(row)
    return groups


def compared(rows: list[Figure], suite: str | tuple[str, ...], kind: str = "") -> list[Figure]:
    return [row for row in rows if row["suite"].startswith(suite) and best_peer(row) and kind in row["kind"]]


def table(titles: Sequence[str], lines: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (titles, ["---"] * len(titles), *lines))


def means(rows: list[Figure]) -> str:
    lines = []
    for (suite, device), group in grouped(compared(rows, AVERAGED), "suite", "device").items():
        peers = ", ".join(peer for peer in PEERS if any(row[peer] for row in group))
        extremes = f"{times(min(map(ratio, group)))} to {times(max(map(ratio, group)))}"
        lines.append((suite, device, peers, str(len(group)), mean(group), extremes))
    return table(("Suite", "Device", "Peers", "Rows", "Times as fast", "Range"), lines)


def single_times(rows: list[Figure]) -> str:
    """A line for each suite and device."""

    def cell(row: Figure) -> str:
        peer = f" ({best_peer(row)} {amount(row[best_peer(row)])})" if best_peer(row) else ""
        return f"{row['work']}: **{amount(row['ours'])} {row['unit']}**{peer}."

    groups = grouped((row for row in rows if row["suite"].startswith(LISTED)), "suite", "device")
    return table(("Suite", "Device", "Figures"), ((*key, " ".join(map(cell, group))) for key, group in groups.items()))


def losses(rows: list[Figure]) -> str:
    groups = grouped((row for row in compared(rows, "") if ratio(row) <= 1), "suite", "device")
    lines = (
        (*key, "; ".join(f"{row['work']} ({ratio(row):.2f})" for row in sorted(group, key=ratio)))
        for key, group in groups.items()
    )
    return table(("Suite", "Device", "Rows, with how many times as fast ours is"), lines)


def headlines(rows: list[Figure]) -> str:
    everyday = compared(rows, "Everyday", "GPU")
    chains = {
        "The five-step chain": "The five steps above, on a 362×434×362 brain MR",
        "The five-step chain, NumPy to NumPy": "The same from NumPy to NumPy, with the transfers",
    }
    lines = [
        (
            chains[row["work"]],
            row["device"],
            f"{amount(row['ours'])} ms, {times(ratio(row))} times as fast as {best_peer(row)}",
        )
        for row in everyday
        if row["work"] in chains
    ]
    for group, what, peer in (
        (everyday, "everyday calls", "the best of cuCIM, CuPy and PyTorch"),
        (compared(rows, "Classes against ITK", "CPU"), "benchmarks without a GPU", "ITK's own filters"),
    ):
        if group:
            speed = f"{mean(group)} times as fast as {peer}"
            lines.append((f"{len(group)} {what}, as a geometric mean", group[0]["device"], speed))
    return table(("Work", "Device", "Speed"), lines)


def origin(rows: list[Figure]) -> str:
    first, *others = {row["date"] for row in rows}
    if others or not first:
        return "The figures come from several runs, made at different stages of the code."
    return f"All figures were measured on {first}."


def chart(rows: list[Figure]) -> str:
    """A bar from 1 to each everyday call's ratio, on a logarithmic axis."""
    bars = sorted(compared(rows, "Everyday", "GPU"), key=ratio, reverse=True)
    bottom = 36 + 17 * len(bars)

    def place(value: float) -> int:
        return round(330 + 160 * math.log10(value))

    def text(x: int, y: int, anchor: str, words: str) -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{html.escape(words, quote=False)}</text>'

    size = f'width="780" height="{bottom + 26}"'
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">']
    parts += ['<rect width="100%" height="100%" fill="white"/>']
    parts += [text(390, 20, "middle", f"Times as fast as the best GPU peer ({row['device']})") for row in bars[:1]]
    for tick in (1, 3, 10, 30, 100):
        parts += [f'<path d="M{place(tick)} 32V{bottom}" stroke="{"black" if tick == 1 else "#ddd"}"/>']
        parts += [text(place(tick), bottom + 16, "middle", str(tick))]
    for number, row in enumerate(bars):
        left, right = sorted((place(1), place(ratio(row))))
        top, colour = 36 + 17 * number, "#2a6fb0" if ratio(row) > 1 else "#c8372d"
        parts += [f'<rect x="{left}" y="{top}" width="{right - left}" height="13" fill="{colour}"/>']
        parts += [text(280, top + 11, "end", row["work"])]
        parts += [text(right + 5, top + 11, "start", f"{times(ratio(row))} ({best_peer(row)})")]
    return "\n".join([*parts, "</svg>\n"])


def made_from(root: Path, rows: list[Figure]) -> dict[Path, str]:
    """What each file should hold."""
    parts = {"origin": origin(rows), "means": means(rows), "losses": losses(rows), "headlines": headlines(rows)}
    parts |= {"programs": single_times(rows)}
    texts = {root / "docs/performance.svg": chart(rows)}
    for page in (root / "README.md", root / "docs/performance.md"):
        texts[page] = re.sub(
            r"<!-- (\w+) -->\n.*?<!-- /\1 -->",
            lambda found: f"<!-- {found[1]} -->\n{parts[found[1]]}\n<!-- /{found[1]} -->",
            page.read_text("utf-8"),
            flags=re.S,
        )
    return texts


def write(root: Path, rows: list[Figure]) -> None:
    starts = (*AVERAGED, *LISTED, "")
    rows = sorted(rows, key=lambda row: ([*map(row["suite"].startswith, starts)].index(True), row["kind"] != "GPU"))
    with (root / "docs/performance.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    for path, text in made_from(root, rows).items():
        path.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    write(ROOT, read(ROOT))
