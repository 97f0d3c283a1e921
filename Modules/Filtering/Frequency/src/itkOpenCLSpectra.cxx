#include "itkOpenCLSpectra.h"

#include "itkOpenCLGatherAxes.h"

namespace itk::ocl::detail
{
namespace
{
class TransformLines : public Operation
{
public:
  /** `whole` is the transform of the whole image. */
  TransformLines(const Call & call, const FourierLines & whole)
    : Operation(call)
    , m_Whole(whole)
  {
    const bool givesReals = whole.Way == FourierLines::HalfToReal;
    m_Output.Pixel = { whole.Type, givesReals ? 1U : 2U, givesReals ? PixelKind::Plain : PixelKind::Complex };
    m_Output.Largest.Size[whole.Axis] = whole.Way == FourierLines::RealToHalf ? whole.Length() / 2 + 1 : whole.Length();
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    return output.IsEmpty() ? output : output.WithAxisOf(this->Input().Largest, m_Whole.Axis);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    BufferSizes sizes = this->Of(output).Temporaries(caps);
    if (const Box lines = this->WholeLines(output); lines != output)
    {
      sizes.push_back(m_Output.Pixel.Bytes(lines));
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Box box = this->WholeLines(output.Region);
    const DeviceImage lines = box == output.Region ? output : DeviceImage(queue, output.Pixel, box);
    this->Of(box).Run(queue, inputs[0], lines);
    if (box != output.Region)
    {
      lines.CopyPartTo(queue, output);
    }
  }

private:
  Box WholeLines(const Box & part) const { return part.WithAxisOf(m_Output.Largest, m_Whole.Axis); }

  FourierLines Of(const Box & part) const
  {
    FourierLines lines = m_Whole;
    lines.Size = part.Size;
    lines.Size[lines.Axis] = m_Whole.Length();
    return lines;
  }

  FourierLines m_Whole;
};
} // namespace

Spectra::Spectra(Evaluator & evaluator, std::string name, ScalarType type)
  : m_Evaluator(evaluator)
  , m_Name(std::move(name))
  , m_Type(type)
{
}

NodePointer Spectra::Along(
  const NodePointer & image, unsigned int axis, FourierLines::Direction way, std::int64_t length, bool pairsLines) const
{
  FourierLines lines{ way, m_Type, image->Info().Largest.Size, axis };
  lines.Size[axis] = length > 0 ? length : lines.Length();
  lines.BySums = FourierLines::IsLittleWork(lines.Values(), lines.Length(), m_Evaluator.MainQueue().Capabilities());
  lines.PairsLines = pairsLines;
  if (axis > 0 && lines.Length() == 1)
  {
    return image;
  }
  // From the third axis on, a tile of this step needs all of the step before.
  const NodePointer source = axis >= 2 && way == FourierLines::Forward ? this->StoredIfLarge(image) : image;
  const NodePointer result =
    Node::Defer(std::make_shared<TransformLines>(Call(m_Name, { image->Info() }, m_Type), lines), { source });
  return axis >= 2 && way == FourierLines::Backward ? this->StoredIfLarge(result) : result;
}

NodePointer Spectra::InType(const NodePointer & image) const
{
  return image->Info().Pixel.Type == m_Type ? image : this->Pointwise({ image }, { "a" });
}

NodePointer Spectra::Half(const NodePointer & image) const
{
  NodePointer spectrum = this->Along(this->InType(image), 0, FourierLines::RealToHalf);
  for (unsigned int axis = 1; axis < Axes; ++axis)
  {
    spectrum = this->Along(spectrum, axis, FourierLines::Forward);
  }
  return spectrum;
}

NodePointer Spectra::FromHalf(const NodePointer & spectrum, std::int64_t length, bool mayBeAsymmetric) const
{
  NodePointer image = this->InType(spectrum);
  for (unsigned int axis = Axes - 1; axis > 0; --axis)
  {
    image = this->Along(image, axis, FourierLines::Backward);
  }
  return this->Along(image, 0, FourierLines::HalfToReal, length, !mayBeAsymmetric);
}

NodePointer Spectra::Whole(const NodePointer & image, FourierLines::Direction way) const
{
  NodePointer result = image->Info().Pixel.Components == 2
                         ? this->InType(image)
                         : this->Pointwise({ image }, ComplexFormula("out[0] = a[0]; out[1] = 0;"));
  for (unsigned int step = 0; step < Axes; ++step)
  {
    result = this->Along(result, way == FourierLines::Forward ? step : Axes - 1 - step, way);
  }
  return result;
}

NodePointer Spectra::Product(const NodePointer & a, const NodePointer & b, bool conjugates) const
{
  return this->Pointwise(
    { a, b },
    ComplexFormula("const OUTPUT im = sign * b[1]; out[0] = a[0] * b[0] - a[1] * im; out[1] = a[0] * im + a[1] * b[0];",
                   { { "sign", conjugates ? -1.0F : 1.0F } }));
}

NodePointer Spectra::HalfOfPadded(NodePointer image, const ImageInfo & grid, const Extent & centre) const
{
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const Box & box = image->Info().Largest;
    const Call call(m_Name, { image->Info() }, m_Type);
    Rearrangement plan(call);
    plan.Outside = Rearrangement::Border::Constant;
    plan.Maps[axis].Offset = box.Index[axis] + centre[axis] - grid.Largest.Index[axis];
    plan.Maps[axis].Period = centre[axis] > 0 ? grid.Largest.Size[axis] : 0;
    plan.Output.Largest = box.WithAxisOf(grid.Largest, axis);
    plan.Output.Dimension = grid.Dimension;
    if (axis < grid.Dimension)
    {
      image = this->Along(Node::Defer(MakeGatherAxes(call, plan), { image }),
                          axis,
                          axis == 0 ? FourierLines::RealToHalf : FourierLines::Forward);
    }
  }
  return image;
}

NodePointer Spectra::Pointwise(const Nodes & inputs, Formula formula, unsigned int components) const
{
  return ApplyFormula(m_Name, inputs, m_Type, std::move(formula), components);
}

Spectra::Stored Spectra::Store(const NodePointer & node) const
{
  // The caller's evaluator would hold every stored node to its end.
  Evaluator evaluator(
    &m_Evaluator.Context(), [this](double) { m_Evaluator.Advance(0); }, m_Name);
  if (FitsEasily(node->Info(), m_Evaluator.Context()))
  {
    evaluator.Materialize(node);
    Stored stored{ node, node->Acquire() };
    node->Detach();
    return stored;
  }
  const HostImage host = HostImage::Allocate(evaluator.MainQueue(), node->Info().Pixel, node->Info().Largest);
  evaluator.ToHost(node, host);
  m_Evaluator.NoteTiles(evaluator.TileCount());
  return { Node::Own(node->Info(), host), nullptr };
}

NodePointer Spectra::StoredIfLarge(const NodePointer & node) const
{
  return FitsEasily(node->Info(), m_Evaluator.Context()) ? node : this->Store(node).Image;
}
} // namespace itk::ocl::detail
