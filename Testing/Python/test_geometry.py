"""Resampling, and where the outputs of filters lie. The right values are worked out here."""

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from support import assert_equal, assert_same, blobs, budget, oblique

import itkcl

RAS = np.diag([-1.0, -1.0, 1.0])


def points_of(image):
    """Each pixel's physical point, with the axes of its array."""
    indices = np.stack(np.indices(image.shape[: len(image.spacing)])[::-1], -1)
    return image.origin + (indices * image.spacing) @ image.direction.T


@pytest.mark.parametrize("interpolator", ["linear", "nearest", "bspline", "sinc"])
@pytest.mark.parametrize(("before", "after"), [(1, 2), (0.7, 1.4), (1, 0.4), (1, 100), (0.7, 3)])
def test_a_change_of_spacing_keeps_a_flat_image(interpolator, before, after):
    air = itkcl.Image(np.full((7, 9, 31), -1000, "int16"), spacing=before, origin=(10, 20, 30), direction=RAS)
    assert np.unique(itkcl.resample(air, output_spacing=after, interpolator=interpolator)).tolist() == [-1000]


def test_the_new_grid_has_the_old_corner_or_else_its_centre():
    image = itkcl.resample(np.zeros((30, 31), "int16"), output_spacing=2)
    assert (image.shape, image.origin) == ((15, 16), (0, 0.5))


@pytest.mark.parametrize("interpolator", ["linear", "bspline"])
def test_resampling_onto_the_own_grid_changes_nothing(interpolator):
    assert_equal(itkcl.resample(oblique(blobs()), interpolator=interpolator), blobs())


@pytest.mark.parametrize(
    "call",
    [
        lambda image, **type: itkcl.resample(image, output_spacing=0.83, **type),
        lambda image, **type: itkcl.resample(image, transform=sitk.Euler3DTransform((0, 0, 0), 0.01, 0, 0.02), **type),
        lambda image, **type: itkcl.warp(image, itkcl.Image(np.full((*blobs().shape, 3), 0.3), is_vector=True), **type),
        lambda image, **type: itkcl.expand(image, expand_factors=(3, 2, 1), **type),
        lambda image, **type: itkcl.multi_resolution_pyramid(image, **type),
        lambda image, **type: itkcl.bin_shrink(itkcl.compose(image, image), shrink_factors=2, **type),
    ],
)
def test_integers_are_rounded_to_the_nearest(call):
    result = np.asarray(call(blobs()))
    assert result.dtype == "int16" and np.abs(result - np.asarray(call(blobs(), dtype="float64"))).max() < 0.501


def test_truncation_can_be_named():
    image = sitk.GetImageFromArray(blobs())
    turn = sitk.Euler3DTransform((0, 0, 0), 0.01, 0, 0.02)
    assert_same(itkcl.resample(image, transform=turn, rounding="truncate"), sitk.Resample(image, turn))


@pytest.mark.parametrize("direction", [RAS, itkcl.Image(oblique(blobs())).direction * (1, -1, 1)])
def test_the_jacobian_of_a_stretch(direction):
    grid = itkcl.Image(np.zeros((8, 8, 8), "float32"), spacing=(0.7, 1.1, 2.5), direction=direction)
    field = itkcl.transform_to_displacement_field(grid, transform=np.diag([1.2, 1.5, 0.5, 1]))
    inner = np.asarray(itkcl.displacement_field_jacobian_determinant(field))[1:-1, 1:-1, 1:-1]
    np.testing.assert_allclose(inner, 1.2 * 1.5 * 0.5, rtol=1e-9)


@pytest.mark.parametrize("axis", range(3))
def test_a_projection_lies_in_the_middle_and_keeps_the_order_of_the_axes(axis):
    image = itkcl.Image(oblique(blobs()))
    kept = itkcl.maximum_projection(image, projection_dimension=axis)
    np.testing.assert_allclose(points_of(kept), points_of(image).mean(2 - axis, keepdims=True), atol=1e-9)

    image = itkcl.Image(image, direction=RAS)
    with budget("60K"):
        dropped = itkcl.maximum_projection(image, projection_dimension=axis, output_dimension=2)
        assert_equal(dropped, blobs().max(2 - axis))
    np.testing.assert_allclose(points_of(dropped), np.delete(points_of(image).mean(2 - axis), axis, -1), atol=1e-9)


def test_a_flip_about_the_origin_is_a_mirror_image():
    image = itkcl.Image(oblique(blobs()))
    normal = image.direction[:, 1]
    mirrored = points_of(image) - 2 * (points_of(image) @ normal)[..., None] * normal
    flipped = itkcl.flip(image, flip_axes=(False, True, False))
    np.testing.assert_allclose(points_of(flipped), mirrored[:, ::-1], atol=1e-9)


def test_second_derivatives_are_physical():
    grid = itkcl.Image(np.zeros((41, 41, 41)), spacing=0.5, direction=itkcl.Image(oblique(blobs())).direction)
    x, y, _ = np.moveaxis(points_of(grid) - points_of(grid)[20, 20, 20], -1, 0)
    image = itkcl.Image((x * x + 3 * x * y).astype("float32"), spacing=0.5, direction=grid.direction)
    hessian = np.asarray(itkcl.hessian_recursive_gaussian(image))[20, 20, 20]
    np.testing.assert_allclose(hessian, [2, 3, 0, 0, 0, 0], atol=0.02)
    parabola = np.tile((np.arange(9) * 0.5) ** 2, (3, 1))
    assert np.asarray(itkcl.derivative(parabola, order=2, spacing=0.5))[1, 4] == 2


@pytest.mark.parametrize(
    ("name", "arguments", "first"),
    [
        ("crop", {"lower_boundary_crop_size": (3, 2, 1)}, (3, 2, 1)),
        ("mirror_pad", {"pad_lower_bound": (3, 2, 1)}, (-3, -2, -1)),
        ("extract", {"extraction_region": (3, 2, 1, 20, 20, 20)}, (3, 2, 1)),
        ("resample", {"output_start_index": (3, 2, 1), "size": 20}, (3, 2, 1)),
        ("convolution", {"kernel_image": np.ones((3, 3, 5), "int16"), "output_region_mode": "valid"}, (2, 1, 1)),
    ],
)
def test_every_image_starts_at_index_0(name, arguments, first):
    source = oblique(blobs())
    image = getattr(itkcl, name)(source, **arguments)
    np.testing.assert_allclose(image.origin, source.TransformIndexToPhysicalPoint(first), atol=1e-9)
    assert image.start_index == (0, 0, 0)
    assert_equal(image + image.to_sitk(), 2 * np.asarray(image))

    box = itkcl.measure(image == int(np.max(image)))
    places = np.argwhere(np.asarray(image) == np.max(image))
    assert [box[f"bbox_start_{axis}"][0] for axis in "zyx"] == places.min(0).tolist()
    lazy = itkcl.dask.map_steps(da.from_array(blobs(), 20), [(name, arguments), ("median", {})])
    assert_equal(lazy.compute(), itkcl.median(image))
