#include "Entries.h"

namespace test
{
namespace
{
const bool added = Entries::Add(
  { {},
    {},
    { "Mean Demons MovingImage=input NumberOfIterations=2 Type=float",
      "Mean FastSymmetricForcesDemons MovingImage=input NumberOfIterations=2 SmoothUpdateField=true Type=float",
      "Mean DiffeomorphicDemons MovingImage=input NumberOfIterations=2 MaximumUpdateStepLength=0 "
      "SmoothUpdateField=true Type=float" } });
} // namespace
} // namespace test
