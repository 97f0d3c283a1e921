#ifndef itkOpenCLBSplineDecompositionImageFilter_h
#define itkOpenCLBSplineDecompositionImageFilter_h

#include "itkBSplineDecompositionImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBSplineDecompositionImageFilter
 * \brief BSplineDecompositionImageFilter on an OpenCL device.
 *
 * For a float output of order 2 or 3, a NaN spoils only the pixels near it; in ITK it spoils them all.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBSplineDecompositionImageFilter
  : public ocl::detail::DeviceFilter<BSplineDecompositionImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBSplineDecompositionImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
  itkOpenCLParametersMacro(SplineOrder);
};
} // namespace ocl_v1
} // namespace itk

#endif
