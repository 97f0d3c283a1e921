"""Grids and pixels for the tests of files. Arrays are indexed z, y, x, and points are LPS."""

import numpy as np

RAMP = (np.arange(240).reshape(5, 6, 8) * 3 + 7).astype("int16")
ORIGIN = (-101.37, 55.21, -733.3)
SPACING = (0.8, 0.9, 2.5)


def turn(about_z, about_x):
    (cos_z, cos_x), (sin_z, sin_x) = np.cos(angles := np.radians([about_z, about_x])), np.sin(angles)
    return np.array([[cos_z, -sin_z, 0], [sin_z, cos_z, 0], [0, 0, 1]]) @ [
        [1, 0, 0],
        [0, cos_x, -sin_x],
        [0, sin_x, cos_x],
    ]


def affine(direction=None, spacing=SPACING, origin=ORIGIN):
    result = np.eye(4)
    result[:3, :3], result[:3, 3] = (np.eye(3) if direction is None else direction) * np.array(spacing), origin
    return result


def affine_of(image):
    return affine(image.direction[:3, :3], image.spacing[:3], image.origin[:3])


def assert_image(image, pixels, grid=None, dtype=None):
    np.testing.assert_array_equal(np.asarray(image), pixels)
    assert image.shape == pixels.shape and image.dtype == (dtype or pixels.dtype)
    if grid is not None:
        np.testing.assert_allclose(affine_of(image), grid, rtol=1e-6, atol=1e-5 * np.abs(grid[:3, :3]).max())
