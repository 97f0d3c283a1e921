#include "itkOpenCLComponents.h"

#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLLabelTable.h"

namespace itk::ocl::detail
{
namespace
{
/** Keeps the largest piece of each label, or with a Margin, the pieces that stay out of it. */
class KeepPieces : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t words = output.Pixels() * sizeof(cl_uint);
    BufferSizes sizes = this->KeepsLargest() ? LabelTable::Temporaries(output.Pixels()) : BufferSizes();
    sizes.insert(sizes.end(), { words, words, Suspects(output) * sizeof(cl_uint) });
    return sizes;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    return evaluator.ComputeWhole(this->shared_from_this(),
                                  inputs,
                                  [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                                  { this->Keep(queue, images[0], output); });
  }

private:
  static std::int64_t Suspects(const Box & region) { return region.Pixels() > 1 << 20 ? 1 << 18 : 1 << 10; }
  bool KeepsLargest() const { return !m_Parameters.Has("Margin"); }

  void Keep(const Queue & queue, const DeviceImage & labels, const DeviceImage & output) const
  {
    const bool isCpu = queue.Capabilities().IsCpu;
    const std::int64_t line = isCpu ? 256 : 16;
    const Box grid = GridOf(labels.Region, isCpu ? Extent{ line, 1, 1, 1 } : Extent{ 1, line, 1, 1 });
    KernelSource source("LabelPieces");
    source.Defines.SetType("LABEL", labels.Pixel.Type).SetType("OUTPUT", output.Pixel.Type);
    source.Defines.Set("LINE", line).Set("KEEPS_LARGEST", this->KeepsLargest());
    const LabelTable table = this->KeepsLargest() ? LabelTable::Of(queue, labels) : LabelTable(labels.Pixel.Type);
    const OpenCLBuffer keys = table.Upload(queue);
    const auto count = static_cast<cl_int>(table.Size());
    const OpenCLBuffer chosen = queue.Table(std::vector<cl_uint>(2 * table.Size()));
    const DeviceImage parents(queue, { ScalarType::UInt32 }, labels.Region);
    const DeviceImage tallies(queue, { ScalarType::UInt32 }, labels.Region);
    const OpenCLBuffer suspects = queue.Allocate(Suspects(labels.Region) * sizeof(cl_uint));
    const auto launch = [&](const std::string & name, std::int64_t items, const auto &... more)
    {
      queue.Kernel(source, name)(items,
                                 labels,
                                 labels.Size4(),
                                 ToInt4(grid.Size),
                                 parents,
                                 tallies,
                                 suspects,
                                 static_cast<cl_uint>(Suspects(labels.Region) - 1),
                                 more...);
    };

    // A single slice does not lie on the border towards slices that are not there.
    Extent margin = this->KeepsLargest() ? Extent() : m_Parameters.PerAxis("Margin");
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      margin[axis] = labels.Region.Size[axis] > 1 ? margin[axis] : 0;
    }
    if (!this->KeepsLargest())
    {
      queue.Fill(suspects, cl_uint{ 0 });
      launch("flagSuspects", grid.Pixels(), ToInt4(margin));
    }
    launch("startPieces", isCpu ? grid.Pixels() : labels.Region.Pixels());
    launch("joinPieces", grid.Pixels(), EarlierRows(labels.Region, this->IsFullyConnected()), this->IsFullyConnected());
    launch("tallyPieces", grid.Pixels(), ToInt4(margin));
    if (this->KeepsLargest())
    {
      launch("choosePieces", grid.Pixels(), keys, count, chosen, false);
      launch("choosePieces", grid.Pixels(), keys, count, chosen, true);
    }
    launch("keepPieces", grid.Pixels(), keys, count, chosen, output);
  }
};
} // namespace

void DescribeLabelPieceOperations(Catalogue & catalogue)
{
  Parameter connected = ConnectedOperation::FullyConnected();
  connected.Default = "true";
  const auto add = [&](const char * name, const char * summary, std::vector<Parameter> parameters) -> Description &
  {
    Description & filter =
      ConnectedOperation::Add(catalogue, name, summary, std::move(parameters), MakeOperation<KeepPieces>);
    filter.IsInItk = filter.Tiles = false;
    filter.GivesLabels = true;
    return filter.KeepingMask().PickingValues();
  };
  add("KeepLargestComponent",
      "Keeps the largest connected piece of each label other than 0, and of equals the first in raster order.",
      { connected })
    .ExampleOn("labels", "FullyConnected=false");
  add("ClearBorder",
      "Sets to 0 the connected pieces of labels, or of a mask, that reach the image's border.",
      { Parameter("Margin",
                  Parameter::Integer,
                  "1",
                  "The border's width. With 1,1,0, objects may touch the first and last slice.")
          .PerAxis()
          .AsLength()
          .Within(0, 1e9),
        connected })
    .ExampleOn("labels");
}
} // namespace itk::ocl::detail
