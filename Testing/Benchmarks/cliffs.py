#!/usr/bin/env python3
"""Doubles each filter's main parameter, and the number of labels, and flags where the time jumps."""

import argparse
import itertools
import re
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import itkcl
from itkcl._catalogue import FILTERS

Series = tuple[str, Callable[[int], Callable[[], Any]]]
"""A name, and what makes the call for a value."""

MAIN = re.compile(r"radius|(domain_)?sigma|variance|kernel_image|number_of_(iterations|histogram_bins)|height")


def milliseconds(call: Callable[[], Any]) -> float:
    """The shorter of two runs after one that compiles."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        if isinstance(result := call(), itkcl.Image):
            result.compute()
        times.append(1000 * (time.perf_counter() - start))
    return min(times[1:])


def by_parameter(shape: tuple[int, ...]) -> Iterator[Series]:
    random = np.random.default_rng(1)
    smooth = np.asarray(itkcl.normalize(itkcl.smoothing_recursive_gaussian(random.random(shape, np.float32), sigma=4)))
    grey = (1000 + 300 * smooth + random.normal(0, 20, shape)).astype(np.int16)
    images = {"grey": itkcl.Image(grey), "mask": itkcl.Image((grey > 1150).astype(np.uint8))}
    for filter in FILTERS.values():
        main = next((name for name in filter.parameters if MAIN.fullmatch(name)), None)
        needs = {name for name, parameter in filter.parameters.items() if parameter.is_required} - {main}
        if main is None or needs or filter.description.example_input not in images:
            continue
        for shape_name in ("box", "ball") if "shape" in filter.parameters else (None,):

            def make(value: int, filter: Any = filter, main: str = main, element: str | None = shape_name) -> Any:
                side = [2 * value + 1] * len(shape)
                given: dict[str, Any] = {"shape": element} if element else {}
                given[main] = random.random(side, np.float32) if main == "kernel_image" else value
                given[main] = 8 * value if main.endswith("bins") else given[main]
                return lambda: getattr(itkcl, filter.name)(images[filter.description.example_input], **given)

            yield f"{filter.name}, {main}{f', {shape_name}' if shape_name else ''}", make


def by_labels(shape: tuple[int, ...]) -> Iterator[Series]:
    grey = itkcl.Image(np.random.default_rng(1).integers(0, 200, shape, np.uint8))

    def labels(value: int) -> itkcl.Image:
        """Cubes with gaps between them, 4 * value along each axis."""
        count, numbers = 4 * value, np.zeros((), np.uint32)
        inside = np.ones((), bool)
        for length in shape:
            place = np.arange(length) * count / length
            numbers = np.add.outer(numbers * count, place.astype(np.uint32))
            inside = np.logical_and.outer(inside, place % 1 < 0.5)
        return itkcl.Image((numbers + 1) * inside)

    calls: dict[str, Callable[[itkcl.Image], Any]] = {
        "connected_component": itkcl.connected_component,
        "relabel_component": itkcl.relabel_component,
        "label_contour": itkcl.label_contour,
        "label_overlay": lambda image: itkcl.label_overlay(grey, image),
        "label_statistics": lambda image: itkcl.label_statistics(grey, image),
        "label_overlap_measures": lambda image: itkcl.label_overlap_measures(image, image),
        "morphological_watershed_from_markers": lambda image: itkcl.morphological_watershed_from_markers(grey, image),
        "measure": lambda image: itkcl.measure(image, grey),
    }
    for name, call in calls.items():

        def make(value: int, call: Callable[[itkcl.Image], Any] = call) -> Callable[[], Any]:
            image = labels(value)
            return lambda: call(image)

        yield f"{name}, labels", make


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", nargs="+", default=["256,256,256", "4096,4096"], help="x,y or x,y,z")
    parser.add_argument("--largest", type=int, default=16, help="the last value of a parameter")
    parser.add_argument("--patience", type=float, default=300, help="milliseconds after which a series ends")
    parser.add_argument("--only", nargs="+", default=[""], metavar="TEXT", help="the series whose names contain this")
    arguments = parser.parse_args()

    jumps = 0
    for size in arguments.size:
        shape = tuple(map(int, size.split(",")))[::-1]
        # Twice the radius has 2^dimension times the pixels, and so no method should cost much more than that.
        limit = 1.5 * 2 ** len(shape)
        for name, make in itertools.chain(by_parameter(shape), by_labels(shape)):
            if not any(text in name for text in arguments.only):
                continue
            times: list[float] = []
            while 2 ** len(times) <= arguments.largest and max(times, default=0) < arguments.patience:
                times.append(milliseconds(make(2 ** len(times))))
            has_jump = any(after > limit * before for before, after in itertools.pairwise(times))
            jumps += has_jump
            print(f"{'JUMP' if has_jump else '    '} {size} {name}: {' '.join(f'{t:.3g}' for t in times)}", flush=True)
    print(f"{jumps} jumps on {itkcl.statistics()['device']}. The times are milliseconds for the values 1, 2, 4 and on.")
    return int(jumps > 0)


if __name__ == "__main__":
    sys.exit(main())
