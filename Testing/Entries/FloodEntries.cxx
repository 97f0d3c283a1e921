#include "Entries.h"

namespace
{
const bool added =
  test::Entries::Add({ {
                         "DoubleThreshold Threshold1=500 Threshold2=800",
                         "BinaryThreshold LowerThreshold=400 BinaryFillhole",
                         "RegionalMaxima ForegroundValue=900 RegionalMinima ForegroundValue=700 FullyConnected=true",
                       },
                       {},
                       {
                         "ConnectedThreshold Seed=1,1,1 Seed=3,2,1 Seed=2,3,3 Lower=300 ReplaceValue=200",
                         "ConfidenceConnected Seed=2,2,2 Multiplier=2 ReplaceValue=200",
                         ("Subtract Constant=90 ReconstructionByDilation MaskImage=input Add Constant=300 "
                          "ReconstructionByErosion MaskImage=input"),
                         "HMaxima Height=100 HMinima Height=50 GrayscaleFillhole",
                         "MorphologicalWatershed Level=100 MorphologicalWatershedFromMarkers MarkerImage=input",
                       } });
}
