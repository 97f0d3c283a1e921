"""itkcl register with a series, and its inverses and fields."""

import csv
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk


def scene(shape):
    noise = sitk.GetImageFromArray(np.random.default_rng(0).normal(size=shape).astype("f"))
    noise.SetSpacing([1.5] * len(shape))
    noise.SetOrigin([7] * len(shape))
    return sitk.Cast(sitk.RescaleIntensity(sitk.SmoothingRecursiveGaussian(noise, 3.5), 0, 1000), sitk.sitkInt16)


def middle(image):
    return image.TransformContinuousIndexToPhysicalPoint([(n - 1) / 2 for n in image.GetSize()])


def inner(image):
    return sitk.GetArrayFromImage(image)[..., 6:-6, 6:-6].astype(float)


def test_motion_in_a_series_of_volumes(itkcl):
    first = scene((24, 36, 40))
    motions = [(0, 0, 0, 0, 0, 0), (2, -1, 0.5, 0, 0, 3), (-1, 0, 1, 2, -3, 0)]
    turns = [sitk.Euler3DTransform(middle(first), *np.radians(m[3:]), m[:3]).GetInverse() for m in motions]
    frames = [sitk.Resample(first, turn, sitk.sitkBSpline, useNearestNeighborExtrapolator=True) for turn in turns]
    sitk.WriteImage(sitk.JoinSeries(frames, 0, 2.5), "series.nii.gz")
    itkcl("register", "series.nii.gz", "series.nii.gz", "--out-image", "still.nii.gz", "--out-table", "motion.csv")
    np.testing.assert_allclose(np.loadtxt("motion.csv", delimiter=",", skiprows=1)[:, 1:7], motions, atol=0.2)
    still = sitk.ReadImage("still.nii.gz")
    assert (still.GetSpacing(), still.GetPixelID()) == ((1.5, 1.5, 1.5, 2.5), sitk.sitkInt16)
    assert np.abs(inner(still) - inner(first))[:, 4:-4].mean() < 8


@pytest.mark.parametrize("has_time", [False, True])
def test_drift_in_a_series_of_slices(itkcl, has_time):
    whole = sitk.GetArrayFromImage(scene((160, 160)))
    frames = np.stack([whole[y : y + 100, x : x + 100] for x, y in ((0, 0), (3, 1), (40, 35))])
    sitk.WriteImage(sitk.GetImageFromArray(frames[0]), "first.mha")
    sitk.WriteImage(sitk.GetImageFromArray(frames[:, None] if has_time else frames, isVector=False), "series.mha")
    said = itkcl("register", "first.mha", "series.mha", "--stages", "translation", "--out-image", "still.mha").stdout
    shifts = [(float(row["shift_x"]), float(row["shift_y"])) for row in csv.DictReader(said.splitlines())]
    np.testing.assert_allclose(shifts, [(0, 0), (-3, -1), (-40, -35)], atol=0.05)
    still = sitk.GetArrayFromImage(sitk.ReadImage("still.mha")).reshape(frames.shape)
    assert np.abs(still - frames[0])[:, 41:-1, 41:-1].max() < 5


def test_a_bad_time_point_is_named_and_nothing_is_written(itkcl):
    first = scene((60, 60))
    sitk.WriteImage(first, "first.mha")
    sitk.WriteImage(sitk.JoinSeries([first, first * 0]), "series.mha")
    assert "time point 1" in itkcl("register", "first.mha", "series.mha", "--out-image", "o.mha", status=1).stderr
    assert "--out-table" in itkcl("register", "first.mha", "series.mha", "--out-transform", "t.h5", status=2).stderr
    assert not Path("o.mha").exists()


@pytest.mark.parametrize("extension", ["h5", "nii.gz"])
def test_the_inverse_brings_points_back(itkcl, extension):
    moving = scene((70, 80))
    bend = sitk.BSplineTransformInitializer(moving, [3, 3])
    bend.SetParameters(np.random.default_rng(1).normal(1, 3, bend.GetNumberOfParameters()).tolist())
    sitk.WriteImage(moving, "moving.mha")
    sitk.WriteImage(sitk.Resample(moving, bend)[5:-5, 5:-5], "fixed.mha")
    names = f"there.{extension}", f"back.{extension}"
    itkcl(
        "register",
        "fixed.mha",
        "moving.mha",
        "--stages=affine,dense",
        "--out-transform",
        names[0],
        "--out-inverse",
        names[1],
    )
    there, back = (
        sitk.ReadTransform(name)
        if extension == "h5"
        else sitk.DisplacementFieldTransform(sitk.ReadImage(name, sitk.sitkVectorFloat64))
        for name in names
    )
    for point in np.random.default_rng(2).uniform(30, 90, (20, 2)):
        np.testing.assert_allclose(there.TransformPoint(point), bend.TransformPoint(point), atol=0.6)
        np.testing.assert_allclose(back.TransformPoint(there.TransformPoint(point)), point, atol=0.05)
