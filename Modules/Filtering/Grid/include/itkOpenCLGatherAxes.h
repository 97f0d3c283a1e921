#ifndef itkOpenCLGatherAxes_h
#define itkOpenCLGatherAxes_h

#include "itkOpenCLGridGeometry.h"

namespace itk::ocl::detail
{
/** Where an output axis runs in the input: index i is floor(i / Divisor) * Step + Offset along Axis. With a Period,
 * that is then wrapped into so many indices from the input's first on; the step must be 1. */
struct AxisMap
{
  unsigned int Axis = 0;
  std::int64_t Offset = 0;
  std::int64_t Step = 1;
  std::int64_t Divisor = 1;
  std::int64_t Period = 0;

  std::int64_t operator()(std::int64_t index) const { return DivideDown(index, Divisor) * Step + Offset; }
};

/** An output whose every pixel is one of the input's, or a constant. It starts as a plain copy. */
struct Rearrangement
{
  /** What lies outside the input. */
  enum class Border
  {
    Nearest,
    Constant,
    /** Only for maps of unit step. */
    Mirror
  };

  explicit Rearrangement(const Call & call)
    : Output(LikeInput(call))
  {
  }

  /** These go on from the plan so far. The image stays where it is in physical space. */
  void Permute(const std::array<unsigned int, Axes> & order);
  void Reverse(const Extent & flips);

  /** Keeps a region, whose indices then start at 0. */
  void Keep(const Box & region);

  /** Takes the border that the settings BoundaryCondition and Constant name. */
  void SetBorder(const Call & call);

  ImageInfo Output;
  std::array<AxisMap, Axes> Maps{ { { 0 }, { 1 }, { 2 }, { 3 } } };
  Border Outside = Border::Nearest;

  /** One value, or one per component. */
  Settings::Numbers Constant{ 0 };

  /** A mirrored pixel is multiplied by this once per pixel of distance. */
  double Decay = 1;

  /** The numbers to report. */
  Settings Results;
};

/** It reads only the call's first input. */
OpenCLFilters_EXPORT OperationPointer MakeGatherAxes(const Call & call, Rearrangement plan);
} // namespace itk::ocl::detail

#endif
