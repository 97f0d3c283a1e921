"""Boxes of Dask arrays, and the tasks that gather them from the blocks. Axes are in NumPy's order here."""

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import Any, TypeAlias

import dask.array as da
import numpy as np
from dask.base import compute
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import List, Task, TaskRef

from .._arrays import unmasked
from .._layout import Array, Layout, Region

Box: TypeAlias = tuple[slice, ...]
Chunks: TypeAlias = Sequence[Sequence[int]]
Graph: TypeAlias = dict[Any, Any]

IS_WAITING = ContextVar("IS_WAITING", default=False)
"""Whether the graph that goes to a cluster now is held here until it has run."""


def as_dask(array: Any) -> Any:
    """With chunks of known sizes, none of them empty."""
    array = da.asarray(unmasked(array) if isinstance(array, np.ndarray) else array)
    if isinstance(array._meta, np.ma.MaskedArray):
        array = array.map_blocks(unmasked, meta=np.asarray(array._meta))
    if np.isnan(array.shape).any():
        raise ValueError("The array's chunks have unknown sizes. Call its compute_chunk_sizes() first.")
    return array.rechunk(tuple(tuple(size for size in sizes if size > 0) or (0,) for sizes in array.chunks))


def shape_of(box: Box) -> tuple[int, ...]:
    return tuple(side.stop - side.start for side in box)


def within(box: Box, outer: Box) -> Box:
    """The part of a box that lies in another, counted from the other's start."""
    return tuple(
        slice(max(side.start, bound.start) - bound.start, min(side.stop, bound.stop) - bound.start)
        for side, bound in zip(box, outer, strict=True)
    )


def to_region(box: Box, layout: Layout) -> Region:
    sides = box[: layout.dimension][::-1]
    return [side.start for side in sides], [side.stop - side.start for side in sides]


def to_box(region: Region, layout: Layout) -> Box:
    sides = [slice(index, index + size) for index, size in zip(*region, strict=True)]
    return (*reversed(sides), *([slice(0, layout.components)] if layout.is_vector else []))


def chunks_for(given: Chunks, source: Layout, output: Layout) -> list[Sequence[int]]:
    """The input's along axes that keep their length, and as many along the others, but none larger than the input's."""
    before = list(given[: source.dimension])[-output.dimension :]
    chunks: list[Sequence[int]] = []
    for sizes, length in zip([(1,)] * (output.dimension - len(before)) + before, output.size[::-1], strict=True):
        size = max(1, min(max(sizes), -(-length // len(sizes))))
        chunks.append(
            sizes if sum(sizes) == length else [min(size, length - at) for at in range(0, length, size)] or [0]
        )
    return chunks + ([[output.components]] if output.is_vector else [])


class Grid:
    """Where an array's blocks lie."""

    def __init__(self, chunks: Chunks) -> None:
        self._edges = [[0, *itertools.accumulate(sizes)] for sizes in chunks]

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return itertools.product(*(range(len(edges) - 1) for edges in self._edges))

    def box(self, block: Sequence[int]) -> Box:
        return tuple(slice(edges[i], edges[i + 1]) for edges, i in zip(self._edges, block, strict=True))

    def touching(self, box: Box) -> Iterator[tuple[int, ...]]:
        return itertools.product(
            *(
                range(bisect.bisect_right(edges, side.start) - 1, bisect.bisect_left(edges, side.stop))
                for edges, side in zip(self._edges, box, strict=True)
            )
        )


def _cut(block: Any, part: Box) -> Array:
    # A view would keep the whole block in memory.
    return np.array(unmasked(block[part]))


def _join(shape: tuple[int, ...], dtype: Any, places: list[Box], parts: list[Any]) -> Array:
    if len(parts) == 1:
        return np.asarray(unmasked(parts[0]), dtype)
    joined = np.empty(shape, dtype)
    for place, part in zip(places, parts, strict=True):
        joined[place] = unmasked(part)
    return joined


class Source:
    """An array that tasks read boxes of. Only the strips that a halo needs travel between workers."""

    def __init__(self, array: Any, name: str, graph: Graph) -> None:
        self._array, self._name, self._graph = array, name, graph
        self._grid = Grid(array.chunks)
        self._count = itertools.count()

    def read(self, box: Box) -> Task:
        places, parts = [], []
        for block in self._grid.touching(box) if all(shape_of(box)) else ():
            own = self._grid.box(block)
            key = (self._array.name, *block)
            if shape_of(part := within(box, own)) != shape_of(own):
                source, key = key, (self._name, next(self._count))
                self._graph[key] = Task(key, _cut, TaskRef(source), part)
            places.append(within(own, box))
            parts.append(TaskRef(key))
        return Task(None, _join, shape_of(box), self._array.dtype, places, List(*parts))


def new_array(name: str, graph: Graph, inputs: Sequence[Any], chunks: Chunks, dtype: Any) -> Any:
    layers = HighLevelGraph.from_collections(name, graph, dependencies=inputs)
    return da.Array(layers, name, tuple(map(tuple, chunks)), meta=np.empty((0,) * len(chunks), dtype))


def computed(*collections: Any) -> Any:
    before = IS_WAITING.set(True)
    try:
        return compute(*collections)
    finally:
        IS_WAITING.reset(before)


def evaluate(graph: Graph, key: str, inputs: Sequence[Any]) -> Any:
    return computed(Delayed(key, HighLevelGraph.from_collections(key, graph, dependencies=inputs)))[0]


def merged(graph: Graph, keys: list[Any], merge: Callable[[list[Any]], Any]) -> str:
    """Adds a tree of tasks that merge those keys' results, and gives its root."""
    root, width = f"merge-{keys[0][0]}", 16
    while len(keys) > width:
        groups = {(root, len(keys), at): keys[at : at + width] for at in range(0, len(keys), width)}
        graph |= {key: Task(key, merge, List(*map(TaskRef, group))) for key, group in groups.items()}
        keys = list(groups)
    graph[root] = Task(root, merge, List(*map(TaskRef, keys)))
    return root
