#include "itkOpenCLAffineMap.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
using Factors = std::vector<std::int64_t>;

/** The factors of each level, which as in ITK are at least 1 and never grow. */
std::vector<Factors> ScheduleOf(const Call & call)
{
  const Settings & parameters = call.Parameters;
  const std::size_t dimension = call.Inputs[0].Dimension;
  const auto levels = static_cast<std::size_t>(parameters.Integer("NumberOfLevels"));
  if (parameters.Has("Schedule") && parameters.List("Schedule").size() != levels * dimension)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": Schedule has ",
                                   parameters.List("Schedule").size(),
                                   " values, but NumberOfLevels=",
                                   levels,
                                   " needs ",
                                   levels * dimension,
                                   ", one per level and axis."));
  }
  std::vector<Factors> schedule(levels, Factors(dimension));
  for (std::size_t i = 0; i < levels * dimension; ++i)
  {
    const std::size_t level = i / dimension;
    const std::size_t axis = i % dimension;
    const std::int64_t first = parameters.Has("StartingShrinkFactors")
                                 ? parameters.Integer("StartingShrinkFactors", axis)
                                 : std::int64_t{ 1 } << (levels - 1);
    const std::int64_t factor = parameters.Has("Schedule") ? parameters.Integer("Schedule", i) : first >> level;
    schedule[level][axis] = std::max<std::int64_t>(1, level > 0 ? std::min(factor, schedule[level - 1][axis]) : factor);
  }
  return schedule;
}

ImageInfo LevelGrid(const ImageInfo & input, const Factors & factors)
{
  ImageInfo level = input;
  Coordinates growth{};
  for (unsigned int axis = 0; axis < input.Dimension; ++axis)
  {
    const auto factor = static_cast<double>(factors[axis]);
    level.Spacing[axis] *= factor;
    growth[axis] = level.Spacing[axis] - input.Spacing[axis];
    level.Largest.Size[axis] = std::max<std::int64_t>(1, input.Largest.Size[axis] / factors[axis]);
    level.Largest.Index[axis] = std::llround(std::ceil(static_cast<double>(input.Largest.Index[axis]) / factor));
  }
  const Coordinates shift = AffineMap{ input.Direction }.Turn(growth);
  for (unsigned int axis = 0; axis < input.Dimension; ++axis)
  {
    level.Origin[axis] += shift[axis] / 2;
  }
  return level;
}

/** One level, or with the setting "AllLevels" the first, and all of them as further outputs under their numbers. */
class MultiResolutionPyramid : public Operation
{
public:
  explicit MultiResolutionPyramid(const Call & call)
    : Operation(call)
    , m_GivesAll(call.Parameters.Has("AllLevels"))
  {
    const std::vector<Factors> schedule = ScheduleOf(call);
    const auto chosen = static_cast<std::size_t>(call.Parameters.Integer("Level"));
    const double error = call.Parameters.Real("MaximumError");
    if (chosen >= schedule.size())
    {
      this->Reject(Text("Level=", chosen, " is not valid (0 to ", schedule.size() - 1, "). Raise NumberOfLevels."));
    }
    if (error <= 0 || error >= 1)
    {
      this->Reject(Text("MaximumError=", error, " is not valid (above 0 and below 1)."));
    }
    // A level that is rounded is blurred in real numbers, so that it is rounded only once.
    const bool rounds = RoundsToNearest(call);
    m_Work = m_Output;
    m_Work.Pixel.Type = !rounds                       ? call.OutputType
                        : FloatHolds(call.OutputType) ? ScalarType::Float
                                                      : ScalarType::Double;
    const auto make = [&](const char * name, const Settings & parameters)
    {
      Call step(name, { m_Work }, m_Work.Pixel.Type, parameters);
      step.FollowsItk = call.FollowsItk;
      return Catalogue::Get().Find(name).Create(step);
    };
    for (const Factors & factors : m_GivesAll ? schedule : std::vector(1, schedule[chosen]))
    {
      std::vector<double> variance(factors.size());
      std::transform(factors.begin(),
                     factors.end(),
                     variance.begin(),
                     [](std::int64_t factor) { return std::pow(0.5 * static_cast<float>(factor), 2); });
      m_Levels.push_back(
        { make("DiscreteGaussian",
               Settings().Set("Variance", variance).Set("MaximumError", error).Set("UseImageSpacing", false)),
          call.Parameters.Flag("UseShrinkImageFilter")
            ? make("Shrink", Settings().Set("ShrinkFactors", factors))
            : make("Resample", Settings().SetObject("OutputGrid", LevelGrid(this->Input(), factors))) });
    }
    m_Output = m_Levels.front().Shrinker->Output();
    m_Output.Pixel.Type = call.OutputType;
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    const Level & level = m_Levels.front();
    return m_GivesAll ? this->Input().Largest : level.Smoother->InputBox(0, level.Shrinker->InputBox(0, output));
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const ImageInfo & input = this->Input();
    const ScalarType type = m_Work.Pixel.Type;
    const auto held = inputs[0]->Acquire();
    // Several levels share one upload, or one run of the filters before them, if that leaves them room.
    const bool needsSharing =
      m_Levels.size() > 1 && (!held || (held->Host && !evaluator.MainQueue().Capabilities().SharesHostMemory));
    const NodePointer cast =
      input.Pixel.Type != type || needsSharing ? ApplyFormula(this->Name(), inputs, type, { "a" }) : inputs[0];
    if (needsSharing && cast->Info().Pixel.Bytes(input.Largest) <= evaluator.Context().GetMemoryBudget() / 4)
    {
      evaluator.Materialize(cast);
    }
    Nodes levels;
    for (const Level & level : m_Levels)
    {
      Settings unused;
      levels.push_back(
        level.Shrinker->Apply({ level.Smoother->Apply({ cast }, evaluator, unused) }, evaluator, unused));
      if (type != m_Output.Pixel.Type)
      {
        levels.back() = ApplyFormula(this->Name(), { levels.back() }, m_Output.Pixel.Type, { "rint(a)" });
      }
      levels.back()->LabelNew(m_GivesAll ? this->Name() : "");
    }
    for (std::size_t level = 0; m_GivesAll && level < levels.size(); ++level)
    {
      results.SetObject(std::to_string(level), levels[level]);
    }
    return levels.front();
  }

private:
  struct Level
  {
    OperationPointer Smoother;
    OperationPointer Shrinker;
  };

  bool m_GivesAll;
  ImageInfo m_Work;
  std::vector<Level> m_Levels;
};
} // namespace

void DescribePyramidOperations(Catalogue & catalogue)
{
  constexpr double mostLevels = 30;
  constexpr double largestFactor = 1e9;
  Description & pyramid =
    catalogue
      .Add("Resampling",
           "MultiResolutionPyramid",
           "Gives one level of a pyramid: the input, blurred and shrunk by that level's factors.",
           { Parameter("NumberOfLevels",
                       Parameter::Integer,
                       "2",
                       "By default each level has half the factors of the one before, and the last has 1.")
               .Within(1, mostLevels),
             Parameter("Level", Parameter::Integer, "0", "Which level to give; 0 is the coarsest.")
               .Within(0, mostLevels - 1),
             Parameter("StartingShrinkFactors", Parameter::Integer, "", "The factors of level 0.")
               .PerAxis()
               .Within(0, largestFactor),
             Parameter("Schedule", Parameter::Integer, "", "The factors of each level in turn, one per axis.")
               .AsList()
               .Within(0, largestFactor),
             Parameter("MaximumError", Parameter::Real, "0.1", "The share of the Gaussian that may be cut off.")
               .Within(0, 1),
             { "UseShrinkImageFilter", Parameter::Flag, "false", "Picks pixels, in place of linear interpolation." },
             RoundingParameter() },
           MakeOperation<MultiResolutionPyramid>)
      .Example("NumberOfLevels=3 UseShrinkImageFilter=true Rounding=truncate")
      .Example("NumberOfLevels=3 Level=1")
      .Hiding("AllLevels");
  pyramid.KeepingMask().Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
