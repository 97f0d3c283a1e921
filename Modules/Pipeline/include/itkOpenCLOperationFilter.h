#ifndef itkOpenCLOperationFilter_h
#define itkOpenCLOperationFilter_h

#include "itkImageToImageFilter.h"
#include "itkOpenCLAnyImage.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLStep.h"

namespace itk::ocl::detail
{
/** Runs any catalogued operation in ITK's pipeline, on images that are typed at run time. It has no CPU fallback. */
class OpenCLFilters_EXPORT OperationFilter : public DeviceFilter<ImageToImageFilter<AnyImage, AnyImage>>
{
public:
  using Self = OperationFilter;
  using Superclass = DeviceFilter<ImageToImageFilter<AnyImage, AnyImage>>;
  using Pointer = SmartPointer<Self>;

  static Pointer New(Step step);

  const char * GetNameOfClass() const override { return m_Step.Filter->Name.c_str(); }

  /** Each image parameter that the step names needs this. */
  void SetImage(const std::string & name, const AnyImage * image);
  const AnyImage * GetImage(const std::string & name) const
  {
    return static_cast<const AnyImage *>(this->ProcessObject::GetInput(name));
  }

  /** With what its survey has found, once the output's information is up to date. */
  const Step & GetStep() const { return m_Step; }

  /** The numbers that the last run reported, such as "ObjectCount". */
  const Settings & GetResults() const { return m_Results; }

protected:
  explicit OperationFilter(Step step);

  /** The step checks the grids, and allows for a format's rounding. */
  void VerifyInputInformation() const override {}
  void GenerateOutputInformation() override;
  void EnlargeOutputRequestedRegion(DataObject * output) override;
  void DescribeParameters(Request & request) const override;
  void TakeResults(const Settings & results) override { m_Results = results; }
  bool HasCpuParent() const override { return false; }

private:
  std::vector<ImageInfo> InputInfos() const;
  void Survey();

  Step m_Step;
  Settings m_Results;
};
} // namespace itk::ocl::detail

#endif
