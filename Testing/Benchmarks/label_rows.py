"""The label tools and the table of measures, on cells that fill part of a cube."""

from typing import Any

import numpy as np
from everyday_rows import Row

import itkcl


def label_inputs(side: int) -> dict[str, Any]:
    """At a side of 512 there are 100,000 cells, and 100 organs with their truth three voxels away."""
    random = np.random.default_rng(2)

    def grown(count: int, distance: float) -> Any:
        seeds = np.zeros((side,) * 3, np.uint32)
        seeds.flat[random.choice(seeds.size, count, replace=False)] = np.arange(1, count + 1)
        return np.asarray(itkcl.expand_labels(seeds, distance=distance))

    organs = grown(100, side / 9).astype(np.uint8)
    return {
        "cells": grown(max(int(100_000 * (side / 512) ** 3), 2), 6),
        "stain": random.integers(0, 4096, organs.shape, np.uint16),
        "organs": organs,
        "truth": np.roll(organs, (1, 2, 2), (0, 1, 2)),
    }


def label_rows(lib: Any) -> list[Row]:
    """`lib.cle` is pyclesperanto."""

    def largest_of_each(labels: Any) -> Any:
        pieces = lib.measure.label(labels)
        sizes = lib.cp.bincount(pieces.ravel())
        owners = lib.cp.zeros(sizes.size, labels.dtype)
        owners[pieces] = labels
        order = lib.cp.lexsort(lib.cp.stack([sizes, owners.astype(sizes.dtype)]))
        is_last = lib.cp.append(owners[order][1:] != owners[order][:-1], True)
        owners[order[~is_last]] = 0
        return owners[pieces]

    def vote(*raters: Any) -> Any:
        first, second, third = raters
        return lib.cp.where((first == second) | (first == third), first, lib.cp.where(second == third, second, 101))

    # cuCIM takes over a minute for the Euler numbers of cells that touch.
    shapes = [
        "label",
        "area",
        "centroid",
        "bbox",
        "inertia_tensor_eigvals",
        "intensity_mean",
        "intensity_std",
    ]
    return [
        Row(
            "Labels: default table, 100,000",
            "cells stain",
            itkcl.measure,
            {
                "cucim": lambda a, b: lib.measure.regionprops_table(a, b, shapes),
                "cle": lambda a, b: lib.cle.statistics_of_labelled_pixels(b, a),
            },
        ),
        Row("Labels: medians, 100,000", "cells stain", lambda a, b: itkcl.measure(a, b, columns="median")),
        Row("Labels: Feret diameters, 100,000", "cells", lambda a: itkcl.measure(a, columns="feret")),
        Row("Labels: all scores, 100", "organs truth", lambda a, b: itkcl.measure(a, against=b)),
        Row(
            "Labels: expand by 5",
            "cells",
            lambda a: itkcl.expand_labels(a, distance=5),
            {
                "cucim": lambda a: lib.segmentation.expand_labels(a, 5),
                "cle": lambda a: lib.cle.dilate_labels(a, radius=5),
            },
        ),
        Row("Labels: largest component of each", "organs", itkcl.keep_largest_component, {"cucim": largest_of_each}),
        Row(
            "Labels: clear the border",
            "cells",
            itkcl.clear_border,
            {"cucim": lambda a: lib.segmentation.clear_border(a), "cle": lambda a: lib.cle.exclude_labels_on_edges(a)},
        ),
        Row(
            "Labels: select by volume",
            "cells",
            lambda a: itkcl.select_labels(a, minimum=700),
            {
                "cucim": lambda a: lib.morphology.remove_small_objects(a, max_size=699),
                "cle": lambda a: lib.cle.exclude_small_labels(a, maximum_size=700),
            },
        ),
        Row(
            "Labels: touching pairs",
            "organs",
            itkcl.touching_pairs,
            {"cle": lambda a: lib.cle.generate_touch_matrix(a)},
        ),
        Row(
            "Labels: resampled, 100,000", "cells", lambda a: itkcl.resample(a, output_origin=0.3, interpolator="label")
        ),
        Row("Labels: to RGB", "organs", itkcl.label_to_rgb, {"cucim": lambda a: lib.color.label2rgb(a)}),
        Row("Labels: vote of 3", "organs truth organs", lambda a, *b: itkcl.label_voting(a, inputs=b), {"cupy": vote}),
        Row("Labels: STAPLE of 3", "organs truth organs", lambda a, *b: itkcl.staple(a, inputs=b)),
    ]
