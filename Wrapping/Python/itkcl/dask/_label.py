"""Connected components across chunks, numbered as in one piece.

Each chunk is labelled with one more layer before it along each axis, so any two neighbouring pixels share a chunk. A
part of a component is known by the place of its first pixel in the whole array. Parts that share a pixel are joined,
and the components' first pixels, sorted, give ITK's raster order.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import dask.array as da
import numpy as np
import numpy.typing as npt
from dask.base import tokenize
from dask.task_spec import List, Task, TaskRef

from .._catalogue import FILTERS
from .._layout import Array, Layout, pixel_type
from . import _devices, _scratch
from ._blocks import Box, Graph, Grid, Source, as_dask, evaluate, new_array, within
from ._image import Image, part_by_part

Chunked = TypeVar("Chunked", bound="da.Array | Image")


def _widened(box: Box) -> Box:
    return tuple(slice(max(side.start - 1, 0), side.stop) for side in box)


def _label_chunk(array: Array, fully_connected: bool) -> tuple[Array, int]:
    layout = Layout.of(array.shape, array.dtype)
    session = _devices.session()
    step, _ = FILTERS["connected_component"].step({"fully_connected": fully_connected})
    labels, results = session.apply(step, [session.take(layout, layout.to_bytes(array))])
    count: Any = dict(results)["ObjectCount"][0]
    return Layout(*labels.layout).from_bytes(session.fetch(labels, layout.region)), count


def _survey(array: Array, fully_connected: bool, box: Box, shape: tuple[int, ...], seams: list[Box]) -> list[Array]:
    """The parts that each seam's object pixels belong to, and then all parts."""
    labels, count = _label_chunk(array, fully_connected)
    # In raster order, a label's first pixel is where the running maximum reaches it.
    firsts = np.searchsorted(np.maximum.accumulate(labels.ravel()), np.arange(1, count + 1, dtype=labels.dtype))
    places = [place + side.start for place, side in zip(np.unravel_index(firsts, labels.shape), box, strict=True)]
    parts = np.ravel_multi_index(places, shape)
    return [*(parts[labels[seam][labels[seam] != 0] - 1] for seam in seams), parts]


def _pairs(mine: Array, theirs: Array) -> Array:
    is_new = mine != theirs
    is_new[1:] &= (mine[1:] != mine[:-1]) | (theirs[1:] != theirs[:-1])
    return np.unique(np.stack([mine[is_new], theirs[is_new]]), axis=1)


def _number(parts: list[Array], pairs: list[Array]) -> list[Array]:
    """The label of each chunk's parts."""
    names = np.unique(np.concatenate(parts))
    ends = np.searchsorted(names, np.concatenate([np.empty((2, 0), np.intp), *pairs], axis=1))
    roots = np.arange(names.size)
    while ends.size:
        np.minimum.at(roots, ends.max(axis=0), ends.min(axis=0))
        while not np.array_equal(further := roots[roots], roots):
            roots = further
        ends = roots[ends]
        ends = ends[:, ends[0] != ends[1]]
    labels = np.cumsum(roots == np.arange(names.size))[roots]
    return [labels[np.searchsorted(names, own)] for own in parts]


def _paint(array: Array, fully_connected: bool, own: Box, table: Array) -> Array:
    labels, count = _label_chunk(array, fully_connected)
    if count != table.size - 1:
        raise RuntimeError("The array has changed since itkcl.dask.label first read it.")
    painted: Array = table[labels[own]]
    return painted


def _reader(array: Any, widened: Any, name: str, graph: Graph) -> Callable[[tuple[int, ...]], Task | TaskRef]:
    """It gives a block with its layers. `widened` is the array itself, or else has those in its blocks."""
    if widened is not array:
        return lambda block: TaskRef((widened.name, *block))
    source, blocks = Source(array, name, graph), Grid(array.chunks)
    return lambda block: source.read(_widened(blocks.box(block)))


def _find_labels(array: Any, widened: Any, fully_connected: bool, token: str) -> list[Array]:
    blocks = Grid(array.chunks)
    graph: Graph = {}
    read = _reader(array, widened, f"survey-halo-{token}", graph)
    seams: dict[tuple[int, ...], list[Box]] = {block: [] for block in blocks}

    def item(block: tuple[int, ...], index: int) -> TaskRef:
        key: Any = (f"seam-{token}", *block, index)
        graph[key] = Task(key, operator.getitem, TaskRef((f"survey-{token}", *block)), index)
        return TaskRef(key)

    pairs = []
    for block, before in itertools.product(blocks, itertools.product((0, 1), repeat=array.ndim)):
        owner = tuple(map(operator.sub, block, before))
        if owner != block and owner in seams:
            mine, theirs = _widened(blocks.box(block)), blocks.box(owner)
            seams[block].append(within(theirs, mine))
            shared = tuple(slice(max(a.start, b.start), b.stop) for a, b in zip(mine, theirs, strict=True))
            seams[owner].append(within(shared, _widened(theirs)))
            key: Any = (f"pairs-{token}", *block, *before)
            graph[key] = Task(key, _pairs, *(item(side, len(seams[side]) - 1) for side in (block, owner)))
            pairs.append(TaskRef(key))
    for block in blocks:
        key, box = (f"survey-{token}", *block), _widened(blocks.box(block))
        graph[key] = Task(key, _survey, read(block), fully_connected, box, array.shape, seams[block])
    name = f"number-{token}"
    graph[name] = Task(name, _number, List(*(item(block, -1) for block in blocks)), List(*pairs))
    labels: list[Array] = evaluate(graph, name, [widened])
    return labels


def label(array: Chunked, *, fully_connected: bool = False, dtype: npt.DTypeLike = "uint32") -> Chunked:
    """Gives each connected group of non-zero pixels the label that itkcl.connected_component gives it.

    The call reads the array once, to join the objects at the chunks' seams. The result reads it again when it is
    computed, so no chunk waits in memory. Persist or store an array that is costly to make.

    Parameters
    ----------
    fully_connected
        Whether pixels that share only an edge or a corner are connected.
    dtype
        The labels' type.
    """
    if isinstance(array, Image):
        return cast(Chunked, part_by_part([array], lambda part: labelled(part, fully_connected, dtype)[0]))
    return cast(Chunked, labelled(array, fully_connected, dtype)[0])


def labelled(array: Any, fully_connected: bool, dtype: npt.DTypeLike, uses_files: bool = False) -> tuple[da.Array, int]:
    """The labels, and their number. With files, the array is computed once, and no chunk waits for its neighbours."""
    source = as_dask(array)
    Layout.of(source.shape, source.dtype)
    if np.dtype(dtype).kind not in "iu":
        raise ValueError(f"Labels need an integer type, not {np.dtype(dtype)}.")
    dtype = pixel_type(dtype)
    blocks = Grid(source.chunks)
    widened = _scratch.rechunked(source, source.chunks, (1, 0)) if uses_files else source
    token = tokenize(widened, fully_connected, dtype)
    name = f"label-{token}"
    graph: Graph = {}
    read = _reader(source, widened, f"halo-{token}", graph)
    tables = _find_labels(source, widened, fully_connected, token)
    count = max(int(table.max(initial=0)) for table in tables)
    if count > np.iinfo(dtype).max:
        raise ValueError(f"There are {count} objects, but {dtype} holds at most {np.iinfo(dtype).max}.")
    for block, table in zip(blocks, tables, strict=True):
        own = blocks.box(block)
        table = np.pad(table.astype(dtype), (1, 0))
        graph[name, *block] = Task(
            (name, *block), _paint, read(block), fully_connected, within(own, _widened(own)), table
        )
    return new_array(name, graph, [widened], source.chunks, dtype), count
