#ifndef itkOpenCLOperationFilter_h
#define itkOpenCLOperationFilter_h

#include "itkImageToImageFilter.h"
#include "itkOpenCLAnyImage.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** Runs any catalogued operation in ITK's pipeline, on images that are typed at run time. It has no CPU fallback. */
class OpenCLFilters_EXPORT OperationFilter : public DeviceFilter<ImageToImageFilter<AnyImage, AnyImage>>
{
public:
  using Self = OperationFilter;
  using Superclass = DeviceFilter<ImageToImageFilter<AnyImage, AnyImage>>;
  using Pointer = SmartPointer<Self>;

  /** Without an output type, the description's rule chooses it. */
  static Pointer New(const std::string & operation,
                     Settings parameters = {},
                     std::optional<ScalarType> outputType = {});

  const char * GetNameOfClass() const override { return m_Description.Name.c_str(); }

  /** Sets an image parameter, such as "MaskImage". */
  void SetImage(const std::string & name, const AnyImage * image);

  /** The numbers that the last run reported, such as "ObjectCount". */
  const Settings & GetResults() const { return m_Results; }

protected:
  OperationFilter(const Description & description, Settings parameters, std::optional<ScalarType> outputType);

  void VerifyInputInformation() const override;
  void GenerateOutputInformation() override;
  void EnlargeOutputRequestedRegion(DataObject * output) override;
  void DescribeParameters(Request & request) const override;
  void TakeResults(const Settings & results) override { m_Results = results; }
  bool HasCpuParent() const override { return false; }

private:
  const Description & m_Description;
  Settings m_Parameters;
  std::optional<ScalarType> m_OutputType;
  Settings m_Results;
};
} // namespace itk::ocl::detail

#endif
