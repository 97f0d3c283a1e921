#include "itkOpenCLEvaluator.h"

#include "itkOpenCLBands.h"
#include "itkOpenCLInterruption.h"
#include "itkOpenCLPlan.h"
#include "itkOpenCLText.h"

#include <cstring>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** One lane uploads while one computes and one downloads. */
constexpr std::size_t OverlappingLanes = 3;

/** Past this much repeated work in halos, a chain is better cut in two. */
constexpr double TolerableOverhead = 3;
constexpr int MostRetries = 12;

/** What all the queues' devices allow. Temporaries are those of the first. */
Capabilities CommonLimits(const std::vector<Queue> & devices)
{
  Capabilities caps = devices.front().Capabilities();
  for (const Queue & device : devices)
  {
    caps.MaximumAllocation = std::min(caps.MaximumAllocation, device.Capabilities().MaximumAllocation);
    caps.SharesHostMemory = caps.SharesHostMemory && device.Capabilities().SharesHostMemory;
  }
  return caps;
}

[[noreturn]] void ThrowTooLarge(
  const Schedule & schedule, const char * what, const Cost & cost, std::uint64_t allowed, const Capabilities & caps)
{
  const auto & recipe = schedule.Root().Image->Recipe();
  const std::string subject =
    Text(recipe ? recipe->Name() : "An image", " does not fit on the device: ", what, " needs ");
  if (cost.Peak > allowed)
  {
    throw OpenCLOutOfMemoryError(Text(subject,
                                      cost.Peak,
                                      " bytes, but ",
                                      allowed,
                                      " are allowed. Raise the memory budget (ITKCL_MEMORY or --memory)."));
  }
  throw OpenCLOutOfMemoryError(Text(subject,
                                    "a buffer of ",
                                    cost.LargestBuffer,
                                    " bytes and ",
                                    cost.MostScalars,
                                    " values, but ",
                                    caps.MaximumAllocation,
                                    " bytes and ",
                                    caps.MaximumElements,
                                    " values are allowed in one."));
}
} // namespace

bool FitsEasily(const ImageInfo & image, const OpenCLContext & context)
{
  const Capabilities caps = Queue(context).Capabilities();
  return image.Pixel.Bytes(image.Largest) <= std::min(context.GetMemoryBudget() / 8, caps.MaximumAllocation) &&
         static_cast<std::uint64_t>(image.Largest.Pixels()) * image.Pixel.Components <= caps.MaximumElements;
}

Evaluator::Evaluator(OpenCLContext::Pointer context, Monitor monitor, std::string label)
  : m_Context(std::move(context))
  , m_Queue(*m_Context)
  , m_Monitor(std::move(monitor))
  , m_Label(std::move(label))
{
  m_Queue.SetLabel(m_Label);
}

void Evaluator::Report(double progress)
{
  m_Progress = std::max(m_Progress, progress);
  if (m_Monitor)
  {
    m_Monitor(m_Progress);
  }
}

void Evaluator::Advance(double share)
{
  this->Report(m_Progress + (m_ProgressLimit - m_Progress) * share);
}

bool Evaluator::MakeRoom(const Schedule & schedule, const Box & region, Leases & cuts)
{
  bool hasMoved = false;
  for (const auto & step : schedule.Steps())
  {
    if (step.Source && !step.Source->Host)
    {
      PixelRef & held = *step.Source;
      const HostImage host = HostImage::Allocate(m_Queue, held.Device.Pixel, held.Device.Region);
      host.Download(m_Queue, held.Device);
      held = { {}, host };
      cuts[step.Image] = step.Source;
      hasMoved = true;
    }
  }
  if (hasMoved)
  {
    return true;
  }
  const std::vector<Box> boxes = schedule.Boxes(region);
  for (const std::size_t input : schedule.Root().Inputs)
  {
    const NodePointer & node = schedule.Steps()[input].Image;
    if (!schedule.Steps()[input].Source && cuts.count(node) == 0)
    {
      const HostImage host = HostImage::Allocate(m_Queue, node->Info().Pixel, boxes[input]);
      const double limit = std::exchange(m_ProgressLimit, (m_Progress + m_ProgressLimit) / 2);
      this->ToHost(node, host);
      m_ProgressLimit = limit;
      cuts[node] = std::make_shared<PixelRef>(PixelRef{ {}, host });
      hasMoved = true;
    }
  }
  return hasMoved;
}

Plan Evaluator::MakePlan(const NodePointer & root, const Box & region, Goal goal, std::uint64_t limit, Leases & cuts)
{
  // Only a refusal of memory sets a limit.
  const Scrutiny scrutiny = limit < std::numeric_limits<std::uint64_t>::max() ? Scrutiny::Thorough : Scrutiny::Usual;
  while (true)
  {
    const Schedule schedule(root, cuts, goal == Goal::Inputs);
    const bool isTiedToFirst =
      goal == Goal::WholeOutput || std::any_of(schedule.Steps().begin(),
                                               schedule.Steps().end(),
                                               [](const auto & step) { return step.Source && !step.Source->Host; });
    std::vector<Queue> devices;
    std::uint64_t allowed = limit;
    for (std::size_t device = 0; device < (isTiedToFirst ? 1 : m_Context->GetDevices().size()); ++device)
    {
      allowed = std::min(allowed, devices.emplace_back(*m_Context, device).AvailableBytes());
    }
    const Capabilities caps = CommonLimits(devices);
    const Cost whole = schedule.Measure(region, caps);
    if (region.IsEmpty() || (devices.size() == 1 && FitsIn(whole, allowed, caps)))
    {
      return { schedule, { region, region.Size }, { m_Queue }, whole.Peak };
    }
    if (goal == Goal::WholeOutput)
    {
      Cost alone = whole;
      alone.Peak = whole.RootPeak;
      if (!FitsIn(alone, std::min(limit, m_Context->GetMemoryBudget()), caps) ||
          !this->MakeRoom(schedule, region, cuts))
      {
        ThrowTooLarge(schedule, "in one tile it", alone, allowed, caps);
      }
      continue;
    }

    std::size_t lanes = caps.SharesHostMemory ? 1 : OverlappingLanes;
    const auto choose = [&]
    {
      const std::size_t workers = lanes * devices.size();
      // The pool may hand out a buffer of 16 MiB or more that is an eighth too large.
      const std::uint64_t share = allowed / lanes;
      return ChooseTiles(
        schedule, region, share >> 24 > 0 ? share / 9 * 8 : share, caps, workers > 1 ? 4 * workers : 1, scrutiny);
    };
    TileChoice choice = choose();
    if (lanes > 1 && (!choice.Fits || choice.Overhead > TolerableOverhead / 2))
    {
      lanes = 1;
      choice = choose();
    }
    // Pixels that lie on the device may leave so little room that tiles are tiny, though they have no halo.
    const bool isCramped = isTiedToFirst && allowed < std::min(limit, m_Context->GetMemoryBudget()) / 8;
    if ((!choice.Fits || choice.Overhead > TolerableOverhead || isCramped) && this->MakeRoom(schedule, region, cuts))
    {
      continue;
    }
    if (!choice.Fits)
    {
      ThrowTooLarge(schedule, "its smallest tile", choice.Largest, allowed, caps);
    }
    Plan plan{ schedule, choice.Tiles, {}, choice.Largest.Peak * lanes };
    for (std::size_t worker = 0; worker < std::min(lanes * devices.size(), choice.Tiles.Count()); ++worker)
    {
      plan.Lanes.emplace_back(*m_Context, worker % devices.size(), worker / devices.size());
    }
    return plan;
  }
}

void Evaluator::Run(Schedule whole, const Box & region, Goal goal, const std::function<void(const Plan &)> & work)
{
  const NodePointer root = whole.Root().Image;
  root->LabelNew(m_Label);
  const Interruption interruption([this] { this->Advance(0); });
  const Cost cost = whole.Measure(region, m_Queue.Capabilities());
  const std::uint64_t modest = m_Queue.AvailableBytes() / 16;
  std::optional<Plan> plan = Plan{ std::move(whole), { region, region.Size }, { m_Queue }, cost.Peak };
  if (!FitsIn(cost, modest, m_Queue.Capabilities()) || m_Context->GetDevices().size() > 1)
  {
    plan.reset();
  }
  std::unique_lock turn(m_Queue.BudgetMutex(), std::defer_lock);
  if (cost.Peak > modest)
  {
    turn.lock();
  }
  Leases cuts;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  std::exception_ptr refusal;
  for (int attempt = 0;; ++attempt)
  {
    try
    {
      if (!plan)
      {
        plan = this->MakePlan(root, region, goal, limit, cuts);
      }
      work(*plan);
      this->NoteTiles(plan->Tiles.Count());
      return;
    }
    catch (const OpenCLOutOfMemoryError &)
    {
      m_Queue.Drain();
      if (!plan && refusal)
      {
        std::rethrow_exception(refusal);
      }
      if (!plan || attempt >= MostRetries)
      {
        throw;
      }
      refusal = std::current_exception();
    }
    catch (const GroupTooLarge &)
    {
      if (attempt >= MostRetries)
      {
        throw;
      }
      // Other shapes may need other temporaries.
      plan.reset();
      continue;
    }
    catch (...)
    {
      m_Queue.Drain();
      throw;
    }
    if (!turn.owns_lock())
    {
      turn.lock();
    }
    for (const Queue & lane : plan->Lanes)
    {
      lane.ReleaseSpareMemory();
    }
    // One tile cannot shrink, but gets a second try with the memory that has just been freed.
    limit = goal == Goal::WholeOutput && attempt == 0 ? limit : plan->Peak / 2;
    plan.reset();
  }
}

void Evaluator::ToHost(const NodePointer & node, const HostImage & target)
{
  this->Run(Schedule(node, {}, false),
            target.Region,
            Goal::Output,
            [&](const Plan & plan)
            {
              // An output grafted onto an input must not overwrite what later tiles, or the kernel itself, have yet to
              // read.
              const auto & steps = plan.Steps.Steps();
              const bool overlaps =
                std::any_of(steps.begin(),
                            steps.end(),
                            [&](const auto & step) {
                              return step.Source && step.Source->Host && step.Source->Host->SharesMemoryWith(target);
                            });
              const HostImage written = overlaps ? HostImage::Allocate(m_Queue, target.Pixel, target.Region) : target;
              const bool isWhole = plan.Tiles.Count() == 1;
              TileRun(*this, plan)
                .Deal(
                  [&](const Queue & lane, std::size_t tile)
                  {
                    if (!isWhole || !ComputeInBands(*m_Context, plan.Steps, written))
                    {
                      written.Download(lane, plan.Steps.Compute(lane, plan.Tiles.Tile(tile), isWhole, &written));
                    }
                  },
                  1);
              if (overlaps)
              {
                std::memcpy(target.Data.get(), written.Data.get(), target.Pixel.Bytes(target.Region));
              }
            });
}

void Evaluator::KeepWhole(Schedule whole, const Launcher & launch)
{
  const NodePointer node = whole.Root().Image;
  this->Run(std::move(whole),
            node->Region(),
            Goal::WholeOutput,
            [&](const Plan & plan)
            {
              const DeviceImage pixels = plan.Steps.Compute(m_Queue, node->Region(), true, nullptr, launch);
              m_Queue.Finish();
              node->Keep(pixels);
              node->Lease(m_Leases);
            });
}

void Evaluator::Materialize(const NodePointer & node)
{
  if (node->Acquire())
  {
    node->Lease(m_Leases);
    return;
  }
  if (Schedule whole(node, {}, false);
      FitsIn(whole.Measure(node->Region(), m_Queue.Capabilities()), m_Queue.AvailableBytes(), m_Queue.Capabilities()))
  {
    try
    {
      this->KeepWhole(std::move(whole), {});
      return;
    }
    catch (const OpenCLOutOfMemoryError &)
    {
      // The driver has less than the budget, so it goes in tiles after all.
    }
  }
  const HostImage host = HostImage::Allocate(m_Queue, node->Info().Pixel, node->Region());
  this->ToHost(node, host);
  node->Keep(host);
  node->Lease(m_Leases);
}

NodePointer Evaluator::ComputeWhole(const OperationPointer & operation, const Nodes & inputs, const Launcher & launch)
{
  NodePointer node = Node::Defer(operation, inputs);
  this->KeepWhole(Schedule(node, {}, false), launch);
  node->Detach();
  return node;
}

void Evaluator::InTiles(const OperationPointer & operation,
                        const Nodes & inputs,
                        const Box & region,
                        const std::function<void(const TileRun &)> & work)
{
  this->Run(Schedule(Node::Defer(operation, inputs), {}, true),
            region,
            Goal::Inputs,
            [&](const Plan & plan) { work(TileRun(*this, plan)); });
}
} // namespace itk::ocl::detail
