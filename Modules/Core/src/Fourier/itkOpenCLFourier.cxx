#include "itkOpenCLFourier.h"

#include "itkMath.h"
#include "itkOpenCLFftPlan.h"
#include "itkOpenCLMemoize.h"

#include <numeric>
#include <tuple>

namespace itk::ocl::detail
{
namespace
{

bool IsSmooth(std::int64_t length, std::int64_t greatestPrime)
{
  for (std::int64_t factor = 2; factor <= greatestPrime && length > greatestPrime; ++factor)
  {
    while (length % factor == 0)
    {
      length /= factor;
    }
  }
  return length <= greatestPrime;
}

bool TakesSums(const FourierLines & lines, const Capabilities & caps)
{
  return lines.BySums || lines.Length() == 1 || caps.MaximumGroupSize < 128 || caps.LocalMemory < 16 << 10;
}

std::uint64_t ComplexBytes(const FourierLines & lines, std::int64_t values)
{
  return 2 * SizeOf(lines.Type) * static_cast<std::uint64_t>(values);
}

/** Whether a real transform goes by way of a complex one. VkFFT's own takes only some long or prime lengths. */
bool GoesThroughComplex(const FourierLines & lines, const Capabilities & caps)
{
  return lines.HasRealSide() && (lines.TakesBluestein() ||
                                 ComplexBytes(lines, lines.Length() + lines.Length() / 2) > FftPlan::LocalBytes(caps) ||
                                 lines.Length() > 4 * static_cast<std::int64_t>(caps.MaximumGroupSize));
}

FourierLines AsComplex(FourierLines lines)
{
  lines.Way = lines.Way == FourierLines::RealToHalf ? FourierLines::Forward : FourierLines::Backward;
  return lines;
}

std::int64_t OutputValues(const FourierLines & lines)
{
  return lines.Way == FourierLines::RealToHalf ? lines.Values() / lines.Length() * (lines.Length() / 2 + 1)
                                               : lines.Values();
}

KernelSource SumsSource(const FourierLines & lines)
{
  return { "FourierSums", OpenCLDefines().SetType("WORK", lines.Type) };
}

void RunSums(const Queue & queue, const FourierLines & lines, const OpenCLBuffer & input, const OpenCLBuffer & output)
{
  const std::int64_t length = lines.Length();
  std::vector<double> turns;
  for (std::int64_t i = 0; i < length; ++i)
  {
    const double angle = 2 * Math::pi * static_cast<double>(i) / static_cast<double>(length);
    // Quarter turns are exact, so that what is real stays so.
    const auto exact = [&](double value) { return 4 * i % length == 0 ? std::round(value) : value; };
    turns.insert(turns.end(), { exact(std::cos(angle)), exact(std::sin(angle)) });
  }
  KernelSource source = SumsSource(lines);
  source.ItemsPerLaunch = (std::size_t{ 1 } << 33) / length;
  const auto count = static_cast<cl_int>(OutputValues(lines));
  queue.Kernel(source, "fourierSums")(count,
                                      input,
                                      output,
                                      queue.RealTable(turns, lines.Type),
                                      static_cast<cl_int>(lines.Way),
                                      static_cast<cl_int>(lines.Stride()),
                                      static_cast<cl_int>(length),
                                      count);
}

void RunPlan(const Queue & queue, const FourierLines & lines, const OpenCLBuffer & input, const OpenCLBuffer & output)
{
  const Capabilities & caps = queue.Capabilities();
  const auto plan =
    Memoize(std::tuple(
              lines.Way, lines.Type, lines.Size, lines.Axis, lines.PairsLines, caps.LocalMemory, caps.MaximumGroupSize),
            [&] { return FftPlan::For(lines, caps); });
  std::vector<OpenCLBuffer> buffers{ input, output };
  for (auto buffer = plan->Buffers.begin() + 2; buffer != plan->Buffers.end(); ++buffer)
  {
    buffers.push_back(buffer->Bytes == 0         ? OpenCLBuffer()
                      : buffer->Contents.empty() ? queue.Allocate(buffer->Bytes)
                                                 : queue.Table(buffer->Contents.data(), buffer->Bytes));
  }
  for (const FftPlan::Step & step : plan->Steps)
  {
    std::vector<OpenCLArgument> arguments;
    arguments.reserve(step.Arguments.size());
    for (const std::size_t buffer : step.Arguments)
    {
      arguments.emplace_back(buffers[buffer]);
    }
    queue.Kernel(step.Source, step.Name).Launch(step.Items, arguments);
  }
}
} // namespace

bool FourierLines::IsLittleWork(std::int64_t values, std::int64_t length, const Capabilities & caps)
{
  return values <= (caps.IsCpu ? 1 << 23 : 1 << 26) / std::max<std::int64_t>(length, 1);
}

std::int64_t FourierLines::SmoothLength(std::int64_t length, std::int64_t greatestPrime)
{
  while (!IsSmooth(length, greatestPrime))
  {
    ++length;
  }
  return length;
}

bool FourierLines::TakesBluestein() const
{
  return !IsSmooth(this->Length(), 13);
}

std::int64_t FourierLines::Stride() const
{
  return std::accumulate(Size.begin(), Size.begin() + Axis, std::int64_t{ 1 }, std::multiplies<>());
}

std::vector<std::uint64_t> FourierLines::Temporaries(const Capabilities & caps) const
{
  if (TakesSums(*this, caps))
  {
    return { ComplexBytes(*this, this->Length()) };
  }
  if (GoesThroughComplex(*this, caps))
  {
    std::vector<std::uint64_t> sizes = AsComplex(*this).Temporaries(caps);
    sizes.insert(sizes.end(), 2, ComplexBytes(*this, this->Values()));
    return sizes;
  }
  // Bluestein's lines are at least twice as long, and need more tables. A line that local memory cannot hold takes
  // several passes.
  const bool isPadded = this->TakesBluestein();
  const std::int64_t length = isPadded ? SmoothLength(2 * this->Length() - 1, 2) : this->Length();
  std::vector<std::uint64_t> sizes(isPadded ? 8 : 4, ComplexBytes(*this, length));
  if (2 * ComplexBytes(*this, this->Stride() > 1 ? 4 * length : length) > FftPlan::LocalBytes(caps) &&
      !this->HasRealSide())
  {
    sizes.push_back(ComplexBytes(*this, this->Values() / this->Length() * length));
  }
  return sizes;
}

void FourierLines::Run(const Queue & queue, const OpenCLBuffer & input, const OpenCLBuffer & output) const
{
  if (TakesSums(*this, queue.Capabilities()))
  {
    RunSums(queue, *this, input, output);
  }
  else if (GoesThroughComplex(*this, queue.Capabilities()))
  {
    const OpenCLBuffer before = queue.Allocate(ComplexBytes(*this, this->Values()));
    const OpenCLBuffer after = queue.Allocate(before.GetSize());
    const auto convert = [&](const char * name, std::int64_t count, const OpenCLBuffer & from, const OpenCLBuffer & to)
    {
      queue.Kernel(SumsSource(*this), name)(
        count, from, to, static_cast<cl_int>(Way), static_cast<cl_int>(this->Length()), static_cast<cl_int>(count));
    };
    convert("toWholeLines", this->Values(), input, before);
    RunPlan(queue, AsComplex(*this), before, after);
    convert("fromWholeLines", OutputValues(*this), after, output);
  }
  else
  {
    RunPlan(queue, *this, input, output);
  }
}
} // namespace itk::ocl::detail
