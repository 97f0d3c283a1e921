#ifndef itkOpenCLDivideImageFilter_h
#define itkOpenCLDivideImageFilter_h

#include "itkDivideImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDivideImageFilter
 * \brief DivideImageFilter on an OpenCL device.
 *
 * The lowest integer divided by -1, which stops ITK's filter with a signal, wraps. On a device that does not round
 * float division correctly, a quotient may be 2.5 units in the last place off.
 * \ingroup OpenCLFilters */
template <typename TInputImage1, typename TInputImage2, typename TOutputImage>
class OpenCLDivideImageFilter
  : public ocl::detail::BinaryFilter<DivideImageFilter<TInputImage1, TInputImage2, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLDivideImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, I);

protected:
  void Describe(ocl::detail::Request & request) const override
  {
    using Pixel = typename TInputImage1::PixelType;
    using Layout = ocl::detail::Layout<Pixel>;
    Superclass::Describe(request);
    // Unlike colours, vectors divide by the divisor as it is.
    if (std::is_same_v<Pixel, Vector<typename Layout::Component, Layout::Count>> ||
        std::is_same_v<Pixel, CovariantVector<typename Layout::Component, Layout::Count>>)
    {
      request.Set("ConvertsOperands", false);
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
