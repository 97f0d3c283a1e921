#ifndef itkOpenCLBinaryContourImageFilter_h
#define itkOpenCLBinaryContourImageFilter_h

#include "itkBinaryContourImageFilter.h"
#include "itkOpenCLContourFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryContourImageFilter
 * \brief BinaryContourImageFilter on an OpenCL device. Unlike ITK's, it streams.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinaryContourImageFilter
  : public ocl::detail::ContourFilter<BinaryContourImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryContourImageFilter);
  itkOpenCLSignatureMacro(SameInteger);
  itkOpenCLParametersMacro(ForegroundValue);
};
} // namespace ocl_v1
} // namespace itk

#endif
