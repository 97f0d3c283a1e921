"""Radii as physical lengths."""

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import Itkcl
from scipy import ndimage
from support import assert_equal, blobs

import itkcl
from itkcl._catalogue import FILTERS

SPACING = (0.7, 1.1, 2.5)


def ball(tenths, spacing=(7, 11, 25), reach=8):
    """In whole tenths, so that nothing is rounded."""
    z, y, x = np.mgrid[(slice(-reach, reach + 1),) * 3]
    return (x * spacing[0]) ** 2 + (y * spacing[1]) ** 2 + (z * spacing[2]) ** 2 <= tenths**2


def test_every_radius_takes_a_length():
    parameters = [parameter for filter in FILTERS.values() for parameter in filter.parameters.values()]
    # A sinc's radius counts its lobes.
    assert {p.name for p in parameters if "Radius" in p.name and not p.takes_length} == {"SincRadius"}


@pytest.mark.parametrize("tenths", [0, 6, 7, 13, 14, 25, 50, 55])
def test_a_ball_holds_the_centres_within_the_distance(tenths):
    point = itkcl.Image(ball(0), spacing=SPACING)
    assert_equal(itkcl.binary_dilate(point, radius=f"{tenths / 10}mm"), ball(tenths))


def test_a_spacing_that_was_a_float_keeps_the_centres_on_the_surface():
    point = itkcl.Image(ball(0), spacing=np.float32([0.3, 0.4, 0.1]), unit="um")
    for radius in ("0.5um", "0.5 µm", "500nm", "0.0005mm", ("500nm", "0.5um", "0.00005cm")):
        assert_equal(itkcl.binary_dilate(point, radius=radius), ball(5, (3, 4, 1)))


def test_a_length_for_each_axis_gives_an_ellipsoid():
    point = itkcl.Image(ball(0), spacing=SPACING)
    disc = ball(25, (7, 22, 1000))
    assert_equal(itkcl.binary_dilate(point, radius=("2.5mm", "1.25mm", "0mm")), disc)


def test_grey_filters_take_the_same_ball_and_boxes_the_pixels_in_reach():
    array = blobs((9, 14, 19))
    image = itkcl.Image(array, spacing=SPACING)
    eroded = ndimage.minimum_filter(array, footprint=ball(26, reach=3), mode="nearest")
    assert_equal(itkcl.grayscale_erode(image, radius="2.6mm"), eroded)
    assert_equal(itkcl.rank(image, radius="2.6mm", shape="ball", rank=0), eroded)
    assert_equal(
        itkcl.opening_by_reconstruction(image, radius="2.6mm"), itkcl.reconstruction_by_dilation(eroded, image)
    )
    assert_equal(itkcl.median(image, radius="1.5mm"), ndimage.median_filter(array, (1, 3, 5), mode="nearest"))
    lazy = itkcl.dask.map_steps(
        da.from_array(array, 6), [("grayscale_erode", {"radius": "2600um"})], spacing=SPACING, unit="mm"
    )
    assert_equal(lazy.compute(), eroded)


def test_the_seeds_neighbourhood():
    array = np.zeros((1, 9), "float32")
    array[0, 2:7] = 1, 2, 3, 4, 10
    image = itkcl.Image(array, spacing=(0.5, 3))
    grown = itkcl.confidence_connected(image, seed=(4, 0), initial_neighborhood_radius="1mm", number_of_iterations=0)
    assert grown.results["mean"] == 4


def test_a_length_leaves_time_alone():
    series = itkcl.Image(np.stack([ball(0), ~ball(999)]), axes="tzyx", spacing=SPACING)
    assert_equal(itkcl.binary_dilate(series, radius="2.5mm"), np.stack([ball(25), ~ball(999)]))
    with pytest.raises(ValueError, match="time axis"):
        itkcl.binary_dilate(series, radius=["2.5mm"] * 4)


@pytest.mark.parametrize(
    ("name", "unit", "radius"), [("a.nii.gz", "mm", "2500um"), ("a.ome.tif", "um", "2.5,2.5,2.5um")]
)
def test_a_file_has_its_own_unit(name, unit, radius, tmp_path):
    itkcl.Image(ball(0), spacing=SPACING, unit=unit).write(tmp_path / name)
    Itkcl()("run", name, "out.mha", "BinaryDilate", f"Radius={radius}", cwd=tmp_path)
    assert_equal(sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "out.mha")) != 0, ball(25))


@pytest.mark.parametrize(
    ("geometry", "radius", "message"),
    [
        ({}, "2mm", "size of the image's pixels is not known"),
        ({"unit": "mm"}, "2um", "under a hundredth of a pixel"),
        ({"unit": "um"}, "20mm", "over 10000 pixels"),
        ({"unit": "mm"}, "-1mm", "a number from 0 up"),
        ({"unit": "mm"}, "2in", "Lengths end in nm, um, mm or cm"),
        ({"unit": "mm"}, ("2mm", 2, 2), "is not a number"),
        ({"unit": "mm"}, ("2mm", "2mm"), "has 3 axes"),
        ({"direction": [[1, 0, 0], [0, 1, 0.3], [0, 0, 1]]}, "2mm", "sheared"),
    ],
)
def test_errors_name_their_cause(geometry, radius, message):
    with pytest.raises(ValueError, match=message):
        itkcl.median(itkcl.Image(ball(0), **geometry), radius=radius)
