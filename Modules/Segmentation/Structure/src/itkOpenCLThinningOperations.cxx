#include "itkOpenCLBitImage.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLItemGrid.h"

namespace itk::ocl::detail
{
namespace
{
class BinaryThinning : public Operation
{
public:
  explicit BinaryThinning(const Call & call)
    : Operation(call)
    , m_KeepsTopology(call.Parameters.Flag("KeepTopology"))
    , m_IsVolume(m_KeepsTopology && m_Output.Largest.Size[2] > 1)
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t mask = BitImage::WordsFor(output) * sizeof(cl_uint);
    return { mask, mask, m_IsVolume ? this->ListBytes() : 0, CountBytes, sizeof(cl_uint) };
  }

  std::optional<Scalar> MaskValue() const override { return Scalar(1).CastTo(m_Output.Pixel.Type); }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    return evaluator.ComputeWhole(this->shared_from_this(),
                                  inputs,
                                  [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                                  {
                                    const BitImage mask(queue, output.Region);
                                    mask.Pack(queue, images[0], { 0, false, false });
                                    m_IsVolume ? this->ThinVolume(queue, mask, evaluator)
                                               : this->ThinSlices(queue, mask, evaluator);
                                    queue.Kernel(this->Source(), "unpackSkeleton")(
                                      std::int64_t{ mask.Words() } * (queue.Capabilities().IsCpu ? 1 : 8),
                                      mask,
                                      mask.Grid(),
                                      output,
                                      output.Size4().s[0]);
                                  });
  }

private:
  static constexpr std::size_t CountBytes = 8 * sizeof(cl_uint);

  KernelSource Source() const { return { "Thinning", OpenCLDefines().SetType("OUTPUT", m_Output.Pixel.Type) }; }

  /** The most words that have one parity of y and z. */
  cl_int ListRoom() const { return static_cast<cl_int>(GridOf(m_Output.Largest, { 32, 2, 2, 1 }).Pixels()); }
  std::uint64_t ListBytes() const { return 4 * sizeof(cl_uint2) * this->ListRoom(); }

  /** Repeats a round until it leaves its flag alone. */
  template <typename TRound>
  static void UntilThin(const Queue & queue, Evaluator & evaluator, const TRound & round)
  {
    const OpenCLBuffer changed = queue.Allocate(sizeof(cl_uint));
    do
    {
      queue.Fill(changed, cl_uint{ 0 });
      round(changed);
      evaluator.Advance(0.05);
    } while (queue.Read<cl_uint>(changed, 1).front() != 0);
  }

  void ThinSlices(const Queue & queue, const BitImage & mask, Evaluator & evaluator) const
  {
    const std::array<BitImage, 2> masks{ mask, BitImage(queue, mask.Region) };
    const OpenCLKernel thin = queue.Kernel(this->Source(), "thinSlices");
    const auto width = static_cast<cl_int>(mask.Region.Size[0]);
    UntilThin(
      queue,
      evaluator,
      [&](const OpenCLBuffer & changed)
      {
        for (cl_int rule = 0; rule < 4; ++rule)
        {
          thin(mask.Words(), masks[rule % 2], masks[1 - rule % 2], mask.Grid(), width, rule, !m_KeepsTopology, changed);
        }
      });
  }

  void ThinVolume(const Queue & queue, const BitImage & mask, Evaluator & evaluator) const
  {
    constexpr Extent directions[] = { { 0, -1, 0, 0 }, { 0, 1, 0, 0 }, { 1, 0, 0, 0 },
                                      { -1, 0, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, -1, 0 } };
    const OpenCLBuffer stirred = queue.Allocate(mask.GetSize());
    const OpenCLBuffer lists = queue.Allocate(this->ListBytes());
    const OpenCLBuffer counts = queue.Allocate(CountBytes);
    queue.Fill(stirred, cl_uint{ 0 });
    queue.Fill(counts, cl_uint{ 0 });
    const OpenCLKernel list = queue.Kernel(this->Source(), "listSimple");
    const OpenCLKernel remove = queue.Kernel(this->Source(), "removeSimple");
    const cl_int room = this->ListRoom();
    const cl_int items = std::min(room, queue.Capabilities().IsCpu ? 1 << 12 : 1 << 17);
    cl_uint step = 0;
    UntilThin(queue,
              evaluator,
              [&](const OpenCLBuffer & changed)
              {
                for (const Extent & direction : directions)
                {
                  list(mask.Words(), mask, mask.Grid(), stirred, lists, room, counts, ++step, ToInt4(direction));
                  for (cl_int subfield = 0; subfield < 8; ++subfield)
                  {
                    remove(items, mask, mask.Grid(), stirred, lists, room, counts, step, subfield, items, changed);
                  }
                }
              });
  }

  bool m_KeepsTopology;
  bool m_IsVolume;
};
} // namespace

void DescribeThinningOperations(Catalogue & catalogue)
{
  Description & thinning =
    catalogue
      .Add("Segmentation",
           "BinaryThinning",
           "Thins the pixels that are not 0 to a skeleton of 1s: centre lines, and a thin wall around each cavity. "
           "Pixels that share a corner are connected, and the spacing does not matter.",
           { Parameter("KeepTopology",
                       Parameter::Flag,
                       "true",
                       "Keeps every component, tunnel and cavity, with background beyond the border. Otherwise each "
                       "slice is thinned by itself, and what lies along the border may vanish.")
               .InItk("false")
               .InSimpleItk("false") },
           MakeOperation<BinaryThinning>)
      .ExampleOn("mask")
      .Example("KeepTopology=false")
      .KeepingMask();
  thinning.NeedsWholeImage = true;
  thinning.Tiles = false;
}
} // namespace itk::ocl::detail
