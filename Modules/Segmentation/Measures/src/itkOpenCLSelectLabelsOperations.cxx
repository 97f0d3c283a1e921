#include "itkOpenCLCatalogue.h"

#include "itkOpenCLLookUp.h"
#include "itkOpenCLMeasureTable.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
class SelectLabels : public SurveyingOperation
{
public:
  explicit SelectLabels(const Call & call)
    : SurveyingOperation(call)
    , m_Subject{ this->Input(), call.Inputs.size() > 1 ? 1U : 0U }
    , m_Measure(call.Parameters.String("Measure"))
    , m_Minimum(call.Parameters.Has("Minimum") ? call.Parameters.Real("Minimum") : -HUGE_VAL)
    , m_Maximum(call.Parameters.Has("Maximum") ? call.Parameters.Real("Maximum") : HUGE_VAL)
  {
  }

  void Verify() const override
  {
    if (const auto columns = ChooseColumns(m_Subject, { m_Measure }); columns.size() != 1)
    {
      this->Reject(Text("Measure=",
                        m_Measure,
                        " is not one measure. Name one such as ",
                        columns.empty() ? "volume" : columns.front().Name,
                        "."));
    }
    if (m_Minimum > m_Maximum)
    {
      this->Reject("Minimum is above Maximum.");
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    MeasuredNodes nodes{ inputs[0], inputs.size() > 1 ? inputs[1] : nullptr, nullptr };
    RequireWholeLabels(evaluator, nodes.Labels, "the input of SelectLabels");
    const OpenCLTable table = MeasureTable(evaluator, nodes, m_Subject, ChooseColumns(m_Subject, { m_Measure }));
    const OpenCLTable::Column & labels = table.Columns.front();
    std::size_t kept = 0;
    const auto valueAt = [&](std::size_t row)
    {
      const auto value = table.Columns.back()[row].As<double>();
      const bool isKept = value >= m_Minimum && value <= m_Maximum;
      kept += isKept ? 1 : 0;
      return isKept ? labels[row] : Scalar(0);
    };
    results.SetObject(
      "Replacement",
      MakeReplacement(this->Name(),
                      this->Input(),
                      { this->Input().Pixel.Type, table.Rows, [&](std::size_t row) { return labels[row]; } },
                      { m_Output.Pixel.Type, table.Rows, valueAt }));
    results.Set("NumberOfObjects", kept).Set("OriginalNumberOfObjects", table.Rows);
    return this->Map(nodes.Labels, results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    return Node::Defer(results.Object<OperationPointer>("Replacement"), { input });
  }

  MeasureSubject m_Subject;
  std::string m_Measure;
  double m_Minimum;
  double m_Maximum;
};
} // namespace

void DescribeSelectLabelsOperations(Catalogue & catalogue)
{
  Description & select =
    catalogue
      .Add(
        "Segmentation",
        "SelectLabels",
        "Keeps the labels whose measure lies in a range, under their own numbers, and sets the others to 0.",
        { { "Measure", Parameter::String, "volume", "A column of itkcl measure, such as voxels, sphericity or mean." },
          { "Minimum", Parameter::Real, "", "The least value that is kept." },
          { "Maximum", Parameter::Real, "", "The greatest value that is kept." },
          { "FeatureImage", Parameter::Image, "", "The intensities, for a measure such as mean." } },
        MakeOperation<SelectLabels>)
      .ExampleOn("labels", "Measure=voxels Minimum=20")
      .KeepingMask()
      .PickingValues();
  select.GivesLabels = true;
  select.IsInItk = false;
}
} // namespace itk::ocl::detail
