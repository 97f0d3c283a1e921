"""Orienting, cropping to the foreground, and images that are put together from several."""

import itertools

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import Itkcl
from support import assert_equal, assert_same, blobs, budget, oblique

import itkcl

CODES = ["".join(code) for pairs in itertools.permutations(("LR", "PA", "SI")) for code in itertools.product(*pairs)]
SMALL = blobs((5, 6, 7))


def body(dtype="int16"):
    """Its foreground is x from 9 to 39, y from 5 to 20, and z from 3 to 27."""
    array = np.zeros((30, 41, 52), dtype)
    array[10:20, 8:15, 12:30] = np.abs(blobs((10, 7, 18))) % 100 + 1
    array[3, 20, 15] = array[27, 9, 9] = array[11, 5, 39] = 1
    return array


def test_every_orientation_equals_simpleitks_and_is_undone():
    image = oblique(SMALL)
    half = np.sqrt(0.5)
    turns = [sitk.Euler3DTransform((0, 0, 0), *angles).GetMatrix() for angles in ((0.7, 0.8, 0.75), (2, -1, 3))]
    for direction in [*turns, (half, -half, 0, half, half, 0, 0, 0, -1)]:
        image.SetDirection(direction)
        for code in CODES:
            turned = itkcl.dicom_orient(image, desired_coordinate_orientation=code)
            assert_same(turned, sitk.DICOMOrient(image, code))
            assert_same(itkcl.uncrop(turned, image), image)


def test_a_slice_and_a_series_are_oriented_too():
    assert_equal(itkcl.dicom_orient(SMALL[0], desired_coordinate_orientation="ras"), SMALL[0, ::-1, ::-1])
    assert_equal(itkcl.dicom_orient(SMALL[0], desired_coordinate_orientation="PL"), SMALL[0].T)
    series = itkcl.Image(np.stack([SMALL, -SMALL]), axes="tzyx")
    turned = itkcl.dicom_orient(series, desired_coordinate_orientation="IPL")
    assert turned.axes == "tzyx"
    assert_equal(turned, np.asarray(series)[:, ::-1].transpose(0, 3, 2, 1))


@pytest.mark.parametrize("memory", [0, "20K"])
def test_the_crop_is_the_foregrounds_box_and_is_undone(memory):
    image = oblique(body())
    with budget(memory):
        cropped = itkcl.crop_to_foreground(image)
        assert cropped.results["region"] == [9, 5, 3, 31, 16, 25]
        assert_same(cropped, image[9:40, 5:21, 3:28])
        assert_same(itkcl.uncrop(cropped, image), image)
        assert (itkcl.statistics()["pieces"] > 1) == bool(memory)


def test_a_margin_ends_at_the_images_edge():
    image = oblique(body())
    assert_same(itkcl.crop_to_foreground(image, margin=(1, 7, 3)), image[8:41, 0:28, 0:30])
    assert_same(itkcl.crop_to_foreground(image, margin="2.5mm"), image[6:43, 3:23, 2:29])


def test_image_and_labels_get_one_crop():
    scan, labels = blobs(), body("uint8")
    assert_equal(itkcl.crop_to_foreground(scan, labels), scan[3:28, 5:21, 9:40])
    cropped = itkcl.crop_to_foreground(labels != 0)
    assert cropped.dtype == bool and itkcl.uncrop(cropped, scan).dtype == bool
    assert_equal(itkcl.uncrop(scan, cropped), scan[3:28, 5:21, 9:40])
    restored = np.full_like(scan, -7)
    restored[3:28, 5:21, 9:40] = scan[3:28, 5:21, 9:40]
    assert_equal(itkcl.uncrop(itkcl.crop_to_foreground(scan, labels), scan, constant=-7), restored)


def test_what_counts_as_foreground():
    def region(array, **arguments):
        return itkcl.crop_to_foreground(array, **arguments).results["region"]

    assert region(-body()) == region(body() - 1000, background_value=-1000) == [9, 5, 3, 31, 16, 25]
    assert region(np.where(body() == 0, np.nan, body()).astype("float32")) == [9, 5, 3, 31, 16, 25]
    assert region(body(), threshold=1.5) == [12, 8, 10, 18, 7, 10]
    assert region(body() * 0, margin=1) == [0, 0, 0, 52, 41, 30]
    wide = np.zeros((70, 600), "uint8")
    wide[33, 300] = wide[69, 599] = 1
    assert region(wide) == [300, 33, 300, 37]


def test_all_channels_and_time_points_get_one_crop():
    array = np.zeros((2, 5, 6, 7, 3), "uint8")
    array[0, 1, 2, 3, 2], array[0, 3, 4, 5, 0] = 4, 5
    series = itkcl.Image(array, axes="tzyxc")
    cropped = itkcl.crop_to_foreground(series, margin=(1, 0, 0))
    assert_equal(cropped, array[:, 1:4, 2:5, 2:7])
    assert_equal(itkcl.uncrop(cropped, series), array)
    assert_equal(itkcl.crop_to_foreground(series, itkcl.Image(array[0, ..., 2])), array[:, 1:2, 2:3, 3:4])


def test_the_crop_from_file_to_file(tmp_path):
    image = oblique(body())
    sitk.WriteImage(image, tmp_path / "body.nii.gz")
    sitk.WriteImage(oblique(blobs()), tmp_path / "scan.mha")

    def run(words):
        said = Itkcl()("run", *words.split(), cwd=tmp_path).stdout
        return sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / words.split()[1])), said

    cropped, said = run("body.nii.gz a.nii.gz Multiply Constant=2 CropToForeground As=c Add Input2=@c")
    assert "Region=[9,5,3,31,16,25]" in said
    assert_equal(cropped, 4 * body()[3:28, 5:21, 9:40])
    assert_equal(run("a.nii.gz b.nii.gz DICOMOrient DesiredCoordinateOrientation=SAR")[0], cropped[:, ::-1, ::-1].T)
    assert_equal(run("b.nii.gz c.mha Uncrop ReferenceImage=body.nii.gz")[0], 4 * body())
    streamed = run("scan.mha d.mha CropToForeground MaskImage=c.mha Margin=1 --divisions 4 --memory 20K")[0]
    assert_equal(streamed, blobs()[2:29, 4:22, 8:41])
    run("body.nii.gz f.mha CropToForeground --preview found.png")
    run("body.nii.gz f.mha RegionOfInterest RegionOfInterest=9,5,3,31,16,25 --preview named.png")
    assert (tmp_path / "found.png").read_bytes() == (tmp_path / "named.png").read_bytes()
    joined = run("scan.mha e.mha JoinSeries Inputs=c.mha Inputs=@input --divisions 3")[0]
    assert_equal(joined, np.stack([blobs(), 4 * body(), blobs()]))


def test_any_number_of_images_are_joined():
    slices = list(blobs((12, 6, 7)))
    for joined in (
        itkcl.join_series(slices),
        itkcl.join_series(*slices),
        itkcl.join_series(slices[0], inputs=slices[1:]),
    ):
        assert_equal(joined, np.stack(slices))
    assert itkcl.join_series(SMALL, SMALL).axes == "tzyx"
    assert_equal(itkcl.join_series([SMALL > 0, SMALL > 9]), np.stack([SMALL > 0, SMALL > 9]))
    lazy = [da.from_array(each, 4) for each in slices]
    assert_equal(itkcl.dask.map_steps(lazy[0], [("join_series", {"inputs": lazy[1:]})]).compute(), np.stack(slices))


def test_tiles_make_about_a_square_and_keep_the_direction():
    a, b, c = SMALL[:3]
    assert_equal(itkcl.tile([a, b, c], default_pixel_value=9), np.block([[a, b], [c, 0 * c + 9]]))
    assert_equal(itkcl.tile([a, b, c], layout=(1, 1, 0)), SMALL[:3])
    image = itkcl.Image(oblique(SMALL))
    assert_equal(itkcl.tile(image, image).direction, image.direction)


@pytest.mark.parametrize("types", ["u1 i1 i2", "u2 f4 f4", "i4 f4 f8", "u4 i1 i8", "u8 u1 u8"])
def test_no_value_is_lost_between_types(types):
    first, second, both = types.split()
    a, b = (np.full((2, 2), np.iinfo(t).max if t[0] != "f" else 0.5, t) for t in (first, second))
    assert_equal(itkcl.paste(a, b[:1]), np.array([b[0], a[1]], both))


def test_one_number_fills_complex_pixels_with_a_real():
    array = np.full((1, 2), 2j, "complex64")
    expected = np.array([[2j, 2j, 5]], "complex64")
    assert_equal(itkcl.tile(array, layout=(2, 1), default_pixel_value=5), expected)
    assert_equal(itkcl.constant_pad(array, pad_upper_bound=(1, 0), constant=5), expected)


def test_squares_are_no_smaller_than_a_pixel():
    assert_equal(
        itkcl.checker_board(np.zeros((2, 3), "u1"), np.ones((2, 3), "u1")), np.array([[0, 1, 0], [1, 0, 1]], "u1")
    )


def test_only_the_information_that_is_given_changes():
    image, expected = oblique(SMALL), oblique(SMALL)
    expected.SetSpacing((1, 2, 3))
    assert_same(itkcl.change_information(image, output_spacing=(1, 2, 3)), expected)
    assert_same(itkcl.change_information(SMALL, image, output_spacing=(1, 2, 3)), expected)
    assert_same(itkcl.change_information(expected, image, change_spacing=False), expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        *[
            (lambda code=code: itkcl.dicom_orient(SMALL, desired_coordinate_orientation=code), "one of L and R")
            for code in ("LRS", "LP", "LPSI", "XYZ")
        ],
        (lambda: itkcl.crop_to_foreground(SMALL, threshold=1, background_value=2), "not both"),
        (lambda: itkcl.crop_to_foreground(SMALL, margin=-1), "Margin=-1 is not valid"),
        (lambda: itkcl.dask.map_steps(da.from_array(SMALL), [("crop_to_foreground", {})]), "needs the whole image"),
        (lambda: itkcl.uncrop(itkcl.Image(SMALL, origin=0.5), SMALL), "Use Resample"),
        (lambda: itkcl.uncrop(itkcl.Image(SMALL, spacing=2), SMALL), "Use Resample"),
        (lambda: itkcl.uncrop(SMALL[0], SMALL), "Use Resample"),
        (lambda: itkcl.paste(SMALL), "needs either"),
        (lambda: itkcl.paste(SMALL[0], SMALL), "has 3 axes"),
        (lambda: itkcl.paste(SMALL, SMALL[0], destination_skip_axes=False), "must leave the 2 axes"),
        (lambda: itkcl.join_series(SMALL[None], SMALL[None]), "adds an axis"),
        (lambda: itkcl.join_series(itkcl.Image(SMALL), itkcl.Image(SMALL[None], axes="tzyx")), "another axis"),
        (lambda: itkcl.tile([SMALL] * 3, layout=(2, 1)), "2 cells for 3 images"),
        (lambda: itkcl.tile(SMALL, layout=(0, 1)), "only the last may be 0"),
        (lambda: itkcl.tile(SMALL[0], itkcl.Image(SMALL, is_vector=True)), "image 2 has 7 components"),
        (lambda: itkcl.change_information(SMALL, output_spacing=0), "above 0"),
        (lambda: itkcl.change_information(SMALL, output_direction=np.ones((3, 3))), "invertible"),
    ],
)
def test_errors_name_their_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
