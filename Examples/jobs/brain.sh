#!/bin/sh
# As brain.py: brain.sh scan.nii.gz atlas.nii.gz atlas_labels.nii.gz FOLDER
set -e
itkcl run "$1" "$4/clean.nii" \
  DICOMOrient DesiredCoordinateOrientation=RAS  N4BiasFieldCorrection  NonLocalMeans Noise=Rician
itkcl register "$4/clean.nii" "$2" --stages rigid,affine,dense --out-transform "$4/field.nii"
itkcl run "$3" "$4/regions.nii" Resample Transform="$4/field.nii" ReferenceImage="$4/clean.nii" Interpolator=label
itkcl measure "$4/regions.nii" "$4/clean.nii" --columns volume,mean >"$4/volumes.csv"
