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
  else if constexpr (IsComplex<TPixel>)
  {
    return { pixel.real(), pixel.imag() };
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

/** Hands over the indexed inputs after the first. */
template <typename TFilter>
void DescribeFurtherInputs(const TFilter & filter, Request & request)
{
  for (unsigned int index = 1; index < filter.GetNumberOfIndexedInputs(); ++index)
  {
    request.SetImage("Inputs " + std::to_string(index), filter.GetInput(index));
    if (filter.GetInput(index) == nullptr)
    {
      request.UnsupportedSetting = "an input that is not set";
    }
  }
}
} // namespace itk::ocl::detail

#endif
