#ifndef itkOpenCLSubtractImageFilter_h
#define itkOpenCLSubtractImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkSubtractImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSubtractImageFilter
 * \brief SubtractImageFilter on an OpenCL device.
 *
 * Integers wrap, also where C++ leaves their overflow undefined.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLSubtractImageFilter
  : public ocl::detail::BinaryFilter<SubtractImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSubtractImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
