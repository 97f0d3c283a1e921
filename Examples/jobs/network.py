"""Around a neural network: prepares a CT and its labels for it, and then cleans up and scores its prediction.

python network.py prepare ct.nii.gz labels.nii.gz FOLDER
python network.py finish prediction.nii labels.nii.gz FOLDER
"""

import sys
from pathlib import Path

import itkcl


def prepare(ct: Path, labels: Path, folder: Path) -> None:
    scan = itkcl.read(ct)
    body = itkcl.keep_largest_component(scan > -500)
    scan, truth, body = (itkcl.crop_to_foreground(each, mask_image=body) for each in (scan, itkcl.read(labels), body))
    clipped = itkcl.percentiles(scan, percents=(0.5, 99.5), mask_image=body, clamp=True, dtype="float32")
    normal = itkcl.normalize(clipped, mask_image=body, dtype="float32")
    image = itkcl.resample(normal, output_spacing=1.5, interpolator="bspline")
    image.write(folder / "image.nii")
    itkcl.resample(truth, reference_image=image, interpolator="label").write(folder / "labels.nii")


def finish(prediction: Path, labels: Path, folder: Path) -> None:
    truth = itkcl.read(labels)
    # This undoes the crop too, because each image knows where it lies.
    returned = itkcl.resample(itkcl.read(prediction), reference_image=truth, interpolator="label")
    result = itkcl.keep_largest_component(returned)
    result.write(folder / "result.nii")
    scores = itkcl.measure(result, against=truth, columns="dice,hd95,mean_surface_distance,surface_dice")
    itkcl.write_csv(scores, folder / "scores.csv")


if __name__ == "__main__":
    {"prepare": prepare, "finish": finish}[sys.argv[1]](*map(Path, sys.argv[2:]))
