#include "Entries.h"

namespace
{
const bool added = test::Entries::Add(
  { { "BSplineDecomposition",
      "Resample ReferenceImage=input Interpolator=bspline SplineOrder=2 Type=float",
      "Resample Interpolator=nearest" },
    { "Resample OutputSpacing=1.3 DefaultPixelValue=7",
      "Resample OutputSpacing=0.9 Type=float",
      "Resample OutputSpacing=1.7 Interpolator=sinc SincRadius=2",
      "MultiResolutionPyramid NumberOfLevels=3 Level=1 Type=float",
      "TransformToDisplacementField Type=float DisplacementFieldJacobianDeterminant" },
    { "ShiftScale Scale=0.002 Type=float Compose Input2=previous Input3=previous Warp DisplacementField=previous "
      "DisplacementFieldJacobianDeterminant ShiftScale Scale=100" } });
} // namespace
