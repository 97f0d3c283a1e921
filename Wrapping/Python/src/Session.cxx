#include "Session.h"

#include "FromIndexZero.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLText.h"

#include <chrono>

namespace itkcl::python
{
namespace
{
/** A deferred value is computed once it has more steps than this, or keeps this many times its own pixels alive. That
 * bounds the memory, the recursion and the fused kernels of a loop. */
constexpr std::size_t MostDeferredSteps = 32;
constexpr std::int64_t MostRetainedImages = 8;

/** Reading a launch's times takes as long as a small filter, so it is put off until so many have gathered. */
constexpr std::size_t MostEvents = 256;

bool IsOverdue(const Value & value, const Values & upstream)
{
  std::size_t steps = 0;
  std::int64_t pixels = 0;
  for (const ValuePointer & source : upstream)
  {
    steps += source->Steps;
    pixels += source->Pixels ? source->Image->Region().Pixels() : 0;
  }
  return steps > MostDeferredSteps || pixels > MostRetainedImages * value.Image->Region().Pixels();
}

HostImage Copy(const Queue & queue, const HostImage & pixels)
{
  HostImage copy = HostImage::Allocate(queue, pixels.Pixel, pixels.Region);
  std::copy_n(static_cast<const char *>(pixels.Data.get()),
              pixels.Pixel.Bytes(pixels.Region),
              static_cast<char *>(copy.Data.get()));
  return copy;
}

DeviceImage UploadCopy(const Queue & queue, const HostImage & pixels)
{
  DeviceImage image = pixels.Upload(queue, pixels.Region);
  if (Queue::IsBorrowed(image))
  {
    // A device that shares the host's memory has only wrapped the caller's array.
    const DeviceImage copy(queue, image.Pixel, image.Region);
    Block all;
    all.Count[0] = image.Pixel.Bytes(image.Region);
    queue.Copy(image, all, copy);
    image = copy;
  }
  queue.Finish();
  return image;
}
} // namespace

/** The right to touch the session's nodes. Waiting for it can be interrupted. */
class Session::Turn
{
public:
  explicit Turn(Session & session)
    : m_Lock(session.m_Turn, std::defer_lock)
  {
    if (IsTaken)
    {
      throw itk::OpenCLError(
        "itkcl cannot be called from a signal handler or a progress function while it is working.");
    }
    // This throws in a forked child, where nobody would ever unlock.
    const Queue queue(session.Context());
    while (!m_Lock.try_lock_for(std::chrono::milliseconds(50)))
    {
      session.m_Monitor("Waiting", 0);
    }
    IsTaken = true;
  }

  ~Turn() { IsTaken = false; }

private:
  static inline thread_local bool IsTaken = false;
  std::unique_lock<std::timed_mutex> m_Lock;
};

Session::Session(const std::vector<itk::OpenCLDevice> & devices, Monitor monitor)
  : m_Context(itk::OpenCLContext::New(devices))
  , m_Monitor(monitor)
{
  m_Context->SetProfiling(true);
}

void Session::SetMemoryBudget(std::uint64_t bytes)
{
  const Turn turn(*this);
  m_Context->SetMemoryBudget(bytes);
  this->Spill(m_Context->GetMemoryBudget() / 2);
  m_Context->ReleaseIdleMemory();
}

bool Session::IsWorthKeeping(const ImageInfo & info) const
{
  // Tiles are dealt to several devices only from the host.
  const Capabilities & caps = Queue(*m_Context).Capabilities();
  return m_Context->GetDevices().size() == 1 && !info.Largest.IsEmpty() &&
         info.Pixel.Bytes(info.Largest) <= std::min(m_Context->GetMemoryBudget() / 4, caps.MaximumAllocation) &&
         static_cast<std::uint64_t>(info.Largest.Pixels()) * info.Pixel.Components <= caps.MaximumElements;
}

/** If the node's pixels are somewhere, pins them and lets go of the recipe. */
bool Session::Settle(const ValuePointer & value)
{
  if (!value->Pixels && (value->Pixels = value->Image->Acquire()))
  {
    value->Image->Release();
    value->Image->Detach();
    value->Inputs.clear();
    value->Steps = 0;
    value->LastUse = ++m_Clock;
    if (m_Settled.size() == m_Settled.capacity())
    {
      const auto hasGone = [](const auto & settled) { return settled.expired(); };
      m_Settled.erase(std::remove_if(m_Settled.begin(), m_Settled.end(), hasGone), m_Settled.end());
      m_Settled.reserve(2 * m_Settled.size());
    }
    m_Settled.push_back(value);
  }
  return value->Pixels != nullptr;
}

/** Makes a value own what its node reads: some of the step's inputs, and whatever the step has computed already. */
void Session::Link(Value & value, const NodePointer & node, const Values & inputs, std::set<const Node *> & seen)
{
  ++value.Steps;
  for (const NodePointer & source : node->Inputs())
  {
    if (!seen.insert(source.get()).second)
    {
      continue;
    }
    const auto input =
      std::find_if(inputs.begin(), inputs.end(), [&](const ValuePointer & given) { return given->Image == source; });
    if (input != inputs.end())
    {
      value.Inputs.push_back(*input);
    }
    else if (const auto inner = std::make_shared<Value>(source); this->Settle(inner))
    {
      value.Inputs.push_back(inner);
    }
    else
    {
      this->Link(value, source, inputs, seen);
    }
  }
}

/** The roots and all that they are made from. Tells their nodes whether they are worth keeping. */
Values Session::Refresh(const Values & roots)
{
  Values found;
  for (Values open = roots; !open.empty();)
  {
    const ValuePointer value = open.back();
    open.pop_back();
    if (std::find(found.begin(), found.end(), value) != found.end())
    {
      continue;
    }
    found.push_back(value);
    value->LastUse = ++m_Clock;
    if (!value->Pixels && value->IsVisible)
    {
      value->Image->Hold(value->Image->Region());
    }
    else if (!this->Settle(value))
    {
      value->Image->Release();
    }
    open.insert(open.end(), value->Inputs.begin(), value->Inputs.end());
  }
  return found;
}

/** Moves pinned pixels to the host, the longest unused first, until this much of the budget is free. */
bool Session::Spill(std::uint64_t wanted)
{
  const Queue queue(*m_Context);
  if (queue.AvailableBytes() >= wanted)
  {
    return false;
  }
  Values resident;
  for (const auto & settled : m_Settled)
  {
    if (const ValuePointer value = settled.lock(); value && !value->Pixels->Host)
    {
      resident.push_back(value);
    }
  }
  std::sort(resident.begin(), resident.end(), [](const auto & a, const auto & b) { return a->LastUse < b->LastUse; });
  for (auto value = resident.begin(); value != resident.end() && queue.AvailableBytes() < wanted; ++value)
  {
    PixelRef & held = *(*value)->Pixels;
    const HostImage host = HostImage::Allocate(queue, held.Device.Pixel, held.Device.Region);
    host.Download(queue, held.Device);
    held = { {}, host };
  }
  return !resident.empty();
}

void Session::Evaluate(const std::string & label, const std::function<void(Evaluator &)> & work)
{
  Evaluator evaluator(m_Context, Poll{ m_Monitor, label }, label);
  try
  {
    WithFittingGroups([&] { work(evaluator); });
  }
  catch (...)
  {
    m_Monitor(label, std::nullopt);
    throw;
  }
  m_Monitor(label, std::nullopt);

  const std::lock_guard lock(m_UsageMutex);
  m_Usage.Tiles = std::max(m_Usage.Tiles, evaluator.TileCount());
  for (itk::OpenCLEvent & event : m_Context->TakeEvents())
  {
    m_Events.emplace_back(event.GetLabel().empty() ? label : event.GetLabel(), std::move(event));
  }
  if (m_Events.size() > MostEvents)
  {
    this->AddUpEvents();
  }
}

void Session::AddUpEvents()
{
  auto & times = m_Usage.Milliseconds;
  for (const auto & timed : std::exchange(m_Events, {}))
  {
    const std::string & name = timed.first;
    const auto known = std::find_if(times.begin(), times.end(), [&](const auto & time) { return time.first == name; });
    (known != times.end() ? *known : times.emplace_back(name, 0)).second += timed.second.GetMilliseconds();
  }
}

void Session::Use(const Values & values, const std::string & label, const std::function<void(Evaluator &)> & work)
{
  const Turn turn(*this);
  this->Refresh(values);
  this->Spill(m_Context->GetMemoryBudget() / 2);
  try
  {
    this->Evaluate(label, work);
  }
  catch (const itk::OpenCLOutOfMemoryError &)
  {
    if (!this->Spill(m_Context->GetMemoryBudget()))
    {
      throw;
    }
    this->Evaluate(label, work);
  }
}

ValuePointer Session::Take(const ImageInfo & info, const HostImage & pixels)
{
  RequireType(*m_Context, info.Pixel.Type, "An image");
  const auto value = std::make_shared<Value>(Node::Borrow(info, info.Largest, {}));
  this->Use({},
            {},
            [&](Evaluator & evaluator)
            {
              try
              {
                if (this->IsWorthKeeping(info))
                {
                  const DeviceImage image = UploadCopy(evaluator.MainQueue(), pixels);
                  value->Image->Keep(image);
                  this->Settle(value);
                  return;
                }
              }
              catch (const itk::OpenCLOutOfMemoryError &)
              {
                // The driver has less than the budget.
                evaluator.MainQueue().Drain();
              }
              value->Image->Keep(Copy(evaluator.MainQueue(), pixels));
              this->Settle(value);
            });
  return value;
}

ValuePointer Session::Apply(const Step & step, const Values & inputs, Settings & results)
{
  const auto make = [&](const Nodes & nodes, Evaluator & evaluator)
  {
    const OperationPointer operation = FromIndexZero(step, InfosOf(nodes));
    return step.Filter->Survey ? FromIndexZero(step.Surveyed(nodes, evaluator), InfosOf(nodes)) : operation;
  };
  return this->Apply(make, step.Filter->Name, inputs, results);
}

ValuePointer Session::Apply(const Maker & make, const std::string & label, const Values & inputs, Settings & results)
{
  Nodes nodes;
  for (const ValuePointer & input : inputs)
  {
    nodes.push_back(input->Image);
  }
  ValuePointer value;
  this->Use(inputs,
            label,
            [&](Evaluator & evaluator)
            {
              const OperationPointer operation = make(nodes, evaluator);
              RequireType(*m_Context, operation->Output().Pixel.Type, "The output of " + operation->Name());
              value = std::make_shared<Value>(operation->Apply(nodes, evaluator, results));
              value->Image->LabelNew(label);
              if (this->Settle(value))
              {
                return;
              }
              std::set<const Node *> seen;
              this->Link(*value, value->Image, inputs, seen);
              if (IsOverdue(*value, this->Refresh({ value })))
              {
                evaluator.Materialize(value->Image);
                this->Settle(value);
              }
            });
  return value;
}

/** Computes a value now. One too large for the device stays a recipe, so that the host need not hold it twice. */
void Session::Keep(const ValuePointer & value, Evaluator & evaluator)
{
  if (!this->Settle(value) && this->IsWorthKeeping(value->Image->Info()))
  {
    evaluator.Materialize(value->Image);
    this->Settle(value);
  }
}

void Session::Compute(const ValuePointer & value)
{
  this->Use({ value }, {}, [&](Evaluator & evaluator) { this->Keep(value, evaluator); });
}

HostImage Session::Fetch(const ValuePointer & value, const Box & region)
{
  const ImageInfo & info = value->Image->Info();
  HostImage host;
  this->Use({ value },
            {},
            [&](Evaluator & evaluator)
            {
              this->Keep(value, evaluator);
              if (value->Pixels && value->Pixels->Host && value->Pixels->Host->Region == region)
              {
                host = Copy(evaluator.MainQueue(), *value->Pixels->Host);
                return;
              }
              host = HostImage::Allocate(evaluator.MainQueue(), info.Pixel, region);
              if (!region.IsEmpty())
              {
                evaluator.ToHost(value->Image, host);
              }
            });
  return host;
}

void Session::Lend(const Values & values,
                   const std::string & label,
                   const std::function<void(const std::vector<AnyImage::Pointer> &, const Poll &)> & work)
{
  Values given;
  std::remove_copy(values.begin(), values.end(), std::back_inserter(given), nullptr);
  this->Use(given,
            label,
            [&](Evaluator & evaluator)
            {
              std::vector<AnyImage::Pointer> images;
              for (const ValuePointer & value : values)
              {
                AnyImage::Pointer & image = images.emplace_back();
                if (value)
                {
                  this->Keep(value, evaluator);
                  image = static_cast<AnyImage *>(MakeResidentImage<AnyImage>().GetPointer());
                  image->SetInfo(value->Image->Info());
                  image->SetRequestedRegionToLargestPossibleRegion();
                  dynamic_cast<Residency &>(*image).Receive(value->Image, m_Context);
                }
              }
              work(images, { m_Monitor, label });
            });
}

Session::Usage Session::Used(bool reset)
{
  const std::lock_guard lock(m_UsageMutex);
  this->AddUpEvents();
  Usage usage = m_Usage;
  usage.Counts = m_Context->GetStatistics();
  if (reset)
  {
    m_Usage = {};
    m_Context->ResetStatistics();
  }
  return usage;
}
} // namespace itkcl::python
