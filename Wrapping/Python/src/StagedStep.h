#ifndef StagedStep_h
#define StagedStep_h

#include "Session.h"
#include "itkOpenCLChunkedReductions.h"

namespace itkcl::python
{
/** A step that needs all of an image which is never whole in one place, as far as the known totals of its reductions
 * take it. It is a list of *stages*: its inputs, and then the nodes that it defers, each of which can be computed chunk
 * by chunk from earlier ones. They lead to the output, or to what the next reduction reads. Boxes count from 0. */
class StagedStep
{
public:
  using Words = ChunkedReductions::Words;

  /** Gives the output, or null if there are only results. */
  using Applier = std::function<NodePointer(const Nodes & inputs, Evaluator &, Settings & results)>;

  struct Stage
  {
    ImageInfo Info;
    /** Null for an input. */
    OperationPointer Work;
    std::vector<std::size_t> Inputs;
  };

  /** Throws OpenCLArgumentError if the step reads pixels in any other way. */
  StagedStep(
    Session & session, std::string label, Applier apply, std::vector<ImageInfo> inputs, std::vector<Words> totals);

  static Applier OfFilter(const Step & step);

  /** The part of each of a stage's inputs. */
  std::vector<Box> Needs(std::size_t stage, const Box & chunk) const;

  HostImage Compute(std::size_t stage, const std::vector<HostImage> & inputs, const Box & chunk) const;

  /** What the next reduction reads of the stages in Ends for a chunk, and its result for that. */
  Box Reads(const Box & chunk) const;
  Words Reduce(const std::vector<HostImage> & inputs, const Box & chunk) const;

  std::vector<Stage> Stages;
  std::vector<std::size_t> Ends;

  /** No value if the output is reached. */
  std::optional<ChunkedReductions::Kind> Pending;
  int Halo = 0;
  Settings Results;

private:
  NodePointer Apply(const Nodes & sources, Settings & results) const;
  Nodes Sources() const;
  std::size_t AddStage(const NodePointer & node, Nodes & known);

  Session & m_Session;
  std::string m_Label;
  Applier m_Apply;
  std::vector<ImageInfo> m_Inputs;
  std::vector<Words> m_Totals;
};

/** The total of several results of the kind Summary. */
StagedStep::Words MergeSummaries(const std::vector<StagedStep::Words> & parts);
} // namespace itkcl::python

#endif
