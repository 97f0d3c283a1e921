#ifndef itkOpenCLEvaluator_h
#define itkOpenCLEvaluator_h

#include "itkOpenCLNode.h"
#include "itkOpenCLTiling.h"

namespace itk::ocl::detail
{
class Schedule;
struct Plan;

/** The tiles that the evaluator has chosen for some work. */
class OpenCLFilters_EXPORT TileRun
{
public:
  using Visitor = std::function<void(const Queue & queue, std::size_t tile, const DeviceImages & inputs)>;

  const Tiling & Tiles() const;

  /** Computes each tile's inputs and visits them: in any order, on any device, on several threads at once. `share` is
   * the part of the remaining progress that this pass makes. */
  void ForEach(const Visitor & visit, double share = 1) const;

private:
  friend class Evaluator;
  using Work = std::function<void(const Queue & queue, std::size_t tile)>;

  TileRun(Evaluator & evaluator, const Plan & plan)
    : m_Evaluator(evaluator)
    , m_Plan(plan)
  {
  }

  void Deal(const Work & work, double share) const;

  Evaluator & m_Evaluator;
  const Plan & m_Plan;
};

/** Whether several images like this one fit on the device at once, each in one tile. */
OpenCLFilters_EXPORT bool FitsEasily(const ImageInfo & image, const OpenCLContext & context);

/** Computes nodes within a context's memory budget. It orders a node's recipes into a *schedule*, fuses point-wise
 * neighbours, and chooses the largest *tiles* whose inputs, halos and temporaries fit. Where halos would multiply the
 * work, it *cuts* the schedule, and holds the node at the cut whole on the host. A *lane* is a queue that works on one
 * tile at a time.
 *
 *   Evaluator evaluator(context);
 *   evaluator.Materialize(mask);       // computed once, because two nodes below read it
 *   evaluator.ToHost(labels, target);  // tile by tile, if it does not fit */
class OpenCLFilters_EXPORT Evaluator
{
public:
  /** Told the progress, from 0 to 1, on the caller's thread. It may throw to stop the work. */
  using Monitor = std::function<void(double)>;
  using Launcher = std::function<void(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output)>;

  /** Nodes without a label get this one. */
  explicit Evaluator(OpenCLContext::Pointer context, Monitor monitor = {}, std::string label = {});

  OpenCLContext & Context() const { return *m_Context; }
  const Queue & MainQueue() const { return m_Queue; }

  /** Computes the target's region of a node into it. */
  void ToHost(const NodePointer & node, const HostImage & target);

  /** Computes a node's region and keeps it: on the device if it fits, otherwise on the host. */
  void Materialize(const NodePointer & node);

  /** An operation's whole output, computed now and in one tile by `launch`. Throws OpenCLOutOfMemoryError if the
   * operation does not fit. */
  NodePointer ComputeWhole(const OperationPointer & operation, const Nodes & inputs, const Launcher & launch);

  /** For reductions, and for algorithms that join tiles themselves. Cuts `region` into the largest tiles for which
   * the operation's InputBox() and Temporaries() fit, and calls `work`. After a failed allocation it calls `work`
   * again, with smaller tiles, so `work` must start afresh. */
  void InTiles(const OperationPointer & operation,
               const Nodes & inputs,
               const Box & region,
               const std::function<void(const TileRun &)> & work);

  /** Adds a share of the remaining progress. Iterative work calls this, so that it can be stopped. */
  void Advance(double share);

  /** The most tiles that any computation has taken. */
  std::size_t TileCount() const { return m_TileCount; }
  /** Counts those of another evaluator too. */
  void NoteTiles(std::size_t count) { m_TileCount = std::max(m_TileCount, count); }

private:
  friend class TileRun;

  /** Whether the root's own output is needed, or only its inputs, and whether it may be tiled. */
  enum class Goal
  {
    Output,
    WholeOutput,
    Inputs
  };

  /** `whole` is the root's schedule for this goal, with no cuts. */
  void Run(Schedule whole, const Box & region, Goal goal, const std::function<void(const Plan &)> & work);
  Plan MakePlan(const NodePointer & root, const Box & region, Goal goal, std::uint64_t limit, Leases & cuts);
  bool MakeRoom(const Schedule & schedule, const Box & region, Leases & cuts);
  void KeepWhole(Schedule whole, const Launcher & launch);
  void Report(double progress);

  OpenCLContext::Pointer m_Context;
  Queue m_Queue;
  Monitor m_Monitor;
  std::string m_Label;
  Leases m_Leases;
  double m_Progress = 0;
  double m_ProgressLimit = 1;
  std::size_t m_TileCount = 1;
};
} // namespace itk::ocl::detail

#endif
