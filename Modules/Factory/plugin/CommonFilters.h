#ifndef CommonFilters_h
#define CommonFilters_h

#include "Plugin.h"
#include "itkBinaryBallStructuringElement.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLBinaryDilateImageFilter.h"
#include "itkOpenCLBinaryErodeImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLGradientAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLGradientMagnitudeImageFilter.h"
#include "itkOpenCLGrayscaleDilateImageFilter.h"
#include "itkOpenCLGrayscaleErodeImageFilter.h"
#include "itkOpenCLMeanImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkOpenCLOverrides.h"
#include "itkOpenCLResampleImageFilter.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"
#include "itkOpenCLSmoothingRecursiveGaussianImageFilter.h"

namespace itk::ocl::detail
{
/** Point-wise filters are left out: alone between two transfers they gain nothing. */
template <typename TPixel, unsigned int VDimension>
bool AddToPlugin()
{
  using I = Image<TPixel, VDimension>;
  using Real = Image<float, VDimension>;
  using Flat = FlatStructuringElement<VDimension>;
  using Ball = BinaryBallStructuringElement<TPixel, VDimension>;
  Overrides & table = PluginOverrides();
  Append<OpenCLDiscreteGaussianImageFilter<I, I>,
         OpenCLGrayscaleDilateImageFilter<I, I, Flat>,
         OpenCLGrayscaleErodeImageFilter<I, I, Flat>,
         OpenCLMeanImageFilter<I, I>,
         OpenCLMedianImageFilter<I, I>,
         OpenCLResampleImageFilter<I, I>,
         OpenCLSmoothingRecursiveGaussianImageFilter<I, I>>(table);
  Append<OpenCLGradientAnisotropicDiffusionImageFilter<I, Real>,
         OpenCLGradientMagnitudeImageFilter<I, Real>,
         OpenCLSignedMaurerDistanceMapImageFilter<I, Real>>(table);
  if constexpr (std::is_integral_v<TPixel>)
  {
    Append<OpenCLDiscreteGaussianImageFilter<I, Real>, OpenCLSmoothingRecursiveGaussianImageFilter<I, Real>>(table);
    Append<OpenCLBinaryDilateImageFilter<I, I, Ball>,
           OpenCLBinaryDilateImageFilter<I, I, Flat>,
           OpenCLBinaryErodeImageFilter<I, I, Ball>,
           OpenCLBinaryErodeImageFilter<I, I, Flat>,
           OpenCLConnectedComponentImageFilter<I, Image<unsigned int, VDimension>>,
           OpenCLConnectedComponentImageFilter<I, Image<unsigned short, VDimension>>>(table);
  }
  return true;
}
} // namespace itk::ocl::detail

#endif
