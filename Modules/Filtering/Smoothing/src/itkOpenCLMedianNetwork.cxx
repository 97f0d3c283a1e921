#include "itkOpenCLMedianNetwork.h"

#include "itkOpenCLMemoize.h"
#include "itkOpenCLText.h"

#include <map>

// A window is a stack of planes across the walking axis. Each plane is sorted once. Two neighbouring windows share all
// planes but one, so the shared ones are merged once, and each median is then picked from two sorted lists. The merges
// are Batcher's. Whatever no median depends on is left out. Where an item makes several rows, their planes share
// sorted lines in the same way.
namespace itk::ocl::detail
{
namespace
{
class Builder
{
public:
  Builder(const Extent & radius, unsigned int axis, int rows)
    : m_Radius(radius)
    , m_Axis(axis)
    , m_Rows(rows)
  {
  }

  /** Outputs `first` and `first` + 1 of each row. */
  void AddPair(int first)
  {
    const int depth = static_cast<int>(2 * m_Radius[m_Axis]);
    for (const int output : { first, first + 1 })
    {
      for (; m_Entered <= output + depth; ++m_Entered)
      {
        m_Values.push_back({ Text("ENTER(", m_Entered, ");"), {}, true });
        for (int row = 0; row < m_Rows; ++row)
        {
          this->Planes(row, m_Entered, 1);
        }
      }
      for (int row = 0; row < m_Rows; ++row)
      {
        const List shared = this->Planes(row, first + 1, depth);
        const List own = this->Planes(row, output == first ? first : output + depth, 1);
        const std::size_t median = this->Select(shared, own, (shared.size() + own.size()) / 2);
        m_Values.push_back({ Text("PUT(", output, ", ", row, ", v", median, ");"), { median }, true });
      }
    }
  }

  std::string Code()
  {
    for (auto value = m_Values.rbegin(); value != m_Values.rend(); ++value)
    {
      for (const std::size_t operand : value->Operands)
      {
        m_Values[operand].IsUsed = m_Values[operand].IsUsed || value->IsUsed;
      }
    }
    std::string code;
    for (const Value & value : m_Values)
    {
      code += value.IsUsed ? value.Statement + '\n' : "";
    }
    return code;
  }

private:
  using List = std::vector<std::size_t>;

  struct Value
  {
    std::string Statement;
    List Operands;
    bool IsUsed = false;
  };

  std::size_t Define(const std::string & expression, List operands)
  {
    m_Values.push_back({ Text("const LANES v", m_Values.size(), " = ", expression, ";"), std::move(operands) });
    return m_Values.size() - 1;
  }

  std::size_t Low(std::size_t a, std::size_t b) { return this->Define(Text("LOW(v", a, ", v", b, ")"), { a, b }); }
  std::size_t High(std::size_t a, std::size_t b) { return this->Define(Text("HIGH(v", a, ", v", b, ")"), { a, b }); }

  static List EverySecond(const List & list, std::size_t first)
  {
    List picked;
    for (std::size_t i = first; i < list.size(); i += 2)
    {
      picked.push_back(list[i]);
    }
    return picked;
  }

  List Merge(const List & a, const List & b)
  {
    if (a.empty() || b.empty())
    {
      return a.empty() ? b : a;
    }
    if (a.size() == 1 && b.size() == 1)
    {
      return { this->Low(a[0], b[0]), this->High(a[0], b[0]) };
    }
    const List even = this->Merge(EverySecond(a, 0), EverySecond(b, 0));
    const List odd = this->Merge(EverySecond(a, 1), EverySecond(b, 1));
    List merged{ even[0] };
    for (std::size_t i = 0; i < odd.size() || i + 1 < even.size(); ++i)
    {
      if (i < odd.size() && i + 1 < even.size())
      {
        merged.insert(merged.end(), { this->Low(odd[i], even[i + 1]), this->High(odd[i], even[i + 1]) });
      }
      else
      {
        merged.push_back(i < odd.size() ? odd[i] : even[i + 1]);
      }
    }
    return merged;
  }

  /** Loads and sorts `count` pixels of a window's plane, numbered with x fastest. */
  List Sorted(const Box & plane, std::int64_t first, std::int64_t count)
  {
    if (count > 1)
    {
      const List low = this->Sorted(plane, first, count / 2);
      return this->Merge(low, this->Sorted(plane, first + count / 2, count - count / 2));
    }
    std::vector<std::string> offsets;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      offsets.push_back(Text(plane.Index[axis] + first % plane.Size[axis]));
      first /= plane.Size[axis];
    }
    return { this->Define("GET(" + Join(offsets, ", ") + ")", {}) };
  }

  /** The sorted pixels of `count` planes of a row's windows. */
  List Planes(int row, int first, int count)
  {
    Box box = Box::Around(m_Radius);
    box.Index[1] += row;
    box.Index[m_Axis] += first;
    box.Size[m_Axis] = count;
    return count == 0 ? List() : this->Stacked(box);
  }

  /** A box's sorted pixels. Its layers are joined in pairs, which neighbouring windows use again. */
  List Stacked(const Box & box)
  {
    List & sorted = m_Boxes[{ box.Index, box.Size }];
    if (!sorted.empty())
    {
      return sorted;
    }
    const unsigned int axis = box.Size[m_Axis] > 1 || m_Rows == 1 ? m_Axis : 1;
    const std::int64_t count = box.Size[axis];
    if (count == 1)
    {
      return sorted = this->Sorted(box, 0, box.Pixels());
    }
    const bool startsAlone = (box.Index[axis] + m_Radius[axis]) % 2 == 0;
    Box low = box;
    low.Size[axis] = count % 2 != 0 ? (startsAlone ? 1 : count - 1) : count == 2 ? 1 : count / 4 * 2;
    Box high = box;
    high.Index[axis] += low.Size[axis];
    high.Size[axis] -= low.Size[axis];
    const List lower = this->Stacked(low);
    return sorted = this->Merge(lower, this->Stacked(high));
  }

  /** The value of this rank in two sorted lists: of all ways to take rank + 1 values from their starts, the least
   * greatest one. */
  std::size_t Select(const List & a, const List & b, std::size_t rank)
  {
    List candidates;
    for (std::size_t fromB = rank + 1 - std::min(a.size(), rank + 1); fromB <= std::min(b.size(), rank + 1); ++fromB)
    {
      const std::size_t fromA = rank + 1 - fromB;
      candidates.push_back(fromA == 0   ? b[fromB - 1]
                           : fromB == 0 ? a[fromA - 1]
                                        : this->High(a[fromA - 1], b[fromB - 1]));
    }
    for (std::size_t i = 0; i + 1 < candidates.size(); i += 2)
    {
      candidates.push_back(this->Low(candidates[i], candidates[i + 1]));
    }
    return candidates.back();
  }

  const Extent m_Radius;
  const unsigned int m_Axis;
  const int m_Rows;
  int m_Entered = 0;
  std::vector<Value> m_Values;
  std::map<std::pair<Extent, Extent>, List> m_Boxes;
};

MedianNetwork Generate(const Extent & radius, bool isStaged)
{
  MedianNetwork network;
  for (unsigned int axis = 2; axis < Axes; ++axis)
  {
    network.Axis = radius[axis] > 0 ? axis : network.Axis;
  }
  // More outputs share more planes, but make a longer program.
  const bool isSmall = Box::Around(radius).Pixels() <= 27;
  network.Outputs = isSmall ? 8 : 4;
  network.Rows = isStaged && isSmall && network.Axis == 2 ? 2 : 1;
  Builder builder(radius, network.Axis, network.Rows);
  for (int first = 0; first < network.Outputs; first += 2)
  {
    builder.AddPair(first);
  }
  network.Code = builder.Code();
  return network;
}
} // namespace

std::shared_ptr<const MedianNetwork> MedianNetwork::For(const Extent & radius, bool isStaged)
{
  return Memoize(std::pair(radius, isStaged), [&] { return Generate(radius, isStaged); });
}
} // namespace itk::ocl::detail
