#include "itkOpenCLCatalogue.h"

#include "itkOpenCLLabelTable.h"
#include "itkOpenCLLookUp.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

#include <bitset>
#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
void CheckRaters(const Operation & fusion, std::size_t most)
{
  if (fusion.InputCount() > most)
  {
    throw OpenCLUnsupportedError(
      Text(fusion.Name(), " takes at most ", most, " images, but is given ", fusion.InputCount(), "."));
  }
  for (std::size_t i = 1; i < fusion.InputCount(); ++i)
  {
    if (!fusion.Input(i).Largest.Contains(fusion.Input().Largest))
    {
      fusion.Reject(Text("image ", i + 1, " does not cover the first."));
    }
  }
}

/** One that holds the labels of all. */
ScalarType VotingType(const std::vector<ImageInfo> & inputs)
{
  const auto holdsAll = [&](ScalarType type)
  {
    return std::all_of(inputs.begin(),
                       inputs.end(),
                       [&](const ImageInfo & input)
                       {
                         const ScalarType own = input.Pixel.Type;
                         return own == type || (!IsReal(own) && !IsReal(type) && Scalar::Lowest(own).FitsIn(type) &&
                                                Scalar::Highest(own).FitsIn(type));
                       });
  };
  for (const ScalarType type : { inputs[0].Pixel.Type,
                                 ScalarType::Int16,
                                 ScalarType::UInt16,
                                 ScalarType::Int32,
                                 ScalarType::UInt32,
                                 ScalarType::UInt64 })
  {
    if (holdsAll(type))
    {
      return type;
    }
  }
  return ScalarType::Int64;
}

class CountVotes : public Operation
{
public:
  CountVotes(const Call & call, const Scalar & undecided)
    : Operation(call)
    , m_Undecided(undecided.CastTo(call.OutputType))
  {
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const int run = queue.Capabilities().IsCpu ? 1024 : 1;
    KernelSource source("LabelVoting");
    source.Defines.SetType("INPUT", inputs[0].Pixel.Type).SetType("OUTPUT", output.Pixel.Type).Set("RUN", run);
    source.Defines.Set("RATERS", inputs.size());
    std::vector<OpenCLArgument> arguments{ output, output.Scalars(), m_Undecided };
    std::vector<std::string> images;
    std::vector<std::string> votes;
    for (const DeviceImage & input : inputs)
    {
      images.push_back(Text("global const INPUT * image", votes.size()));
      votes.push_back(Text("image", votes.size(), "[p]"));
      arguments.emplace_back(input);
    }
    source.Generated = Text("#define IMAGES ", Join(images, ", "), "\n#define VOTES ", Join(votes, ", "), '\n');
    queue.Kernel(source, "labelVoting").Launch(DivideUp(output.Scalars(), run), arguments);
  }

private:
  Scalar m_Undecided;
};

class LabelVoting : public Operation
{
public:
  explicit LabelVoting(const Call & call)
    : Operation(call)
    , m_Call(call)
  {
  }

  /** The images are a kernel's arguments, which may be limited to 1024 bytes. */
  void Verify() const override { CheckRaters(*this, 120); }

  bool ReadsWholeInput() const override { return !m_Call.Parameters.Has(Undecided); }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return this->ReadsWholeInput() ? this->Input(input).Largest : output;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const ScalarType type = VotingType(m_Call.Inputs);
    Nodes raters;
    Scalar highest = 0;
    for (NodePointer rater : inputs)
    {
      if (this->ReadsWholeInput())
      {
        Reducer pixels(evaluator, rater);
        highest = std::max(highest, Summary::Extremes(pixels).Maximum());
        rater = pixels.Image();
      }
      raters.push_back(rater->Info().Pixel.Type == type ? rater : ApplyFormula("Cast", { rater }, type, { "a" }));
    }
    // As in ITK 5, it wraps round if the type has no room for it. ITK 6.0 refuses that, but its betas do not.
    const Scalar undecided = this->ReadsWholeInput()
                               ? Scalar(highest.As<std::uint64_t>() + 1).CastTo(m_Output.Pixel.Type)
                               : m_Call.Parameters.Number(Undecided);
    if (ITK_VERSION_MAJOR > 5 && m_Call.FollowsItk && this->ReadsWholeInput() && !(highest < undecided))
    {
      throw OpenCLUnsupportedError(Text(this->Name(), " has no label left for ties. Set ", Undecided, "."));
    }
    results.Set(Undecided, undecided);
    const Call call(this->Name(), InfosOf(raters), m_Output.Pixel.Type);
    const auto votes = [&](const Scalar & ofTies)
    { return Node::Defer(std::make_shared<CountVotes>(call, ofTies), raters); };
    if (!m_Call.FollowsItk && this->ReadsWholeInput() && !(highest < undecided))
    {
      const Nodes both{ votes(Scalar(0).CastTo(call.OutputType)), votes(Scalar(1).CastTo(call.OutputType)) };
      if (Reducer ties(evaluator, ApplyFormula(this->Name(), both, ScalarType::UInt8, { "a != b" }));
          Summary::Extremes(ties).Maximum() != Scalar(0))
      {
        this->Reject(Text("the votes are tied at some pixels, and ",
                          UserName(call.OutputType),
                          " has no label left for them. Name ",
                          Undecided,
                          " or a wider Type."));
      }
    }
    return votes(undecided);
  }

  static constexpr const char * Undecided = "LabelForUndecidedPixels";

private:
  Call m_Call;
};

/** Warfield, Zou and Wells (2004). A pixel's probability depends only on which raters have marked it. So the device
 * counts the pixels of each such pattern once, and the estimate iterates on those counts. */
class Staple : public Operation
{
public:
  explicit Staple(const Call & call)
    : Operation(call)
    , m_Parameters(call.Parameters)
  {
    RequireRealOutput(call);
  }

  void Verify() const override { CheckRaters(*this, 64); }
  bool ReadsWholeInput() const override { return true; }
  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Reducer pixels(evaluator, this->PatternsOf(inputs));
    const LabelTable table = LabelTable::Of(pixels);
    const std::vector<double> truth = this->Estimate(table, evaluator, results);
    return Node::Defer(MakeReplacement(this->Name(),
                                       pixels.Image()->Info(),
                                       { table.Type(), table.Size(), [&](std::size_t i) { return table.Keys()[i]; } },
                                       { m_Output.Pixel.Type, table.Size(), [&](std::size_t i) { return truth[i]; } }),
                       { pixels.Image() });
  }

private:
  /** Bit i is rater i's mark. */
  NodePointer PatternsOf(const Nodes & raters) const
  {
    const ScalarType type = IntegerType(raters.size() <= 8 ? 1 : raters.size() <= 32 ? 4 : 8, false);
    const bool isNamed = m_Parameters.Has("ForegroundValue");
    NodePointer patterns;
    for (auto rater = raters.rbegin(); rater != raters.rend(); ++rater)
    {
      Formula formula{ Text(isNamed ? "(a == value)" : "(a != value)", patterns ? " + 2 * b" : ""),
                       { { "value", isNamed ? m_Parameters.Number("ForegroundValue") : Scalar(0) } } };
      patterns =
        ApplyFormula(this->Name(), patterns ? Nodes{ *rater, patterns } : Nodes{ *rater }, type, std::move(formula));
    }
    return patterns;
  }

  /** The probability of each pattern. */
  std::vector<double> Estimate(const LabelTable & table, Evaluator & evaluator, Settings & results) const
  {
    const std::size_t raters = this->InputCount();
    const auto marks = [&](std::size_t pattern, std::size_t rater)
    { return (table.Keys()[pattern] >> rater & 1) != 0; };
    std::vector<double> truth(table.Size());
    double prior = 0;
    for (std::size_t i = 0; i < truth.size(); ++i)
    {
      truth[i] = static_cast<double>(std::bitset<64>(table.Keys()[i]).count()) / static_cast<double>(raters);
      prior += truth[i] * static_cast<double>(table.Count(i));
    }
    prior = prior / static_cast<double>(m_Output.Largest.Pixels()) * m_Parameters.Real("ConfidenceWeight");
    std::vector<double> sensitivity(raters);
    std::vector<double> specificity(raters);
    std::int64_t iteration = 0;
    // Raters who all mark nothing, or everything, leave nothing to estimate.
    const bool isUnanimous = truth.size() == 1 && (truth[0] == 0 || truth[0] == 1);
    for (; !isUnanimous && iteration < m_Parameters.Integer("MaximumIterations"); ++iteration)
    {
      evaluator.Advance(0);
      bool hasSettled = iteration > 0;
      for (std::size_t rater = 0; rater < raters; ++rater)
      {
        // The expected pixels, by whether they are object and whether they are marked.
        double expected[2][2] = {};
        for (std::size_t i = 0; i < truth.size(); ++i)
        {
          expected[1][marks(i, rater) ? 1 : 0] += truth[i] * static_cast<double>(table.Count(i));
          expected[0][marks(i, rater) ? 1 : 0] += (1 - truth[i]) * static_cast<double>(table.Count(i));
        }
        const auto update = [&](double & rate, double right, double wrong)
        {
          const double before = std::exchange(rate, right / (right + wrong));
          hasSettled = hasSettled && !(std::abs(rate - before) > 1e-7);
        };
        update(sensitivity[rater], expected[1][1], expected[1][0]);
        update(specificity[rater], expected[0][0], expected[0][1]);
      }
      for (std::size_t i = 0; i < truth.size(); ++i)
      {
        double object = prior;
        double background = 1 - prior;
        for (std::size_t rater = 0; rater < raters; ++rater)
        {
          object *= marks(i, rater) ? sensitivity[rater] : 1 - sensitivity[rater];
          background *= marks(i, rater) ? 1 - specificity[rater] : specificity[rater];
        }
        truth[i] = object / (object + background);
      }
      if (hasSettled)
      {
        break;
      }
    }
    const std::vector<double> perfect(raters, 1);
    results.Set("Sensitivity", isUnanimous ? perfect : sensitivity)
      .Set("Specificity", isUnanimous ? perfect : specificity);
    results.Set("ElapsedIterations", iteration);
    return truth;
  }

  Settings m_Parameters;
};
} // namespace

void DescribeLabelFusionOperations(Catalogue & catalogue)
{
  const Parameter others =
    Parameter("Inputs", Parameter::Image, "", "The other raters' images. Repeat it for each, or in Python give a list.")
      .AsList();
  Description & voting = catalogue
                           .Add("Segmentation",
                                "LabelVoting",
                                "Gives each pixel the label that most of up to 120 images have there.",
                                { others,
                                  { LabelVoting::Undecided,
                                    Parameter::OutputPixel,
                                    "",
                                    "The label after a tie. By default one above the highest." } },
                                MakeOperation<LabelVoting>)
                           .ExampleOn("labels", "Inputs=@other")
                           .SpanningTime();
  voting.OutputType = VotingType;
  voting.GivesLabels = true;
  Description & staple =
    catalogue
      .Add(
        "Segmentation",
        "STAPLE",
        "Gives the probability that a pixel belongs to the object that up to 64 raters have marked. It reports each "
        "one's "
        "Sensitivity and Specificity.",
        { others,
          Parameter("ConfidenceWeight", Parameter::Real, "1", "A factor on the prior share of the object.")
            .Within(0, 1e9),
          Parameter("ForegroundValue", Parameter::InputPixel, "", "The value of a mark. By default any but 0.")
            .InItk("1")
            .InSimpleItk("1"),
          Parameter(
            "MaximumIterations", Parameter::Integer, "4294967295", "It ends earlier once the estimates have settled.")
            .Within(0, 4294967295) },
        MakeOperation<Staple>)
      .ExampleOn("mask", "Inputs=@other ForegroundValue=1 MaximumIterations=20")
      .Gives(ScalarType::Double)
      .SpanningTime();
  staple.Accuracy = {
    AccuracyClass::Rounded,
    "within 1e-6, because ITK's sums round at each pixel, which can end it an iteration sooner or later",
    1e-6
  };
  staple.NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
