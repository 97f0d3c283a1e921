#ifndef itkOpenCLAddImageFilter_h
#define itkOpenCLAddImageFilter_h

#include "itkAddImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLAddImageFilter
 * \brief AddImageFilter on an OpenCL device.
 *
 * Integers wrap, also where C++ leaves their overflow undefined.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2 = TInputImage1, typename TOutputImage = TInputImage1>
class OpenCLAddImageFilter : public ocl::detail::BinaryFilter<AddImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLAddImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
