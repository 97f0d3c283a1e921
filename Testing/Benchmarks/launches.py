#!/usr/bin/env python3
"""Finds the longest launch of each filter's examples, with the kernels and launch sizes of a consumer GPU.

Windows resets a GPU whose launch takes two seconds. It needs the target EveryKernel.
"""

import argparse
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edge", type=int, default=512)
    parser.add_argument("--memory", default="16G", help="the budget of each job")
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="the examples that contain this")
    parser.add_argument("--jobs", type=int, default=1, help="more are quicker, but can lengthen each other's launches")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[2] / "build/bin/EveryKernel")
    arguments = parser.parse_args()

    def size_for(steps: str) -> str:
        """Correlation works on twice the edge, and on 1024³ it needs more memory than most machines have."""
        return "x".join(3 * [str(arguments.edge // (2 if "NormalizedCorrelation" in steps else 1))])

    def longest(entries: list[str]) -> list[tuple[float, str, str]]:
        """Each entry's longest launch and its kernel."""
        runs = [f"{size_for(steps)} {arguments.memory} {steps}" for steps in entries]
        output = subprocess.run([arguments.program, "consumer", *runs], capture_output=True, text=True).stdout
        found: list[tuple[float, str, str]] = []
        for steps, said in zip(entries, output.split("steps ")[1:], strict=True):
            if error := re.search(r"^error (.*)", said, re.M):
                print(f"{steps}: {error[1]}", flush=True)
            times = [(float(time), name) for name, time in re.findall(r"^kernel (\w+) (.*)", said, re.M)]
            milliseconds, kernel = max(times, default=(0.0, ""))
            found.append((milliseconds, kernel, steps))
        return found

    listed = subprocess.check_output([arguments.program], text=True).splitlines()
    entries = [f"Register {stages} 0" for stages in ("mattes affine,bspline", "localcorrelation dense")]
    entries += [re.sub(r"^\dx\S+ ", "", entry) for entry in listed]
    entries = [steps for steps in entries if any(text in steps for text in arguments.only)]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for found in pool.map(longest, (entries[first : first + 8] for first in range(0, len(entries), 8))):
            for milliseconds, kernel, steps in found:
                print(f"{milliseconds:8.1f} ms in {kernel}: {steps}", flush=True)


if __name__ == "__main__":
    main()
