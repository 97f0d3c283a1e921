#!/usr/bin/env python3
"""Times a rigid, affine and B-spline registration beside ITK's v4 classes and elastix, and prints a table.

itkcl-benchmark-registration makes the pair and runs ours and ITK's. elastix is left out unless it and transformix are
on the PATH.
"""

import argparse
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from figures import add as add_figure

Figures = dict[str, float]

# The settings that elastix's manual and its example files start from, with our levels and final grid.
ELASTIX = """
(Registration "MultiResolutionRegistration")
(Transform "{transform}")
(HowToCombineTransforms "Compose")
(AutomaticTransformInitialization "true")
(AutomaticScalesEstimation "true")
(FinalGridSpacingInPhysicalUnits {spacing})
(Metric "AdvancedMattesMutualInformation")
(NumberOfHistogramBins 32)
(Optimizer "AdaptiveStochasticGradientDescent")
(MaximumNumberOfIterations {iterations})
(ImageSampler "RandomCoordinate")
(NumberOfSpatialSamples 2048)
(NewSamplesEveryIteration "true")
(NumberOfResolutions {levels:.0f})
(FixedImagePyramid "FixedSmoothingImagePyramid")
(MovingImagePyramid "MovingSmoothingImagePyramid")
(Interpolator "LinearInterpolator")
(ResampleInterpolator "FinalBSplineInterpolator")
(Resampler "DefaultResampler")
(UseDirectionCosines "true")
(WriteResultImage "false")
"""
ITERATIONS = {"EulerTransform": 250, "AffineTransform": 250, "BSplineTransform": 500}


def run_ours(program: str, edge: int, seconds: float, folder: Path) -> tuple[str, Figures, int]:
    """Gives the heading, the figures and the exit status. Neither we nor the driver find a compiled kernel."""
    caches = {name: str(folder / name) for name in ("ITKCL_CACHE_DIR", "CUDA_CACHE_PATH", "POCL_CACHE_DIR")}
    command = [program, str(edge), str(seconds), str(folder)]
    process = subprocess.run(command, env=os.environ | caches, stdout=subprocess.PIPE, text=True)
    if not (folder / "figures.txt").exists():
        sys.exit(f"{process.stdout}{program} failed.")
    lines = (folder / "figures.txt").read_text().splitlines()
    figures = {name: float(value) for name, value in map(str.split, lines)}
    return process.stdout.splitlines()[0], figures, process.returncode


def run_tool(folder: Path, *command: str) -> str:
    process = subprocess.run([*command, "-out", "."], cwd=folder, capture_output=True, text=True)
    if process.returncode != 0:
        sys.exit(f"{process.stdout[-2000:]}{process.stderr}{command[0]} failed.")
    return process.stdout


def time_elastix(folder: Path, figures: Figures) -> float:
    """Gives the seconds of its own clock, less those for reading the images."""
    stages = []
    for transform, iterations in ITERATIONS.items():
        (folder / f"{transform}.txt").write_text(ELASTIX.format(transform=transform, iterations=iterations, **figures))
        stages += ["-p", f"{transform}.txt"]
    log = run_tool(folder, "elastix", "-f", "fixed.mha", "-m", "moving.mha", *stages)
    units = {"d": 86400, "h": 3600, "m": 60, "s": 1}
    total = re.findall(r"([\d.]+)([dhms])", re.findall(r"Total time elapsed: (.*)", log)[-1])
    reading = sum(map(int, re.findall(r"Reading images took (\d+) ms", log)))
    return sum(float(number) * units[unit] for number, unit in total) - reading / 1000


def error_of_elastix(folder: Path) -> float:
    truth = [line.split() for line in (folder / "truth.txt").read_text().splitlines()]
    (folder / "points.txt").write_text(f"point\n{len(truth)}\n" + "".join(" ".join(row[:3]) + "\n" for row in truth))
    run_tool(folder, "transformix", "-def", "points.txt", "-tp", f"TransformParameters.{len(ITERATIONS) - 1}.txt")
    found = re.findall(r"OutputPoint = \[(.*?)\]", (folder / "outputpoints.txt").read_text())
    return statistics.mean(
        math.dist(map(float, point.split()), map(float, row[3:])) for point, row in zip(found, truth, strict=True)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=str(Path(__file__).parents[2] / "build/bin/itkcl-benchmark-registration"))
    parser.add_argument("--edge", type=int, default=256, help="of the cube, in pixels")
    parser.add_argument("--seconds", type=float, default=60, help="after which ITK is stopped; 0 leaves it out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        heading, figures, status = run_ours(arguments.program, arguments.edge, arguments.seconds, folder)
        print(f"{heading}\n\n| | Seconds | Mean error in pixels |\n|---|---|---|")
        print(f"| Ours, with the warped image | {figures['warm']:.2f} | {figures['error']:.3f} |")
        print(f"| Ours, with a cold kernel cache | {figures['cold']:.2f} | {figures['error']:.3f} |")
        note, peers = f"Cold: {figures['cold']:.2f}; mean error: {figures['error']:.3f} pixel", {}
        if arguments.seconds > 0:
            made, wanted = figures["itk_evaluations"], figures["evaluations"]
            work = f"stopped at {made:.0f} of our {wanted:.0f}" if made < wanted else f"our {wanted:.0f}"
            print(f"| ITK v4, {work} evaluations, without steps | {figures['itk']:.1f} | |", flush=True)
            note += f"; ITK v4, {work} evaluations: {figures['itk']:.1f}"
        if shutil.which("elastix") and shutil.which("transformix"):
            seconds, error = time_elastix(folder, figures), error_of_elastix(folder)
            note, peers = f"{note}; elastix's mean error: {error:.3f}", {"elastix": seconds}
            print(f"| elastix, without reading or writing images | {seconds:.1f} | {error:.3f} |")
        else:
            print("elastix is left out: it or transformix is not on the PATH.", file=sys.stderr)
    add_figure(
        "Whole registrations", f"Rigid, affine and B-spline, {arguments.edge}³", "s", figures["warm"], note, **peers
    )
    return status


if __name__ == "__main__":
    sys.exit(main())
