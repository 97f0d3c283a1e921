#ifndef itkOpenCLBoxMeanImageFilter_h
#define itkOpenCLBoxMeanImageFilter_h

#include "itkBoxMeanImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBoxMeanImageFilter
 * \brief BoxMeanImageFilter on an OpenCL device.
 *
 * ITK subtracts sums over the whole image, so that a NaN, an infinity or a huge value spoils the pixels after it. Here
 * it affects only the boxes that hold it.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLBoxMeanImageFilter : public ocl::detail::DeviceFilter<BoxMeanImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBoxMeanImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Radius);
};
} // namespace ocl_v1
} // namespace itk

#endif
