#include "itkOpenCLCatalogue.h"

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFields.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
void RequireRealFields(const Operation & operation, const Call & call)
{
  RequireRealOutput(call);
  for (std::size_t i = 0; i < call.Inputs.size(); ++i)
  {
    const ImageInfo & field = call.Inputs[i];
    const std::string name = i == 0 ? "the input" : call.InputNames[i];
    RequireVectorPerPixel(operation, name.c_str(), field, call.Inputs[0].Dimension);
    if (!IsReal(field.Pixel.Type))
    {
      throw OpenCLUnsupportedError(
        Text(call.Name, " takes fields of float or double, but ", name, " has ", UserName(field.Pixel.Type), "."));
    }
  }
}

class ComposeDisplacementFields : public Operation
{
public:
  explicit ComposeDisplacementFields(const Call & call)
    : Operation(call)
  {
    RequireRealFields(*this, call);
    m_Output = this->Input(1);
    m_Output.Pixel.Type = call.OutputType;
  }

  bool ReadsWholeInput() const override { return true; }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return input == 0 ? this->Input().Largest : output;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const NodePointer then = ApplyStep(evaluator, "Warp", inputs, this->Input().Pixel.Type);
    return ApplyFormula(this->Name(), { inputs[1], then }, m_Output.Pixel.Type, { "a + b" });
  }
};

class InvertDisplacementField : public Operation
{
public:
  explicit InvertDisplacementField(const Call & call)
    : Operation(call)
  {
    RequireRealFields(*this, call);
    const Settings & given = call.Parameters;
    const auto take = [&](const char * name, auto FixedPointRule::*member)
    {
      if (given.Has(name))
      {
        m_Rule = m_Rule.value_or(FixedPointRule());
        *m_Rule.*member = static_cast<std::remove_reference_t<decltype(*m_Rule.*member)>>(given.Real(name));
      }
    };
    m_Rule = call.Inputs.size() > 1 ? std::optional(FixedPointRule()) : std::nullopt;
    take("MaximumNumberOfIterations", &FixedPointRule::Iterations);
    take("MaxErrorToleranceThreshold", &FixedPointRule::LargestError);
    take("MeanErrorToleranceThreshold", &FixedPointRule::MeanError);
    take("EnforceBoundaryCondition", &FixedPointRule::ZeroesFaces);
    if (!m_Rule && m_Output.Dimension != 2 && m_Output.Dimension != 3)
    {
      m_Rule = FixedPointRule{ 50, 0, 0.01, false };
    }
  }

  bool ReadsWholeInput() const override { return true; }

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    const Box & all = m_Output.Largest;
    return {
      m_Output.Pixel.Bytes(all), m_Output.Pixel.Bytes(all), all.Pixels() * sizeof(float), 1 << 19, 1 << 13, 256
    };
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const ScalarType type = m_Output.Pixel.Type;
    Nodes typed;
    for (const NodePointer & input : inputs)
    {
      typed.push_back(input->Info().Pixel.Type == type ? input : ApplyFormula(this->Name(), { input }, type, { "a" }));
    }
    Fields::Totals error;
    NodePointer inverse =
      evaluator.ComputeWhole(this->shared_from_this(),
                             typed,
                             [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                             {
                               const Fields fields(queue, m_Output, type);
                               if (!m_Rule)
                               {
                                 fields.Inverse(images[0], output.Region).CopyPartTo(queue, output);
                                 error = fields.Lengths(fields.Composed(output, images[0], Fields::Continued));
                                 return;
                               }
                               images.size() > 1 ? images[1].CopyPartTo(queue, output) : queue.Fill(output, 0.0F);
                               error = fields.InvertByFixedPoint(images[0], output, *m_Rule);
                             });
    results.Set("MaxErrorNorm", error.Largest).Set("MeanErrorNorm", error.Mean);
    return inverse;
  }

private:
  /** Without one, it is Newton's method. */
  std::optional<FixedPointRule> m_Rule;
};
} // namespace

void DescribeFieldOperations(Catalogue & catalogue)
{
  const auto finish = [](Description & filter, AccuracyClass accuracy) -> Description &
  {
    filter.Accuracy = accuracy;
    filter.TakesComponents = true;
    return filter;
  };
  finish(
    catalogue.Add(
      "Registration",
      "ComposeDisplacementFields",
      "Gives the field that moves each point by WarpingField, and from there by the input.",
      { Parameter("WarpingField", Parameter::Image, "", "The field that is applied first. It gives the output's grid.")
          .Required() },
      MakeOperation<ComposeDisplacementFields>),
    { AccuracyClass::Rounded,
      "within 1e-4 of the largest component, because ITK rounds its points to the field's type",
      1e-4 })
    .ExampleOn("field", "WarpingField=@other")
    .NeedsSameGrid = false;

  const auto ofItk = [](const char * name, Parameter::Kind kind, const char * usual, const char * help)
  {
    return Parameter(name, kind, "", Text(help, " In ITK's method it is ", usual, " by default."))
      .InItk(usual)
      .InSimpleItk(usual);
  };
  Description & invert =
    finish(
      catalogue.Add(
        "Registration",
        "InvertDisplacementField",
        "Gives the field that takes points back, on the same grid. It solves for each pixel by Newton's method. Naming "
        "any parameter chooses ITK's fixed-point iteration instead.",
        { ofItk("MaximumNumberOfIterations", Parameter::Integer, "20", "The most iterations.")
            .Within(0, std::numeric_limits<std::uint32_t>::max())
            .InSimpleItk("10"),
          ofItk("MaxErrorToleranceThreshold", Parameter::Real, "0.1", "It stops when no error is larger, in pixels."),
          ofItk(
            "MeanErrorToleranceThreshold", Parameter::Real, "0.001", "It also stops when the mean error is no larger."),
          ofItk(
            "EnforceBoundaryCondition", Parameter::Flag, "true", "Whether the outermost pixels stay where they are."),
          { "InverseFieldInitialEstimate", Parameter::Image, "", "The field to start from; otherwise zero." } },
        MakeOperation<InvertDisplacementField>),
      { AccuracyClass::Rounded,
        "within 1e-3 of the largest component, because ITK rounds its points to the field's type in each iteration",
        1e-3 })
      .ExampleOn("field", "MaximumNumberOfIterations=3 EnforceBoundaryCondition=false")
      .Example("MaximumNumberOfIterations=2 EnforceBoundaryCondition=false InverseFieldInitialEstimate=@other");

  invert.NeedsWholeImage = true;
  invert.Tiles = false;
  // ITK misses the upper faces of an image that does not start at index 0, and may zero inner planes instead.
  invert.Corrects = [](const Call & call)
  { return call.Parameters.Flag("EnforceBoundaryCondition") && call.Inputs[0].Largest.Index != Extent{}; };
}
} // namespace itk::ocl::detail
