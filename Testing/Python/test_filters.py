"""The filter functions, which come from the library's descriptions."""

import ast
import inspect
import re
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from conftest import ROOT, Itkcl
from support import FIVE_STEPS, assert_equal, assert_same, blobs, budget, five_steps_in_sitk, oblique, run_steps

import itkcl


def test_the_chain_equals_simpleitk_with_one_upload_and_one_download():
    image = oblique(blobs())
    itkcl.statistics(reset=True)
    labels = run_steps(image, FIVE_STEPS)
    assert_same(labels, five_steps_in_sitk(image))
    report = itkcl.statistics()
    assert (report["uploads"], report["downloads"], report["pieces"]) == (1, 1, 1)
    assert (report["uploaded_bytes"], report["downloaded_bytes"]) == (blobs().nbytes, 2 * blobs().nbytes)
    assert [step["name"] for step in report["steps"]][:2] == ["Median", "DiscreteGaussian"]
    assert labels.results["object_count"] == np.max(labels) > 1


def test_the_chain_on_a_real_image(data):
    image = sitk.ReadImage(data / "ct_abdomen/example_ct_sm.nii.gz")
    assert_same(run_steps(image, FIVE_STEPS), five_steps_in_sitk(image))


def test_an_array_larger_than_the_budget():
    array = blobs((60, 70, 80))
    whole = np.asarray(run_steps(array, FIVE_STEPS))
    with budget("600K"):
        labels = run_steps(array, FIVE_STEPS)
        assert_equal(labels, whole)
        report = itkcl.statistics()
    assert report["pieces"] > 1 and report["peak_device_bytes"] <= 600 << 10


def test_every_filter_has_a_function_a_docstring_and_a_stub():
    described = {filter["name"] for filter in Itkcl().json("filters")}
    functions = {name.replace("_", ""): value for name, value in vars(itkcl).items() if inspect.isfunction(value)}
    stubs = ast.parse(Path(itkcl.__file__).with_name("_filters.pyi").read_text()).body
    stubs = {stub.name.replace("_", ""): stub for stub in stubs if isinstance(stub, ast.FunctionDef)}
    not_in_itk = {"LocalThickness", "NonLocalMeans", "Percentiles", "TotalVariation"}
    not_in_itk |= {"CropToForeground", "Uncrop", "Equal", "NotEqual", "Greater", "GreaterEqual", "Less", "LessEqual"}
    not_in_itk |= {"ClearBorder", "ExpandLabels", "KeepLargestComponent", "SelectLabels"}
    for name in not_in_itk:
        assert "ITK has no such filter." in functions[name.lower()].__doc__
        assert "ITK has no such filter." in ast.get_docstring(stubs[name.lower()])
    headers = {header.name for header in ROOT.glob("Modules/**/include/*.h")}
    reference = (ROOT / "docs/filters.md").read_text()
    for name in described:
        function = functions[name.lower()]
        classes = re.findall(rf"itk::(OpenCL{name.removeprefix('DICOM')}\w*Filter)", function.__doc__)
        assert len(classes) == (name not in not_in_itk or f"itkOpenCL{name}ImageFilter.h" in headers), name
        assert all(f"itk{each}.h" in headers and each in ast.get_docstring(stubs[name.lower()]) for each in classes)
        assert f"Python: `{function.__name__}`. C++: {f'`{classes[0]}`' if classes else 'no class'}" in reference
    assert itkcl.rgb_to_luminance and itkcl.not_ and itkcl.log10
    assert inspect.signature(itkcl.discrete_gaussian).parameters["maximum_error"].default == 0.01


def test_the_public_names_are_few():
    others = (
        {name for name in vars(itkcl) if not name.startswith("_")}
        - set(itkcl._filters.__all__)
        - {"accelerate", "dask"}
    )
    assert others == {
        "Image",
        "Registration",
        "Transform",
        "batch",
        "configure",
        "devices",
        "measure",
        "percentile",
        "read",
        "register",
        "statistics",
        "touching_pairs",
        "write_csv",
    }


def test_values_per_axis_are_in_itks_order():
    image = oblique(blobs())
    for radius in ((1, 0, 0), np.array([1, 0, 0], "uint8")):
        assert_same(itkcl.median(image, radius=radius), sitk.Median(image, (1, 0, 0)))
    assert_same(
        itkcl.flip(image, flip_axes=[True, False, False], flip_about_origin=False),
        sitk.Flip(image, [True, False, False]),
    )


def test_spacing():
    array = blobs()
    ours = itkcl.discrete_gaussian(array, variance=4, dtype=np.float32, spacing=(0.7, 1.1, 2.5))
    assert ours.spacing == (0.7, 1.1, 2.5)
    assert_equal(ours, itkcl.discrete_gaussian(oblique(array), variance=4, dtype="float32"))


def test_an_array_takes_the_grid_of_the_image_beside_it():
    array, mask = blobs(), (blobs(seed=1) > 0).astype("uint8")
    expected = sitk.Mask(oblique(array), oblique(mask), -7)
    assert_same(itkcl.mask(oblique(array), mask, outside_value=-7), expected)
    assert_same(itkcl.mask(array, mask_image=oblique(mask), outside_value=-7), expected)


def test_large_integers_are_exact():
    array = np.arange(2**63 + 1, 2**63 + 7, dtype="uint64").reshape(2, 3)
    assert_equal(
        itkcl.binary_threshold(array, lower_threshold=2**63 + 3, inside_value=1), (array >= 2**63 + 3).view("u1")
    )


def test_masks_of_bools_stay_masks():
    image = itkcl.Image(blobs())
    closed = itkcl.binary_morphological_closing(image > 150, radius=3)
    reference = itkcl.binary_morphological_closing(itkcl.binary_threshold(image, lower_threshold=151), radius=3)
    assert_equal(closed, np.asarray(reference) == 255)


def test_a_mask_that_is_moved_stays_one():
    mask = blobs() > 150
    moved = itkcl.median(itkcl.constant_pad(itkcl.flip(mask, flip_axes=True), pad_upper_bound=1), radius=1)
    assert moved.dtype == bool
    assert np.asarray(itkcl.binary_dilate(moved, radius=1)).sum() > np.asarray(moved).sum()
    assert itkcl.constant_pad(mask, pad_upper_bound=1, constant=7).dtype == "uint8"


def test_a_reference_array_takes_the_spacing():
    image = itkcl.Image(blobs(), spacing=1.5)
    assert tuple(itkcl.resample(image, reference_image=blobs(), spacing=2).spacing) == (2, 2, 2)
    with pytest.raises(ValueError, match="is_vector is for arrays"):
        itkcl.Image(image, is_vector=True)


def test_reported_numbers():
    array = blobs()
    results = itkcl.statistics(array).results
    assert (results["minimum"], results["maximum"], results["sum"]) == (array.min(), array.max(), array.sum())
    assert results["sigma"] == pytest.approx(array.std(ddof=1))


def test_an_expression():
    a, b = blobs(), blobs(seed=1)
    assert_equal(itkcl.expression(a, b, formula="(a - b) * gain", constants={"gain": 3}), (a - b) * 3)


def test_devices():
    devices = itkcl.devices()
    assert [device["name"] for device in devices] == [device["name"] for device in Itkcl().json("devices")]
    assert [device["name"] for device in devices if device["default"]] == [itkcl.statistics()["device"]]


SMALL = np.ones((4, 5, 6), "uint8")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: itkcl.median(SMALL, radus=1), TypeError, "Did you mean radius"),
        (lambda: itkcl.median(SMALL, 1), TypeError, "by position"),
        (lambda: itkcl.median(SMALL, radius="big"), TypeError, "radius takes numbers"),
        (lambda: itkcl.median(SMALL, radius=-1), ValueError, "Median: Radius=-1 is not valid"),
        (lambda: itkcl.median(SMALL, radius=1.5), ValueError, "Radius=1.5 is not valid"),
        (lambda: itkcl.median(SMALL, radius=(1, 1)), ValueError, "has 3 axes"),
        (lambda: itkcl.median(SMALL, dtype=complex), TypeError, "no complex128 pixels"),
        (lambda: itkcl.median(SMALL, spacing=0), ValueError, "above 0"),
        (lambda: itkcl.median(oblique(SMALL), spacing=2), ValueError, "has its own"),
        (lambda: itkcl.median("scan.nii"), TypeError, "Read the file"),
        (lambda: itkcl.median(SMALL[0, 0]), ValueError, "2 to 4 axes"),
        (
            lambda: itkcl.gradient(itkcl.Image(np.stack([SMALL] * 2, -1), is_vector=True)),
            ValueError,
            "takes scalar pixels",
        ),
        (lambda: itkcl.binary_dilate(SMALL, shape="boll"), ValueError, "Did you mean ball"),
        (lambda: itkcl.binary_threshold(SMALL, lower_threshold=300), ValueError, "the input is uint8"),
        (lambda: itkcl.mask(SMALL), TypeError, "needs mask_image"),
        (lambda: itkcl.add(SMALL, SMALL[1:]), ValueError, "does not match"),
        (lambda: itkcl.add(itkcl.Image(SMALL), oblique(SMALL)), ValueError, "is not on the grid"),
        (lambda: np.asarray(itkcl.expression(SMALL, formula="nonsense")), RuntimeError, "nonsense"),
        (lambda: itkcl.Image(SMALL, direction=np.zeros((3, 3))), ValueError, "invertible"),
        (lambda: itkcl.configure(device="no such thing"), ValueError, "no device matches"),
        (lambda: itkcl.configure(memory="lots"), ValueError, "memory"),
    ],
)
def test_errors_name_their_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_no_room_is_a_memory_error():
    with budget("2K"), pytest.raises(MemoryError, match="does not fit"):
        np.asarray(itkcl.median(blobs(), radius=9))


def test_no_room_on_the_host_is_a_memory_error():
    # More than any address space, so that no policy of the system can grant it.
    with pytest.raises(MemoryError, match="host has no room"):
        np.asarray(itkcl.constant_pad(np.zeros((2, 2, 2), "float32"), pad_upper_bound=60000))
    assert np.asarray(itkcl.constant_pad(np.ones((2, 2, 2), "float32"), pad_upper_bound=1)).sum() == 8
