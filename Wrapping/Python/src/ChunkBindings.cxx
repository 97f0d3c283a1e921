// Steps on images that Dask holds in chunks.

#include "Bindings.h"
#include "ChunkedSteps.h"
#include "StagedStep.h"
#include "itkOpenCLLabelMeasures.h"
#include "itkOpenCLMeasureNodes.h"
#include "itkOpenCLText.h"

namespace itkcl::python
{
namespace
{
using WordsIn = nb::ndarray<const std::uint64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

std::vector<ImageInfo> ToInfos(const std::vector<Layout> & layouts)
{
  std::vector<ImageInfo> infos;
  std::transform(layouts.begin(), layouts.end(), std::back_inserter(infos), ToInfo);
  return infos;
}

std::vector<StagedStep::Words> ToWords(const std::vector<WordsIn> & arrays)
{
  std::vector<StagedStep::Words> words;
  words.reserve(arrays.size());
  for (const WordsIn & array : arrays)
  {
    words.emplace_back(array.data(), array.data() + array.size());
  }
  return words;
}

nb::bytes ToBytes(const StagedStep::Words & words)
{
  return nb::bytes(words.data(), words.size() * sizeof(std::uint64_t));
}

std::vector<Region> ToRegions(const std::vector<Box> & boxes, const std::vector<ImageInfo> & images)
{
  std::vector<Region> regions;
  regions.reserve(boxes.size());
  for (const Box & box : boxes)
  {
    regions.push_back(ToRegion(box, images.at(regions.size()).Dimension));
  }
  return regions;
}

std::vector<HostImage> Views(const std::vector<BytesIn> & arrays,
                             const std::vector<Box> & boxes,
                             const std::vector<ImageInfo> & images)
{
  std::vector<HostImage> views;
  views.reserve(boxes.size());
  for (const Box & box : boxes)
  {
    views.push_back(View(arrays.at(views.size()), images.at(views.size()).Pixel, box));
  }
  return views;
}

std::vector<ImageInfo> InfosAt(const StagedStep & step, const std::vector<std::size_t> & stages)
{
  std::vector<ImageInfo> infos;
  infos.reserve(stages.size());
  for (const std::size_t stage : stages)
  {
    infos.push_back(step.Stages[stage].Info);
  }
  return infos;
}

void BindChains(nb::module_ & module)
{
  nb::class_<ChunkedSteps>(module, "ChunkedSteps")
    .def("__init__", [](ChunkedSteps * chain, const Layout & source) { new (chain) ChunkedSteps(ToInfo(source)); })
    .def("add",
         [](ChunkedSteps & chain, const Step & step, const std::vector<Layout> & images)
         { return chain.Add(step, ToInfos(images)); })
    .def("output_after",
         [](const ChunkedSteps & chain, const Step & step, const std::vector<Layout> & images)
         { return ToLayout(chain.Next(step, ToInfos(images))->Output()); })
    .def_prop_ro("output", [](const ChunkedSteps & chain) { return ToLayout(chain.Output()); })
    .def("needs",
         [](const ChunkedSteps & chain, const Region & chunk)
         { return ToRegions(chain.Needs(ToBox(chunk)), chain.Sources()); })
    .def("compute",
         [](const ChunkedSteps & chain, Session & session, const std::vector<BytesIn> & arrays, const Region & chunk)
         {
           const auto sources = Views(arrays, chain.Needs(ToBox(chunk)), chain.Sources());
           return ToArray(Unlocked([&] { return chain.Compute(session, sources, ToBox(chunk)); }));
         });
}

/** Each one's layout, and the stages that it reads. */
auto StagesOf(const StagedStep & step)
{
  std::vector<std::pair<Layout, std::vector<std::size_t>>> stages;
  stages.reserve(step.Stages.size());
  for (const StagedStep::Stage & stage : step.Stages)
  {
    stages.emplace_back(ToLayout(stage.Info), stage.Inputs);
  }
  return stages;
}

/** The inputs are the labels, then the image if there is one, and then the reference if there is one. */
StagedStep * StagedMeasure(Session & session,
                           bool hasImage,
                           const std::vector<std::string> & columns,
                           const std::vector<Layout> & inputs,
                           const std::vector<WordsIn> & totals)
{
  const auto measure = [=](const Nodes & nodes, Evaluator & evaluator, Settings & results)
  {
    const NodePointer reference = nodes.size() > (hasImage ? 2U : 1U) ? nodes.back() : nullptr;
    results.SetObject("Table", MeasureNodes(evaluator, nodes[0], hasImage ? nodes.at(1) : nullptr, reference, columns));
    return NodePointer();
  };
  return new StagedStep(session, "Measure", measure, ToInfos(inputs), ToWords(totals));
}

/** Each column's name, type and values; and the unit. There are none before the measuring has ended. */
auto TableOf(const StagedStep & step)
{
  const auto table = step.Results.Has("Table") ? step.Results.Object<itk::OpenCLTable>("Table") : itk::OpenCLTable();
  std::vector<std::tuple<std::string, std::string, nb::bytes>> columns;
  columns.reserve(table.Columns.size());
  for (const itk::OpenCLTable::Column & column : table.Columns)
  {
    columns.emplace_back(
      column.Name, UserName(column.Type), nb::bytes(column.Values.get(), table.Rows * SizeOf(column.Type)));
  }
  return std::pair(columns, std::string(UnitName(table.Unit)));
}

void BindStages(nb::module_ & module)
{
  nb::enum_<ChunkedReductions::Kind>(module, "Reduction")
    .value("SUMMARY", ChunkedReductions::Kind::Summary)
    .value("COUNTS", ChunkedReductions::Kind::Counts)
    .value("TABLE", ChunkedReductions::Kind::Table)
    .value("MEASURES", ChunkedReductions::Kind::Measures);
  module.def("merge_measures",
             [](const std::vector<WordsIn> & parts) { return ToBytes(LabelMeasures::MergeChunks(ToWords(parts))); });
  module.def("merge_summaries",
             [](const std::vector<WordsIn> & parts) { return ToBytes(MergeSummaries(ToWords(parts))); });
  nb::class_<StagedStep>(module, "StagedStep")
    .def(
      "__init__",
      [](StagedStep * staged,
         Session & session,
         const Step & step,
         const std::vector<Layout> & inputs,
         const std::vector<WordsIn> & totals)
      {
        Unlocked(
          [&] {
            new (staged)
              StagedStep(session, step.Filter->Name, StagedStep::OfFilter(step), ToInfos(inputs), ToWords(totals));
          });
      },
      nb::keep_alive<1, 2>())
    .def_static("of_measure", &StagedMeasure, WithoutGil(), nb::keep_alive<0, 1>())
    .def_prop_ro("table", &TableOf)
    .def_prop_ro("stages", &StagesOf)
    .def_ro("ends", &StagedStep::Ends)
    .def_prop_ro("pending", [](const StagedStep & step) { return step.Pending; })
    .def_prop_ro("results", [](const StagedStep & step) { return ToResults(step.Results); })
    .def("needs",
         [](const StagedStep & step, std::size_t stage, const Region & chunk)
         { return ToRegions(step.Needs(stage, ToBox(chunk)), InfosAt(step, step.Stages.at(stage).Inputs)); })
    .def("compute",
         [](const StagedStep & step, std::size_t stage, const std::vector<BytesIn> & arrays, const Region & chunk)
         {
           const auto inputs =
             Views(arrays, step.Needs(stage, ToBox(chunk)), InfosAt(step, step.Stages.at(stage).Inputs));
           return ToArray(Unlocked([&] { return step.Compute(stage, inputs, ToBox(chunk)); }));
         })
    .def_ro("halo", &StagedStep::Halo)
    .def("reduce",
         [](const StagedStep & step, const std::vector<BytesIn> & arrays, const Region & chunk)
         {
           const auto chunks =
             Views(arrays, std::vector(step.Ends.size(), step.Reads(ToBox(chunk))), InfosAt(step, step.Ends));
           return ToBytes(Unlocked([&] { return step.Reduce(chunks, ToBox(chunk)); }));
         });
}
} // namespace

void BindChunks(nb::module_ & module)
{
  BindChains(module);
  BindStages(module);
}
} // namespace itkcl::python
