#ifndef itkOpenCLMinimumImageFilter_h
#define itkOpenCLMinimumImageFilter_h

#include "itkMinimumImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMinimumImageFilter
 * \brief MinimumImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLMinimumImageFilter
  : public ocl::detail::BinaryFilter<MinimumImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMinimumImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
