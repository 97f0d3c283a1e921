"""Transforms in all their forms, resampling and registration."""

import pickle

import dask.array as da
import numpy as np
import pytest
import SimpleITK as sitk
from support import assert_equal, assert_same, blobs, oblique

import itkcl


def scan():
    return oblique(blobs().astype("float32"))


def rigid():
    return sitk.Euler3DTransform(scan().TransformIndexToPhysicalPoint((20, 20, 15)), 0.1, -0.05, 0.2, (1.5, -2, 3))


def spline():
    transform = sitk.BSplineTransformInitializer(scan(), (2, 2, 2))
    transform.SetParameters(np.random.default_rng(0).normal(0, 2, transform.GetNumberOfParameters()).tolist())
    return transform


def field():
    return sitk.DisplacementFieldTransform(
        sitk.TransformToDisplacementField(
            rigid(), size=(9, 9, 9), outputOrigin=(-120, 0, 280), outputSpacing=(16, 16, 16)
        )
    )


def nested():
    return sitk.CompositeTransform(
        [sitk.CompositeTransform([rigid(), sitk.TranslationTransform(3, (1, 2, 3))]), spline()]
    )


def assert_resamples_as(ours, theirs):
    assert_same(itkcl.resample(scan(), transform=ours), sitk.Resample(scan(), theirs), atol=5e-3)


@pytest.mark.parametrize("make", [lambda: sitk.Transform(3, sitk.sitkIdentity), rigid, spline, field, nested])
def test_simpleitks_transforms_there_and_back(make):
    assert_resamples_as(make(), make())
    again = pickle.loads(pickle.dumps(itkcl.Transform(make()))).to_sitk()
    assert again.TransformPoint((-80, 60, 330)) == pytest.approx(make().TransformPoint((-80, 60, 330)), abs=1e-12)


@pytest.mark.parametrize("extension", ["tfm", "mat", "h5"])
def test_files(tmp_path, extension):
    itkcl.Transform(rigid()).write(tmp_path / f"rigid.{extension}")
    assert_resamples_as(tmp_path / f"rigid.{extension}", rigid())


def test_a_file_of_displacements(tmp_path):
    transform = field()
    sitk.WriteImage(transform.GetDisplacementField(), tmp_path / "field.mha")
    assert_resamples_as(str(tmp_path / "field.mha"), transform)


def test_a_matrix():
    matrix = itkcl.Transform(rigid()).matrix
    np.testing.assert_allclose(matrix @ (5, 6, 7, 1), (*rigid().TransformPoint((5, 6, 7)), 1))
    assert_resamples_as(matrix, rigid())


def test_a_reference_image_is_not_uploaded():
    reference = sitk.Shrink(scan(), (2, 3, 1))
    itkcl.statistics(reset=True)
    assert_same(itkcl.resample(scan(), reference, transform=rigid()), sitk.Resample(scan(), reference, rigid()), 5e-3)
    assert itkcl.statistics()["uploads"] == 1


def test_resampling_chunk_by_chunk():
    image = itkcl.Image(scan())
    arguments = {"transform": rigid(), "reference_image": sitk.Shrink(scan(), (2, 3, 1))}
    geometry = {"spacing": image.spacing, "origin": image.origin, "direction": image.direction}
    array = da.from_array(np.asarray(image), 20)
    lazy = itkcl.dask.map_steps(array, [("resample", arguments)], **geometry)
    assert_equal(lazy.compute(), itkcl.resample(image, **arguments))
    with pytest.raises(ValueError, match="resample.* needs the whole image"):
        itkcl.dask.map_steps(array, [("resample", {"interpolator": "bspline"})])


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: itkcl.Transform("missing.tfm"), FileNotFoundError, "missing.tfm"),
        (lambda: itkcl.Transform(__file__), RuntimeError, "Cannot read"),
        (lambda: itkcl.Transform(object()), TypeError, "A transform is needed"),
        (lambda: itkcl.Transform(np.eye(4)[:3]), ValueError, "4 by 4"),
        (lambda: itkcl.Transform(np.ones((4, 4))), ValueError, "last row"),
        (lambda: itkcl.Transform(spline()).matrix, ValueError, "not linear"),
        (lambda: itkcl.resample(scan(), transform=np.eye(3)), ValueError, "dimension"),
    ],
)
def test_errors(make, error, message):
    with pytest.raises(error, match=message):
        make()
