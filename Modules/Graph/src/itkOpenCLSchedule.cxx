#include "itkOpenCLSchedule.h"

#include <set>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** Inputs and constants in one fused kernel. Any device takes 1024 bytes of arguments. */
constexpr std::size_t MostFusedArguments = 100;

bool IsPointwise(const Schedule::Step & step)
{
  return !step.Source && step.Image->Recipe()->Pointwise() != nullptr;
}

bool IsOnDevice(const Schedule::Step & step)
{
  return step.Source && !step.Source->Host;
}

bool HoldSamePixels(const PixelRef & a, const PixelRef & b)
{
  return a.Host && b.Host && a.Host->Data == b.Host->Data && a.Host->Pixel == b.Host->Pixel &&
         a.Host->Region == b.Host->Region;
}

Box InputBox(const Schedule::Step & step, std::size_t input, const Box & output)
{
  return step.Stages.empty() ? step.Image->Recipe()->InputBox(input, output) : output;
}

DeviceImage Load(const Queue & queue, const PixelRef & source, const Box & box)
{
  return source.Host ? source.Host->Upload(queue, box) : source.Device;
}

void Launch(Queue queue,
            const Schedule::Step & step,
            const DeviceImages & inputs,
            const DeviceImage & output,
            const Evaluator::Launcher & launch)
{
  if (output.Region.IsEmpty())
  {
    return;
  }
  queue.SetLabel(step.Image->Label());
  if (launch)
  {
    launch(queue, inputs, output);
  }
  else if (step.Stages.empty())
  {
    step.Image->Recipe()->Launch(queue, inputs, output);
  }
  else
  {
    LaunchFused(queue, step.Stages, inputs, output);
  }
}
} // namespace

Schedule::Schedule(const NodePointer & root, const Leases & cuts, bool inputsOnly)
  : m_InputsOnly(inputsOnly)
{
  std::map<const Node *, std::size_t> known;
  this->Add(root, cuts, known);
  this->Fuse();
  m_LastUse.resize(m_Steps.size());
  for (std::size_t step = 0; step < m_Steps.size(); ++step)
  {
    for (const std::size_t input : m_Steps[step].Inputs)
    {
      m_LastUse[input] = step;
    }
  }
}

std::size_t Schedule::Add(const NodePointer & node, const Leases & cuts, std::map<const Node *, std::size_t> & known)
{
  if (const auto found = known.find(node.get()); found != known.end())
  {
    return found->second;
  }
  Step step;
  step.Image = node;
  step.Source = cuts.count(node) > 0 ? cuts.at(node) : node->Acquire();
  if (step.Source)
  {
    // Several filters that read one image share its upload.
    for (std::size_t other = 0; other < m_Steps.size(); ++other)
    {
      if (m_Steps[other].Source && HoldSamePixels(*m_Steps[other].Source, *step.Source))
      {
        return known[node.get()] = other;
      }
    }
  }
  else if (!node->Recipe())
  {
    throw OpenCLError(
      "The pixels of an input have been released or changed since its filter ran. Update the pipeline again.");
  }
  else
  {
    for (const NodePointer & input : node->Inputs())
    {
      step.Inputs.push_back(this->Add(input, cuts, known));
    }
  }
  m_Steps.push_back(std::move(step));
  return known[node.get()] = m_Steps.size() - 1;
}

void Schedule::Fuse()
{
  // A point-wise step joins the kernel of its readers, if they are all in one point-wise kernel.
  const std::size_t count = m_Steps.size();
  const auto isFusable = [&](std::size_t step)
  { return IsPointwise(m_Steps[step]) && !(m_InputsOnly && step + 1 == count); };
  std::vector<std::size_t> kernelOf(count);
  std::vector<std::size_t> arguments(count);
  std::vector<std::set<std::size_t>> readers(count);
  for (std::size_t step = count; step-- > 0;)
  {
    kernelOf[step] = step;
    if (isFusable(step))
    {
      const std::size_t own =
        m_Steps[step].Inputs.size() + m_Steps[step].Image->Recipe()->Pointwise()->Constants.size();
      if (readers[step].size() == 1 && isFusable(*readers[step].begin()) &&
          arguments[*readers[step].begin()] + own <= MostFusedArguments)
      {
        kernelOf[step] = *readers[step].begin();
      }
      arguments[kernelOf[step]] += own;
    }
    for (const std::size_t input : m_Steps[step].Inputs)
    {
      readers[input].insert(kernelOf[step]);
    }
  }

  std::vector<Step> fused;
  fused.reserve(count);
  std::vector<std::size_t> newNumber(count);
  for (std::size_t last = 0; last < count; ++last)
  {
    if (kernelOf[last] != last)
    {
      continue;
    }
    Step step = m_Steps[last];
    if (isFusable(last))
    {
      std::vector<std::size_t> members;
      std::vector<std::size_t> values;
      for (std::size_t member = 0; member <= last; ++member)
      {
        if (kernelOf[member] == last)
        {
          members.push_back(member);
        }
        else if (kernelOf[member] == member && readers[member].count(last) > 0)
        {
          values.push_back(member);
        }
      }
      step.Inputs = values;
      values.insert(values.end(), members.begin(), members.end());
      for (const std::size_t member : members)
      {
        Stage & stage = step.Stages.emplace_back(Stage{ m_Steps[member].Image->Recipe(), {} });
        for (const std::size_t input : m_Steps[member].Inputs)
        {
          stage.Values.push_back(
            static_cast<std::size_t>(std::find(values.begin(), values.end(), input) - values.begin()));
          if (member != last && kernelOf[input] != last && m_Steps[member].Image->IsHeld())
          {
            fused[newNumber[input]].FeedsHeldImage = true;
          }
        }
      }
    }
    for (std::size_t & input : step.Inputs)
    {
      input = newNumber[input];
    }
    newNumber[last] = fused.size();
    fused.push_back(std::move(step));
  }
  m_Steps = std::move(fused);
}

std::vector<Box> Schedule::Boxes(const Box & tile) const
{
  std::vector<Box> boxes(m_Steps.size());
  boxes.back() = tile;
  for (std::size_t number = m_Steps.size(); number-- > 0;)
  {
    const Step & step = m_Steps[number];
    for (std::size_t i = 0; i < step.Inputs.size() && !boxes[number].IsEmpty(); ++i)
    {
      boxes[step.Inputs[i]] = boxes[step.Inputs[i]].Hull(InputBox(step, i, boxes[number]));
    }
  }
  return boxes;
}

Cost Schedule::Measure(const Box & tile, const Capabilities & caps) const
{
  const std::vector<Box> boxes = this->Boxes(tile);
  Cost cost;
  const auto buffer = [&](std::uint64_t bytes)
  {
    cost.LargestBuffer = std::max(cost.LargestBuffer, bytes);
    return Queue::Charge(bytes);
  };
  const auto image = [&](PixelFormat pixel, const Box & box)
  {
    cost.MostScalars = std::max(cost.MostScalars, static_cast<std::uint64_t>(box.Pixels()) * pixel.Components);
    cost.Work += static_cast<double>(pixel.Bytes(box));
    return buffer(pixel.Bytes(box));
  };

  std::vector<std::uint64_t> held(m_Steps.size());
  std::uint64_t live = 0;
  for (std::size_t number = 0; number < m_Steps.size(); ++number)
  {
    const Step & step = m_Steps[number];
    const Box & box = boxes[number];
    const bool isRoot = number + 1 == m_Steps.size();
    const bool needsNoBuffer = IsOnDevice(step) ? !isRoot || box == step.Source->Device.Region : isRoot && m_InputsOnly;
    held[number] = needsNoBuffer ? 0 : image(step.Image->Info().Pixel, box);
    live += held[number];

    std::uint64_t temporaries = 0;
    std::uint64_t inputs = 0;
    std::uint64_t crops = 0;
    for (std::size_t i = 0; i < step.Inputs.size() && !box.IsEmpty(); ++i)
    {
      const Step & input = m_Steps[step.Inputs[i]];
      const Box wanted = InputBox(step, i, box);
      const std::uint64_t bytes = image(input.Image->Info().Pixel, wanted);
      inputs += bytes;
      crops += wanted == (IsOnDevice(input) ? input.Source->Device.Region : boxes[step.Inputs[i]]) ? 0 : bytes;
    }
    if (!step.Source && !box.IsEmpty())
    {
      for (const std::uint64_t bytes : step.Stages.empty()
                                         ? step.Image->Recipe()->Temporaries(box, caps)
                                         : FusedTemporaries(step.Stages, step.Inputs.size(), box, caps))
      {
        temporaries += buffer(bytes);
      }
    }
    cost.Peak = std::max(cost.Peak, live + crops + temporaries);
    cost.RootPeak = held[number] + inputs + temporaries;
    for (const std::size_t input : step.Inputs)
    {
      live -= m_LastUse[input] == number ? std::exchange(held[input], 0) : 0;
    }
  }
  return cost;
}

DeviceImages Schedule::Gather(const Queue & queue, std::size_t step, const Box & box, DeviceImages & images) const
{
  const std::vector<std::size_t> & sources = m_Steps[step].Inputs;
  DeviceImages inputs;
  for (std::size_t i = 0; i < sources.size() && !box.IsEmpty(); ++i)
  {
    inputs.push_back(images[sources[i]].Cropped(queue, InputBox(m_Steps[step], i, box)));
  }
  for (const std::size_t source : sources)
  {
    if (m_LastUse[source] == step)
    {
      images[source] = {};
    }
  }
  return inputs;
}

DeviceImages Schedule::ComputeInputs(const Queue & queue, const Box & tile, bool keep) const
{
  const std::vector<Box> boxes = this->Boxes(tile);
  const std::size_t root = m_Steps.size() - 1;
  DeviceImages images(root);
  for (std::size_t number = 0; number < root; ++number)
  {
    const Step & step = m_Steps[number];
    if (step.Source)
    {
      images[number] = Load(queue, *step.Source, boxes[number]);
    }
    else
    {
      const DeviceImages inputs = this->Gather(queue, number, boxes[number], images);
      images[number] = DeviceImage(queue, step.Image->Info().Pixel, boxes[number]);
      Launch(queue, step, inputs, images[number], {});
    }
    if (keep && step.IsWorthKeeping() && boxes[number].Contains(step.Image->Region()) &&
        !Queue::IsBorrowed(images[number]))
    {
      step.Image->Keep(images[number]);
    }
  }
  return this->Gather(queue, root, tile, images);
}

DeviceImage Schedule::Compute(
  const Queue & queue, const Box & tile, bool keep, const HostImage * target, const Evaluator::Launcher & launch) const
{
  const Step & root = this->Root();
  if (root.Source)
  {
    return Load(queue, *root.Source, tile).Cropped(queue, tile);
  }
  const DeviceImages inputs = this->ComputeInputs(queue, tile, keep);
  DeviceImage output =
    target != nullptr ? target->AllocateFor(queue, tile) : DeviceImage(queue, root.Image->Info().Pixel, tile);
  Launch(queue, root, inputs, output, launch);
  return output;
}
} // namespace itk::ocl::detail
