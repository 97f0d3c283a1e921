#include "StagedStep.h"

#include "FromIndexZero.h"
#include "itkOpenCLSummary.h"

#include <cstring>

namespace itkcl::python
{
namespace
{
[[noreturn]] void RefuseChunks()
{
  throw itk::OpenCLArgumentError("It needs the whole image in one place, so it cannot run chunk by chunk.");
}

Box Shifted(Box box, const ImageInfo & image, int sign)
{
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    box.Index[axis] += sign * image.Largest.Index[axis];
  }
  return box;
}

NodePointer ChunkOf(const ImageInfo & image, const HostImage & pixels)
{
  return Node::Own(image, { pixels.Data, pixels.Pixel, Shifted(pixels.Region, image, 1) });
}

/** Ends an operation at the first reduction whose total is unknown. */
struct Reached
{
  ChunkedReductions::Kind Kind;
  Nodes Inputs;
  int Halo;
  ChunkedReductions::Words OfChunk;
};

/** Without chunks, it only finds what that reduction reads. */
class Replay : public ChunkedReductions
{
public:
  Replay(const std::vector<Words> & totals, std::vector<HostImage> chunks, const Box & chunk)
    : m_Totals(totals)
    , m_Chunks(std::move(chunks))
    , m_Chunk(chunk)
  {
  }

  void Narrow(Nodes & inputs, Box & region, int halo) override
  {
    const auto covers = [&](const NodePointer & input) { return input->Info().Largest == region; };
    if (!m_Kind || !std::all_of(inputs.begin(), inputs.end(), covers))
    {
      RefuseChunks();
    }
    if (m_Chunks.empty())
    {
      throw Reached{ *m_Kind, inputs, halo, {} };
    }
    for (std::size_t input = 0; input < inputs.size(); ++input)
    {
      inputs[input] = ChunkOf(inputs[input]->Info(), m_Chunks.at(input));
    }
    region = Shifted(m_Chunk, inputs.front()->Info(), 1);
  }

private:
  Words NextTotal(Kind kind, const std::function<Words()> & reduce) override
  {
    if (m_Next < m_Totals.size())
    {
      return m_Totals[m_Next++];
    }
    m_Kind = kind;
    throw Reached{ kind, {}, 0, reduce() };
  }

  const std::vector<Words> & m_Totals;
  std::vector<HostImage> m_Chunks;
  Box m_Chunk;
  std::size_t m_Next = 0;
  std::optional<Kind> m_Kind;
};
} // namespace

StagedStep::StagedStep(
  Session & session, std::string label, Applier apply, std::vector<ImageInfo> inputs, std::vector<Words> totals)
  : m_Session(session)
  , m_Label(std::move(label))
  , m_Apply(std::move(apply))
  , m_Inputs(std::move(inputs))
  , m_Totals(std::move(totals))
{
  Nodes known = this->Sources();
  Nodes ends;
  try
  {
    Replay replay(m_Totals, {}, {});
    if (const NodePointer output = this->Apply(known, Results))
    {
      ends = { output };
    }
  }
  catch (const Reached & reduction)
  {
    Pending = reduction.Kind;
    Halo = reduction.Halo;
    ends = reduction.Inputs;
  }
  for (const ImageInfo & input : m_Inputs)
  {
    Stages.push_back({ input, nullptr, {} });
  }
  for (const NodePointer & end : ends)
  {
    Ends.push_back(this->AddStage(end, known));
  }
}

StagedStep::Applier StagedStep::OfFilter(const Step & step)
{
  if (step.Filter->Survey)
  {
    RefuseChunks();
  }
  return [step](const Nodes & inputs, Evaluator & evaluator, Settings & results)
  {
    const OperationPointer operation = FromIndexZero(step, InfosOf(inputs));
    RequireType(evaluator.Context(), operation->Output().Pixel.Type, "The output of " + operation->Name());
    return operation->Apply(inputs, evaluator, results);
  };
}

Nodes StagedStep::Sources() const
{
  Nodes sources;
  for (const ImageInfo & input : m_Inputs)
  {
    RequireType(m_Session.Context(), input.Pixel.Type, "An image");
    sources.push_back(Node::Borrow(input, input.Largest, []() -> std::optional<HostImage> { RefuseChunks(); }));
  }
  return sources;
}

NodePointer StagedStep::Apply(const Nodes & sources, Settings & results) const
{
  NodePointer output;
  m_Session.Evaluate(m_Label, [&](Evaluator & evaluator) { output = m_Apply(sources, evaluator, results); });
  return output;
}

std::size_t StagedStep::AddStage(const NodePointer & node, Nodes & known)
{
  if (const auto found = std::find(known.begin(), known.end(), node); found != known.end())
  {
    return found - known.begin();
  }
  if (!node->Recipe() || node->Recipe()->ReadsWholeInput())
  {
    RefuseChunks();
  }
  Stage stage{ node->Info(), node->Recipe(), {} };
  for (const NodePointer & input : node->Inputs())
  {
    stage.Inputs.push_back(this->AddStage(input, known));
  }
  known.push_back(node);
  Stages.push_back(stage);
  return Stages.size() - 1;
}

std::vector<Box> StagedStep::Needs(std::size_t stage, const Box & chunk) const
{
  const Stage & own = Stages.at(stage);
  std::vector<Box> needs;
  for (const std::size_t input : own.Inputs)
  {
    const Box box = chunk.IsEmpty() ? Box() : own.Work->InputBox(needs.size(), Shifted(chunk, own.Info, 1));
    needs.push_back(Shifted(box, Stages[input].Info, -1));
  }
  return needs;
}

HostImage StagedStep::Compute(std::size_t stage, const std::vector<HostImage> & inputs, const Box & chunk) const
{
  const Stage & own = Stages.at(stage);
  Nodes nodes;
  for (const std::size_t input : own.Inputs)
  {
    nodes.push_back(ChunkOf(Stages[input].Info, inputs.at(nodes.size())));
  }
  HostImage host;
  m_Session.Evaluate(m_Label,
                     [&](Evaluator & evaluator)
                     {
                       host = HostImage::Allocate(evaluator.MainQueue(), own.Info.Pixel, Shifted(chunk, own.Info, 1));
                       evaluator.ToHost(Node::Defer(own.Work, nodes), host);
                     });
  return host;
}

Box StagedStep::Reads(const Box & chunk) const
{
  const Box all{ {}, Stages[Ends.at(0)].Info.Largest.Size };
  return chunk.IsEmpty() ? chunk : chunk.Padded({ Halo, Halo, Halo, Halo }).Intersection(all);
}

StagedStep::Words StagedStep::Reduce(const std::vector<HostImage> & inputs, const Box & chunk) const
try
{
  Replay replay(m_Totals, inputs, chunk);
  Settings results;
  this->Apply(this->Sources(), results);
  throw itk::OpenCLError(m_Label + " has no further reduction.");
}
catch (const Reached & reduction)
{
  return reduction.OfChunk;
}

StagedStep::Words MergeSummaries(const std::vector<StagedStep::Words> & parts)
{
  const auto summaryOf = [](StagedStep::Words words)
  {
    Summary summary(ScalarType::UInt8);
    words.resize(sizeof(Summary) / sizeof(std::uint64_t));
    std::memcpy(static_cast<void *>(&summary), words.data(), sizeof(Summary));
    return summary;
  };
  Summary total = summaryOf(parts.at(0));
  std::for_each(parts.begin() + 1, parts.end(), [&](const auto & part) { total.Add(summaryOf(part)); });
  StagedStep::Words words(sizeof(Summary) / sizeof(std::uint64_t));
  std::memcpy(words.data(), &total, sizeof(Summary));
  return words;
}
} // namespace itkcl::python
