#include "FromIndexZero.h"

#include "itkOpenCLError.h"
#include "itkOpenCLNode.h"

namespace itkcl::python
{
namespace
{
using namespace itk::ocl::detail;

class Renumbered : public Operation
{
public:
  explicit Renumbered(const OperationPointer & operation)
    : Operation(*operation)
    , m_Operation(operation)
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const double distance = static_cast<double>(m_Output.Largest.Index[axis]) * m_Output.Spacing[axis];
      for (unsigned int row = 0; row < Axes; ++row)
      {
        m_Output.Origin[row] += m_Output.Direction[row][axis] * distance;
      }
    }
    m_Output.Largest.Index = {};
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return m_Operation->InputBox(input, this->Original(output));
  }

  bool ReadsWholeInput() const override { return m_Operation->ReadsWholeInput(); }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    return m_Operation->Temporaries(this->Original(output), caps);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    m_Operation->Launch(queue, inputs, { output, output.Pixel, this->Original(output.Region) });
  }

  /** The step that moves the first index is deferred, and has a kernel of its own. It is renumbered in turn. */
  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const NodePointer node = m_Operation->Apply(inputs, evaluator, results);
    if (!node->Recipe() || node->Recipe()->Pointwise() != nullptr)
    {
      throw itk::OpenCLError(this->Name() + "'s output cannot be numbered from 0.");
    }
    return Node::Defer(std::make_shared<Renumbered>(node->Recipe()), node->Inputs());
  }

private:
  Box Original(Box box) const
  {
    const Extent & first = m_Operation->Output().Largest.Index;
    std::transform(first.begin(), first.end(), box.Index.begin(), box.Index.begin(), std::plus<>());
    return box;
  }

  OperationPointer m_Operation;
};
} // namespace

OperationPointer FromIndexZero(const Step & step, const std::vector<ImageInfo> & inputs)
try
{
  const OperationPointer operation = step.Create(inputs);
  return operation->Output().Largest.Index == Extent{} ? operation : std::make_shared<Renumbered>(operation);
}
catch (const itk::OpenCLError & error)
{
  // No device has been asked yet, so the fault is in the arguments.
  throw itk::OpenCLArgumentError(error.what());
}
} // namespace itkcl::python
