"""Brain MR: reorients a scan, corrects its bias, denoises it, registers an atlas to it, and gives regional volumes.

python brain.py scan.nii.gz atlas.nii.gz atlas_labels.nii.gz FOLDER
"""

import sys
from pathlib import Path

import itkcl


def run(scan: Path, atlas: Path, atlas_labels: Path, folder: Path) -> None:
    upright = itkcl.dicom_orient(itkcl.read(scan), desired_coordinate_orientation="RAS")
    clean = itkcl.non_local_means(itkcl.n4_bias_field_correction(upright), noise="Rician")
    clean.write(folder / "clean.nii")

    transform = itkcl.register(clean, itkcl.read(atlas), stages="rigid,affine,dense").transform
    regions = itkcl.resample(itkcl.read(atlas_labels), transform=transform, reference_image=clean, interpolator="label")
    regions.write(folder / "regions.nii")
    itkcl.write_csv(itkcl.measure(regions, clean, columns="volume,mean"), folder / "volumes.csv")


if __name__ == "__main__":
    run(*map(Path, sys.argv[1:]))
