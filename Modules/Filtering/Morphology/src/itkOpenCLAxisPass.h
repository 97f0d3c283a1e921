#ifndef itkOpenCLAxisPass_h
#define itkOpenCLAxisPass_h

#include "itkOpenCLBox.h"

#include <vector>

namespace itk::ocl::detail
{
/** One pass of a separable filter, which sees the image as blocks of lines that lie side by side. */
struct AxisPass
{
  /** It takes `input` to the extent of `goal` along the axis. */
  AxisPass(const Box & input, const Box & goal, unsigned int axis)
    : Output(input.WithAxisOf(goal, axis))
    , Length(static_cast<cl_int>(input.Size[axis]))
    , OutputLength(static_cast<cl_int>(goal.Size[axis]))
    , Start(static_cast<cl_int>(goal.Index[axis] - input.Index[axis]))
    , Lines(Product(input.Size, 0, axis))
    , Blocks(Product(input.Size, axis + 1, Axes))
  {
  }

  /** The items, when each takes `width` lines and `stretch` outputs along them. */
  Box Grid(std::int64_t width, std::int64_t stretch) const
  {
    return { {}, { Lines / width, DivideUp(OutputLength, stretch), Blocks, 1 } };
  }

  Box Output;
  cl_int Length;
  cl_int OutputLength;

  /** Where the output begins on the input's lines. */
  cl_int Start;

  std::int64_t Lines;
  std::int64_t Blocks;
};

/** The axes with a radius, or x alone if there is none. */
inline std::vector<unsigned int> AxesToPass(const Extent & radius)
{
  std::vector<unsigned int> axes;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (radius[axis] > 0)
    {
      axes.push_back(axis);
    }
  }
  return axes.empty() ? std::vector<unsigned int>{ 0 } : axes;
}
} // namespace itk::ocl::detail

#endif
