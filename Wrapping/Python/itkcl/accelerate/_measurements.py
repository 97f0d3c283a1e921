"""What the getters of a filter give after it has run on the device."""

import functools
import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ._native import Function, sitk

Results: TypeAlias = dict[str, list[Any]]
"""The library's, with a list for each. Those that end in "PerLabel" have equally many values for each of "Labels"."""


def getters(theirs: type, names: list[str], results: Results) -> dict[str, Function]:
    """Those of the named ones that the results can answer. They raise LookupError where they cannot after all."""
    found: dict[str, Function] = {}
    rows = {label: row for row, label in enumerate(results.get("Labels", ()))}
    for name in names:
        if name[3:] in results or f"{name[3:]}PerLabel" in results:
            found[name] = functools.partial(_look_up, results, rows, name[3:], _converter(getattr(theirs, name)))
    if "Labels" in results:
        found |= {"GetNumberOfLabels": rows.__len__, "HasLabel": rows.__contains__}
    return {name: getter for name, getter in found.items() if name in names}


@functools.cache
def _converter(getter: Function) -> Callable[[list[Any]], Any]:
    kind = (getter.__doc__ or "").partition("-> ")[2].partition("\n")[0].lower()
    number = float if "double" in kind or "float" in kind else int
    return (lambda values: tuple(map(number, values))) if "vector" in kind else lambda values: number(values[0])


def _look_up(results: Results, rows: dict[int, int], name: str, convert: Function, label: int | None = None) -> Any:
    values = results[name if label is None else f"{name}PerLabel"]
    if label is not None:
        width = len(values) // max(len(rows), 1)
        values = values[rows[label] * width : (rows[label] + 1) * width]
    if not all(map(math.isfinite, values)):
        raise LookupError(f"ITK has its own {name} where there is nothing to measure")
    return convert(values)


def complete(name: str, results: Results, spacing: list[float]) -> None:
    """Adds what SimpleITK reports and the library does not."""
    if name == "RelabelComponent":
        volume = functools.reduce(lambda product, length: float(np.float32(product * length)), spacing, 1.0)
        sizes = np.array(results["SizeOfObjectsInPixels"], np.float32)
        results["SizeOfObjectsInPhysicalUnits"] = (sizes * np.float32(volume)).tolist()
    elif name == "LabelStatistics":
        first, last = np.reshape(results["BoundingBoxPerLabel"], (-1, len(spacing), 2)).transpose(2, 0, 1)
        results["RegionPerLabel"] = np.hstack([first, last - first + 1]).ravel().tolist()
    elif name == "LabelOverlapMeasures":
        _add_overlaps(results)


def _add_overlaps(results: Results) -> None:
    source, target, both = np.reshape(results["Overlaps"], (-1, 3)).T.astype(float)
    wrong, outside = source - both, source.sum() - target
    is_object = np.array(results["Labels"]) != 0
    with np.errstate(divide="ignore", invalid="ignore"):
        results["FalsePositiveErrorPerLabel"] = np.where(source > 0, wrong / outside, np.nan).tolist()
        results["FalsePositiveError"] = [wrong[is_object].sum() / outside[is_object].sum()]
    for part in ("", "PerLabel"):
        results[f"UnionOverlap{part}"] = union = results[f"JaccardCoefficient{part}"]
        results[f"MeanOverlap{part}"] = results[f"DiceCoefficient{part}"] = [2 * each / (1 + each) for each in union]


def log_bias_field(results: Results, order: int, reference: Any) -> Any:
    """N4's spline, stretched over a reference image's pixels."""
    if not isinstance(reference, sitk.Image) or reference.GetDimension() != sum(n > 1 for n in results["Nodes"]):
        raise TypeError("the reference is no image of the field's dimension")
    size = reference.GetSize()
    field = np.reshape(results["Coefficients"], results["Nodes"][: len(size)][::-1]).astype(np.float32)
    for length in size[::-1]:
        # Each step takes the first axis, and leaves it last.
        field = np.tensordot(field, _spline_weights(len(field), order, length), (0, 1))
    image = sitk.GetImageFromArray(field, isVector=False)
    image.SetSpacing(reference.GetSpacing())
    image.SetOrigin(reference.GetOrigin())
    image.SetDirection(reference.GetDirection())
    return image


def _spline_weights(nodes: int, order: int, length: int) -> Any:
    """For each pixel, each node's weight, by Cox and de Boor's recursion on uniform knots."""
    places = np.linspace(0, nodes - order, length)[:, None] * (1 - 1e-12) + order - np.arange(nodes + order)
    weights = ((places >= 0) & (places < 1)).astype(float)
    for degree in range(1, order + 1):
        places = places[:, :-1]
        weights = (places * weights[:, :-1] + (degree + 1 - places) * weights[:, 1:]) / degree
    return weights.astype(np.float32)
