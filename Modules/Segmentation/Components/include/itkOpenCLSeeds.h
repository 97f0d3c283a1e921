#ifndef itkOpenCLSeeds_h
#define itkOpenCLSeeds_h

#include "itkOpenCLSettings.h"

namespace itk::ocl::detail
{
/** ITK's indices, one after the other, for a parameter that takes points. */
template <typename TIndices>
Settings::Numbers SeedNumbers(const TIndices & seeds)
{
  Settings::Numbers numbers;
  for (const auto & seed : seeds)
  {
    numbers.insert(numbers.end(), seed.begin(), seed.end());
  }
  return numbers;
}
} // namespace itk::ocl::detail

#endif
