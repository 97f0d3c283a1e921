"""A chain of filters on each chunk, with the halo that the filters ask for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import dask.array as da
import numpy as np
import numpy.typing as npt
from dask.base import tokenize
from dask.task_spec import DataNode, List, Task, TaskRef

from .. import _catalogue, _core, _foreign
from .._image import Image, contents
from .._layout import Array, Layout, Region
from . import _devices
from ._blocks import Box, Graph, Grid, Source, as_dask, new_array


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


def _to_region(box: Box, layout: Layout) -> Region:
    sides = box[: layout.dimension][::-1]
    return [side.start for side in sides], [side.stop - side.start for side in sides]


def _to_box(region: Region, layout: Layout) -> Box:
    sides = [slice(index, index + size) for index, size in zip(*region, strict=True)]
    return (*reversed(sides), *([slice(0, layout.components)] if layout.is_vector else []))


def _output_chunks(array: Any, source: Layout, output: Layout) -> list[Sequence[int]]:
    """The input's along axes that keep their length, and as many along the others, but none larger than the input's."""
    before = list(array.chunks[: source.dimension])[-output.dimension :]
    chunks: list[Sequence[int]] = []
    for sizes, length in zip([(1,)] * (output.dimension - len(before)) + before, output.size[::-1], strict=True):
        size = max(1, min(max(sizes), -(-length // len(sizes))))
        chunks.append(
            sizes if sum(sizes) == length else [min(size, length - at) for at in range(0, length, size)] or [0]
        )
    return chunks + ([[output.components]] if output.is_vector else [])


def _image_parameter(value: Any, grid: Layout | None, spacing: npt.ArrayLike | None) -> tuple[Any, Layout]:
    layout = None
    if isinstance(value, Image) or _foreign.is_image(value):
        value, layout = contents(value)
    array = as_dask(value)
    if layout is None and grid is not None:
        layout = grid.beside(array.shape, array.dtype)
    elif layout is None:
        layout = Layout.of(array.shape, array.dtype).placed(spacing)
    return array.reshape(layout.shape()), layout


def map_steps(
    array: da.Array,
    steps: Iterable[tuple[str, Mapping[str, Any]]],
    *,
    spacing: npt.ArrayLike | None = None,
    origin: npt.ArrayLike | None = None,
    direction: npt.ArrayLike | None = None,
    is_vector: bool = False,
    unit: str | None = None,
) -> da.Array:
    """Runs a chain of filters on each chunk, with one upload and one download. Nothing is computed yet.

    Parameters
    ----------
    array
        A Dask array, with chunks of any size.
    steps
        Each a function's name and its arguments: [("median", {"radius": 1}), ("mask", {"mask_image": other})]. An image
        argument may be a Dask array. A step that needs the whole image raises ValueError.
    spacing, origin, direction, is_vector, unit
        As for itkcl.Image, in the order x, y, z.
    """
    first = as_dask(array)
    source = Layout.of(first.shape, first.dtype, is_vector).placed(spacing, origin, direction)
    if unit not in (None, "um", "mm"):
        raise ValueError(f'unit={unit!r} is not valid. It must be "um" or "mm".')
    source = source._replace(unit=unit or "")
    arrays, layouts = [first.reshape(source.shape())], [source]
    recipe = _Recipe(source, [])
    chain = recipe.chain()
    is_mask = first.dtype == np.bool_
    for number, step in enumerate(steps, 1):
        if isinstance(step, str) or len(step) != 2 or not isinstance(step[1], Mapping):
            raise TypeError(f"{step!r} is not a step. Write a name and its arguments, such as ('median', {{}}).")
        filter = _catalogue.find(step[0])
        arguments, are_masks = filter.frozen(step[1]), [is_mask]
        grid = Layout(*chain.output) if filter.description.needs_same_grid else None
        for name in filter.images:
            others = [_image_parameter(each, grid, spacing) for each in filter.listed(name, arguments.get(name))]
            for other, layout in others:
                arrays.append(other)
                layouts.append(layout)
                are_masks.append(other.dtype == np.bool_)
            if others:
                arguments[name] = layouts[-len(others) :] if others[1:] else layouts[-1]
        arguments, is_mask, needs_test = filter.plan(arguments, are_masks)
        for name, values in [(filter.name, arguments), *([_catalogue.NOT_ZERO] if needs_test else [])]:
            try:
                chain.add(*_catalogue.FILTERS[name].step(values))
            except ValueError as error:
                raise ValueError(f"Step {number}, {filter.name}: {error}") from None
            recipe.steps.append((name, values))

    output = Layout(*chain.output)
    dtype = np.dtype(bool) if is_mask else output.dtype
    chunks = _output_chunks(first, source, output)
    token = tokenize(arrays, source, recipe.steps)
    name, recipe_key = f"map_steps-{token}", f"recipe-{token}"
    graph: Graph = {recipe_key: DataNode(recipe_key, recipe)}
    sources = [Source(each, f"halo{number}-{token}", graph) for number, each in enumerate(arrays)]
    blocks = Grid(chunks)
    for block in blocks:
        chunk = _to_region(blocks.box(block), output)
        reads = [s.read(_to_box(need, of)) for s, need, of in zip(sources, chain.needs(chunk), layouts, strict=True)]
        graph[name, *block] = Task((name, *block), _compute, TaskRef(recipe_key), layouts, chunk, dtype, List(*reads))
    result: da.Array = new_array(name, graph, arrays, chunks, dtype)
    return result
