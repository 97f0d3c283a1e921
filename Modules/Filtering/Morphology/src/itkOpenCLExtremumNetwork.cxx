#include "itkOpenCLExtremumNetwork.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t LargestRadius = 15;
constexpr std::int64_t LargestPlane = 225;
constexpr std::size_t MostValues = 1500;

unsigned int WalkedAxis(const Extent & radius)
{
  return radius[3] > 0 ? 3 : radius[2] > 0 ? 2 : 1;
}

/** Writes each distinct expression once. An empty name stands for no value. */
class Writer
{
public:
  std::string Pick(const std::string & a, const std::string & b)
  {
    return a.empty() ? b : this->Name("PICK(" + a + ", " + b + ")");
  }

  /** Grows from the middle, so that the runs of a symmetric element build on each other. */
  std::string Run(const Extent & start, std::int64_t length)
  {
    std::string value;
    for (std::int64_t inset = (length - 1) / 2; inset >= 0; --inset)
    {
      value = this->Pick(value, this->Get(start, inset));
      value = 2 * inset + 1 == length ? value : this->Pick(value, this->Get(start, length - 1 - inset));
    }
    return value;
  }

  std::size_t Values() const { return m_Names.size(); }

  std::string Code;

private:
  std::string Get(const Extent & start, std::int64_t x)
  {
    return this->Name("GET(" + std::to_string(start[0] + x) + ", " + std::to_string(start[1]) + ", " +
                      std::to_string(start[2]) + ", " + std::to_string(start[3]) + ")");
  }

  const std::string & Name(const std::string & expression)
  {
    const auto [entry, isNew] = m_Names.try_emplace(expression, "v" + std::to_string(m_Names.size()));
    if (isNew)
    {
      Code += "const LANES " + entry->second + " = " + expression + ";\n";
    }
    return entry->second;
  }

  std::map<std::string, std::string> m_Names;
};

/** Folds the current plane into one row's partial results. The one at `depth` has seen the element's planes up to that
 * depth, and moves on by one with each step. */
void WriteRow(Writer & writer, const ElementRuns & runs, unsigned int axis, std::int64_t reach, std::int64_t row)
{
  std::map<std::int64_t, std::string> planes;
  for (const ElementRun & run : runs)
  {
    Extent start = run.Start;
    start[axis] = 0;
    start[1] += row;
    std::string & plane = planes[run.Start[axis] + reach];
    plane = writer.Pick(plane, writer.Run(start, run.Length));
  }
  const std::int64_t first = planes.begin()->first;
  for (std::int64_t depth = 2 * reach; depth >= first; --depth)
  {
    const std::string before = Text("partial[", row, "][", depth - 1, "]");
    const std::string & plane = planes[depth];
    const std::string value = depth == first ? plane : plane.empty() ? before : Text("PICK(", before, ", ", plane, ")");
    writer.Code += Text("partial[", row, "][", depth, "] = ", value, ";\n");
  }
  writer.Code += Text("PUT(", row, ", partial[", row, "][", 2 * reach, "])\n");
}
} // namespace

bool ExtremumNetwork::MayFit(const Extent & radius)
{
  Extent plane = radius;
  plane[WalkedAxis(radius)] = 0;
  return *std::max_element(radius.begin(), radius.end()) <= LargestRadius &&
         Box{ {}, { 1, 1, 1, 1 } }.Padded(plane).Pixels() <= LargestPlane;
}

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
  return writer.Values() <= MostValues ? std::optional(network) : std::nullopt;
}
} // namespace itk::ocl::detail
