#include "itkOpenCLNode.h"
#include "itkOpenCLRecursiveComposite.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
OperationPointer MakeRecursiveGaussian(const Call & call)
{
  const Settings & parameters = call.Parameters;
  return std::make_shared<RecursiveLines>(call,
                                          GaussianPass{ static_cast<unsigned int>(parameters.Integer("Direction")),
                                                        static_cast<unsigned int>(parameters.Integer("Order")),
                                                        parameters.Real("Sigma"),
                                                        parameters.Flag("NormalizeAcrossScale"),
                                                        NegligibleTailFor(call.OutputType, parameters) });
}

Parameter SigmasParameter(const std::string & name)
{
  Parameter sigmas = SigmaParameter(name).PerAxis();
  sigmas.Help = "The Gaussian's standard deviation, in physical units. Outside C++, 0 skips an axis.";
  return sigmas;
}

class SmoothingRecursiveGaussian : public RecursiveComposite
{
public:
  explicit SmoothingRecursiveGaussian(const Call & call)
    : RecursiveComposite(call, "Sigma", !call.FollowsItk)
  {
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    const NodePointer smoothed = this->Smoothed(inputs[0]);
    const ScalarType type = m_Output.Pixel.Type;
    return type == ScalarType::Float ? smoothed : ApplyFormula(this->Name(), { smoothed }, type, { "a" });
  }
};

class UnsharpMask : public RecursiveComposite
{
public:
  explicit UnsharpMask(const Call & call)
    : RecursiveComposite(call, "Sigmas", !call.FollowsItk)
  {
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    // ITK's class has a template parameter for this. Without one it follows the input, as in SimpleITK.
    const bool isWide = m_Parameters.Has("WorksInDouble") ? m_Parameters.Flag("WorksInDouble")
                                                          : this->Input().Pixel.Type == ScalarType::Double;
    const auto constant = [&](const char * name)
    { return m_Parameters.Number(name).CastTo(isWide ? ScalarType::Double : ScalarType::Float); };
    const char * const precision = isWide ? "REAL" : "float";
    // A cast to an integer saturates anyway.
    const bool clamps = IsReal(m_Output.Pixel.Type) && m_Parameters.Has("Clamp") && m_Parameters.Flag("Clamp");
    Formula formula{ clamps ? "sharp < OUTPUT_LOWEST ? OUTPUT_LOWEST : sharp > OUTPUT_HIGHEST ? OUTPUT_HIGHEST : sharp"
                            : "sharp",
                     { { "amount", constant("Amount") }, { "threshold", constant("Threshold") } } };
    formula.Statements =
      Text("typedef ",
           precision,
           " Precise;\n"
           "const Precise detail = a - (Precise)b;\n"
           "const Precise excess = detail > 0 ? detail - threshold : detail + threshold;\n"
           "const Precise sharp = detail > threshold || -detail > threshold ? a + excess * amount : a;");
    return ApplyFormula(this->Name(), { inputs[0], this->Smoothed(inputs[0]) }, m_Output.Pixel.Type, formula);
  }
};
} // namespace

void DescribeRecursiveGaussianOperations(Catalogue & catalogue)
{
  Description & line =
    catalogue
      .Add(
        "Smoothing",
        "RecursiveGaussian",
        "Blurs or differentiates along one axis of at least 4 pixels, at a cost that does not depend on sigma.",
        { SigmaParameter(),
          Parameter("Direction", Parameter::Integer, "0", "The axis.").Within(0, Axes - 1),
          Parameter("Order", Parameter::Integer, "0", "0 blurs; 1 and 2 give that derivative, per pixel.").Within(0, 2),
          NormalizeAcrossScaleParameter() },
        MakeRecursiveGaussian)
      .Example("Sigma=2.5 Order=1 Direction=1 NormalizeAcrossScale=true")
      .Example("Sigma=30 Order=2")
      .InSimpleItkOrder("Sigma NormalizeAcrossScale Order Direction");
  line.Accuracy = RealArithmetic;
  line.TakesComponents = line.SpansTime = true;
  line.Gives(ScalarType::Float);

  Description & smoothing = catalogue
                              .Add("Smoothing",
                                   "SmoothingRecursiveGaussian",
                                   "Blurs with a Gaussian, at a cost that does not depend on sigma. An axis that it "
                                   "blurs needs at least 4 pixels.",
                                   { SigmasParameter("Sigma"), NormalizeAcrossScaleParameter() },
                                   MakeOperation<SmoothingRecursiveGaussian>)
                              .Example("Sigma=2,0.7,9");
  smoothing.Accuracy = RealArithmetic;
  smoothing.TakesComponents = true;
  smoothing.NeedsWholeImage = true;
  smoothing.Gives(ScalarType::Float);

  Description & unsharp =
    catalogue
      .Add("Smoothing",
           "UnsharpMask",
           "Sharpens by adding a share of the difference from a recursive Gaussian's blur.",
           { SigmasParameter("Sigmas"),
             { "Amount", Parameter::Real, "0.5", "The share of the difference that is added." },
             Parameter("Threshold", Parameter::Real, "0", "Only the part of a difference beyond this counts.")
               .Within(0, std::numeric_limits<double>::max()),
             Parameter("Clamp",
                       Parameter::Flag,
                       "",
                       "Keeps a real output finite; off unless given. An integer one always saturates.")
               .InSimpleItk("true") },
           MakeOperation<UnsharpMask>)
      .Example("Sigmas=2,0.7,3 Amount=0.3 Threshold=4")
      .Hiding("WorksInDouble");
  unsharp.Accuracy = RealArithmetic;
  unsharp.NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
