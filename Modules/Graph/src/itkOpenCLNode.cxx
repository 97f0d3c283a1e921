#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
NodePointer Node::Defer(OperationPointer operation, Nodes inputs)
{
  NodePointer node(new Node(operation->Output()));
  node->m_Operation = std::move(operation);
  node->m_Inputs = std::move(inputs);
  return node;
}

NodePointer Node::Borrow(const ImageInfo & info, const Box & region, HostSource source)
{
  NodePointer node(new Node(info));
  node->m_Region = region;
  node->m_Source = std::move(source);
  return node;
}

NodePointer Node::Own(const ImageInfo & info, const HostImage & pixels)
{
  NodePointer node(new Node(info));
  node->m_Region = pixels.Region;
  node->Keep(pixels);
  return node;
}

void Node::LabelNew(const std::string & label)
{
  if (m_Label.empty() && !label.empty())
  {
    m_Label = label;
    for (const NodePointer & input : m_Inputs)
    {
      input->LabelNew(label);
    }
  }
}

void Node::Hold(const Box & region)
{
  m_Region = region;
  m_IsHeld = true;
}

void Node::Release()
{
  m_IsHeld = false;
  m_Kept.Release();
  m_Host.reset();
}

void Node::Keep(const DeviceImage & pixels)
{
  m_Kept = KeptBuffer(pixels);
  m_KeptRegion = pixels.Region;
}

void Node::Keep(const HostImage & pixels)
{
  m_Host = pixels;
}

void Node::Detach()
{
  m_Operation.reset();
  m_Inputs.clear();
}

std::shared_ptr<PixelRef> Node::Acquire()
{
  if (auto held = m_Reference.lock())
  {
    return held;
  }
  auto held = std::make_shared<PixelRef>();
  held->Device = DeviceImage(m_Kept.Lock(), m_Info.Pixel, m_KeptRegion);
  if (held->Device.IsNull())
  {
    held->Host = m_Source ? m_Source() : m_Host;
    if (!held->Host)
    {
      return nullptr;
    }
  }
  m_Reference = held;
  return held;
}

bool Node::Lease(Leases & leases)
{
  const NodePointer self = this->shared_from_this();
  if (const auto held = this->Acquire())
  {
    leases[self] = held;
  }
  else if (leases.count(self) == 0)
  {
    if (!m_Operation ||
        !std::all_of(m_Inputs.begin(), m_Inputs.end(), [&](const NodePointer & input) { return input->Lease(leases); }))
    {
      return false;
    }
    leases[self] = nullptr;
  }
  return true;
}

std::vector<ImageInfo> InfosOf(const Nodes & nodes)
{
  std::vector<ImageInfo> infos;
  for (const auto & node : nodes)
  {
    infos.push_back(node->Info());
  }
  return infos;
}

NodePointer ApplyFormula(
  const std::string & name, const Nodes & inputs, ScalarType outputType, Formula formula, unsigned int components)
{
  return Node::Defer(
    std::make_shared<PointwiseOperation>(Call(name, InfosOf(inputs), outputType), std::move(formula), components),
    inputs);
}
} // namespace itk::ocl::detail
