#include "itkOpenCLMedianNetwork.h"

#include "itkOpenCLText.h"

#include <map>
#include <mutex>

// A window is a stack of planes across the walking axis. Each plane is sorted once. Two neighbouring windows share all
// planes but one, so the shared ones are merged once, and each median is then picked from two sorted lists. The merges
// are Batcher's. Whatever no median depends on is left out.
namespace itk::ocl::detail
{
namespace
{
class Builder
{
public:
  Builder(const Extent & radius, unsigned int axis)
    : m_Radius(radius)
    , m_Axis(axis)
  {
  }

  /** Outputs `first` and `first` + 1. */
  void AddPair(int first)
  {
    const int depth = static_cast<int>(2 * m_Radius[m_Axis]);
    const List shared = this->Planes(first + 1, depth);
    for (const int output : { first, first + 1 })
    {
      const List own = this->Planes(output == first ? first : output + depth, 1);
      const std::size_t median = this->Select(shared, own, (shared.size() + own.size()) / 2);
      m_Values.push_back({ Text("PUT(", output, ", v", median, ");"), { median }, true });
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

  /** The sorted pixels of `count` planes. They are joined in pairs, which later windows use again. */
  List Planes(int first, int count)
  {
    List & sorted = m_Planes[{ first, count }];
    if (sorted.empty() && count == 1)
    {
      Box plane = Box::Around(m_Radius);
      plane.Index[m_Axis] += first;
      plane.Size[m_Axis] = 1;
      sorted = this->Sorted(plane, 0, plane.Pixels());
    }
    else if (sorted.empty() && count > 1)
    {
      const int half = count == 2 ? 1 : count / 4 * 2;
      const List low = this->Planes(first, half);
      sorted = this->Merge(low, this->Planes(first + half, count - half));
    }
    return sorted;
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
  std::vector<Value> m_Values;
  std::map<std::pair<int, int>, List> m_Planes;
};

MedianNetwork Generate(const Extent & radius)
{
  MedianNetwork network;
  for (unsigned int axis = 2; axis < Axes; ++axis)
  {
    network.Axis = radius[axis] > 0 ? axis : network.Axis;
  }
  // More outputs share more planes, but make a longer program.
  network.Outputs = Box::Around(radius).Pixels() <= 27 ? 8 : 4;
  Builder builder(radius, network.Axis);
  for (int first = 0; first < network.Outputs; first += 2)
  {
    builder.AddPair(first);
  }
  network.Code = builder.Code();
  return network;
}
} // namespace

const MedianNetwork & MedianNetwork::For(const Extent & radius)
{
  static std::mutex mutex;
  static auto * const networks = new std::map<Extent, MedianNetwork>;
  const std::lock_guard lock(mutex);
  const auto known = networks->find(radius);
  return known != networks->end() ? known->second : networks->emplace(radius, Generate(radius)).first->second;
}
} // namespace itk::ocl::detail
