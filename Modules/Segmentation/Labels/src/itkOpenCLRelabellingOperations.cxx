#include "itkOpenCLCatalogue.h"
#include "itkOpenCLLabelTable.h"
#include "itkOpenCLLookUp.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
bool IsNaN(const Scalar & value)
{
  return std::isnan(value.As<double>());
}

/** The slots of all labels but zero and NaN. There may be millions, so they are not listed. */
class ObjectSlots
{
public:
  explicit ObjectSlots(const LabelTable & table)
    : m_Background(table.Find(0).value_or(table.Size()))
    , m_Size(table.Size() - (m_Background < table.Size() ? 1 : 0))
  {
    m_Size -= m_Size > 0 && IsNaN(table.Label(table.Size() - 1)) ? 1 : 0;
  }

  std::size_t Size() const { return m_Size; }
  std::size_t operator[](std::size_t object) const { return object + (object >= m_Background ? 1 : 0); }

private:
  std::size_t m_Background;
  std::size_t m_Size;
};

PackedNumbers LabelsOf(const LabelTable & table, const ObjectSlots & slots)
{
  if (IsReal(table.Type()) || slots.Size() == 0)
  {
    return { table.Type(), slots.Size(), [&](std::size_t i) { return table.Label(slots[i]); } };
  }
  // The keys of integers differ as they do, and are much quicker to read.
  const std::uint64_t bias = table.Keys().front() - table.Label(0).As<std::uint64_t>();
  return { table.Type(), slots.Size(), [&](std::size_t i) { return table.Keys()[slots[i]] - bias; } };
}

/** Ranks objects by falling size, and equals in the order in which they come. Only a few objects can be large, so the
 * others are sorted by counting. */
class SizeRanks
{
public:
  void Add(std::uint64_t size) { ++(size < Small ? m_Small[size] : m_Large[size]); }

  /** Ends the adding. */
  void Settle()
  {
    std::size_t rank = 0;
    for (auto & entry : m_Large)
    {
      rank += std::exchange(entry.second, rank);
    }
    std::for_each(m_Small.rbegin(), m_Small.rend(), [&](std::size_t & count) { rank += std::exchange(count, rank); });
  }

  std::size_t Take(std::uint64_t size) { return (size < Small ? m_Small[size] : m_Large[size])++; }

private:
  static constexpr std::uint64_t Small = 4096;
  /** For each size: at first its number of objects, and then its next rank. */
  std::vector<std::size_t> m_Small = std::vector<std::size_t>(Small);
  std::map<std::uint64_t, std::size_t, std::greater<>> m_Large;
};

class RelabelComponent : public SurveyingOperation
{
public:
  explicit RelabelComponent(const Call & call)
    : SurveyingOperation(call)
    , m_MinimumSize(call.Parameters.Integer("MinimumObjectSize"))
    , m_Sorts(call.Parameters.Flag("SortByObjectSize"))
  {
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Reducer pixels(evaluator, inputs[0]);
    const LabelTable table = LabelTable::Of(pixels);
    const ObjectSlots objects(table);
    SizeRanks ranks;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < objects.Size(); ++i)
    {
      if (const std::uint64_t size = table.Count(objects[i]); size >= m_MinimumSize)
      {
        ranks.Add(m_Sorts ? size : 0);
        ++kept;
      }
    }
    this->CheckCount(kept);
    ranks.Settle();

    const auto sizes = std::make_shared<std::vector<SizeValueType>>(kept);
    PackedNumbers values(m_Output.Pixel.Type,
                         objects.Size(),
                         [&](std::size_t i) -> std::size_t
                         {
                           const std::uint64_t size = table.Count(objects[i]);
                           if (size < m_MinimumSize)
                           {
                             return 0;
                           }
                           const std::size_t rank = ranks.Take(m_Sorts ? size : 0);
                           (*sizes)[rank] = size;
                           return rank + 1;
                         });
    results.SetObject("Replacement",
                      MakeReplacement(this->Name(), this->Input(), LabelsOf(table, objects), std::move(values)));
    results.Set("NumberOfObjects", kept).Set("OriginalNumberOfObjects", objects.Size());
    results.SetObject("SizeOfObjectsInPixels", sizes);
    return this->Map(pixels.Image(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    return Node::Defer(results.Object<OperationPointer>("Replacement"), { input });
  }

  void CheckCount(std::size_t count) const
  {
    const ScalarType type = m_Output.Pixel.Type;
    const Scalar most = type == ScalarType::Float ? Scalar(1 << 24) : Scalar::Highest(type);
    if (most < Scalar(count))
    {
      throw OpenCLError(Text(this->Name(),
                             ": ",
                             count,
                             " objects remain, but the output type ",
                             UserName(type),
                             " numbers at most ",
                             most.ToString(),
                             ". Choose a wider output type, or a larger MinimumObjectSize."));
    }
  }

  std::uint64_t m_MinimumSize;
  bool m_Sorts;
};

/** From "1:5,2:0". */
std::map<Scalar, Scalar> ParseChanges(const Call & call)
{
  const std::string & text = call.Parameters.String("ChangeMap");
  const auto reject = [&](const std::string & cause)
  { return OpenCLArgumentError(Text(call.Name, ": ChangeMap=", text, " is not valid. ", cause)); };
  const auto parse = [&](const std::string & word, ScalarType type, const char * image)
  {
    const auto number = Scalar::Parse(Join(Words(word), " "));
    if (!number || !number->FitsIn(type))
    {
      throw reject(Text("\"", word, "\" is not a value of the ", image, ", which is ", UserName(type), "."));
    }
    return number->CastTo(type);
  };
  std::map<Scalar, Scalar> changes;
  for (const std::string & change : Split(text, ','))
  {
    const std::vector<std::string> sides = Split(change, ':');
    if (sides.size() != 2)
    {
      throw reject("Write pairs of an old and a new label, such as 1:5,2:0.");
    }
    const Scalar original = parse(sides[0], call.Inputs[0].Pixel.Type, "input");
    if (IsNaN(original) || !changes.emplace(original, parse(sides[1], call.OutputType, "output")).second)
    {
      throw reject(IsNaN(original) ? "NaN equals no pixel." : Text("It changes ", sides[0], " twice."));
    }
  }
  return changes;
}

OperationPointer MakeChangeLabel(const Call & call)
{
  // The ITK filter gives its map as these two lists.
  const bool isListed = call.Parameters.Has("Originals");
  Settings::Numbers keys = isListed ? call.Parameters.List("Originals") : Settings::Numbers();
  Settings::Numbers values = isListed ? call.Parameters.List("Replacements") : Settings::Numbers();
  if (call.Parameters.Has("ChangeMap"))
  {
    for (const auto & [key, value] : ParseChanges(call))
    {
      keys.push_back(key);
      values.push_back(value);
    }
  }
  return MakeReplacement(call.Name, call.Inputs[0], { call.Inputs[0].Pixel.Type, keys }, { call.OutputType, values });
}
} // namespace

void DescribeRelabellingOperations(Catalogue & catalogue)
{
  catalogue
    .Add("Segmentation",
         "RelabelComponent",
         "Numbers the non-zero labels from 1, the largest object first, and removes small objects.",
         { Parameter("MinimumObjectSize", Parameter::Integer, "0", "Objects of fewer pixels become 0.").Within(0, 1e18),
           { "SortByObjectSize", Parameter::Flag, "true", "Whether to order by size, and not by the old labels." } },
         MakeOperation<RelabelComponent>)
    .ExampleOn("labels", "MinimumObjectSize=20")
    .Example("SortByObjectSize=false")
    .GivesLabels = true;
  catalogue
    .Add("Segmentation",
         "ChangeLabel",
         "Replaces some labels, all at once, and keeps the others.",
         { { "ChangeMap", Parameter::String, "", "Pairs of an old and a new label, such as 1:5,2:0." } },
         MakeChangeLabel)
    .ExampleOn("labels", "ChangeMap=1:5,5:1,3:0,100:2")
    .Hiding("Originals Replacements")
    .SpanningTime()
    .GivesLabels = true;
}
} // namespace itk::ocl::detail
