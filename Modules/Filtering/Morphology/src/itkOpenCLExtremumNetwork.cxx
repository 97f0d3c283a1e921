#include "itkOpenCLExtremumNetwork.h"

#include "itkOpenCLMemoize.h"

#include <string_view>

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t LargestRadius = 15;
constexpr std::int64_t MostValues = 3000;

/** Writes each distinct expression once. */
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
      this->Write("const LANES v# = GET(#, #);", { value, start[0], start[1] });
    }
    else if (value == 0)
    {
      const auto from = [&](std::int64_t x) { return Extent{ start[0] + x, start[1], 0, 0 }; };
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

/** The extremum of the current plane under each of the element's planes, by depth. */
using Planes = std::map<std::int64_t, Writer::Value>;

/** Folds the current plane into one row's partial results. The one at `depth` has seen the element's planes up to that
 * depth, and moves on by one with each step. */
void WriteRow(Writer & writer, const Planes & planes, std::int64_t reach, std::int64_t row)
{
  const auto [first, firstPlane] = *planes.begin();
  for (std::int64_t depth = 2 * reach; depth > first; --depth)
  {
    if (planes.count(depth) == 0)
    {
      writer.Write("partial[#][#] = partial[#][#];", { row, depth, row, depth - 1 });
    }
    else
    {
      writer.Write("partial[#][#] = PICK(partial[#][#], v#);", { row, depth, row, depth - 1, planes.at(depth) });
    }
  }
  writer.Write("partial[#][#] = v#;", { row, first, firstPlane });
}

std::shared_ptr<const ExtremumNetwork> Generate(const Extent & radius, const ElementRuns & runs, std::int64_t rows)
{
  // The input's rows come one by one, so that few values are alive at a time.
  Writer writer;
  std::vector<Planes> planes(rows);
  for (std::int64_t y = -radius[1]; y < rows + radius[1] && writer.Values <= MostValues; ++y)
  {
    for (const ElementRun & run : runs)
    {
      if (const std::int64_t row = y - run.Start[1]; row >= 0 && row < rows)
      {
        Writer::Value & plane = planes[row][run.Start[2] + radius[2]];
        plane = writer.Pick(plane, writer.Run({ run.Start[0], y, 0, 0 }, run.Length));
      }
    }
  }
  if (writer.Values > MostValues)
  {
    return nullptr;
  }
  for (std::int64_t row = 0; row < rows; ++row)
  {
    WriteRow(writer, planes[row], radius[2], row);
  }
  return std::make_shared<ExtremumNetwork>(ExtremumNetwork{ rows, std::move(writer.Code) });
}
} // namespace

std::shared_ptr<const ExtremumNetwork> ExtremumNetwork::For(const Extent & radius,
                                                            const ElementRuns & runs,
                                                            ScalarType type)
{
  if (radius[3] > 0 || *std::max_element(radius.begin(), radius.end()) > LargestRadius)
  {
    return nullptr;
  }
  // Rows share their reads, but each needs its own registers.
  const std::int64_t shallow = SizeOf(type) == 4 ? 3 : 1;
  const std::int64_t rows = (radius[2] <= shallow ? 8 : radius[2] <= 4 ? 4 : 2) / (SizeOf(type) == 8 ? 2 : 1);
  std::vector<std::int64_t> key{ rows, radius[1], radius[2] };
  for (const ElementRun & run : runs)
  {
    key.insert(key.end(), { run.Start[0], run.Start[1], run.Start[2], run.Length });
  }
  return *Memoize(key, [&] { return Generate(radius, runs, rows); });
}
} // namespace itk::ocl::detail
