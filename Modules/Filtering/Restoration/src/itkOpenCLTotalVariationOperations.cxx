#include "itkOpenCLCatalogue.h"
#include "itkOpenCLInterruption.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLNoiseLevel.h"
#include "itkOpenCLReducer.h"

namespace itk::ocl::detail
{
namespace
{
/** The sums of the lower and of the upper words, which are exact. */
struct Energy
{
  std::uint64_t Lower = 0;
  std::uint64_t Upper = 0;

  double Value() const
  {
    return static_cast<double>(Upper + (Lower >> 32)) * 0x1p32 + static_cast<double>(Lower & 0xffffffff);
  }
};

/** A number of iterations on an image of floats. Each one reaches a pixel farther. */
class ChambolleIterations : public Operation
{
public:
  /** Told each iteration's energy; true ends the run. */
  using Judge = std::function<bool(std::int64_t iteration, const Energy & energy)>;

  ChambolleIterations(const ImageInfo & image, float weight, std::int64_t count)
    : Operation(Call("TotalVariation", { image }, ScalarType::Float))
    , m_Weight(weight)
    , m_Count(count)
    , m_Axes(std::min(image.Dimension, 3U))
  {
    m_Radius = { count, count, count, 0 };
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const Box padded = this->InputBox(0, output);
    BufferSizes sizes(m_Axes + 1, m_Output.Pixel.Bytes(padded));
    sizes.push_back(Slots * sizeof(cl_uint2));
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage estimate(queue, output.Pixel, inputs[0].Region);
    this->Run(queue, inputs[0], estimate, output.Region, {});
    estimate.CopyPartTo(queue, output);
  }

  /** The energy is that of the pixels in `own`. */
  void Run(const Queue & queue,
           const DeviceImage & image,
           const DeviceImage & estimate,
           const Box & own,
           const Judge & judge) const
  {
    const std::int64_t lanes = queue.Capabilities().IsCpu ? 1 : 32;
    const std::int64_t segment = queue.Capabilities().IsCpu ? 1024 : 256;
    const KernelSource source(
      "TotalVariation",
      OpenCLDefines().Set("AXES", m_Axes).Set("LANES", lanes).Set("SEGMENT", segment).Set("SLOTS", Slots));
    std::array<OpenCLBuffer, 3> field;
    for (unsigned int axis = 0; axis < m_Axes; ++axis)
    {
      field[axis] = queue.Allocate(image.Pixel.Bytes(image.Region));
      queue.Fill(field[axis], 0.0F);
    }
    const OpenCLBuffer sums = queue.Allocate(Slots * sizeof(cl_uint2));
    const cl_int4 size = image.Size4();
    const cl_int4 start = ToInt4(own.OffsetIn(image.Region));
    const cl_int4 extent = ToInt4(own.Size);
    const auto launch = [&](const char * name, const auto &... further)
    {
      queue.Kernel(source, name)(GridOf(image.Region, { segment, 1, 1, 1 }).Pixels() * lanes,
                                 size,
                                 m_Weight,
                                 field[0],
                                 field[1],
                                 field[2],
                                 estimate,
                                 start,
                                 extent,
                                 sums,
                                 further...);
    };
    for (std::int64_t iteration = 0; iteration < m_Count; ++iteration)
    {
      queue.Fill(sums, cl_uint{ 0 });
      launch("estimateImage", image);
      launch("projectField");
      Energy energy;
      for (const cl_uint2 & words : queue.Read<cl_uint2>(sums, Slots))
      {
        energy = { energy.Lower + words.s[0], energy.Upper + words.s[1] };
      }
      Interruption::Check();
      if (judge && judge(iteration, energy))
      {
        break;
      }
    }
  }

private:
  static constexpr std::size_t Slots = 256;

  float m_Weight;
  std::int64_t m_Count;
  unsigned int m_Axes;
};

class TotalVariation : public SurveyingOperation
{
public:
  explicit TotalVariation(const Call & call)
    : SurveyingOperation(call)
    , m_Weight(call.Parameters.Has("Weight") ? std::optional(call.Parameters.Real("Weight")) : std::nullopt)
    , m_Tolerance(call.Parameters.Real("Tolerance"))
    , m_MostIterations(call.Parameters.Integer("MaximumNumberOfIterations"))
  {
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const auto weight =
      static_cast<float>(m_Weight ? *m_Weight : EstimateNoise(this->Name(), inputs[0], false, evaluator));
    results.Set("Weight", m_Weight.value_or(weight)).Set("ElapsedIterations", 0);
    if (!std::isnormal(weight) || m_Output.Largest.IsEmpty())
    {
      return this->Map(inputs[0], results);
    }
    const NodePointer image = this->InFloat(inputs[0]);
    try
    {
      return this->InOutputType(this->InOneTile(image, weight, evaluator, results));
    }
    catch (const OpenCLOutOfMemoryError &)
    {
      results.Set("ElapsedIterations",
                  m_Tolerance > 0 ? this->CountInTiles(image, weight, evaluator) : m_MostIterations);
      return this->Map(inputs[0], results);
    }
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    const std::int64_t count = results.Integer("ElapsedIterations");
    if (count == 0)
    {
      return this->InOutputType(input);
    }
    const NodePointer image = this->InFloat(input);
    const auto weight = static_cast<float>(results.Real("Weight"));
    return this->InOutputType(
      Node::Defer(std::make_shared<ChambolleIterations>(image->Info(), weight, count), { image }));
  }

  NodePointer InFloat(const NodePointer & image) const
  {
    return image->Info().Pixel.Type == ScalarType::Float
             ? image
             : ApplyFormula(this->Name(), { image }, ScalarType::Float, { "a" });
  }

  NodePointer InOutputType(const NodePointer & image) const
  {
    const bool rounds = IsReal(image->Info().Pixel.Type) && !IsReal(m_Output.Pixel.Type);
    return ApplyFormula(this->Name(), { image }, m_Output.Pixel.Type, { rounds ? "rint(a)" : "a" });
  }

  bool EndsAt(const std::vector<Energy> & energies, std::int64_t iteration) const
  {
    return iteration > 0 &&
           std::abs(energies[iteration].Value() - energies[iteration - 1].Value()) < m_Tolerance * energies[0].Value();
  }

  NodePointer InOneTile(const NodePointer & image, float weight, Evaluator & evaluator, Settings & results) const
  {
    const auto iterations = std::make_shared<ChambolleIterations>(image->Info(), weight, m_MostIterations);
    std::vector<Energy> energies;
    const auto judge = [&](std::int64_t iteration, const Energy & energy)
    {
      energies.resize(iteration);
      energies.push_back(energy);
      results.Set("ElapsedIterations", iteration + 1);
      evaluator.Advance(1 / static_cast<double>(m_MostIterations - iteration + 1));
      return this->EndsAt(energies, iteration);
    };
    return evaluator.ComputeWhole(iterations,
                                  { image },
                                  [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                                  { iterations->Run(queue, images[0], output, output.Region, judge); });
  }

  /** Where the whole image would end. Each tile runs a trial number of iterations by itself, within its halo. */
  std::int64_t CountInTiles(const NodePointer & image, float weight, Evaluator & evaluator) const
  {
    for (std::int64_t trial = 16; trial / 2 < m_MostIterations || trial == 16; trial *= 2)
    {
      const std::int64_t count = std::min(trial, m_MostIterations);
      const auto iterations = std::make_shared<ChambolleIterations>(image->Info(), weight, count);
      std::vector<Energy> energies;
      std::mutex mutex;
      const auto add = [&](std::int64_t iteration, const Energy & energy)
      {
        const std::lock_guard lock(mutex);
        energies[iteration].Lower += energy.Lower;
        energies[iteration].Upper += energy.Upper;
        return false;
      };
      evaluator.InTiles(iterations,
                        { image },
                        m_Output.Largest,
                        [&](const TileRun & run)
                        {
                          energies.assign(count, {});
                          run.ForEach(
                            [&](const Queue & queue, std::size_t tile, const DeviceImages & images)
                            {
                              const DeviceImage estimate(queue, images[0].Pixel, images[0].Region);
                              iterations->Run(queue, images[0], estimate, run.Tiles().Tile(tile), add);
                            },
                            0.2);
                        });
      for (std::int64_t iteration = 0; iteration < count; ++iteration)
      {
        if (this->EndsAt(energies, iteration))
        {
          return iteration + 1;
        }
      }
    }
    return m_MostIterations;
  }

  std::optional<double> m_Weight;
  double m_Tolerance;
  std::int64_t m_MostIterations;
};
} // namespace

void DescribeTotalVariationOperations(Catalogue & catalogue)
{
  Description & variation =
    catalogue
      .Add("Restoration",
           "TotalVariation",
           "Removes noise and keeps edges, by Chambolle's method on the first three axes, as scikit-image's "
           "denoise_tv_chambolle does. It reports its Weight and ElapsedIterations. The spacing does not matter.",
           { Parameter("Weight",
                       Parameter::Real,
                       "",
                       "More smooths more. It is in the pixels' units, whereas scikit-image first scales integers to a "
                       "range of 1. By default it is the noise's standard deviation, estimated as in NonLocalMeans.")
               .Within(0, 1e30),
             Parameter("Tolerance",
                       Parameter::Real,
                       "0.0002",
                       "It ends when the energy changes by less than this share of the first.")
               .Within(0, 1),
             Parameter("MaximumNumberOfIterations", Parameter::Integer, "200", "The first one gives the input.")
               .Within(1, 1e6) },
           MakeOperation<TotalVariation>)
      .Example("MaximumNumberOfIterations=3")
      .Example("Weight=20 Tolerance=0.1 MaximumNumberOfIterations=4")
      .GivesReals();
  variation.Accuracy = { AccuracyClass::Rounded,
                         "computed in float, within 1e-5 of the largest magnitude over 20 iterations. In 2D, 200 can "
                         "magnify the roundings to 0.5% of it at a few pixels, as they do in scikit-image with float32",
                         1e-5 };
  variation.IsInItk = false;
}
} // namespace itk::ocl::detail
