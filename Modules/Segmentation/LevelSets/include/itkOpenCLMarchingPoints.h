#ifndef itkOpenCLMarchingPoints_h
#define itkOpenCLMarchingPoints_h

#include "itkOpenCLBox.h"

#include <functional>
#include <vector>

namespace itk::ocl::detail
{
/** A pixel whose time is given. */
struct MarchingPoint
{
  /** ITK's labels. */
  enum Kind : std::uint8_t
  {
    Alive = 1,
    Trial = 3,
    Outside = 4
  };

  Extent Index;
  double Time;
  Kind Label;
};

/** What the class hands to its operation. Of several points at one index, the last counts. */
struct MarchingRequest
{
  static constexpr const char * Name = "MarchingRequest";

  std::vector<MarchingPoint> Points;

  /** Gives the memory for ITK's label of each pixel. */
  std::function<std::uint8_t *()> Labels;
};
} // namespace itk::ocl::detail

#endif
