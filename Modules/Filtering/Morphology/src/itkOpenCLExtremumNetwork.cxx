#include "itkOpenCLExtremumNetwork.h"

#include <string_view>

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t LargestRadius = 15;
constexpr std::int64_t LargestPlane = 225;
constexpr std::int64_t MostValues = 1500;

unsigned int WalkedAxis(const Extent & radius)
{
  return radius[3] > 0 ? 3 : radius[2] > 0 ? 2 : 1;
}

bool MayFit(const Extent & radius)
{
  Extent plane = radius;
  plane[WalkedAxis(radius)] = 0;
  return *std::max_element(radius.begin(), radius.end()) <= LargestRadius &&
         Box::Around(plane).Pixels() <= LargestPlane;
}

/** Writes each distinct expression once. It runs on every update, so it works on numbers and uses no streams. */
class Writer
{
public:
  /** The number of a variable, from 1; 0 for none. */
  using Value = std::int64_t;

  Value Pick(Value a, Value b)
  {
    if (a == 0)
    {
      return b;
    }
    Value & value = m_Picks[{ a, b }];
    if (value == 0)
    {
      value = ++Values;
      this->Write("const LANES v# = PICK(v#, v#);", { value, a, b });
    }
    return value;
  }

  /** Grows from the middle, so that the runs of a symmetric element build on each other. */
  Value Run(const Extent & start, std::int64_t length)
  {
    Value & value = m_Runs[{ start, length }];
    if (value == 0 && length == 1)
    {
      value = ++Values;
      this->Write("const LANES v# = GET(#, #, #, #);", { value, start[0], start[1], start[2], start[3] });
    }
    else if (value == 0)
    {
      const auto from = [&](std::int64_t x) { return Extent{ start[0] + x, start[1], start[2], start[3] }; };
      value = length > 2 ? this->Run(from(1), length - 2) : 0;
      value = this->Pick(value, this->Run(start, 1));
      value = this->Pick(value, this->Run(from(length - 1), 1));
    }
    return value;
  }

  /** A line, with the next number in place of each '#'. */
  void Write(std::string_view pattern, std::initializer_list<std::int64_t> numbers)
  {
    for (const std::int64_t number : numbers)
    {
      const std::size_t mark = pattern.find('#');
      Code.append(pattern.substr(0, mark)).append(std::to_string(number));
      pattern.remove_prefix(mark + 1);
    }
    Code.append(pattern).push_back('\n');
  }

  std::string Code;
  Value Values = 0;

private:
  std::map<std::pair<Value, Value>, Value> m_Picks;
  std::map<std::pair<Extent, std::int64_t>, Value> m_Runs;
};

/** Folds the current plane into one row's partial results. The one at `depth` has seen the element's planes up to that
 * depth, and moves on by one with each step. */
void WriteRow(Writer & writer, const ElementRuns & runs, unsigned int axis, std::int64_t reach, std::int64_t row)
{
  std::map<std::int64_t, Writer::Value> planes;
  for (const ElementRun & run : runs)
  {
    Extent start = run.Start;
    start[axis] = 0;
    start[1] += row;
    Writer::Value & plane = planes[run.Start[axis] + reach];
    plane = writer.Pick(plane, writer.Run(start, run.Length));
  }
  const auto [first, firstPlane] = *planes.begin();
  for (std::int64_t depth = 2 * reach; depth > first; --depth)
  {
    if (planes.count(depth) == 0)
    {
      writer.Write("partial[#][#] = partial[#][#];", { row, depth, row, depth - 1 });
    }
    else
    {
      writer.Write("partial[#][#] = PICK(partial[#][#], v#);", { row, depth, row, depth - 1, planes[depth] });
    }
  }
  writer.Write("partial[#][#] = v#;", { row, first, firstPlane });
  writer.Write("PUT(#, partial[#][#])", { row, row, 2 * reach });
}
} // namespace

std::optional<ExtremumNetwork> ExtremumNetwork::For(const Extent & radius, const ElementRuns & runs, ScalarType type)
{
  if (!MayFit(radius))
  {
    return std::nullopt;
  }
  ExtremumNetwork network;
  network.Axis = WalkedAxis(radius);
  if (network.Axis > 1 && radius[1] > 0)
  {
    // Rows share their reads, but each needs its own registers.
    network.Rows = (std::max(radius[1], radius[network.Axis]) <= 4 ? 4 : 2) / (SizeOf(type) == 8 ? 2 : 1);
  }
  Writer writer;
  for (std::int64_t row = 0; row < network.Rows; ++row)
  {
    WriteRow(writer, runs, network.Axis, radius[network.Axis], row);
  }
  network.Code = std::move(writer.Code);
  return writer.Values <= MostValues ? std::optional(network) : std::nullopt;
}
} // namespace itk::ocl::detail
