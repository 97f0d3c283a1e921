#include "itkOpenCLCatalogue.h"
#include "itkOpenCLLabelTable.h"
#include "itkOpenCLLookUp.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
bool IsNaN(const Scalar & value)
{
  return std::isnan(value.As<double>());
}

/** Sorts slots by falling size, and keeps the order of equals. Only a few objects can be large, so the others, which
 * may be millions, are sorted by counting. */
void SortBySize(std::vector<std::size_t> & slots, const std::vector<std::uint64_t> & sizes)
{
  constexpr std::uint64_t large = 4096;
  const auto bucketOf = [&](std::size_t slot) { return large - std::min(sizes[slot], large); };
  std::vector<std::size_t> places(large + 2);
  for (const std::size_t slot : slots)
  {
    ++places[bucketOf(slot) + 1];
  }
  std::partial_sum(places.begin(), places.end(), places.begin());
  std::vector<std::size_t> sorted(slots.size());
  for (const std::size_t slot : slots)
  {
    sorted[places[bucketOf(slot)]++] = slot;
  }
  std::stable_sort(
    sorted.begin(), sorted.begin() + places[0], [&](std::size_t a, std::size_t b) { return sizes[a] > sizes[b]; });
  slots = std::move(sorted);
}

/** The slots of all labels but zero and NaN. */
std::vector<std::size_t> ObjectSlots(const LabelTable & table)
{
  std::vector<std::size_t> slots(table.Size());
  std::iota(slots.begin(), slots.end(), 0);
  if (!slots.empty() && IsNaN(table.Label(slots.back())))
  {
    slots.pop_back();
  }
  if (const auto background = table.Find(0))
  {
    slots.erase(slots.begin() + *background);
  }
  return slots;
}

PackedNumbers LabelsOf(const LabelTable & table, const std::vector<std::size_t> & slots)
{
  if (IsReal(table.Type()) || slots.empty())
  {
    return { table.Type(), slots.size(), [&](std::size_t i) { return table.Label(slots[i]); } };
  }
  // The keys of integers differ as they do, and are much quicker to read.
  const std::uint64_t bias = table.Keys().front() - table.Label(0).As<std::uint64_t>();
  return { table.Type(), slots.size(), [&](std::size_t i) { return table.Keys()[slots[i]] - bias; } };
}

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
    const std::vector<std::size_t> objects = ObjectSlots(table);
    std::vector<std::size_t> kept = objects;
    const auto isSmall = [&](std::size_t slot) { return table.Count(slot) < m_MinimumSize; };
    kept.erase(std::remove_if(kept.begin(), kept.end(), isSmall), kept.end());
    this->CheckCount(kept.size());
    if (m_Sorts)
    {
      SortBySize(kept, table.Counts());
    }

    std::vector<std::size_t> numbers(table.Size());
    const auto sizes = std::make_shared<std::vector<SizeValueType>>(kept.size());
    for (std::size_t rank = 0; rank < kept.size(); ++rank)
    {
      numbers[kept[rank]] = rank + 1;
      (*sizes)[rank] = table.Count(kept[rank]);
    }
    PackedNumbers values(m_Output.Pixel.Type, objects.size(), [&](std::size_t i) { return numbers[objects[i]]; });
    results.SetObject("Replacement",
                      MakeReplacement(this->Name(), this->Input(), LabelsOf(table, objects), std::move(values)));
    results.Set("NumberOfObjects", kept.size()).Set("OriginalNumberOfObjects", objects.size());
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
