"""Nuclei in 3D: deconvolves channel 0, splits its nuclei, grows them into cells, and measures every channel.

python nuclei.py stack.ome.tif psf.tif FOLDER

The lengths suit nuclei of 5 to 10 um.
"""

import sys
from pathlib import Path

import itkcl


def run(stack: Path, psf: Path, folder: Path) -> None:
    channels = itkcl.read(stack)
    stain = itkcl.vector_index_selection_cast(channels, index=0, dtype="float32")
    sharp = itkcl.richardson_lucy_deconvolution(stain, kernel_image=itkcl.read(psf))
    flat = itkcl.white_top_hat(itkcl.discrete_gaussian(sharp, variance=0.25), radius="8um", shape="box")
    mask = itkcl.otsu_threshold(flat, inside_value=0, outside_value=1)

    depth = itkcl.signed_maurer_distance_map(mask)
    seeds = itkcl.connected_component(itkcl.regional_minima(itkcl.h_minima(depth, height=0.5)))
    nuclei = itkcl.morphological_watershed_from_markers(
        depth, marker_image=seeds, mask_image=mask, mark_watershed_line=False
    )
    nuclei = itkcl.clear_border(itkcl.select_labels(nuclei, measure="volume", minimum=30))
    cells = itkcl.expand_labels(nuclei, distance="2um")
    for name, labels in (("nuclei", nuclei), ("cells", cells)):
        labels.write(folder / f"{name}.nii")
        itkcl.write_csv(itkcl.measure(labels, channels), folder / f"{name}.csv")


if __name__ == "__main__":
    run(*map(Path, sys.argv[1:]))
