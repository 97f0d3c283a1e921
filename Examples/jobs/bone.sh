#!/bin/sh
# As bone.py: bone.sh scan.nii.gz FOLDER
set -e
itkcl run "$1" "$2/solid.nii" TotalVariation  OtsuThreshold InsideValue=0 OutsideValue=1
itkcl run "$2/solid.nii" "$2/thickness.nii" LocalThickness
itkcl run "$2/solid.nii" "$2/skeleton.nii" BinaryThinning
itkcl measure "$2/solid.nii" "$2/thickness.nii" --columns volume,surface,euler,mean,sigma >"$2/solid.csv"
