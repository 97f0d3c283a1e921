"""Masks of any value and type, and of bools, with no settings."""

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from conftest import Itkcl
from support import assert_equal, blobs, budget

import itkcl

MASK = blobs() > 150
# A hole, and chunks and tiles that hold no object.
MASK[5:8, 5:8, 5:8], MASK[6, 6, 6], MASK[14:] = True, False, False

FILTERS = {
    "binary_dilate": sitk.BinaryDilate,
    "binary_erode": sitk.BinaryErode,
    "binary_morphological_closing": sitk.BinaryMorphologicalClosing,
    "binary_morphological_opening": sitk.BinaryMorphologicalOpening,
    "binary_median": sitk.BinaryMedian,
    "binary_contour": sitk.BinaryContour,
    "binary_fillhole": sitk.BinaryFillhole,
}


def expected_of(name, **settings):
    result = sitk.GetArrayFromImage(FILTERS[name](sitk.GetImageFromArray(MASK.astype("uint8")), **settings)) == 1
    assert result.any() and (result != MASK).any()
    return result


@pytest.mark.parametrize("name", FILTERS)
@pytest.mark.parametrize("value", [np.uint8(1), np.uint8(255), np.int16(-7), np.float32(0.25), np.uint64(2**63 + 1)])
def test_a_mask_is_0_and_any_one_other_value(name, value):
    assert_equal(getattr(itkcl, name)(MASK * value), expected_of(name) * value)


@pytest.mark.parametrize("name", FILTERS)
def test_in_tiles_chunks_and_divisions(name, tmp_path):
    mask, expected = MASK * np.int16(3), expected_of(name) * np.int16(3)
    with budget("100K"):
        assert_equal(getattr(itkcl, name)(mask), expected)
        assert itkcl.statistics()["pieces"] > 1
    if name != "binary_fillhole":
        assert_equal(itkcl.dask.map_steps(da.from_array(mask, (8, 20, 30)), [(name, {})]).compute(), expected)
    sitk.WriteImage(sitk.GetImageFromArray(mask), tmp_path / "mask.mha")
    Itkcl()("run", "--divisions", 4, tmp_path / "mask.mha", tmp_path / "out.mha", name.replace("_", ""))
    assert_equal(sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / "out.mha")), expected)


def test_objects_from_outside_take_the_masks_value():
    with budget("100K"):
        grown = itkcl.binary_dilate(MASK * np.int16(3), boundary_to_foreground=True)
        assert_equal(grown, expected_of("binary_dilate", boundaryToForeground=True) * np.int16(3))


def test_the_value_of_a_threshold_needs_no_search():
    def launches(**named):
        itkcl.statistics(reset=True)
        mask = itkcl.binary_threshold(MASK, upper_threshold=0, inside_value=0, outside_value=9)
        result = np.asarray(itkcl.binary_erode(itkcl.binary_dilate(mask, **named), **named))
        return itkcl.statistics()["launches"], result.tobytes()

    assert launches() == launches(foreground_value=9)


@pytest.mark.parametrize("name", ["binary_dilate", "binary_fillhole"])
@pytest.mark.parametrize("memory", [0, "100K"])
def test_several_values_need_a_name(name, memory):
    labels = MASK * np.int16(3)
    labels[-1, -1, -1] = 2
    with budget(memory), pytest.raises(ValueError, match="Name the objects' value as ForegroundValue"):
        np.asarray(getattr(itkcl, name)(labels))
    assert np.asarray(getattr(itkcl, name)(labels, foreground_value=3))[-1, -1, -1] == 2


@pytest.mark.parametrize("mask", [MASK, MASK.astype("uint8"), (MASK * blobs()).astype("float32") - 0.0])
def test_a_thresholds_mask_is_whatever_is_not_0(mask):
    image, inside = blobs(seed=1), (mask != 0).astype("uint8")
    theirs = sitk.OtsuThreshold(sitk.GetImageFromArray(image), sitk.GetImageFromArray(inside), 255, 0, 256, True, 1)
    assert_equal(itkcl.otsu_threshold(image, mask_image=mask), sitk.GetArrayFromImage(theirs))


def test_a_true_of_255():
    pillows = (MASK * np.uint8(255)).view(bool)
    assert_equal(itkcl.Image(pillows) * 1, MASK * 1)
    assert_equal(itkcl.binary_dilate(pillows), expected_of("binary_dilate"))
    lazy = itkcl.dask.map_steps(da.from_array(pillows, 20), [("binary_dilate", {})])
    assert_equal(lazy.compute(), expected_of("binary_dilate"))


def test_logic_keeps_bools():
    other = np.roll(MASK, 3, axis=2)
    assert_equal(itkcl.and_(MASK, other), MASK & other)
    assert_equal(itkcl.or_(MASK, other), MASK | other)
    assert_equal(itkcl.xor(MASK, other), MASK ^ other)
    assert_equal(itkcl.not_(MASK), ~MASK)
    assert_equal(itkcl.invert_intensity(MASK), ~MASK)
    assert_equal(itkcl.mask(MASK, other * np.uint8(7)), MASK & other)
    assert_equal(itkcl.or_(MASK, other * np.uint8(6)), MASK | other * np.uint8(6))


@pytest.mark.parametrize("spacing", [0.7, 1.3, 2])
@pytest.mark.parametrize(("dtype", "interpolator"), [(bool, None), (bool, "bspline"), ("uint8", None)])
def test_resampling_keeps_a_mask_and_its_volume(spacing, dtype, interpolator):
    ball = np.linalg.norm(np.indices((40, 40, 40)) - 19.2, axis=0) < 13
    ball[3:12, 3:12, 3:12] = True
    result = np.asarray(itkcl.resample(ball.astype(dtype), output_spacing=spacing, interpolator=interpolator))
    assert result.dtype == dtype and result.view("uint8").max() == 1
    assert result.sum() * spacing**3 == pytest.approx(ball.sum(), rel=0.04)


def test_a_blur_of_bools_is_a_fraction():
    assert_equal(itkcl.discrete_gaussian(MASK), itkcl.discrete_gaussian(MASK.astype("uint8"), dtype="float32"))


def test_dtype_is_given_or_refused():
    values = np.array([[0, 0.5, 256, -3]], "float32")
    assert_equal(itkcl.cast(values, dtype=bool), values != 0)
    assert_equal(itkcl.dask.map_steps(da.from_array(values), [("cast", {"dtype": bool})]).compute(), values != 0)
    with pytest.raises(TypeError, match="no float16 pixels"):
        itkcl.cast(values, dtype="float16")
