"""The four jobs of Examples/jobs, from Python and from the command line."""

import os
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from skimage.measure import euler_number

import itkcl

ROOT = Path(__file__).resolve().parents[2]
INPUTS = runpy.run_path(str(ROOT / "Testing/Benchmarks/job_inputs.py"))


@pytest.fixture
def job(tmp_path, monkeypatch):
    """Runs a job both ways, checks that they write the same, and gives the folder."""

    def run(name, *words):
        python, shell = (tmp_path / way for way in ("python", "shell"))
        for folder in (python, shell):
            folder.mkdir(exist_ok=True)
        monkeypatch.setattr(sys, "argv", [name, *map(str, words), str(python)])
        runpy.run_path(str(ROOT / f"Examples/jobs/{name}.py"), run_name="__main__")
        path = f"{ROOT / 'build/bin'}{os.pathsep}{os.environ['PATH']}"
        subprocess.run([ROOT / f"Examples/jobs/{name}.sh", *words, shell], env=os.environ | {"PATH": path}, check=True)
        for ours in python.glob("*.csv"):
            one, other = table(ours), table(shell / ours.name)
            assert one.dtype.names == other.dtype.names
            for column in set(one.dtype.names) - {"unit"}:
                np.testing.assert_allclose(one[column], other[column], rtol=1e-6, atol=1e-6)
        return python

    return run


def table(path):
    return np.genfromtxt(path, delimiter=",", names=True, ndmin=1)


def test_brain(job, data, tmp_path):
    """On every third voxel, with the subject on its side and under a bias."""
    files = {}
    for name in ("ecog_t1", "ecog_labels", "vxm_t1", "vxm_labels"):
        image = itkcl.shrink(itkcl.read(data / f"labelled_pairs/brain_{name}.nii.gz"), shrink_factors=3)
        # A file holds these exactly, so the shell's steps see the grids that Python's see.
        image = itkcl.Image(
            np.asarray(image), spacing=3, origin=np.round(image.origin), direction=np.round(image.direction)
        )
        if name == "ecog_t1":
            biased = itkcl.cast(image) * np.broadcast_to(np.linspace(0.7, 1.3, image.shape[2]), image.shape)
            image = itkcl.dicom_orient(biased, desired_coordinate_orientation="PSL", dtype="float32")
        image.write(files.setdefault(name, tmp_path / f"{name}.nii"))
    folder = job("brain", files["ecog_t1"], files["vxm_t1"], files["vxm_labels"])
    truth = itkcl.read(files["ecog_labels"])
    scores = itkcl.measure(itkcl.read(folder / "regions.nii"), against=truth, columns="dice")
    # The white matter and the thalami.
    assert scores["dice"][np.isin(scores["label"], (2, 41, 10, 49))].min() > 0.7
    volumes = table(folder / "volumes.csv")
    left, right = (volumes[volumes["label"] == label][0] for label in (2, 41))
    assert left["mean"] == pytest.approx(right["mean"], 0.04)
    assert left["volume"] == pytest.approx(27 * (np.asarray(truth) == 2).sum(), 0.2)


def test_network(job, data):
    ct, labels = (data / f"ct_abdomen/example_{name}.nii.gz" for name in ("ct_sm", "seg"))
    folder = job("network", "prepare", ct, labels)
    image = itkcl.read(folder / "image.nii")
    inside = np.asarray(image)[np.asarray(itkcl.read(folder / "labels.nii")) != 0]
    assert image.spacing == (1.5, 1.5, 1.5) and image.shape[1] < 2 * 101 and 0 < inside.mean() < 1.5
    # The prepared labels stand for a perfect network.
    scores = table(job("network", "finish", folder / "labels.nii", labels) / "scores.csv")
    assert np.median(scores["dice"]) > 0.99 and np.median(scores["hd95"]) == 0 and len(scores) > 30


def test_nuclei(job, tmp_path):
    count = INPUTS["write_nuclei"](tmp_path, (26, 100, 120))
    folder = job("nuclei", tmp_path / "stack.ome.tif", tmp_path / "psf.tif")
    nuclei, cells = table(folder / "nuclei.csv"), table(folder / "cells.csv")
    assert len(nuclei) == count == 8
    assert nuclei["volume"] == pytest.approx(4 / 3 * np.pi * 3.5**3, 0.15) and nuclei["sphericity"].min() > 0.9
    assert (cells["volume"] > 2.5 * nuclei["volume"]).all() and (cells["mean_0"] < nuclei["mean_0"] - 200).all()
    assert cells["mean_1"] == pytest.approx(nuclei["mean_1"], 0.1)


def test_bone(job, tmp_path):
    solid = INPUTS["write_bone"](tmp_path / "scan.nii", 48)
    folder = job("bone", tmp_path / "scan.nii")
    (row,) = table(folder / "solid.csv")
    skeleton, thickness = (np.asarray(itkcl.read(folder / f"{name}.nii")) for name in ("skeleton", "thickness"))
    assert row["volume"] == pytest.approx(solid.sum() * 0.02**3, 0.03)
    assert row["euler"] == euler_number(thickness > 0, 3) == euler_number(skeleton, 3)
    assert 0 < skeleton.sum() < solid.sum() / 20
    assert thickness.max() == pytest.approx(2 * 0.02 * ndimage.distance_transform_edt(thickness > 0).max(), 1e-5)
