"""Unchanged SimpleITK programs with itkcl.accelerate. Testing/Sweep has each filter's result."""

import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from accelerated import accelerated, assert_same_measurements, measurements
from conftest import environment
from SimpleITK import Median
from support import assert_equal, blobs, five_steps_in_sitk, oblique, python

import itkcl

SCAN = oblique(blobs())
SHORTER = SCAN[2:]
SMOOTH = sitk.Median(SCAN)


def assert_same(ours, theirs):
    assert type(ours) is sitk.Image and ours.IsSameImageGeometryAs(theirs)
    assert ours.GetPixelID() == theirs.GetPixelID()
    assert_equal(sitk.GetArrayFromImage(ours), sitk.GetArrayFromImage(theirs))


def test_a_chain_goes_up_and_down_once():
    with accelerated() as profile:
        labels = five_steps_in_sitk(SCAN)
        assert (labels.GetSize(), labels.GetSpacing()) == (SCAN.GetSize(), SCAN.GetSpacing())
        assert len(profile.names("device")) == 6 and not profile.names("download")
        labels.GetPixel(0, 0, 0)
    assert len(profile.names("download")) == 1
    assert_same(labels, five_steps_in_sitk(SCAN))


@pytest.mark.parametrize(
    "use",
    [
        copy.deepcopy,
        sitk.Image,
        lambda image: pickle.loads(pickle.dumps(image)),
        lambda image: sitk.GetImageFromArray(np.array(sitk.GetArrayViewFromImage(image))),
        lambda image: sitk.JoinSeries([image, image]),
        lambda image: image[2:9, 3, ::2],
        lambda image: image.__iadd__(3),
    ],
)
def test_a_result_is_an_image_like_any_other(use):
    with accelerated():
        result = use(Median(SCAN))
    assert_same(result, use(sitk.Image(SMOOTH)))


def test_a_change_to_an_input_or_a_result_counts_from_then_on():
    def program():
        source = sitk.Image(SCAN)
        first = sitk.Median(source)
        source[:20] = 0
        second = sitk.Median(first)
        first[:, :20] = 7
        first.SetSpacing((1, 2, 3))
        assert first.GetSpacing() == (1, 2, 3)
        return second, sitk.Median(first), sitk.Median(source)

    with accelerated():
        ours = program()
    for result, expected in zip(ours, program(), strict=True):
        assert_same(result, expected)


def test_small_and_light_calls_stay_in_simpleitk():
    with accelerated(minimum_pixels=10000) as profile:
        sitk.Median(SCAN[:9, :9, :9])
        sitk.Add(SCAN, SCAN)
        sitk.Resample(SCAN, [20, 20, 1])
        assert not profile.names("device")
    assert "the image is small" in profile.getvalue()


def elsewhere(image):
    image = sitk.Image(image)
    image.SetOrigin(np.add(image.GetOrigin(), 1e-5))
    return image


@pytest.mark.parametrize(
    "call",
    [
        lambda: sitk.Median(SCAN, 2),
        lambda: sitk.Median(SCAN, [1, 1]),
        lambda: sitk.Median(SCAN, radiu=[1] * 3),
        lambda: sitk.Median(blobs()),
        lambda: sitk.MedianImageFilter().Execute(SCAN, SCAN),
        lambda: sitk.BinaryThreshold(SCAN, 5, 4),
        lambda: sitk.Add(SCAN, elsewhere(SCAN)),
        lambda: sitk.Add(SCAN, sitk.Image(SCAN.GetSize(), sitk.sitkUInt8)),
        lambda: sitk.Add(image1=SCAN, image2=SCAN),
        lambda: sitk.CurvatureAnisotropicDiffusion(SCAN),
        lambda: sitk.SmoothingRecursiveGaussian(sitk.Image(9, 9, 3, sitk.sitkFloat32)),
        lambda: sitk.SmoothingRecursiveGaussian(SCAN, 0),
        lambda: sitk.Resample(SCAN, sitk.TranslationTransform(2)),
        lambda: sitk.DemonsRegistrationFilter().Execute(SCAN, SHORTER),
        lambda: sitk.And(SCAN, 1.5),
        lambda: sitk.Divide(SCAN, 0),
        lambda: sitk.ForwardFFT(sitk.Image(7, 7, sitk.sitkFloat32)),
        lambda: sitk.Crop(SCAN, [40] * 3, [40] * 3),
    ],
)
@pytest.mark.parametrize("strict", [False, True])
def test_a_wrong_call_gets_simpleitks_exception(call, strict):
    with pytest.raises((TypeError, RuntimeError)) as theirs:
        call()
    with accelerated(strict=strict), pytest.raises(theirs.type) as ours:
        call()
    assert str(ours.value)[:60] == str(theirs.value)[:60]


def with_nan():
    image = sitk.Cast(SCAN, sitk.sitkFloat32)
    image[5, 5, 5] = np.nan
    return image


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: sitk.Median(with_nan()), "not finite"),
        (lambda: sitk.Cast(sitk.Cast(SCAN, sitk.sitkFloat32), sitk.sitkUInt8), "beyond uint8"),
        (lambda: sitk.Cast(with_nan()[8:], sitk.sitkComplexFloat32), "another type"),
        (lambda: sitk.BinaryDilate(SCAN, [2] * 3, sitk.sitkAnnulus), "KernelType"),
        (lambda: sitk.Derivative(with_nan()[8:], order=2), "corrects"),
        (lambda: sitk.MorphologicalWatershed(SMOOTH), "method"),
        (lambda: sitk.LaplacianSharpening(SCAN), "no such filter"),
    ],
)
def test_what_we_would_do_differently_is_left(call, reason):
    with accelerated() as profile:
        result = call()
    assert reason in profile.getvalue()
    assert_same(result, call())
    with accelerated(strict=True), pytest.raises(RuntimeError, match="cannot run on the device"):
        call()


def transforms():
    spline = sitk.BSplineTransformInitializer(SCAN, [2] * 3)
    spline.SetParameters(np.sin(np.arange(spline.GetNumberOfParameters())).tolist())
    turn = sitk.Similarity3DTransform(1.1, (0, 0, 1), 0.2, (1, 2, 3), SCAN.GetOrigin())
    grid = SCAN.GetSize(), SCAN.GetOrigin(), SCAN.GetSpacing(), SCAN.GetDirection()
    field = sitk.DisplacementFieldTransform(sitk.TransformToDisplacementField(spline, sitk.sitkVectorFloat64, *grid))
    return [sitk.Transform(), turn, field, sitk.CompositeTransform([turn, sitk.CompositeTransform([spline, field])])]


@pytest.mark.parametrize("transform", transforms(), ids=lambda transform: transform.GetName())
def test_resampling(transform):
    def resampled():
        return sitk.GetArrayFromImage(sitk.Resample(SCAN, SCAN[3:], transform, sitk.sitkLinear, -9, sitk.sitkFloat32))

    with accelerated() as profile:
        ours = resampled()
    assert "Resample" in profile.names("device")
    np.testing.assert_allclose(ours, resampled(), atol=1e-3)


def test_trial_points_carry_their_times():
    def march():
        speeds = sitk.Image(20, 17, sitk.sitkFloat32) + 1
        return sitk.GetArrayFromImage(sitk.FastMarching(speeds, [(1, 2, 9), (15, 3, 4), (7, 14)], 1, 1e3, [2.5]))

    with accelerated(strict=True):
        ours = march()
    np.testing.assert_allclose(ours, march(), rtol=1e-5)


def test_measurements_are_those_of_the_last_run():
    labels, filter, theirs = (
        five_steps_in_sitk(SCAN),
        sitk.LabelStatisticsImageFilter(),
        sitk.LabelStatisticsImageFilter(),
    )
    with accelerated(minimum_pixels=1000) as profile:
        for part in (slice(None), slice(3), slice(None, None, 2)):
            filter.Execute(SCAN[part], labels[part])
            ours = measurements(filter, (0, 1, 999))
            itkcl.accelerate._native.execute(theirs, SCAN[part], labels[part])
            assert_same_measurements(ours, measurements(theirs, (0, 1, 999)))
    assert profile.names("device").count("LabelStatistics") == 2


@pytest.mark.parametrize("part", [(...,), (..., 7)], ids=["3D", "2D"])
def test_shapes(part):
    labels = sitk.RelabelComponent(sitk.ConnectedComponent(SMOOTH[part] > 100), minimumObjectSize=20)
    labels.SetDirection(SCAN.GetDirection() if labels.GetDepth() else (0.8, -0.6, 0.6, 0.8))
    ours, theirs = sitk.LabelShapeStatisticsImageFilter(), sitk.LabelShapeStatisticsImageFilter()
    for filter in (ours, theirs):
        filter.SetComputeFeretDiameter(len(part) == 1)
        filter.SetComputePerimeter(len(part) == 1)
    theirs.Execute(labels)
    with accelerated() as profile:
        ours.Execute(labels)
        assert len(ours.GetLabels()) > 2
        assert_same_measurements(measurements(ours, ours.GetLabels()), measurements(theirs, theirs.GetLabels()), 1e-7)
    assert profile.names("device") == ["LabelShapeStatistics"]
    with accelerated(strict=True):
        ours.Execute(labels)
        for name, *label in measurements(theirs, [1]):
            if not re.search("Axes|Oriented|Indexes", name):
                getattr(ours, name)(*label)


def test_observers_get_their_events_and_can_abort():
    class End(sitk.Command):
        def Execute(self):
            seen.append("end")

    filter, seen, end = sitk.MedianImageFilter(), [], End()
    with accelerated(strict=True):
        filter.AddCommand(sitk.sitkStartEvent, lambda: seen.append("start"))
        filter.AddCommand(sitk.sitkProgressEvent, lambda: seen.append(filter.GetProgress()))
        filter.AddCommand(sitk.sitkEndEvent, end)
        assert_same(filter.Execute(SCAN), SMOOTH)
        assert seen == ["start", 0, 1, "end"]
        filter.AddCommand(sitk.sitkProgressEvent, filter.Abort)
        with pytest.raises(RuntimeError, match="abort"):
            filter.Execute(SCAN)


SCRIPT = """
import os, sys, numpy, SimpleITK as sitk
import beside
image = sitk.Median(sitk.GetImageFromArray(numpy.arange(24, dtype="int16").reshape(2, 3, 4)))
if os.fork() == 0:
    os._exit(sitk.Median(image)[0, 0, 0])
print(__name__, sys.argv[1:], os.waitstatus_to_exitcode(os.wait()[1]))
sys.exit(3)
"""


@pytest.mark.parametrize(("device", "calls"), [({}, 1), ({"ITKCL_DEVICE": "none such"}, 0)])
def test_a_script_runs_unchanged_with_or_without_a_device(tmp_path, device, calls):
    (tmp_path / "beside.py").touch()
    (script := tmp_path / "script.py").write_text(SCRIPT)
    variables = environment({"PYTHONPATH": Path(itkcl.__file__).parents[1], "ITKCL_MINIMUM_PIXELS": 0, **device})
    theirs, ours = (
        subprocess.run([sys.executable, *words, script, "--strict"], capture_output=True, text=True, env=variables)
        for words in ([], ["-m", "itkcl.accelerate", "--profile"])
    )
    assert (ours.returncode, ours.stdout) == (3, theirs.stdout), ours.stderr
    assert f"{calls} calls on the device" in ours.stderr


def test_it_is_off_until_the_extension_is_loaded():
    code = """
import itkcl.accelerate, SimpleITK as sitk
def launches():
    sitk.Median(sitk.Image([64] * 3, sitk.sitkInt16))
    return itkcl.statistics(reset=True)["launches"] > 0
print(launches(), itkcl.accelerate.load_ipython_extension(None), launches())
print(itkcl.accelerate.unload_ipython_extension(None), launches())
"""
    assert python(code).split() == ["False", "None", "True", "None", "False"]
