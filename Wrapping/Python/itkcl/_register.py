"""Whole registrations."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy.typing as npt

from . import _core
from ._calls import call
from ._catalogue import FILTERS
from ._image import Image, ImageLike, as_images, session_of
from ._transform import Transform, TransformLike

_LEVEL_KEYS = (
    "stage",
    "level",
    "metric",
    "iterations",
    "evaluations",
    "samples",
    "initial_value",
    "final_value",
    "milliseconds",
)


@dataclass(frozen=True, eq=False)
class Registration:
    """What itkcl.register has found. It can be given wherever a transform is taken."""

    __module__ = "itkcl"

    transform: Transform
    """Maps fixed points to moving ones."""

    image: Image
    """The moving image on the fixed one's grid, interpolated linearly when it is first needed."""

    initialization: str
    """The start that was taken."""

    levels: list[dict[str, Any]]
    """For each level of each stage: stage, level, metric, iterations, evaluations, samples, initial_value, final_value
    and milliseconds."""

    agreement: float
    """How far the images' edges agree, from 0 for unrelated images to nearly 1."""

    smallest_jacobian: float
    """The least factor by which the transform changes volume inside the fixed image. At 0 or below it would fold."""


def _mask(mask: ImageLike | None, image: Image) -> Image | None:
    """An array lies on its image's grid."""
    return None if mask is None else as_images([image, mask], None, True)[1]


def _count(name: str, value: int | None, least: int = 1) -> int:
    if value is not None and not least <= operator.index(value) < 2**32:
        raise ValueError(f"{name}={value} is not valid. It must be from {least} to {2**32 - 1}.")
    return value or 0


def register(
    fixed: ImageLike,
    moving: ImageLike,
    *,
    stages: str | Sequence[str] = ("rigid", "affine"),
    metric: str = "auto",
    fixed_mask: ImageLike | None = None,
    moving_mask: ImageLike | None = None,
    initialization: str = "auto",
    initial_transform: TransformLike | None = None,
    levels: int | None = None,
    iterations: int | None = None,
    samples: int | None = None,
    grid_spacing: float | None = None,
    background: float | None = None,
    force: bool = False,
    spacing: npt.ArrayLike | None = None,
) -> Registration:
    """Registers two scalar images of 2 or 3 dimensions. The same call always gives the same transform.

    Parameters
    ----------
    stages
        Any of translation, rigid, affine, bspline, dense and demons, in the order to run them.
    metric
        mattes, correlation, localcorrelation, meansquares or auto. That is mattes, but for images so smooth that it
        would distort them, and in the stage dense for like contrasts.
    fixed_mask, moving_mask
        Only pixels where a mask is not 0 count.
    initialization
        Where to start, without an initial_transform: from the images' "headers", with their "centers" or their centers
        of mass ("moments") aligned, from a "search" of all shifts and turns, or from the best of these ("auto").
    levels, iterations, samples, grid_spacing
        The levels of resolution, the most iterations at each, about how many points the metric looks at, and the
        physical distance between the B-spline's control points. By default they are chosen from the images.
    background
        The warped image's value where the moving one does not reach. By default it is the moving image's background.
    force
        Gives the result even if the images do not support it, which is otherwise a RuntimeError.
    spacing
        The spacing of inputs that are NumPy arrays, in the order x, y, z.
    """
    options = _core.RegistrationOptions()
    options.stages = [stage.strip().lower() for stage in (stages.split(",") if isinstance(stages, str) else stages)]
    options.metric, options.initialization = metric.lower(), initialization.lower()
    options.levels, options.iterations = _count("levels", levels), _count("iterations", iterations)
    options.samples, options.grid_spacing = _count("samples", samples, 100), grid_spacing or 0
    options.background = None if background is None else float(background)
    options.force = bool(force)
    start = None if initial_transform is None else Transform(initial_transform)._held

    first, second = as_images([fixed, moving], spacing, False)
    masks = _mask(fixed_mask, first), _mask(moving_mask, second)
    session = session_of([first, second, *(mask for mask in masks if mask is not None)])
    first_mask, second_mask = (None if mask is None else mask._pixels for mask in masks)
    found, result = _core.register(session, options, first._pixels, second._pixels, first_mask, second_mask, start)

    transform = Transform(found)
    settings = {"transform": transform, "reference_image": first, "default_pixel_value": result.background}
    records = [{key: getattr(level, key) for key in _LEVEL_KEYS} for level in result.levels]
    image = call(FILTERS["resample"], second, settings)
    return Registration(transform, image, result.initialization, records, result.agreement, result.smallest_jacobian)
