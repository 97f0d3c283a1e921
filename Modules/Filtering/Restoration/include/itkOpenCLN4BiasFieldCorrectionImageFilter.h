#ifndef itkOpenCLN4BiasFieldCorrectionImageFilter_h
#define itkOpenCLN4BiasFieldCorrectionImageFilter_h

#include "itkN4BiasFieldCorrectionImageFilter.h"
#include "itkOpenCLBiasProgress.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLN4BiasFieldCorrectionImageFilter
 * \brief N4BiasFieldCorrectionImageFilter on an OpenCL device, where the image must fit whole.
 *
 * Observers see each iteration and its control points, but changes that they make to the settings take effect only in
 * the next update. Pixels that are not finite do not count. Axes with different numbers of levels run on the CPU.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage,
          typename TMaskImage = Image<unsigned char, TInputImage::ImageDimension>,
          typename TOutputImage = TInputImage>
class OpenCLN4BiasFieldCorrectionImageFilter
  : public ocl::detail::DeviceFilter<N4BiasFieldCorrectionImageFilter<TInputImage, TMaskImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLN4BiasFieldCorrectionImageFilter);
  itkOpenCLSignatureMacro(SameReal, I);
  itkOpenCLParametersMacro(MaskImage,
                           ConfidenceImage,
                           ConvergenceThreshold,
                           BiasFieldFullWidthAtHalfMaximum,
                           WienerFilterNoise,
                           NumberOfHistogramBins,
                           NumberOfControlPoints,
                           SplineOrder);

  using Lattice = typename Superclass::BiasFieldControlPointLatticeType;
  using typename Superclass::RealType;

  const Lattice * GetLogBiasFieldControlPointLattice() const override
  {
    return m_Lattice ? m_Lattice.GetPointer() : Superclass::GetLogBiasFieldControlPointLattice();
  }
  unsigned int GetCurrentLevel() const override { return m_Lattice ? m_Progress.Level : Superclass::GetCurrentLevel(); }
  unsigned int GetElapsedIterations() const override
  {
    return m_Lattice ? m_Progress.Iterations : Superclass::GetElapsedIterations();
  }
  RealType GetCurrentConvergenceMeasurement() const override
  {
    return m_Lattice ? static_cast<RealType>(m_Progress.Convergence) : Superclass::GetCurrentConvergenceMeasurement();
  }

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    using ocl::detail::BiasProgress;
    const auto iterations = this->GetMaximumNumberOfIterations();
    request.Set("MaximumNumberOfIterations", iterations);
    if (this->GetUseMaskLabel())
    {
      request.Set("MaskLabel", this->GetMaskLabel());
    }
    if (this->GetNumberOfFittingLevels() != Superclass::ArrayType::Filled(static_cast<unsigned int>(iterations.size())))
    {
      request.UnsupportedSetting = "an axis that has not one fitting level for each number of iterations";
    }
    auto * self = const_cast<Self *>(this);
    request.SetObject(BiasProgress::ObserverName,
                      BiasProgress::Observer([self](const BiasProgress & progress) { self->Observe(progress); }));
  }

  /** Only a run on the CPU calls this. */
  void AllocateOutputs() override
  {
    m_Lattice = nullptr;
    Superclass::AllocateOutputs();
  }

private:
  void Observe(const ocl::detail::BiasProgress & progress)
  {
    const TInputImage & image = *this->GetInput();
    const auto region = image.GetLargestPossibleRegion();
    const double order = this->GetSplineOrder();
    typename Lattice::SpacingType spacing;
    for (unsigned int axis = 0; axis < TInputImage::ImageDimension; ++axis)
    {
      const double steps = std::max(static_cast<double>(region.GetSize(axis)) - 1, 1.0);
      spacing[axis] = image.GetSpacing()[axis] * steps / (static_cast<double>(progress.Nodes[axis]) - order);
    }
    typename Lattice::PointType first;
    image.TransformIndexToPhysicalPoint(region.GetIndex(), first);
    m_Progress = progress;
    m_Lattice = Lattice::New();
    m_Lattice->SetRegions(ocl::detail::Box{ {}, progress.Nodes }.ToRegion<TInputImage::ImageDimension>());
    m_Lattice->SetSpacing(spacing);
    m_Lattice->SetDirection(image.GetDirection());
    m_Lattice->SetOrigin(first - image.GetDirection() * spacing * ((order - 1) / 2));
    m_Lattice->Allocate();
    std::copy(
      progress.Coefficients.begin(), progress.Coefficients.end(), m_Lattice->GetBufferPointer()->GetDataPointer());
    if (!progress.IsFinished)
    {
      this->InvokeEvent(IterationEvent());
    }
  }

  ocl::detail::BiasProgress m_Progress;
  typename Lattice::Pointer m_Lattice;
};
} // namespace ocl_v1
} // namespace itk

#endif
