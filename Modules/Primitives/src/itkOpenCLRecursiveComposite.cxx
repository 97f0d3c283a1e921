#include "itkOpenCLRecursiveComposite.h"

#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
RecursiveComposite::RecursiveComposite(const Call & call, std::string sigma, bool skips)
  : Operation(call)
  , m_Parameters(call.Parameters)
  , m_Sigma(std::move(sigma))
  , m_Skips(skips)
{
}

bool RecursiveComposite::IsSkipped(unsigned int axis) const
{
  return m_Skips && (this->Sigma(axis) == 0 || m_Output.Largest.Size[axis] == 1);
}

void RecursiveComposite::Verify() const
{
  for (unsigned int axis = 0; axis < this->Dimension(); ++axis)
  {
    if (!this->IsSkipped(axis))
    {
      VerifyPass(*this, m_Sigma, axis, this->Sigma(axis));
    }
  }
}

Box RecursiveComposite::InputBox(std::size_t /*input*/, const Box & output) const
{
  return output.IsEmpty() ? output : m_Output.Largest;
}

double RecursiveComposite::Sigma(unsigned int axis) const
{
  return m_Parameters.Real(m_Sigma, m_Parameters.List(m_Sigma).size() > 1 ? axis : 0);
}

NodePointer RecursiveComposite::Pass(const NodePointer & input,
                                     unsigned int axis,
                                     unsigned int order,
                                     double sigma) const
{
  const GaussianPass pass{ axis,
                           order,
                           sigma,
                           order > 0 && m_Parameters.Flag("NormalizeAcrossScale"),
                           NegligibleTailFor(m_Output.Pixel.Type, m_Parameters) };
  return Node::Defer(std::make_shared<RecursiveLines>(Call(this->Name(), { input->Info() }, ScalarType::Float), pass),
                     { input });
}

NodePointer RecursiveComposite::Smoothed(const NodePointer & input) const
{
  NodePointer node = input;
  for (unsigned int pass = 0; pass < this->Dimension(); ++pass)
  {
    const unsigned int axis = (pass + this->Dimension() - 1) % this->Dimension();
    node = this->IsSkipped(axis) ? node : this->Pass(node, axis, 0, this->Sigma(axis));
  }
  return node != input ? node : ApplyFormula(this->Name(), { input }, ScalarType::Float, { "a" });
}

Parameter SigmaParameter(const std::string & name)
{
  return Parameter(name, Parameter::Real, "1", "The Gaussian's standard deviation, in physical units; above 0.")
    .Within(0, 1e20);
}

Parameter NormalizeAcrossScaleParameter()
{
  return {
    "NormalizeAcrossScale",
    Parameter::Flag,
    "false",
    "Multiplies each derivative by sigma, so that scales can be compared. Plain smoothing is the same either way."
  };
}
} // namespace itk::ocl::detail
