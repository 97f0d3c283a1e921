#ifndef Elements_h
#define Elements_h

#include "itkFlatStructuringElement.h"

namespace test
{
/** A lopsided element in several pieces, without its centre and with an empty first row. */
template <unsigned int VDimension>
itk::FlatStructuringElement<VDimension> Lopsided(const itk::Size<VDimension> & radius)
{
  auto kernel = itk::FlatStructuringElement<VDimension>::Ball(radius);
  for (unsigned int i = 0; i < kernel.Size(); ++i)
  {
    kernel[i] = i >= kernel.GetSize(0) && i != kernel.Size() / 2 && i * i % 11 < 5;
  }
  return kernel;
}

/** A setup that only sets an element. */
template <typename TKernel>
auto WithKernel(const TKernel & kernel)
{
  return [kernel](auto & filter) { filter.SetKernel(kernel); };
}
} // namespace test

#endif
