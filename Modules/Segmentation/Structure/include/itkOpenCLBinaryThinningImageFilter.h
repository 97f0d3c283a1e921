#ifndef itkOpenCLBinaryThinningImageFilter_h
#define itkOpenCLBinaryThinningImageFilter_h

#include "itkBinaryThinningImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryThinningImageFilter
 * \brief BinaryThinningImageFilter on an OpenCL device.
 *
 * ITK's filter thins each slice of a volume by itself, and may remove what lies along the border. With KeepTopology, a
 * volume becomes centre lines, and the filter has no CPU fallback.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinaryThinningImageFilter
  : public ocl::detail::DeviceFilter<BinaryThinningImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLBinaryThinningImageFilter);
  itkOpenCLSignatureMacro(SameInteger);

  itkSetMacro(KeepTopology, bool);
  itkGetConstMacro(KeepTopology, bool);
  itkBooleanMacro(KeepTopology);

protected:
  bool HasCpuParent() const override { return !m_KeepTopology; }
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("KeepTopology", m_KeepTopology);
  }

  /** ITK would take the edge of a requested region for that of the image. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    output->SetRequestedRegionToLargestPossibleRegion();
  }

private:
  bool m_KeepTopology = false;
};
} // namespace ocl_v1
} // namespace itk

#endif
