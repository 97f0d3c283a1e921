#ifndef itkOpenCLGeodesicActiveContourLevelSetImageFilter_h
#define itkOpenCLGeodesicActiveContourLevelSetImageFilter_h

#include "itkGeodesicActiveContourLevelSetImageFilter.h"
#include "itkOpenCLLevelSetFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGeodesicActiveContourLevelSetImageFilter
 * \brief GeodesicActiveContourLevelSetImageFilter on an OpenCL device.
 *
 * It takes ITK's own steps, but the surface amplifies the rounding errors of the blurred gradient, so the levels can
 * differ. The inside has a Dice overlap of at least 0.98 with ITK's.
 *
 * The whole image must fit on the device. ManualReinitialization and a user's segmentation function run on the CPU.
 * Observers of IterationEvent can read GetElapsedIterations() and GetRMSChange() and abort, but cannot read the output
 * or change a parameter: the device may be up to 16 iterations ahead.
 *
 * Its advection runs along the image's axes, where ITK's pushes away from the edges on a flipped axis.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TFeatureImage, typename TOutputPixelType = float>
class OpenCLGeodesicActiveContourLevelSetImageFilter
  : public ocl::detail::LevelSetFilter<
      GeodesicActiveContourLevelSetImageFilter<TInputImage, TFeatureImage, TOutputPixelType>,
      GeodesicActiveContourLevelSetFunction<Image<TOutputPixelType, TInputImage::ImageDimension>, TFeatureImage>>
{
  using FunctionType =
    GeodesicActiveContourLevelSetFunction<Image<TOutputPixelType, TInputImage::ImageDimension>, TFeatureImage>;

public:
  itkOpenCLFilterMacro(OpenCLGeodesicActiveContourLevelSetImageFilter);

protected:
  void DescribeFunction(FunctionType & function, ocl::detail::Request & request) const override
  {
    request.Set("DerivativeSigma", function.GetDerivativeSigma());
  }

  void CopyFunction(FunctionType & from, FunctionType & to) const override
  {
    to.SetDerivativeSigma(from.GetDerivativeSigma());
  }

  bool HasOwnAdvection() const override { return true; }

  /** With no propagation, ITK replaces even a speed image that it was given. */
  bool MakesSpeed() const override
  {
    return this->GetAutoGenerateSpeedAdvection() || this->GetPropagationScaling() == 0;
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
