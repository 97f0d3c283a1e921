"""Carries an atlas's labels to a subject's scan and back, and says how well they survive the journey.

python carry_labels.py atlas.nii.gz atlas_labels.nii.gz subject.nii.gz on_subject.nii.gz back_on_atlas.nii.gz
"""

import argparse

import numpy as np

import itkcl


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("atlas", "labels", "subject", "carried", "returned"):
        parser.add_argument(name)
    files = parser.parse_args()
    atlas, labels, subject = (itkcl.read(path) for path in (files.atlas, files.labels, files.subject))

    # The transform takes the subject's points to the atlas's, which is what resampling onto the subject needs.
    transform = itkcl.register(subject, atlas, stages="rigid,affine,dense").transform
    carried = itkcl.resample(labels, transform=transform, reference_image=subject, interpolator="label")
    returned = itkcl.resample(carried, transform=transform.inverse(), reference_image=labels, interpolator="label")
    carried.write(files.carried)
    returned.write(files.returned)

    before, after = np.asarray(labels), np.asarray(returned)
    print(f"{np.mean(after[before != 0] == before[before != 0]):.1%} of the labelled voxels came back as they were.")


if __name__ == "__main__":
    main()
