"""What the tests of the Python package share."""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import SimpleITK as sitk
from scipy.ndimage import gaussian_filter
from scipy.spatial import cKDTree

import itkcl

FIVE_STEPS = [
    ("median", {"radius": 1}),
    ("discrete_gaussian", {"variance": 4, "dtype": "float32"}),
    ("binary_threshold", {"lower_threshold": 150}),
    ("binary_morphological_closing", {"radius": 3}),
    ("connected_component", {}),
]


def run_steps(image, steps):
    for name, arguments in steps:
        image = getattr(itkcl, name)(image, **arguments)
    return image


def five_steps_in_sitk(image):
    smooth = sitk.DiscreteGaussian(sitk.Cast(sitk.Median(image, [1] * 3), sitk.sitkFloat32), 4)
    mask = sitk.BinaryThreshold(smooth, 150, 1e30, 255)
    return sitk.ConnectedComponent(sitk.BinaryMorphologicalClosing(mask, [3] * 3, sitk.sitkBall, 255))


def blobs(shape=(30, 41, 52), seed=0):
    z, y, x = np.ogrid[tuple(map(slice, shape))]
    noise = np.random.default_rng(seed).normal(0, 40, shape)
    return (400 * np.sin(x / 4) * np.sin(y / 5) * np.sin(z / 4) + noise).astype("int16")


def cells(shape, count, seed=0):
    """Labels from 1 to `count` that touch, with gaps and holes of 0, which cut some into pieces."""
    random = np.random.default_rng(seed)
    nearest = cKDTree(random.uniform(0, shape, (count, len(shape)))).query(np.indices(shape).reshape(len(shape), -1).T)
    noise = gaussian_filter(random.normal(size=shape), 1.2)
    return np.where(noise < np.percentile(noise, 25), 0, nearest[1].reshape(shape) + 1).astype("uint16")


def oblique(array, **options):
    image = sitk.GetImageFromArray(array, **options)
    image.SetSpacing((0.7, 1.1, 2.5))
    image.SetOrigin((-90, 40, 300))
    image.SetDirection(sitk.Euler3DTransform((0, 0, 0), 0.1, 0.2, 0.3).GetMatrix())
    return image


def assert_same(ours, theirs, atol=0):
    """An itkcl.Image against a SimpleITK.Image, geometry included."""
    ours = ours.to_sitk()
    assert ours.GetPixelID() == theirs.GetPixelID()
    np.testing.assert_allclose(sitk.GetArrayFromImage(ours), sitk.GetArrayFromImage(theirs), rtol=0, atol=atol)
    for part in ("GetSpacing", "GetOrigin", "GetDirection"):
        np.testing.assert_allclose(getattr(ours, part)(), getattr(theirs, part)(), rtol=0, atol=1e-9)


def assert_equal(ours, theirs):
    np.testing.assert_array_equal(np.asarray(ours), np.asarray(theirs), strict=True)


@contextlib.contextmanager
def budget(memory):
    itkcl.configure(memory=memory)
    itkcl.statistics(reset=True)
    try:
        yield
    finally:
        itkcl.configure(memory=0)


def cluster(folder):
    import distributed

    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    return distributed.LocalCluster(n_workers=2, threads_per_worker=1, local_directory=folder, **options)


def python(code, **variables):
    """Runs a program beside this package, and returns what it prints."""
    folders = os.pathsep.join([str(Path(itkcl.__file__).parents[1]), str(Path(__file__).parent)])
    environment = {**os.environ, "PYTHONPATH": folders, **variables}
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=environment, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
