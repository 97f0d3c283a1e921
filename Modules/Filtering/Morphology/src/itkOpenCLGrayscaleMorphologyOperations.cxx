#include "itkOpenCLExtremum.h"
#include "itkOpenCLNode.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** The filters that are made of dilations and erosions by one element. */
class GrayscaleMorphology : public Operation
{
public:
  using Recipe = NodePointer (GrayscaleMorphology::*)(const NodePointer & input, bool erodes) const;

  /** `depth` counts the steps that follow each other. `erodes` tells the first. */
  GrayscaleMorphology(const Call & call, Recipe recipe, std::int64_t depth, bool erodes)
    : Operation(call)
    , m_Element(std::make_shared<ExtremumElement>(call))
    , m_Parameters(call.Parameters)
    , m_Recipe(recipe)
    , m_Erodes(erodes)
    , m_FollowsItk(call.FollowsItk)
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      m_Radius[axis] = depth * m_Element->Radius[axis];
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    const NodePointer node = (this->*m_Recipe)(inputs[0], m_Erodes);
    return node->Info().Pixel == m_Output.Pixel ? node : this->Combine({ node }, "a");
  }

  NodePointer OneStep(const NodePointer & input, bool erodes) const
  {
    return this->Step(input, erodes, m_Output.Largest);
  }

  /** With a safe border, the second step sees what the first has made outside the image. */
  NodePointer TwoSteps(const NodePointer & input, bool erodes) const
  {
    const Box & image = m_Output.Largest;
    const Box between = m_Parameters.Flag("SafeBorder") ? image.Padded(m_Element->Radius) : image;
    return this->Step(this->Step(input, erodes, between), !erodes, image);
  }

  NodePointer TopHat(const NodePointer & input, bool erodes) const
  {
    const NodePointer smooth = this->TwoSteps(input, erodes);
    return this->Combine(erodes ? Nodes{ input, smooth } : Nodes{ smooth, input }, this->Difference());
  }

  /** ITK's moving histogram subtracts in the input's type, and gives 0 where the element misses the image. */
  NodePointer Gradient(const NodePointer & input, bool /*erodes*/) const
  {
    return this->Combine({ this->OneStep(input, false), this->OneStep(input, true) },
                         m_Parameters.Has("UsesHistogram") ? "(INPUT)(a < b ? 0 : " + this->Difference() + ")"
                                                           : this->Difference());
  }

private:
  NodePointer Step(const NodePointer & input, bool erodes, const Box & region) const
  {
    const ScalarType type = this->Input().Pixel.Type;
    // ITK's ends of the range would show in place of an infinity or a NaN at the image's edge.
    const Scalar neutral = !m_FollowsItk && IsReal(type) ? Scalar(erodes ? std::nan("") : -HUGE_VAL).CastTo(type)
                           : erodes                      ? Scalar::Highest(type)
                                                         : Scalar::Lowest(type);
    const Scalar boundary = m_Parameters.Has("Boundary") ? m_Parameters.Number("Boundary") : neutral;
    const Call call(this->Name(), { input->Info() }, type);
    return Node::Defer(std::make_shared<Extremum>(call, m_Element, erodes, boundary, region), { input });
  }

  NodePointer Combine(const Nodes & inputs, std::string expression) const
  {
    return ApplyFormula(this->Name(), inputs, m_Output.Pixel.Type, { std::move(expression) });
  }

  /** Signed overflow wraps around, as it does in ITK's compiled code. */
  std::string Difference() const
  {
    const ScalarType type = this->Input().Pixel.Type;
    return type == ScalarType::Int32   ? "(int)((uint)a - (uint)b)"
           : type == ScalarType::Int64 ? "(long)((ulong)a - (ulong)b)"
                                       : "a - b";
  }

  std::shared_ptr<const ExtremumElement> m_Element;
  Settings m_Parameters;
  Recipe m_Recipe;
  bool m_Erodes;
  bool m_FollowsItk;
};
} // namespace

void DescribeGrayscaleMorphologyOperations(Catalogue & catalogue)
{
  using Self = GrayscaleMorphology;
  const auto add = [&](const char * name, const char * summary, Self::Recipe recipe, bool erodes) -> Description &
  {
    const bool hasTwoSteps = recipe == &Self::TwoSteps || recipe == &Self::TopHat;
    std::vector<Parameter> parameters;
    if (hasTwoSteps)
    {
      parameters.emplace_back(
        "SafeBorder", Parameter::Flag, "true", "Whether to pad the image first, so that its edge shapes no structure.");
    }
    else if (recipe == &Self::OneStep)
    {
      parameters.push_back(
        Parameter(
          "Boundary", Parameter::InputPixel, "", "The value of what lies outside the image; none counts by default.")
          .InItk(erodes ? "highest" : "lowest"));
    }
    return catalogue
      .Add("Morphology",
           name,
           summary,
           StructuringElement::Parameters(parameters),
           [=](const Call & call) { return std::make_shared<Self>(call, recipe, hasTwoSteps ? 2 : 1, erodes); })
      .KeepingMask()
      .Hiding("Kernel IsBox");
  };
  add("GrayscaleDilate", "Grows bright regions, by the maximum under a structuring element.", &Self::OneStep, false)
    .Example("Radius=3,2,1")
    .PickingValues();
  add("GrayscaleErode", "Shrinks bright regions, by the minimum under a structuring element.", &Self::OneStep, true)
    .Example("Radius=2,4,1 Shape=box")
    .PickingValues();
  add("GrayscaleMorphologicalOpening",
      "Erodes and then dilates, which removes bright details smaller than the element.",
      &Self::TwoSteps,
      true)
    .Example("Radius=2,4,1 Shape=box")
    .PickingValues();
  add("GrayscaleMorphologicalClosing",
      "Dilates and then erodes, which fills dark details smaller than the element.",
      &Self::TwoSteps,
      false)
    .Example("Radius=3,2,1 SafeBorder=false")
    .PickingValues();
  add("WhiteTopHat",
      "Removes an uneven background: the image less its opening keeps the small bright details.",
      &Self::TopHat,
      true)
    .Example("Radius=3,2,1");
  add("BlackTopHat",
      "Keeps the dark details smaller than the element, as the closing less the image.",
      &Self::TopHat,
      false)
    .Example("Radius=2,4,1 Shape=box SafeBorder=false");
  add("MorphologicalGradient",
      "Shows edges, as the maximum less the minimum under a structuring element.",
      &Self::Gradient,
      false)
    .Example("Radius=3,2,1")
    .Example("Radius=17,2,2 Shape=cross")
    .Hiding("UsesHistogram");
}
} // namespace itk::ocl::detail
