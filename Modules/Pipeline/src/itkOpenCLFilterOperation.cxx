#include "itkOpenCLFilterOperation.h"

#include "itkOpenCLFallback.h"
#include "itkOpenCLText.h"

#include <algorithm>
#include <map>
#include <utility>

namespace itk::ocl::detail
{
Call Request::ToCall() const
{
  Call call({}, {}, OutputType, *this);
  call.FollowsItk = FollowsItk;
  for (const auto & port : Images)
  {
    call.Inputs.push_back(port.Access->Info(*port.Image));
    call.InputNames.push_back(port.Name);
  }
  for (const auto & port : Outputs)
  {
    call.FurtherOutputs[port.Name] = port.Access->Info(*port.Image).Pixel.Type;
  }
  return call;
}

FilterOperation::FilterOperation(const char * className, const ImageAccess * output)
  : m_Description(Catalogue::Get().OfClass(className))
  , m_Output(output)
{
}

bool FilterOperation::Reads(const DataObject * data) const
{
  return std::any_of(m_Ports.begin(), m_Ports.end(), [&](const auto & port) { return port.Image == data; });
}

ModifiedTimeType FilterOperation::TimeOf(ProcessObject & filter) const
{
  // An image's own time changes whenever it is computed, which is no reason to make the operation again.
  ModifiedTimeType time = filter.GetMTime();
  for (const auto & output : filter.GetOutputs())
  {
    time = std::max(time, output ? output->GetPipelineMTime() : 0);
  }
  for (const auto & input : filter.GetInputs())
  {
    time = std::max(time, input && !this->Reads(input) ? input->GetMTime() : 0);
  }
  return time;
}

bool FilterOperation::Refresh(ProcessObject & filter,
                              const DataObject * output,
                              bool isSubstitute,
                              const std::function<void(Request &)> & describe)
{
  const ModifiedTimeType time = this->TimeOf(filter);
  if (m_Operation && time == m_Time)
  {
    return true;
  }
  m_Operation.reset();
  m_Corrects = false;
  Request request;
  describe(request);
  const ImageInfo expected = output != nullptr ? m_Output->Info(*output) : ImageInfo();
  if (isSubstitute)
  {
    std::int64_t pixels = expected.Largest.Pixels();
    for (const auto & port : request.Images)
    {
      pixels = std::max(pixels, port.Access->Info(*port.Image).Largest.Pixels());
    }
    if (IsTooSmallToGain(pixels))
    {
      return false;
    }
    request.Set(PrefersDouble, true);
  }
  Call call = request.ToCall();
  if (call.FollowsItk && m_Description.Corrects && m_Description.Corrects(m_Description.Complete(call)))
  {
    if (isSubstitute)
    {
      return false;
    }
    m_Corrects = true;
  }
  if (!request.UnsupportedSetting.empty())
  {
    throw OpenCLUnsupportedError(Text(m_Description.Name, " has no device path for ", request.UnsupportedSetting, "."));
  }
  OperationPointer operation = m_Description.Create(std::move(call));
  if (output != nullptr &&
      (!(expected.Pixel == operation->Output().Pixel) || expected.Largest != operation->Output().Largest))
  {
    throw OpenCLUnsupportedError(
      Text(m_Description.Name, " has no device path from this input type to this output type."));
  }
  m_Operation = std::move(operation);
  m_Time = time;
  m_Ports = std::move(request.Images);
  m_Outputs = std::move(request.Outputs);
  return true;
}

void FilterOperation::CheckDevices(const OpenCLContext & context) const
{
  for (std::size_t input = 0; input < m_Operation->InputCount(); ++input)
  {
    RequireType(context, m_Operation->Input(input).Pixel.Type, "The input of " + m_Description.Name);
  }
  if (m_Output != nullptr)
  {
    RequireType(context, m_Operation->Output().Pixel.Type, "The output of " + m_Description.Name);
  }
}

void FilterOperation::RequestInputs(const DataObject * output) const
{
  const Box wanted = output != nullptr ? m_Output->Requested(*output) : m_Operation->Output().Largest;
  std::map<DataObject *, Box> boxes;
  for (std::size_t i = 0; i < m_Ports.size(); ++i)
  {
    Box & box = boxes[m_Ports[i].Image];
    box = box.Hull(m_Operation->InputBox(i, wanted));
    m_Ports[i].Access->SetRequested(*m_Ports[i].Image, box);
  }
}
} // namespace itk::ocl::detail
