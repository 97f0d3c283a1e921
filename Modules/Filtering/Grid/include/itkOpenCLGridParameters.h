#ifndef itkOpenCLGridParameters_h
#define itkOpenCLGridParameters_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** A region as a parameter: its start indices, then its sizes. */
template <unsigned int VDimension>
Settings::Numbers RegionNumbers(const ImageRegion<VDimension> & region)
{
  Settings::Numbers numbers(region.GetIndex().begin(), region.GetIndex().end());
  numbers.insert(numbers.end(), region.GetSize().begin(), region.GetSize().end());
  return numbers;
}

/** A pixel as a parameter: its components, or one value if they are all the same. */
template <typename TPixel>
Settings::Numbers PixelNumbers(const TPixel & pixel)
{
  if constexpr (IsScalar<TPixel>)
  {
    return { Scalar(pixel) };
  }
  else
  {
    Settings::Numbers numbers(pixel.GetDataPointer(), pixel.GetDataPointer() + pixel.Size());
    if (std::adjacent_find(numbers.begin(), numbers.end(), std::not_equal_to<>()) == numbers.end())
    {
      numbers.resize(1);
    }
    return numbers;
  }
}
} // namespace itk::ocl::detail

#endif
