#!/bin/sh
# As network.py: network.sh prepare ct.nii.gz labels.nii.gz FOLDER
#                network.sh finish prediction.nii labels.nii.gz FOLDER
set -e
if [ "$1" = prepare ]; then
  itkcl run "$2" "$4/body.nii" Greater Constant=-500  KeepLargestComponent
  itkcl run "$4/body.nii" "$4/box.nii" CropToForeground
  itkcl run "$2" "$4/image.nii" CropToForeground MaskImage="$4/body.nii" \
    Percentiles Percents=0.5,99.5 MaskImage="$4/box.nii" Clamp=true Type=float \
    Normalize MaskImage="$4/box.nii" Type=float  Resample OutputSpacing=1.5 Interpolator=bspline
  itkcl run "$3" "$4/labels.nii" CropToForeground MaskImage="$4/body.nii" \
    Resample ReferenceImage="$4/image.nii" Interpolator=label
else
  itkcl run "$2" "$4/result.nii" Resample ReferenceImage="$3" Interpolator=label  KeepLargestComponent
  itkcl measure "$4/result.nii" --against "$3" --columns dice,hd95,mean_surface_distance,surface_dice >"$4/scores.csv"
fi
