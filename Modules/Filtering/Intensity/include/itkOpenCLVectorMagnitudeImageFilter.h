#ifndef itkOpenCLVectorMagnitudeImageFilter_h
#define itkOpenCLVectorMagnitudeImageFilter_h

#include "itkOpenCLGeneratorFilter.h"
#include "itkVectorMagnitudeImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLVectorMagnitudeImageFilter
 * \brief VectorMagnitudeImageFilter on an OpenCL device.
 *
 * A result beyond an integer output's range, which ITK leaves undefined, saturates; NaN gives 0. The squares never
 * overflow, whereas ITK 6 adds those of an itk::Vector in the type of its components.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLVectorMagnitudeImageFilter
  : public ocl::detail::GeneratorFilter<VectorMagnitudeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLVectorMagnitudeImageFilter);
  itkOpenCLSignatureMacro(VectorToScalar);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    if (ITK_VERSION_MAJOR > 5 && IsOfIntegers(static_cast<const typename TInputImage::PixelType *>(nullptr)))
    {
      request.Set("ParentWrapsRound", true);
    }
  }

private:
  template <typename TComponent, unsigned int VLength>
  static bool IsOfIntegers(const Vector<TComponent, VLength> * /*pixel*/)
  {
    return std::is_integral_v<TComponent>;
  }

  static bool IsOfIntegers(const void * /*pixel*/) { return false; }
};
} // namespace ocl_v1
} // namespace itk

#endif
