#include "Entries.h"

namespace
{
const bool added = test::Entries::Add(
  { {},
    {},
    { "GeodesicActiveContourLevelSet FeatureImage=input IsoSurfaceValue=500 NumberOfIterations=5",
      "ThresholdSegmentationLevelSet FeatureImage=input IsoSurfaceValue=500 LowerThreshold=100 UpperThreshold=700 "
      "NumberOfIterations=5" } });
} // namespace
