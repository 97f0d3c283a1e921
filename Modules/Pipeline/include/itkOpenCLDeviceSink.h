#ifndef itkOpenCLDeviceSink_h
#define itkOpenCLDeviceSink_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** How a sink streams its input. The first division is its operation's input, and the operation pulls the others. */
struct SinkStream
{
  Request::Port Input;
  std::vector<Box> Divisions;
};

/** The base of the device filters that derive from ImageSink. They honour NumberOfStreamDivisions. */
template <typename TParent>
class DeviceSink : public DeviceProcess<TParent>
{
public:
  itkOpenCLBaseMacro(DeviceSink, DeviceProcess<TParent>);

  void UpdateOutputData(DataObject * output) override
  {
    // ITK's sinks make their requests only now.
    if (!this->m_Updating && this->RequestInputs())
    {
      this->GetPrimaryInput()->PropagateRequestedRegion();
    }
    DeviceProcess<TParent>::UpdateOutputData(output);
  }

protected:
  void DescribeParameters(Request & request) const override
  {
    if (request.Images.empty())
    {
      return;
    }
    SinkStream stream{ request.Images.front(), {} };
    const auto whole = this->GetInput()->GetLargestPossibleRegion();
    const auto * splitter = this->GetRegionSplitter();
    const unsigned int divisions = std::max(this->GetNumberOfStreamDivisions(), 1U);
    const unsigned int count = whole.GetNumberOfPixels() > 0 ? splitter->GetNumberOfSplits(whole, divisions) : 1;
    for (unsigned int number = 0; number < count; ++number)
    {
      auto division = whole;
      if (count > 1)
      {
        splitter->GetSplit(number, count, division);
      }
      stream.Divisions.push_back(Box::Of(division));
    }
    request.SetObject("Stream", stream);
  }
};
} // namespace itk::ocl::detail

#endif
