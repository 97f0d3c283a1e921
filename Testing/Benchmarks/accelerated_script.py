#!/usr/bin/env python3
"""Times SimpleITK programs with itkcl.accelerate and without, after one run to start up. Prints a table."""

import argparse
import importlib
import re
import time
from collections.abc import Callable
from typing import Any

import figures
import numpy as np

import itkcl
import itkcl.accelerate

sitk: Any = importlib.import_module("SimpleITK")


def scan(length: int) -> Any:
    """Blobs with noise, in int16."""
    z, y, x = (np.sin(axis / 9).astype("float32") for axis in np.ogrid[:length, :length, :length])
    noise = np.random.default_rng(0).integers(-60, 60, (length,) * 3, "int16")
    return sitk.GetImageFromArray((400 * x * y * z).astype("int16") + noise)


def chain(image: Any) -> Any:
    smooth = sitk.DiscreteGaussian(sitk.Cast(sitk.Median(image, [1] * 3), sitk.sitkFloat32), 4)
    return sitk.ConnectedComponent(sitk.BinaryMorphologicalClosing(sitk.BinaryThreshold(smooth, 150, 1e30), [3] * 3))


def turned(image: Any) -> Any:
    return sitk.Resample(image, sitk.Euler3DTransform([image.GetWidth() / 2] * 3, 0.02, 0.03, 0.01, (1, 2, -1)))


def registration(image: Any) -> Any:
    fixed, method = sitk.Cast(image, sitk.sitkFloat32), sitk.ImageRegistrationMethod()
    method.SetInitialTransform(sitk.Euler3DTransform([image.GetWidth() / 2] * 3))
    method.SetOptimizerAsRegularStepGradientDescent(1, 1e-9, 20, gradientMagnitudeTolerance=0)
    method.SetOptimizerScalesFromPhysicalShift()
    method.SetShrinkFactorsPerLevel([2, 1])
    method.SetSmoothingSigmasPerLevel([2, 0])
    return np.array(method.Execute(fixed, turned(fixed)).GetParameters())


def demons(image: Any) -> Any:
    fixed = sitk.Cast(image, sitk.sitkFloat32)
    return sitk.FastSymmetricForcesDemonsRegistrationFilter().Execute(fixed, turned(fixed))


def shapes(image: Any) -> Any:
    filter = sitk.LabelShapeStatisticsImageFilter()
    filter.Execute(sitk.ConnectedComponent(image > 150))
    return np.array([filter.GetPerimeter(label) for label in filter.GetLabels()])


def repeated(call: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda image: [call(image) for _ in range(2000)][-1]


# With the length of the image's sides; 0 for that of the command line.
PROGRAMS: dict[str, tuple[int, Callable[[Any], Any]]] = {
    "five-step chain": (0, chain),
    "five-step chain, at the smallest size": (64, chain),
    "Resample": (256, turned),
    "N4": (96, lambda image: sitk.N4BiasFieldCorrection(sitk.Cast(image, sitk.sitkFloat32) + 900, 0, [5] * 4)),
    "demons": (128, demons),
    "ImageRegistrationMethod": (128, registration),
    "LabelShapeStatistics": (256, shapes),
    "a lone addition": (256, lambda image: image + image),
    "2000 tiny additions": (4, repeated(lambda image: image + 1)),
    "2000 tiny medians": (4, repeated(lambda image: sitk.Median(image))),
    "2000 tiny resamplings": (4, repeated(turned)),
}


def timed(program: Callable[[Any], Any], image: Any, runs: int, clock: Callable[[], float]) -> tuple[float, Any]:
    """The least time, until the result is an array. A slow program runs only once."""
    times: list[float] = []
    while len(times) < runs and sum(times) < 4:
        start = clock()
        result = program(image)
        array = sitk.GetArrayViewFromImage(result) if isinstance(result, sitk.Image) else result
        times.append(clock() - start)
    return min(times), np.array(array)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=512)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", default="", help="a regular expression for the programs' names")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine with a CPU device")
    given = parser.parse_args()
    clock = time.process_time if given.cpu_time else time.perf_counter
    print(
        f"{itkcl.statistics()['device']}; SimpleITK has {sitk.ProcessObject.GetGlobalDefaultNumberOfThreads()} threads"
    )
    print("| Program | Size | SimpleITK, ms | Accelerated, ms | Ratio | Largest difference |\n" + "|---" * 6 + "|")
    for name, (length, program) in PROGRAMS.items():
        if re.search(given.only, name):
            image = scan(length or given.size)
            theirs, expected = timed(program, image, given.runs, clock)
            itkcl.accelerate.install()
            timed(program, image, 1, clock)
            ours, result = timed(program, image, given.runs, clock)
            itkcl.accelerate.uninstall()
            difference = (np.maximum(result, expected) - np.minimum(result, expected)).max()
            # The last programs are left to SimpleITK, and show what that costs.
            if not re.match("a lone|2000", name):
                work, note = f"{name}, {image.GetWidth()}³", f"The largest difference is {difference:.2g}"
                figures.add("SimpleITK programs", work, "ms", 1000 * ours, note, SimpleITK=1000 * theirs)
            cells = f"{1000 * theirs:.1f} | {1000 * ours:.1f} | {theirs / ours:.2f} | {difference:.2g}"
            print(f"| {name} | {image.GetWidth()}³ | {cells} |", flush=True)


if __name__ == "__main__":
    main()
