#ifndef itkOpenCLMaximumImageFilter_h
#define itkOpenCLMaximumImageFilter_h

#include "itkMaximumImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMaximumImageFilter
 * \brief MaximumImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLMaximumImageFilter
  : public ocl::detail::BinaryFilter<MaximumImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMaximumImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
