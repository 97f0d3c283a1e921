#ifndef itkOpenCLCannyEdgeDetectionParent_h
#define itkOpenCLCannyEdgeDetectionParent_h

#include "itkCannyEdgeDetectionImageFilter.h"
#include "itkProgressAccumulator.h"

namespace itk::ocl::detail
{
/** Stands in for CannyEdgeDetectionImageFilter, whose destructor is private, so that no class can derive from it. It
 * has the same settings, and runs that filter on the whole image. */
template <typename TInputImage, typename TOutputImage>
class CannyEdgeDetectionParent : public ImageToImageFilter<TInputImage, TOutputImage>
{
public:
  using Superclass = ImageToImageFilter<TInputImage, TOutputImage>;
  using Self = CannyEdgeDetectionParent;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;
  ITK_DISALLOW_COPY_AND_MOVE(CannyEdgeDetectionParent);
  itkNewMacro(Self);

  const char * GetNameOfClass() const override { return "CannyEdgeDetectionImageFilter"; }

  static constexpr unsigned int ImageDimension = TInputImage::ImageDimension;
  static constexpr bool IsStandIn = true;
  using ArrayType = FixedArray<double, ImageDimension>;
  using OutputImagePixelType = typename TOutputImage::PixelType;

  itkSetMacro(Variance, ArrayType);
  itkGetConstMacro(Variance, ArrayType);
  void SetVariance(double variance) { this->SetVariance(ArrayType::Filled(variance)); }

  itkSetMacro(MaximumError, ArrayType);
  itkGetConstMacro(MaximumError, ArrayType);
  void SetMaximumError(double error) { this->SetMaximumError(ArrayType::Filled(error)); }

  itkSetMacro(UpperThreshold, OutputImagePixelType);
  itkGetConstMacro(UpperThreshold, OutputImagePixelType);
  itkSetMacro(LowerThreshold, OutputImagePixelType);
  itkGetConstMacro(LowerThreshold, OutputImagePixelType);

  virtual TOutputImage * GetNonMaximumSuppressionImage() { return m_Filter->GetNonMaximumSuppressionImage(); }

protected:
  CannyEdgeDetectionParent() = default;

  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

  void GenerateData() override
  {
    const auto progress = ProgressAccumulator::New();
    progress->SetMiniPipelineFilter(this);
    progress->RegisterInternalFilter(m_Filter, 1);
    const auto input = TInputImage::New();
    input->Graft(this->GetInput());
    m_Filter->SetInput(input);
    m_Filter->SetVariance(m_Variance);
    m_Filter->SetMaximumError(m_MaximumError);
    m_Filter->SetUpperThreshold(m_UpperThreshold);
    m_Filter->SetLowerThreshold(m_LowerThreshold);
    m_Filter->SetNumberOfWorkUnits(this->GetNumberOfWorkUnits());
    m_Filter->GraftOutput(this->GetOutput());
    m_Filter->UpdateLargestPossibleRegion();
    this->GraftOutput(m_Filter->GetOutput());
  }

  void PrintSelf(std::ostream & stream, Indent indent) const override
  {
    Superclass::PrintSelf(stream, indent);
    stream << indent << "Variance: " << m_Variance << '\n' << indent << "MaximumError: " << m_MaximumError << '\n';
    stream << indent << "UpperThreshold: " << m_UpperThreshold << '\n';
    stream << indent << "LowerThreshold: " << m_LowerThreshold << '\n';
  }

private:
  using Filter = CannyEdgeDetectionImageFilter<TInputImage, TOutputImage>;

  typename Filter::Pointer m_Filter = Filter::New();
  ArrayType m_Variance = m_Filter->GetVariance();
  ArrayType m_MaximumError = m_Filter->GetMaximumError();
  OutputImagePixelType m_UpperThreshold = m_Filter->GetUpperThreshold();
  OutputImagePixelType m_LowerThreshold = m_Filter->GetLowerThreshold();
};
} // namespace itk::ocl::detail

#endif
