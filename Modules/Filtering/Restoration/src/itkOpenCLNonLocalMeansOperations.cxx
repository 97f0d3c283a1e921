#include "itkOpenCLCatalogue.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLNoiseLevel.h"

namespace itk::ocl::detail
{
namespace
{
/** The most pixels that an item takes of a slice. It reads as if they were all there. */
constexpr Extent LargestBlock{ 8, 4, 1, 1 };

struct PatchSearch
{
  explicit PatchSearch(const Call & call)
    : Patch(call.Parameters.PerAxis("PatchRadius"))
    , Search(call.Parameters.PerAxis("SearchRadius"))
    , Strength(call.Parameters.Real("Strength"))
    , IsRician(call.Parameters.String("Noise") == "Rician")
  {
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      // A single slice would only be compared with its mirror images.
      if (axis == 3 || call.Inputs[0].Largest.Size[axis] == 1)
      {
        Patch[axis] = Search[axis] = 0;
      }
      Halo[axis] = axis < call.Inputs[0].Dimension ? Patch[axis] + Search[axis] + LargestBlock[axis] - 1 : 0;
    }
  }

  Extent Patch;
  Extent Search;
  Extent Halo{};
  double Strength;
  bool IsRician;
};

/** Its input is the image in units of the noise, padded by the halo. */
class WeighPatches : public Operation
{
public:
  WeighPatches(const ImageInfo & padded, const Box & image, const PatchSearch & search)
    : Operation(Call("NonLocalMeans", { padded }, ScalarType::Float))
    , m_Search(search)
  {
    m_Output.Largest = image;
    m_Radius = search.Halo;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Extent block{ queue.Capabilities().IsCpu ? LargestBlock[0] : 1,
                        m_Output.Dimension > 1 ? LargestBlock[1] : 1,
                        m_Search.Patch[2] > 1 ? 8 : 1,
                        1 };
    const Box blocks = GridOf(output.Region, block);
    const Extent & patch = m_Search.Patch;
    KernelSource source("NonLocalMeans");
    source.Defines.Set("WIDTH", block[0])
      .Set("RUN", block[1])
      .Set("DEPTH", block[2])
      .Set("IS_RICIAN", m_Search.IsRician);
    source.Defines.Set("PATCH_X", patch[0]).Set("PATCH_Y", patch[1]).Set("PATCH_Z", patch[2]);
    const std::int64_t reads = Box{ {}, block }.Padded(patch).Pixels() * Box::Around(m_Search.Search).Pixels();
    source.ItemsPerLaunch = std::max<std::int64_t>(1024, (std::int64_t{ 1 } << 36) / reads);
    queue.Kernel(source, "nonLocalMeans")(blocks.Pixels(),
                                          inputs[0],
                                          inputs[0].Size4(),
                                          inputs[0].StartOf(output),
                                          output,
                                          output.Size4(),
                                          ToInt4(blocks.Size),
                                          ToInt4(m_Search.Search),
                                          static_cast<float>(1 / (m_Search.Strength * m_Search.Strength)));
  }

private:
  PatchSearch m_Search;
};

class NonLocalMeans : public Operation
{
public:
  explicit NonLocalMeans(const Call & call)
    : Operation(call)
    , m_Search(call)
    , m_IsSigmaGiven(call.Parameters.Has("Sigma"))
  {
    m_Radius = m_Search.Halo;
    m_Sigma = m_IsSigmaGiven ? std::optional(call.Parameters.Real("Sigma")) : std::nullopt;
  }

  bool ReadsWholeInput() const override { return !m_IsSigmaGiven; }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return m_IsSigmaGiven ? Operation::InputBox(input, output) : this->Input().Largest;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const std::lock_guard lock(m_Mutex);
    const double sigma =
      m_Sigma ? *m_Sigma : m_Sigma.emplace(EstimateNoise(this->Name(), inputs[0], m_Search.IsRician, evaluator));
    results.Set("Sigma", sigma);
    const ScalarType type = m_Output.Pixel.Type;
    if (!std::isnormal(static_cast<float>(sigma)) || m_Output.Largest.IsEmpty())
    {
      return ApplyFormula(this->Name(), inputs, type, { "a" });
    }
    const NodePointer scaled = ApplyFormula(
      this->Name(), inputs, ScalarType::Float, { "a / sigma", { { "sigma", static_cast<float>(sigma) } } });
    const std::vector<std::int64_t> halo(m_Radius.begin(), m_Radius.begin() + m_Output.Dimension);
    const NodePointer padded = ApplyStep(evaluator,
                                         "MirrorPad",
                                         { scaled },
                                         ScalarType::Float,
                                         Settings().Set("PadLowerBound", halo).Set("PadUpperBound", halo));
    const NodePointer means =
      Node::Defer(std::make_shared<WeighPatches>(padded->Info(), m_Output.Largest, m_Search), { padded });
    return ApplyFormula(this->Name(),
                        { means },
                        type,
                        { IsReal(type) ? "a * sigma" : "rint(a * sigma)", { { "sigma", static_cast<float>(sigma) } } });
  }

private:
  PatchSearch m_Search;
  bool m_IsSigmaGiven;
  /** An estimate serves all stream divisions. */
  mutable std::mutex m_Mutex;
  mutable std::optional<double> m_Sigma;
};
} // namespace

void DescribeNonLocalMeansOperations(Catalogue & catalogue)
{
  Description & means =
    catalogue
      .Add(
        "Restoration",
        "NonLocalMeans",
        "Removes noise by averaging the pixels nearby whose surroundings look alike, and reports the noise's Sigma. A "
        "pixel's weight is exp(-max(d - 2 Sigma^2, 0) / (Strength Sigma)^2), where d is the mean squared difference of "
        "the two patches. The border is mirrored.",
        { Parameter("PatchRadius", Parameter::Integer, "1", "Of the boxes that are compared, on the first three axes.")
            .PerAxis()
            .Within(0, 7),
          Parameter("SearchRadius", Parameter::Integer, "3", "Of the box whose pixels are averaged.")
            .PerAxis()
            .Within(0, 30),
          Parameter("Sigma",
                    Parameter::Real,
                    "",
                    "The noise's standard deviation. By default it is estimated, on the assumption that neighbours' "
                    "noise is independent.")
            .Within(0, 1e30),
          Parameter("Strength", Parameter::Real, "0.8", "More smooths more.").Within(0.001, 1000),
          { "Noise", Parameter::Choice, "Gaussian|Rician", "Rician also removes the bias of an MR's magnitude." } },
        MakeOperation<NonLocalMeans>)
      .Example("SearchRadius=1")
      .Example("SearchRadius=2,1,0 PatchRadius=0,2,1 Sigma=20 Noise=Rician")
      .GivesReals();
  means.Accuracy = { AccuracyClass::Rounded, "computed in float, within 1e-4 of the largest magnitude", 1e-4 };
  means.IsInItk = false;
}
} // namespace itk::ocl::detail
