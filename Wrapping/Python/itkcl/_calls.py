"""From a filter function's arguments to its output."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from . import _core, _signatures
from ._catalogue import FILTERS, NOT_ZERO, Filter
from ._image import Image, as_images, from_grid, layout_of, run


def call(filter: Filter, image: Any, arguments: Mapping[str, Any], spacing: Any = None) -> Image:
    output = _call(filter, image, arguments, spacing)
    if (dtype := arguments.get("dtype")) is not None and np.dtype(dtype).kind == "c" and output.dtype.kind != "c":
        raise TypeError(f"{filter.name}() gives no {np.dtype(dtype)} pixels for this input.")
    if isinstance(reference := arguments.get(filter.grid), Image):
        output._provenance = output._provenance._replace(of_grid=reference._provenance.of_grid)
    return output


@functools.lru_cache(256, typed=True)
def _plain_step(filter: str, /, **arguments: Any) -> tuple[_core.Step, list[Any]]:
    """Parsing the arguments again would take as long as filtering a small image."""
    return FILTERS[filter].step(arguments)


def _call(filter: Filter, image: Any, arguments: Mapping[str, Any], spacing: Any) -> Image:
    # Wrong names and values are found before anything is uploaded.
    # The cache cannot tell 0.0 from -0.0.
    is_plain = all(type(value) in (int, bool, str) or (type(value) is float and value) for value in arguments.values())
    step, others = _plain_step(filter.name, **arguments) if is_plain else filter.step(arguments)
    if arguments.get(filter.grid) is not None:
        is_used_up = isinstance(others[0], np.ndarray) and not isinstance(image, np.ndarray)
        others, spacing = [from_grid(layout_of(others[0], spacing))], None if is_used_up else spacing
    inputs = as_images([image, *others], spacing, filter.description.needs_same_grid)
    if not inputs[0]._is_mask and arguments.get("dtype") is None:
        return run(step, inputs)
    plan = filter.plan(arguments, [each._is_mask for each in inputs])
    output = run(filter.step(plan.arguments)[0] if inputs[0]._is_mask or plan.gives_mask else step, inputs)
    if plan.needs_test:
        output, results = run(FILTERS[NOT_ZERO[0]].step(NOT_ZERO[1])[0], [output]), output.results
        output._results = results
    output._is_mask = plan.gives_mask
    return output


def function_for(filter: Filter) -> Callable[..., Image]:
    signature = _signatures.signature(filter)
    positional = [name for name, p in signature.parameters.items() if p.kind == p.POSITIONAL_OR_KEYWORD]
    required = [name for name, p in signature.parameters.items() if p.default is p.empty]

    def function(*images: Any, **arguments: Any) -> Image:
        if "inputs" in filter.images and images:
            # Any number of images, by position or in lists.
            every = [image for each in images for image in filter.listed("inputs", each)]
            images = (*every[:1], every[1:]) if every[1:] else tuple(every)
        if len(images) > len(positional):
            raise TypeError(f"{filter.name}() takes only {', '.join(positional)} by position. Name the other values.")
        for name, image in zip(positional, images, strict=False):
            if name in arguments:
                raise TypeError(f"{filter.name}() is given {name} twice.")
            arguments[name] = image
        for name in required:
            if arguments.get(name) is None:
                raise TypeError(f"{filter.name}() needs {name}.")
        spacing = None if "spacing" in filter.parameters else arguments.pop("spacing", None)
        return call(filter, arguments.pop("image"), arguments, spacing)

    function.__name__ = function.__qualname__ = filter.name
    function.__module__ = "itkcl"
    function.__doc__ = _signatures.docstring(filter)
    function.__dict__["__signature__"] = signature
    return function
