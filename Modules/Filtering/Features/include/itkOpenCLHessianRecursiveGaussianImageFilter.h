#ifndef itkOpenCLHessianRecursiveGaussianImageFilter_h
#define itkOpenCLHessianRecursiveGaussianImageFilter_h

#include "itkHessianRecursiveGaussianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHessianRecursiveGaussianImageFilter
 * \brief HessianRecursiveGaussianImageFilter on an OpenCL device.
 *
 * As in ITK, the values have float precision, so a tensor of floats loses nothing and takes half the memory.
 * \ingroup OpenCLFilters */
template <typename TInputImage,
          typename TOutputImage =
            Image<SymmetricSecondRankTensor<typename NumericTraits<typename TInputImage::PixelType>::RealType,
                                            TInputImage::ImageDimension>,
                  TInputImage::ImageDimension>>
class OpenCLHessianRecursiveGaussianImageFilter
  : public ocl::detail::DeviceFilter<HessianRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLHessianRecursiveGaussianImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);
  itkOpenCLParametersMacro(Sigma, NormalizeAcrossScale);
};
} // namespace ocl_v1
} // namespace itk

#endif
