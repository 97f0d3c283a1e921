"""Small files, and Python's variables, under the names that the manual's examples use."""

import re
import shutil

import numpy as np
import SimpleITK as sitk
import tifffile
from manual import PAGES, ROOT, SCAN
from scipy import ndimage

import itkcl
import itkcl.dask

SCRIPT = """import SimpleITK as sitk
sitk.WriteImage(sitk.Median(sitk.Expand(sitk.ReadImage("ct.nii.gz"), [2, 2, 2])), "median.nii.gz")
"""


def write_files(folder):
    head = np.asarray(itkcl.read(SCAN))[::5, ::5, ::5]
    grey = head.astype("int16")
    mask = ndimage.binary_fill_holes(ndimage.gaussian_filter(grey, 1) > 40).astype("uint8")
    cells = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(24, 40, 40)), 4)
    stack = np.stack([100 + 600 * (cells > 0.01), 100 + 200 * (cells > 0)], -1).astype("uint16")
    volumes = {
        "scan atlas fixed reference bone scans/1 scans/2": grey,
        "moving": np.roll(grey, 1, 2),
        "ct": np.where(grey > 30, 4 * grey - 200, -1000).astype("int16"),
        "mask masks/1 masks/2": mask,
        "labels atlas_labels prediction": mask + mask * (grey > 95),
        "speed": 1 + grey.astype("float32") / 50,
    }
    images = {
        f"{name}.nii.gz": itkcl.Image(array, spacing=5) for names, array in volumes.items() for name in names.split()
    }
    images |= {"ct.mha": images["ct.nii.gz"], "a.nii": images["scan.nii.gz"], "b.nii": images["moving.nii.gz"]}
    images["series.nii.gz"] = itkcl.Image(np.stack([grey, volumes["moving"]]), spacing=(5, 5, 5, 1), axes="tzyx")
    images["1Warp.nii.gz"] = itkcl.Image(np.ones((*grey.shape, 3), "float32"), spacing=5, is_vector=True)
    images["stack.ome.tif"] = itkcl.Image(stack, spacing=0.8, unit="um", axes="zyxc")
    images |= dict.fromkeys(("scans/1.tif", "skewed.tif"), itkcl.Image(stack[..., 0], spacing=0.8, unit="um"))
    images |= {f"study/sub-1/T1/{z}.png": itkcl.Image(head[z]) for z in range(3)}
    images["scan.ome.zarr"] = images["scan.nii.gz"]
    for name, image in images.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        image.write(folder / name)
    tifffile.imwrite(folder / "nuclei.tif", stack[12, ..., 0])
    tifffile.imwrite(folder / "psf.tif", np.full((5, 5, 5), 1 / 125, "float32"))

    shear = sitk.AffineTransform([1, 0.1, 0, 0, 1, 0, 0, 0, 1], (0, 0, 0))
    for name in ("t.h5", "shear.tfm", "0GenericAffine.mat"):
        sitk.WriteTransform(shear, folder / name)
    (folder / "on_moving.csv").write_text("x,y,z\n90,100,80\n")
    (folder / "script.py").write_text(SCRIPT)
    (folder / "mean.cl").write_text(re.search(r'R"\((.*)\)"\);', PAGES["own-filters.md"].read_text(), re.S)[1])
    (folder / "results").mkdir()
    shutil.copytree(ROOT / "Examples/jobs", folder / "Examples/jobs")


def write_reference_files(folder):
    """The images that the examples in filters.md name."""
    for suffix, seed in (("", 0), ("2", 1)):
        waves = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(12, 14, 16, 6)), (2, 2, 2, 0))
        waves = (120 * (waves - waves.min()) / np.ptp(waves)).astype("float32")
        grey = waves[..., 0].astype("int16")
        arrays = {"grey": grey, "above": grey + 9, "below": grey - 9, "kernel": waves[:3, :3, :3, 0]}
        arrays |= {"mask": (grey > 60).astype("uint8"), "labels": (grey // 30).astype("uint8")}
        arrays |= {"colour": waves[..., :3].astype("uint8"), "field": waves[..., :3] / 60, "hessian": waves}
        arrays |= {"complex": waves[..., 0] + 1j * waves[..., 1], "spectrum": np.fft.rfftn(grey).astype("complex64")}
        for name, array in arrays.items():
            itkcl.Image(array, is_vector=array.ndim == 4).write(folder / f"{name}{suffix}.nii")


def variables(folder):
    files = {"scan": "scan", "body": "mask", "fixed": "fixed", "moving": "moving"}
    images = {name: itkcl.read(folder / f"{file}.nii.gz") for name, file in files.items()}
    return {"itkcl": itkcl, "numpy": np, "landmarks": [[90, 100, 80]], "model": lambda array: array > 95, **images}
