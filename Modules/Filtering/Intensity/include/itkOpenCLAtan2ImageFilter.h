#ifndef itkOpenCLAtan2ImageFilter_h
#define itkOpenCLAtan2ImageFilter_h

#include "itkAtan2ImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLAtan2ImageFilter
 * \brief Atan2ImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2, typename TOutputImage>
class OpenCLAtan2ImageFilter
  : public ocl::detail::BinaryFilter<Atan2ImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLAtan2ImageFilter);
  itkOpenCLSignatureMacro(SameReal, I, I, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
