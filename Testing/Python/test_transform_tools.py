"""Inverting, composing and applying transforms, and the filters on displacement fields."""

import numpy as np
import pytest
import SimpleITK as sitk
from test_registration import texture

import itkcl

SPACING = (0.8, 1.1, 1.5)
TURN = np.reshape(sitk.Euler3DTransform((0, 0, 0), 0.1, 0.2, 0.7).GetMatrix(), (3, 3)) * (-1, 1, 1)
GRID = {"spacing": SPACING, "origin": (-90, 40, 300), "direction": TURN}
SHAPE = (24, 30, 36)
POINTS = np.stack(np.indices(SHAPE)[::-1], -1) * SPACING @ TURN.T + GRID["origin"]
RIGID = sitk.Euler3DTransform((-90, 50, 310), 0.1, -0.2, 0.3, (1, 2, 3))


def field(seed=0, amplitude=1.2, shift=(4, -3, 2)):
    vectors = np.stack([texture(SHAPE, seed + axis, 6) for axis in range(3)], -1) * amplitude + shift
    return itkcl.Image(vectors, is_vector=True, **GRID)


def spline():
    image = sitk.Image(100, 80, sitk.sitkFloat32)
    transform = sitk.BSplineTransformInitializer(image, [5, 4])
    transform.SetParameters(np.random.default_rng(1).normal(0, 5, transform.GetNumberOfParameters()).tolist())
    return transform


def distances(a, b):
    return np.linalg.norm(a - b, axis=-1)


def test_points_go_where_simpleitk_takes_them():
    warp = sitk.DisplacementFieldTransform(field().to_sitk())
    points = POINTS[::7, ::9, ::11] + 0.3
    expected = np.reshape([RIGID.TransformPoint(warp.TransformPoint(p)) for p in points.reshape(-1, 3)], points.shape)
    matrix = itkcl.Transform(RIGID).matrix
    for whole in (
        [field(), RIGID],
        (field().to_sitk(), matrix),
        itkcl.Transform(RIGID) @ field(),
        matrix @ itkcl.Transform(warp),
    ):
        np.testing.assert_allclose(itkcl.Transform(whole).apply(points), expected, rtol=0, atol=1e-9)
    assert itkcl.Transform(RIGID).apply(np.empty((0, 3))).shape == (0, 3)
    assert np.isnan(itkcl.Transform(warp).apply([np.nan, 0, 0])).all()


def test_a_linear_inverse_is_exact_and_can_be_written(tmp_path):
    for matrix in (itkcl.Transform(RIGID).matrix, [[2, 1, 5], [0, -1, 3], [0, 0, 1]], np.diag([1, 2, 3, 4, 1])):
        itkcl.Transform(matrix).inverse().write(tmp_path / "inverse.mat")
        np.testing.assert_allclose(itkcl.Transform(tmp_path / "inverse.mat").matrix, np.linalg.inv(matrix), atol=1e-9)


def test_deformations_go_there_and_back():
    flat = np.stack(np.indices((80, 100))[::-1], -1)
    for source, points, voxel in [(field(), POINTS, 0.8), ([field(), RIGID], POINTS, 0.8), (spline(), flat, 1)]:
        transform = itkcl.Transform(source)
        there, inverse = transform.apply(points), transform.inverse()
        errors = distances(inverse.apply(there), points) / voxel
        assert errors.mean() < 0.05 and errors.max() < 0.5
        assert distances(inverse.inverse().apply(points), there).mean() < 0.05 * voxel


def test_errors():
    noise = itkcl.Image(np.random.default_rng(0).normal(0, 4, (30, 30, 2)), is_vector=True)
    for source, cause in [(np.diag([1, 0, 1]), "singular"), (noise, "folds"), (noise * np.inf, "not finite")]:
        with pytest.raises(RuntimeError, match=cause):
            itkcl.Transform(source).inverse()
    with pytest.raises(ValueError, match="cannot follow"):
        itkcl.Transform([RIGID, np.eye(3)])
    with pytest.raises(ValueError, match="last number must be 3"):
        itkcl.Transform(RIGID).apply(np.zeros((3, 5)))
    with pytest.raises(ValueError, match="a float for each axis"):
        itkcl.Transform(itkcl.Image(np.zeros((4, 4))))


def test_the_filter_inverts_a_large_shift_up_to_its_faces():
    shift = field(amplitude=0, shift=(20, -3, 2))
    np.testing.assert_allclose(itkcl.invert_displacement_field(shift), -np.asarray(shift), atol=1e-9)
    inverse = itkcl.invert_displacement_field(field())
    rest = np.asarray(itkcl.compose_displacement_fields(field(), warping_field=inverse))
    assert np.abs(rest[8:-8, 8:-8, 8:-8]).max() < 0.002 and inverse.results["max_error_norm"] < 0.002


def test_itks_method_keeps_the_true_faces_still():
    ours = itkcl.invert_displacement_field(field(shift=0), maximum_number_of_iterations=10)
    np.testing.assert_allclose(
        ours, sitk.GetArrayFromImage(sitk.InvertDisplacementField(field(shift=0).to_sitk())), atol=1e-6
    )
    wide = itkcl.zero_flux_neumann_pad(field(shift=0), pad_lower_bound=2)
    inverse = np.asarray(itkcl.invert_displacement_field(wide, enforce_boundary_condition=True))
    assert inverse[1:-1, 1:-1, 1:-1].all() and np.count_nonzero(inverse) == inverse[1:-1, 1:-1, 1:-1].size


def test_a_fitted_output_holds_a_deskewed_stack():
    stack = np.random.default_rng(0).integers(1, 200, (8, 5, 10)).astype("uint8")
    shear = np.eye(4)
    shear[0, 2], shear[1, 3] = 2, 100
    upright = itkcl.resample(stack, transform=shear, fit_output=True, interpolator="nearest")
    assert upright.shape == (8, 5, 26) and upright.origin == (-15, -100, 0)
    assert np.array_equal([plane[:, 15 - 2 * z : 25 - 2 * z] for z, plane in enumerate(np.asarray(upright))], stack)
    assert itkcl.resample(stack, fit_output=True, output_spacing=0.5).shape == (16, 10, 20)
    ones = itkcl.Image(np.ones(SHAPE, "uint8"), **GRID)
    moved = {"transform": [RIGID, field(shift=0)], "interpolator": "nearest"}
    held = itkcl.resample(ones, fit_output=True, **moved)
    wider = itkcl.constant_pad(held, pad_lower_bound=9, pad_upper_bound=9)
    assert np.sum(np.asarray(held)) == np.sum(np.asarray(itkcl.resample(ones, reference_image=wider, **moved))) > 20000
    with pytest.raises(ValueError, match="has an inverse"):
        itkcl.resample(stack, transform=np.diag([1, 0, 1, 1]), fit_output=True)
