#include "itkOpenCLSharedInputs.h"

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFilterExecutor.h"

#include <set>

namespace itk::ocl::detail
{
namespace
{
/** Collects a data object and all that it is made from. True if some of it is reached along several paths. */
bool CollectUpstream(DataObject * data, std::set<DataObject *> & found)
{
  if (!found.insert(data).second)
  {
    return true;
  }
  bool hasDiamond = false;
  if (const auto source = data->GetSource())
  {
    for (const auto & input : source->GetInputs())
    {
      hasDiamond = (input && CollectUpstream(input, found)) || hasDiamond;
    }
  }
  return hasDiamond;
}

/** A device filter gives each result new memory. A CPU filter, and a substitute for one, writes over the last. */
bool KeepsOldPixels(ProcessObject & source)
{
  auto * device = dynamic_cast<OpenCLFilter *>(&source);
  return device != nullptr && device->GetRanOnDevice() && !FilterExecutor::Of(*device).IsSubstitute;
}
} // namespace

bool MayOverwrite(DataObject * next, DataObject * earlier)
{
  std::set<DataObject *> updated;
  // Only the last path's request is to be seen in a diamond, so another path may find an image stale.
  const bool hasDiamond = CollectUpstream(next, updated);
  const bool runsOnCpu =
    std::any_of(updated.begin(),
                updated.end(),
                [&](DataObject * data)
                {
                  const auto source = data->GetSource();
                  return source != nullptr && !KeepsOldPixels(*source) && (hasDiamond || Residency::IsStale(*data));
                });
  if (!runsOnCpu)
  {
    return false;
  }
  std::set<DataObject *> read;
  CollectUpstream(earlier, read);
  return std::any_of(read.begin(), read.end(), [&](DataObject * data) { return updated.count(data) > 0; });
}

NodePointer Secure(NodePointer node, OpenCLContext & context, Leases & leases)
{
  if (const auto held = node->Acquire(); held && held->Host)
  {
    const Box region = node->Region();
    node = ApplyFormula("Copy", { node }, node->Info().Pixel.Type, { "a" });
    node->Hold(region);
  }
  Evaluator evaluator(&context);
  evaluator.Materialize(node);
  node->Lease(leases);
  return node;
}
} // namespace itk::ocl::detail
