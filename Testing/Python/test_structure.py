"""Thinning, local thickness and arrival times."""

import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from skimage.measure import euler_number
from skimage.morphology import skeletonize
from support import budget

import itkcl


def foam(shape, sigma, seed=0, share=0.5):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=shape), sigma)
    return noise < np.quantile(noise, share)


def topology(mask):
    """The components, the pieces of the background and the Euler number, which together give the tunnels."""
    padded = np.pad(mask, 1)
    components = ndimage.label(padded, np.ones((3,) * mask.ndim))[1]
    return components, ndimage.label(~padded)[1], euler_number(padded, mask.ndim)


@pytest.mark.parametrize("shape", [(70, 97), (21, 30, 67), (9, 2, 64), (40, 33, 1)])
@pytest.mark.parametrize(("sigma", "share"), [(0, 0.3), (0, 0.8), (1, 0.9), (2.5, 0.5)])
def test_thinning_keeps_the_topology(shape, sigma, share):
    mask = foam(shape, sigma, share=share)
    skeleton = np.asarray(itkcl.binary_thinning(mask))
    assert skeleton.dtype == bool and not (skeleton & ~mask).any() and skeleton.sum() < mask.sum()
    assert topology(skeleton) == topology(mask)
    assert np.array_equal(itkcl.binary_thinning(skeleton), skeleton)


def test_a_skeleton_has_no_pixel_to_spare_and_lies_near_scikit_images():
    mask = foam((40, 50, 70), 3, share=0.3)
    ours, theirs = np.asarray(itkcl.binary_thinning(mask)), skeletonize(mask)
    assert ours.sum() == pytest.approx(theirs.sum(), rel=0.15)
    assert np.median(ndimage.distance_transform_edt(~theirs)[ours]) <= 1
    depths = ndimage.distance_transform_edt(np.pad(mask, 1))[1:-1, 1:-1, 1:-1]
    assert depths[ours].mean() > 0.95 * depths[theirs].mean()
    padded = np.pad(ours, 1)
    for z, y, x in np.argwhere(ours):
        cube = padded[z : z + 3, y : y + 3, x : x + 3].copy()
        before, cube[1, 1, 1] = topology(cube), False
        assert cube.sum() <= 1 or topology(cube) != before


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("width", [2, 6, 7])
def test_a_rod_becomes_its_axis(axis, width):
    rod = np.pad(np.full((60, width, width), 255, "uint8"), 3)
    points = np.argwhere(np.moveaxis(np.asarray(itkcl.binary_thinning(np.moveaxis(rod, 0, axis))), axis, 0) == 1)
    assert 56 - width <= len(points) == len(set(points[:, 0]))
    assert np.abs(points[:, 1:] - (width + 5) / 2).max() <= 0.5


def test_thinning_in_2d_is_itks_away_from_the_border():
    mask = np.pad(foam((90, 130), 4), 1).astype("uint8")
    expected = sitk.GetArrayFromImage(sitk.BinaryThinning(sitk.GetImageFromArray(mask)))
    assert np.array_equal(itkcl.binary_thinning(mask[1:-1, 1:-1]), expected[1:-1, 1:-1])
    with budget("10K"), pytest.raises(MemoryError, match=r"needs \d+"):
        np.asarray(itkcl.binary_thinning(mask))


def painted_balls(mask, spacing):
    radii = ndimage.distance_transform_edt(mask, spacing)
    points = np.argwhere(mask) * np.array(spacing)
    largest = np.zeros(len(points))
    for centre, radius in zip(points, radii[mask], strict=True):
        np.maximum(largest, radius * (((points - centre) ** 2).sum(1) < radius**2 * (1 - 1e-9)), out=largest)
    radii[mask] = 2 * largest
    return radii


@pytest.mark.parametrize(
    ("shape", "spacing"),
    [((17, 22, 27), (0.002,) * 3), ((13, 22, 27), (2.1, 1.1, 0.7)), ((61, 90), (1, 1)), ((61, 90), (0.3, 5))],
)
def test_local_thickness_equals_brute_force(shape, spacing):
    mask = foam(shape, 4, share=0.7)
    ours = itkcl.local_thickness(mask, spacing=spacing[::-1])
    np.testing.assert_allclose(ours, painted_balls(mask, spacing), rtol=1e-6)


@pytest.mark.parametrize("function", [itkcl.local_thickness, itkcl.binary_thinning])
def test_each_volume_of_a_fourth_axis_is_by_itself(function):
    masks = foam((3, 9, 12, 14), 1.5)
    assert np.array_equal(function(masks), [function(mask) for mask in masks])


def test_local_thickness_in_tiles_and_of_simple_shapes():
    mask = foam((50, 60, 70), 1.5)
    whole = np.asarray(itkcl.local_thickness(mask))
    with budget("400K"):
        assert np.array_equal(itkcl.local_thickness(mask), whole)
    plates = np.tile(np.repeat(np.uint8([7, 1, 7, 0, 7]), [1, 4, 2, 300, 1]), (5, 1))
    ours = np.asarray(itkcl.local_thickness(plates, background_value=7, use_image_spacing=False, spacing=3))
    assert np.array_equal(ours, np.select([plates == 1, plates == 0], [4, 300]))
    assert np.isinf(itkcl.local_thickness(np.ones((4, 5), bool))).all()
    assert not np.any(itkcl.local_thickness(np.zeros((4, 5), bool)))
    with pytest.raises(ValueError, match="float or double"):
        itkcl.local_thickness(mask, dtype="uint8")


@pytest.mark.parametrize(("shape", "scale"), [((30, 41, 52), 1), ((150, 170), 1e-20)])
def test_arrival_times_through_a_maze(shape, scale):
    walls = foam(shape, 2, share=0.4)
    speeds = np.float32(np.random.default_rng(1).uniform(0.01, 1, shape) * ~walls)
    image, seeds = sitk.GetImageFromArray(speeds), np.argwhere(~walls)[[0, -1], ::-1].tolist()
    expected = sitk.GetArrayFromImage(sitk.FastMarching(image, seeds, initialTrialValues=[0, 20]))
    times = np.asarray(itkcl.fast_marching(speeds * scale, trial_points=seeds, initial_trial_values=[0, 20 / scale]))
    reached = expected < 1e30
    assert reached.mean() > 0.2 and np.array_equal(times < 1e37, reached)
    np.testing.assert_allclose(times[reached] * scale, expected[reached], rtol=1e-5)


def test_arrival_times_need_a_start():
    with pytest.raises(ValueError, match="lies in the image"):
        itkcl.fast_marching(np.ones((5, 9)), trial_points=(2, 7))
    with pytest.raises(ValueError, match="a value for each"):
        itkcl.fast_marching(np.ones((5, 9)), trial_points=(7, 2), initial_trial_values=[1, 2])
