#include "ChunkedSteps.h"

#include "FromIndexZero.h"

namespace itkcl::python
{
namespace
{
Box Needed(const Operation & operation, std::size_t input, const Box & output)
{
  return output.IsEmpty() ? Box() : operation.InputBox(input, output);
}
} // namespace

OperationPointer ChunkedSteps::Next(const Step & step, std::vector<ImageInfo> images) const
{
  images.insert(images.begin(), this->Output());
  return FromIndexZero(step, images);
}

bool ChunkedSteps::Add(const Step & step, const std::vector<ImageInfo> & images)
{
  const OperationPointer operation = this->Next(step, images);
  if (step.Filter->NeedsWholeImage || step.Filter->Survey || operation->ReadsWholeInput())
  {
    return false;
  }
  m_Links.push_back({ operation, m_Sources.size() });
  m_Sources.insert(m_Sources.end(), images.begin(), images.end());
  return true;
}

std::vector<Box> ChunkedSteps::Boxes(const Box & chunk) const
{
  std::vector<Box> boxes(m_Links.size(), chunk);
  for (std::size_t link = m_Links.size(); link-- > 1;)
  {
    boxes[link - 1] = Needed(*m_Links[link].Work, 0, boxes[link]);
  }
  return boxes;
}

std::vector<Box> ChunkedSteps::Needs(const Box & chunk) const
{
  const std::vector<Box> boxes = this->Boxes(chunk);
  std::vector<Box> needs{ m_Links.empty() ? chunk : Needed(*m_Links.front().Work, 0, boxes.front()) };
  for (std::size_t link = 0; link < m_Links.size(); ++link)
  {
    for (std::size_t input = 1; input < m_Links[link].Work->InputCount(); ++input)
    {
      needs.push_back(Needed(*m_Links[link].Work, input, boxes[link]));
    }
  }
  return needs;
}

HostImage ChunkedSteps::Compute(Session & session, const std::vector<HostImage> & sources, const Box & chunk) const
{
  const std::vector<Box> boxes = this->Boxes(chunk);
  const auto source = [&](std::size_t number) { return Node::Own(m_Sources.at(number), sources.at(number)); };
  HostImage host;
  const auto work = [&](Evaluator & evaluator)
  {
    Leases leases;
    NodePointer node = source(0);
    for (std::size_t link = 0; link < m_Links.size(); ++link)
    {
      const Operation & operation = *m_Links[link].Work;
      RequireType(evaluator.Context(), operation.Input().Pixel.Type, "The input of " + operation.Name());
      RequireType(evaluator.Context(), operation.Output().Pixel.Type, "The output of " + operation.Name());
      Nodes inputs{ node };
      while (inputs.size() < operation.InputCount())
      {
        inputs.push_back(source(m_Links[link].FirstImage + inputs.size() - 1));
      }
      Settings results;
      node = operation.Apply(inputs, evaluator, results);
      node->LabelNew(operation.Name());
      node->Lease(leases);
      // An operation that computes at once takes its input's region for the part to compute.
      node->Hold(boxes[link]);
    }
    host = HostImage::Allocate(evaluator.MainQueue(), node->Info().Pixel, chunk);
    evaluator.ToHost(node, host);
  };
  session.Evaluate({}, work);
  return host;
}
} // namespace itkcl::python
