#ifndef itkOpenCLOverrideTable_h
#define itkOpenCLOverrideTable_h

#include "itkBinaryBallStructuringElement.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLAbsImageFilter.h"
#include "itkOpenCLAbsoluteValueDifferenceImageFilter.h"
#include "itkOpenCLAddImageFilter.h"
#include "itkOpenCLAndImageFilter.h"
#include "itkOpenCLAtan2ImageFilter.h"
#include "itkOpenCLBSplineDecompositionImageFilter.h"
#include "itkOpenCLBilateralImageFilter.h"
#include "itkOpenCLBinShrinkImageFilter.h"
#include "itkOpenCLBinaryContourImageFilter.h"
#include "itkOpenCLBinaryDilateImageFilter.h"
#include "itkOpenCLBinaryErodeImageFilter.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLBinaryMedianImageFilter.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryMorphologicalOpeningImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLBlackTopHatImageFilter.h"
#include "itkOpenCLBoxMeanImageFilter.h"
#include "itkOpenCLBoxSigmaImageFilter.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLChangeLabelImageFilter.h"
#include "itkOpenCLClampImageFilter.h"
#include "itkOpenCLComposeImageFilter.h"
#include "itkOpenCLConfidenceConnectedImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLConnectedThresholdImageFilter.h"
#include "itkOpenCLConstantPadImageFilter.h"
#include "itkOpenCLConvolutionImageFilter.h"
#include "itkOpenCLCosImageFilter.h"
#include "itkOpenCLCropImageFilter.h"
#include "itkOpenCLCurvatureAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLCurvatureFlowImageFilter.h"
#include "itkOpenCLDemonsRegistrationFilter.h"
#include "itkOpenCLDerivativeImageFilter.h"
#include "itkOpenCLDiffeomorphicDemonsRegistrationFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLDisplacementFieldJacobianDeterminantFilter.h"
#include "itkOpenCLDivideImageFilter.h"
#include "itkOpenCLDoubleThresholdImageFilter.h"
#include "itkOpenCLExpImageFilter.h"
#include "itkOpenCLExpandImageFilter.h"
#include "itkOpenCLExtractImageFilter.h"
#include "itkOpenCLFastSymmetricForcesDemonsRegistrationFilter.h"
#include "itkOpenCLFlipImageFilter.h"
#include "itkOpenCLGradientAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLGradientImageFilter.h"
#include "itkOpenCLGradientMagnitudeImageFilter.h"
#include "itkOpenCLGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkOpenCLGradientRecursiveGaussianImageFilter.h"
#include "itkOpenCLGrayscaleDilateImageFilter.h"
#include "itkOpenCLGrayscaleErodeImageFilter.h"
#include "itkOpenCLGrayscaleFillholeImageFilter.h"
#include "itkOpenCLGrayscaleMorphologicalClosingImageFilter.h"
#include "itkOpenCLGrayscaleMorphologicalOpeningImageFilter.h"
#include "itkOpenCLHMaximaImageFilter.h"
#include "itkOpenCLHMinimaImageFilter.h"
#include "itkOpenCLHausdorffDistanceImageFilter.h"
#include "itkOpenCLHessianRecursiveGaussianImageFilter.h"
#include "itkOpenCLHessianToObjectnessMeasureImageFilter.h"
#include "itkOpenCLHistogramMatchingImageFilter.h"
#include "itkOpenCLHuangThresholdImageFilter.h"
#include "itkOpenCLIntensityWindowingImageFilter.h"
#include "itkOpenCLInvertIntensityImageFilter.h"
#include "itkOpenCLIsoDataThresholdImageFilter.h"
#include "itkOpenCLLabelContourImageFilter.h"
#include "itkOpenCLLabelOverlapMeasuresImageFilter.h"
#include "itkOpenCLLabelOverlayImageFilter.h"
#include "itkOpenCLLabelStatisticsImageFilter.h"
#include "itkOpenCLLaplacianImageFilter.h"
#include "itkOpenCLLaplacianRecursiveGaussianImageFilter.h"
#include "itkOpenCLLiThresholdImageFilter.h"
#include "itkOpenCLLog10ImageFilter.h"
#include "itkOpenCLLogImageFilter.h"
#include "itkOpenCLMaskImageFilter.h"
#include "itkOpenCLMaskNegatedImageFilter.h"
#include "itkOpenCLMaximumImageFilter.h"
#include "itkOpenCLMaximumProjectionImageFilter.h"
#include "itkOpenCLMeanImageFilter.h"
#include "itkOpenCLMeanProjectionImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkOpenCLMinimumImageFilter.h"
#include "itkOpenCLMinimumMaximumImageFilter.h"
#include "itkOpenCLMinimumProjectionImageFilter.h"
#include "itkOpenCLMirrorPadImageFilter.h"
#include "itkOpenCLMorphologicalGradientImageFilter.h"
#include "itkOpenCLMultiResolutionPyramidImageFilter.h"
#include "itkOpenCLMultiScaleHessianBasedMeasureImageFilter.h"
#include "itkOpenCLMultiplyImageFilter.h"
#include "itkOpenCLNeighborhoodOperatorImageFilter.h"
#include "itkOpenCLNoiseImageFilter.h"
#include "itkOpenCLNormalizeImageFilter.h"
#include "itkOpenCLNotImageFilter.h"
#include "itkOpenCLOrImageFilter.h"
#include "itkOpenCLOtsuMultipleThresholdsImageFilter.h"
#include "itkOpenCLOtsuThresholdImageFilter.h"
#include "itkOpenCLOverrides.h"
#include "itkOpenCLPermuteAxesImageFilter.h"
#include "itkOpenCLPowImageFilter.h"
#include "itkOpenCLRGBToLuminanceImageFilter.h"
#include "itkOpenCLRankImageFilter.h"
#include "itkOpenCLReconstructionByDilationImageFilter.h"
#include "itkOpenCLReconstructionByErosionImageFilter.h"
#include "itkOpenCLRecursiveGaussianImageFilter.h"
#include "itkOpenCLRegionOfInterestImageFilter.h"
#include "itkOpenCLRegionalMaximaImageFilter.h"
#include "itkOpenCLRegionalMinimaImageFilter.h"
#include "itkOpenCLRelabelComponentImageFilter.h"
#include "itkOpenCLResampleImageFilter.h"
#include "itkOpenCLRescaleIntensityImageFilter.h"
#include "itkOpenCLRoundImageFilter.h"
#include "itkOpenCLShiftScaleImageFilter.h"
#include "itkOpenCLShrinkImageFilter.h"
#include "itkOpenCLSigmoidImageFilter.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"
#include "itkOpenCLSinImageFilter.h"
#include "itkOpenCLSmoothingRecursiveGaussianImageFilter.h"
#include "itkOpenCLSobelEdgeDetectionImageFilter.h"
#include "itkOpenCLSqrtImageFilter.h"
#include "itkOpenCLSquareImageFilter.h"
#include "itkOpenCLSquaredDifferenceImageFilter.h"
#include "itkOpenCLStatisticsImageFilter.h"
#include "itkOpenCLSubtractImageFilter.h"
#include "itkOpenCLSumProjectionImageFilter.h"
#include "itkOpenCLThresholdImageFilter.h"
#include "itkOpenCLTransformToDisplacementFieldFilter.h"
#include "itkOpenCLTriangleThresholdImageFilter.h"
#include "itkOpenCLUnsharpMaskImageFilter.h"
#include "itkOpenCLVectorIndexSelectionCastImageFilter.h"
#include "itkOpenCLVectorMagnitudeImageFilter.h"
#include "itkOpenCLWarpImageFilter.h"
#include "itkOpenCLWhiteTopHatImageFilter.h"
#include "itkOpenCLXorImageFilter.h"
#include "itkOpenCLYenThresholdImageFilter.h"
#include "itkOpenCLZeroCrossingImageFilter.h"
#include "itkOpenCLZeroFluxNeumannPadImageFilter.h"
#include "itkRGBPixel.h"

// The filters that OpenCLFilterFactory::Register overrides, by the types that ITK's classes take. I is the input's
// type, O the output's, and K a structuring element's.
namespace itk::ocl::detail
{
template <typename TPixel, typename = void>
inline constexpr bool HasLuminance = false;
template <typename TPixel>
inline constexpr bool HasLuminance<TPixel, std::void_t<decltype(&TPixel::GetLuminance)>> = true;

template <typename TPixel, typename = void>
inline constexpr bool HasNorm = false;
template <typename TPixel>
inline constexpr bool HasNorm<TPixel, std::void_t<decltype(&TPixel::GetNorm)>> = true;

template <typename TImage, unsigned int VDimension>
inline constexpr bool IsField = std::is_same_v<TImage, Image<Vector<float, VDimension>, VDimension>> ||
                                std::is_same_v<TImage, Image<Vector<double, VDimension>, VDimension>>;

template <typename I, typename K>
void AppendMorphology(Overrides & table)
{
  Append<OpenCLBinaryDilateImageFilter<I, I, K>,
         OpenCLBinaryErodeImageFilter<I, I, K>,
         OpenCLBinaryMorphologicalClosingImageFilter<I, I, K>,
         OpenCLBinaryMorphologicalOpeningImageFilter<I, I, K>,
         OpenCLBlackTopHatImageFilter<I, I, K>,
         OpenCLGrayscaleDilateImageFilter<I, I, K>,
         OpenCLGrayscaleErodeImageFilter<I, I, K>,
         OpenCLGrayscaleMorphologicalClosingImageFilter<I, I, K>,
         OpenCLGrayscaleMorphologicalOpeningImageFilter<I, I, K>,
         OpenCLMorphologicalGradientImageFilter<I, I, K>,
         OpenCLWhiteTopHatImageFilter<I, I, K>>(table);
}

/** The filters that keep the type of a scalar image. */
template <typename I>
void AppendFiltersOnScalars(Overrides & table)
{
  using Pixel = typename I::PixelType;
  AppendMorphology<I, FlatStructuringElement<I::ImageDimension>>(table);
  AppendMorphology<I, BinaryBallStructuringElement<Pixel, I::ImageDimension>>(table);
  Append<OpenCLComposeImageFilter<I>,
         OpenCLGradientImageFilter<I>,
         OpenCLGradientRecursiveGaussianImageFilter<I>,
         OpenCLHessianRecursiveGaussianImageFilter<I>,
         OpenCLMinimumMaximumImageFilter<I>,
         OpenCLStatisticsImageFilter<I>,
         OpenCLThresholdImageFilter<I>,
         OpenCLAbsImageFilter<I, I>,
         OpenCLBilateralImageFilter<I, I>,
         OpenCLBinShrinkImageFilter<I, I>,
         OpenCLBinaryMedianImageFilter<I, I>,
         OpenCLBoxMeanImageFilter<I, I>,
         OpenCLBoxSigmaImageFilter<I, I>,
         OpenCLConvolutionImageFilter<I, I>,
         OpenCLExpandImageFilter<I, I>,
         OpenCLHistogramMatchingImageFilter<I, I>,
         OpenCLInvertIntensityImageFilter<I, I>,
         OpenCLMaximumProjectionImageFilter<I, I>,
         OpenCLMeanProjectionImageFilter<I, I>,
         OpenCLMinimumProjectionImageFilter<I, I>,
         OpenCLMirrorPadImageFilter<I, I>,
         OpenCLNoiseImageFilter<I, I>,
         OpenCLRankImageFilter<I, I>,
         OpenCLSqrtImageFilter<I, I>,
         OpenCLSquareImageFilter<I, I>,
         OpenCLSumProjectionImageFilter<I, I>,
         OpenCLUnsharpMaskImageFilter<I, I>,
         OpenCLAbsoluteValueDifferenceImageFilter<I, I, I>,
         OpenCLAddImageFilter<I, I, I>,
         OpenCLDivideImageFilter<I, I, I>,
         OpenCLMaximumImageFilter<I, I, I>,
         OpenCLMinimumImageFilter<I, I, I>,
         OpenCLMultiplyImageFilter<I, I, I>,
         OpenCLPowImageFilter<I, I, I>,
         OpenCLSquaredDifferenceImageFilter<I, I, I>,
         OpenCLSubtractImageFilter<I, I, I>>(table);
  Append<OpenCLGrayscaleFillholeImageFilter<I, I>,
         OpenCLHMaximaImageFilter<I, I>,
         OpenCLHMinimaImageFilter<I, I>,
         OpenCLHausdorffDistanceImageFilter<I, I>,
         OpenCLMultiResolutionPyramidImageFilter<I, I>,
         OpenCLReconstructionByDilationImageFilter<I, I>,
         OpenCLReconstructionByErosionImageFilter<I, I>>(table);
  if constexpr (std::is_integral_v<Pixel>)
  {
    Append<OpenCLBinaryFillholeImageFilter<I>,
           OpenCLLabelOverlapMeasuresImageFilter<I>,
           OpenCLBinaryContourImageFilter<I, I>,
           OpenCLChangeLabelImageFilter<I, I>,
           OpenCLLabelContourImageFilter<I, I>>(table);
    Append<OpenCLAndImageFilter<I>, OpenCLOrImageFilter<I>, OpenCLXorImageFilter<I>, OpenCLNotImageFilter<I, I>>(table);
  }
  else
  {
    using Hessian = typename OpenCLHessianRecursiveGaussianImageFilter<I>::OutputImageType;
    Append<OpenCLCosImageFilter<I, I>,
           OpenCLExpImageFilter<I, I>,
           OpenCLLaplacianImageFilter<I, I>,
           OpenCLLogImageFilter<I, I>,
           OpenCLLog10ImageFilter<I, I>,
           OpenCLSinImageFilter<I, I>,
           OpenCLSobelEdgeDetectionImageFilter<I, I>,
           OpenCLZeroCrossingImageFilter<I, I>,
           OpenCLAtan2ImageFilter<I, I, I>,
           OpenCLHessianToObjectnessMeasureImageFilter<Hessian, I>,
           OpenCLMultiScaleHessianBasedMeasureImageFilter<I, Hessian, I>>(table);
  }
}

/** The filters whose output often has another scalar type than their input. */
template <typename I, typename O>
void AppendFiltersBetweenScalars(Overrides & table)
{
  Append<OpenCLBinaryThresholdImageFilter<I, O>,
         OpenCLCastImageFilter<I, O>,
         OpenCLClampImageFilter<I, O>,
         OpenCLDiscreteGaussianImageFilter<I, O>,
         OpenCLGradientMagnitudeImageFilter<I, O>,
         OpenCLGradientMagnitudeRecursiveGaussianImageFilter<I, O>,
         OpenCLIntensityWindowingImageFilter<I, O>,
         OpenCLMeanImageFilter<I, O>,
         OpenCLMedianImageFilter<I, O>,
         OpenCLRecursiveGaussianImageFilter<I, O>,
         OpenCLResampleImageFilter<I, O>,
         OpenCLRescaleIntensityImageFilter<I, O>,
         OpenCLShiftScaleImageFilter<I, O>,
         OpenCLSigmoidImageFilter<I, O>,
         OpenCLSmoothingRecursiveGaussianImageFilter<I, O>>(table);
  if constexpr (std::is_integral_v<typename O::PixelType>)
  {
    // Here O is also the type of a mask or of labels.
    using Colour = Image<RGBPixel<unsigned char>, I::ImageDimension>;
    Append<OpenCLHuangThresholdImageFilter<I, O>,
           OpenCLIsoDataThresholdImageFilter<I, O>,
           OpenCLLiThresholdImageFilter<I, O>,
           OpenCLOtsuMultipleThresholdsImageFilter<I, O>,
           OpenCLOtsuThresholdImageFilter<I, O>,
           OpenCLTriangleThresholdImageFilter<I, O>,
           OpenCLYenThresholdImageFilter<I, O>>(table);
    Append<OpenCLConfidenceConnectedImageFilter<I, O>,
           OpenCLConnectedThresholdImageFilter<I, O>,
           OpenCLDoubleThresholdImageFilter<I, O>,
           OpenCLRegionalMaximaImageFilter<I, O>,
           OpenCLRegionalMinimaImageFilter<I, O>>(table);
    Append<OpenCLLabelOverlayImageFilter<I, O, Colour>, OpenCLLabelStatisticsImageFilter<I, O>>(table);
    if constexpr (std::is_integral_v<typename I::PixelType>)
    {
      Append<OpenCLRelabelComponentImageFilter<I, O>>(table);
    }
    else
    {
      Append<OpenCLRoundImageFilter<I, O>>(table);
    }
    Append<OpenCLConnectedComponentImageFilter<I, O>, OpenCLMaskImageFilter<I, O>, OpenCLMaskNegatedImageFilter<I, O>>(
      table);
  }
  else
  {
    Append<OpenCLBSplineDecompositionImageFilter<I, O>,
           OpenCLSignedMaurerDistanceMapImageFilter<I, O>,
           OpenCLCurvatureAnisotropicDiffusionImageFilter<I, O>,
           OpenCLCurvatureFlowImageFilter<I, O>,
           OpenCLDerivativeImageFilter<I, O>,
           OpenCLGradientAnisotropicDiffusionImageFilter<I, O>,
           OpenCLLaplacianRecursiveGaussianImageFilter<I, O>,
           OpenCLNeighborhoodOperatorImageFilter<I, O>,
           OpenCLNormalizeImageFilter<I, O>>(table);
  }
}

/** The filters that move pixels, of any kind. */
template <typename I>
void AppendFiltersOnAnyPixels(Overrides & table)
{
  Append<OpenCLFlipImageFilter<I>,
         OpenCLPermuteAxesImageFilter<I>,
         OpenCLConstantPadImageFilter<I, I>,
         OpenCLCropImageFilter<I, I>,
         OpenCLExtractImageFilter<I, I>,
         OpenCLRegionOfInterestImageFilter<I, I>,
         OpenCLResampleImageFilter<I, I>,
         OpenCLShrinkImageFilter<I, I>,
         OpenCLZeroFluxNeumannPadImageFilter<I, I>>(table);
}

/** F is a displacement field. */
template <typename I, typename F>
void AppendFiltersWithField(Overrides & table)
{
  if constexpr (std::is_same_v<I, F>)
  {
    Append<OpenCLDisplacementFieldJacobianDeterminantFilter<F, typename F::PixelType::ValueType>,
           OpenCLTransformToDisplacementFieldFilter<F>>(table);
  }
  else if constexpr (IsScalar<typename I::PixelType>)
  {
    Append<OpenCLDemonsRegistrationFilter<I, I, F>,
           OpenCLDiffeomorphicDemonsRegistrationFilter<I, I, F>,
           OpenCLFastSymmetricForcesDemonsRegistrationFilter<I, I, F>,
           OpenCLWarpImageFilter<I, I, F>>(table);
  }
}

template <typename I, typename O>
void AppendFiltersBetween(Overrides & table)
{
  using Pixel = typename I::PixelType;
  if constexpr (std::is_same_v<I, O>)
  {
    AppendFiltersOnAnyPixels<I>(table);
    if constexpr (IsScalar<Pixel>)
    {
      AppendFiltersOnScalars<I>(table);
    }
  }
  if constexpr (IsField<O, I::ImageDimension>)
  {
    AppendFiltersWithField<I, O>(table);
  }
  if constexpr (int{ I::ImageDimension } == int{ O::ImageDimension } && IsScalar<typename O::PixelType>)
  {
    if constexpr (IsScalar<Pixel>)
    {
      AppendFiltersBetweenScalars<I, O>(table);
    }
    else
    {
      Append<OpenCLVectorIndexSelectionCastImageFilter<I, O>>(table);
      if constexpr (HasLuminance<Pixel>)
      {
        Append<OpenCLRGBToLuminanceImageFilter<I, O>>(table);
      }
      if constexpr (HasNorm<Pixel>)
      {
        Append<OpenCLVectorMagnitudeImageFilter<I, O>>(table);
      }
    }
  }
}

template <typename I, typename... TOutputs>
void AppendFiltersFrom(Overrides & table)
{
  (AppendFiltersBetween<I, TOutputs>(table), ...);
}
} // namespace itk::ocl::detail

#endif
