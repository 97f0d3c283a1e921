#ifndef Promise_h
#define Promise_h

#include "Picture.h"
#include "itkOpenCLCatalogue.h"

namespace test
{
/** It takes the device's filter, because some of ITK's classes do not know their own names. */
inline const Description & DescriptionOf(const itk::ProcessObject & filter)
{
  return Catalogue::Get().OfClass(filter.GetNameOfClass());
}

/** How far from ITK's result the manual allows a filter to be. */
inline Tolerance StatedBound(const itk::ProcessObject & filter, ScalarType output)
{
  const Description & description = DescriptionOf(filter);
  if (description.IsExact())
  {
    return {};
  }
  const double share = description.Accuracy.Share;
  return share > 0 ? Tolerance{ share } : Tolerance::ForRealArithmetic(output);
}
} // namespace test

#endif
