"""A chain of filters on each chunk, with the halo that the filters ask for."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
import numpy.typing as npt
from dask.base import tokenize
from dask.task_spec import DataNode, List, Task, TaskRef

from .. import _catalogue, _core
from .._layout import Array, Layout, Region
from . import _devices, _regions, _stages
from ._blocks import Graph, Grid, Source, chunks_for, new_array, to_box, to_region
from ._image import Image, beside, part_by_part, placed
from ._label import Chunked


@dataclass(frozen=True)
class _Recipe:
    """All that a worker needs to make the chain. An image parameter's value is its layout."""

    source: Layout
    steps: list[tuple[str, dict[str, Any]]]

    def chain(self) -> _core.ChunkedSteps:
        chain = _core.ChunkedSteps(self.source)
        for name, arguments in self.steps:
            chain.add(*_catalogue.FILTERS[name].step(arguments))
        return chain


def _compute(recipe: _Recipe, layouts: list[Layout], chunk: Region, dtype: np.dtype[Any], arrays: list[Array]) -> Array:
    chain = recipe.chain()
    pixels = [layout.to_bytes(array) for layout, array in zip(layouts, arrays, strict=True)]
    return Layout(*chain.output).from_bytes(chain.compute(_devices.session(), pixels, chunk), chunk[1]).view(dtype)


def _staged(name: str, arguments: dict[str, Any], session: _core.Session, *inputs: Any) -> _core.StagedStep:
    return _core.StagedStep(session, _catalogue.FILTERS[name].step(arguments)[0], *inputs)


class _Chain:
    """Steps that each need only a halo, and so share a task."""

    def __init__(self, image: Image) -> None:
        self._images, self._recipe = [image], _Recipe(image._layout, [])
        self._chain = self._recipe.chain()

    @property
    def output(self) -> Layout:
        return Layout(*self._chain.output)

    def then(self, name: str, arguments: dict[str, Any], others: list[Image], found: dict[str, Any]) -> _Chain:
        """The chain that follows this step: a new one, if the step needs all of its input."""
        step = _catalogue.FILTERS[name].step(arguments)
        if self._chain.add(*step):
            self._images += others
            self._recipe.steps.append((name, arguments))
            return self
        output = Layout(*self._chain.output_after(*step))
        images = [self.finish(self.output.dtype), *others]
        if name in _regions.STEPS:
            numbers: dict[str, Any] = {}
            function = functools.partial(_regions.STEPS[name], numbers, **{**arguments, "dtype": output.dtype})
            array = part_by_part(images, function).array
            found |= {key: values if len(values) > 1 else values[0] for key, values in numbers.items()}
        else:
            array, numbers = _stages.apply(name, functools.partial(_staged, name, arguments), images)
            found |= numbers
        return _Chain(placed(array, output))

    def finish(self, dtype: np.dtype[Any]) -> Image:
        arrays, layouts = [image.array for image in self._images], [image._layout for image in self._images]
        recipe, output = self._recipe, self.output
        if not recipe.steps:
            return placed(arrays[0].astype(dtype), output)
        chunks = chunks_for(arrays[0].chunks, recipe.source, output)
        token = tokenize(arrays, recipe.source, recipe.steps, dtype)
        name, key = f"map_steps-{token}", f"recipe-{token}"
        graph: Graph = {key: DataNode(key, recipe)}
        sources = [Source(each, f"halo{number}-{token}", graph) for number, each in enumerate(arrays)]
        blocks = Grid(chunks)
        for block in blocks:
            chunk = to_region(blocks.box(block), output)
            needs = zip(sources, self._chain.needs(chunk), layouts, strict=True)
            reads = [source.read(to_box(need, layout)) for source, need, layout in needs]
            graph[name, *block] = Task((name, *block), _compute, TaskRef(key), layouts, chunk, dtype, List(*reads))
        return placed(new_array(name, graph, arrays, chunks, dtype), output)


def map_steps(
    array: Chunked,
    steps: Iterable[tuple[str, Mapping[str, Any]]],
    *,
    spacing: npt.ArrayLike | None = None,
    origin: npt.ArrayLike | None = None,
    direction: npt.ArrayLike | None = None,
    is_vector: bool = False,
    unit: str | None = None,
    results: dict[str, Any] | None = None,
) -> Chunked:
    """Runs a chain of filters on each chunk, with the result of a run in one piece.

    Steps that need only a halo share one upload and one download, when the result is computed. A step that needs
    more, such as a threshold, the objects' sizes or whole lines, reads its input during the call. One that can
    only run with the whole image in one place raises ValueError.

    Parameters
    ----------
    array
        A Dask array with chunks of any size, or an itkcl.dask.Image. The result is of the same class.
    steps
        Each a function's name and its arguments: [("median", {"radius": 1}), ("mask", {"mask_image": other})]. An image
        argument may be a Dask array.
    spacing, origin, direction, is_vector, unit
        As for itkcl.Image, in the order x, y, z.
    results
        A dict that receives the numbers which the steps report, such as "threshold".
    """
    image = Image(array, spacing=spacing, origin=origin, direction=direction, is_vector=is_vector, unit=unit)
    chain, is_mask = _Chain(image), image.dtype == np.bool_
    for number, (filter, arguments) in enumerate([_checked(step) for step in steps], 1):
        grid = chain.output if filter.description.needs_same_grid else None
        others: list[Image] = []
        for name in filter.images:
            if given := [beside(each, grid, spacing) for each in filter.listed(name, arguments.get(name))]:
                arguments[name] = [each._layout for each in given] if given[1:] else given[0]._layout
                others += given
        plan = filter.plan(arguments, [is_mask, *(other.dtype == np.bool_ for other in others)])
        try:
            chain = chain.then(filter.name, plan.arguments, others, {} if results is None else results)
        except ValueError as error:
            raise ValueError(f"Step {number}, {filter.name}: {error}") from None
        chain = chain.then(*_catalogue.NOT_ZERO, [], {}) if plan.needs_test else chain
        is_mask = plan.gives_mask
    output = chain.finish(np.dtype(bool) if is_mask else chain.output.dtype)
    return cast(Chunked, output if isinstance(array, Image) else output.array)


def _checked(step: Any) -> tuple[_catalogue.Filter, dict[str, Any]]:
    """A misspelt name is found before any step has read the image."""
    if isinstance(step, str) or len(step) != 2 or not isinstance(step[1], Mapping):
        raise TypeError(f"{step!r} is not a step. Write a name and its arguments, such as ('median', {{}}).")
    filter = _catalogue.find(step[0])
    filter.step({name: None for name in step[1]})
    return filter, filter.frozen(step[1])


def statistics(array: Chunked) -> dict[str, Any]:
    """The minimum, maximum, mean, sigma, variance, sum and sum_of_squares that itkcl.statistics finds, in one pass."""
    found: dict[str, Any] = {}
    map_steps(array, [("statistics", {})], results=found)
    return found
