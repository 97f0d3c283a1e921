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
    parser.add_argument("--size", default="512x512x512")
    parser.add_argument("--memory", default="24G", help="the budget of each job")
    parser.add_argument("--over", type=float, default=20, help="the milliseconds from which a launch is listed")
    parser.add_argument("--jobs", type=int, default=1, help="a launch that is listed is then timed again by itself")
    parser.add_argument("--program", type=Path, default=Path(__file__).parents[2] / "build/bin/EveryKernel")
    arguments = parser.parse_args()

    def longest(steps: str) -> tuple[float, str]:
        command = [arguments.program, "consumer", f"{arguments.size} {arguments.memory} {steps}"]
        said = subprocess.run(command, capture_output=True, text=True).stdout
        if error := re.search(r"^error (.*)", said, re.M):
            print(f"{steps}: {error[1]}", flush=True)
        return max(((float(ms), name) for name, ms in re.findall(r"^kernel (\w+) (.*)", said, re.M)), default=(0, ""))

    listed = subprocess.check_output([arguments.program], text=True).splitlines()
    entries = [re.sub(r"^\dx\S+ ", "", entry) for entry in listed]
    entries += [f"Register {metric} 0" for metric in ("mattes affine,bspline", "correlation rigid,dense")]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        found = list(pool.map(longest, entries))
    for (milliseconds, kernel), steps in sorted(zip(found, entries, strict=True), reverse=True):
        if milliseconds > arguments.over and arguments.jobs > 1:
            milliseconds, kernel = longest(steps)
        if milliseconds > arguments.over:
            print(f"{milliseconds:.1f} ms in {kernel}: {steps}", flush=True)
    print(f"{len(entries)} examples ran on {arguments.size}.")


if __name__ == "__main__":
    main()
