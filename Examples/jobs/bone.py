"""Micro-CT: denoises and thresholds a scan, and gives the solid's local thickness, skeleton and Euler number.

python bone.py scan.nii.gz FOLDER
"""

import sys
from pathlib import Path

import itkcl


def run(scan: Path, folder: Path) -> None:
    solid = itkcl.otsu_threshold(itkcl.total_variation(itkcl.read(scan)), inside_value=0, outside_value=1)
    thickness = itkcl.local_thickness(solid)
    thickness.write(folder / "thickness.nii")
    itkcl.binary_thinning(solid).write(folder / "skeleton.nii")
    itkcl.write_csv(itkcl.measure(solid, thickness, columns="volume,surface,euler,mean,sigma"), folder / "solid.csv")


if __name__ == "__main__":
    run(*map(Path, sys.argv[1:]))
