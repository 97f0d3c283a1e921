#!/bin/sh
# As nuclei.py: nuclei.sh stack.ome.tif psf.tif FOLDER
set -e
# The expression returns from the seeds to the image that they flood.
itkcl run "$1" "$3/nuclei.nii" \
  VectorIndexSelectionCast Index=0 Type=float  RichardsonLucyDeconvolution KernelImage="$2" \
  DiscreteGaussian Variance=0.25  WhiteTopHat Radius=8um Shape=box  OtsuThreshold InsideValue=0 OutsideValue=1 As=mask \
  SignedMaurerDistanceMap As=depth  HMinima Height=0.5  RegionalMinima  ConnectedComponent As=seeds \
  Expression Formula=b Input2=@depth Type=float \
  MorphologicalWatershedFromMarkers MarkerImage=@seeds MaskImage=@mask MarkWatershedLine=false \
  SelectLabels Measure=volume Minimum=30  ClearBorder
itkcl run "$3/nuclei.nii" "$3/cells.nii" ExpandLabels Distance=2um
itkcl measure "$3/nuclei.nii" "$1" >"$3/nuclei.csv"
itkcl measure "$3/cells.nii" "$1" >"$3/cells.csv"
