#ifndef itkOpenCLSchedule_h
#define itkOpenCLSchedule_h

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFusedKernel.h"

namespace itk::ocl::detail
{
/** What computing one tile takes. */
struct Cost
{
  /** The most bytes held at once, by the whole chain and by its last step alone. */
  std::uint64_t Peak = 0;
  std::uint64_t RootPeak = 0;

  std::uint64_t LargestBuffer = 0;
  std::uint64_t MostScalars = 0;

  /** The bytes read and written. */
  double Work = 0;
};

/** The steps that compute a node, in order, with point-wise neighbours fused. It serves any tile. */
class Schedule
{
public:
  struct Step
  {
    NodePointer Image;

    /** Set if the pixels are somewhere already; otherwise the step computes them. */
    std::shared_ptr<PixelRef> Source;

    /** Earlier steps. */
    std::vector<std::size_t> Inputs;

    /** Set for a point-wise step. */
    std::vector<Stage> Stages;

    /** Whether an image that was fused away would be computed from this step, if someone looked at it. */
    bool FeedsHeldImage = false;

    /** Whether its pixels should stay on the device after a run in one tile. */
    bool IsWorthKeeping() const { return Source ? FeedsHeldImage && Source->Host : Image->IsHeld(); }
  };

  /** `cuts` has pixels that stand in for nodes. With `inputsOnly`, the root is not launched and has no output. */
  Schedule(const NodePointer & root, const Leases & cuts, bool inputsOnly);

  const std::vector<Step> & Steps() const { return m_Steps; }
  const Step & Root() const { return m_Steps.back(); }

  /** Has a step's pixels taken from the device from now on. */
  void SetSource(std::size_t step, const DeviceImage & pixels)
  {
    m_Steps[step].Source = std::make_shared<PixelRef>(PixelRef{ pixels, {} });
  }

  /** The part of each step that a tile of the root needs. */
  std::vector<Box> Boxes(const Box & tile) const;

  Cost Measure(const Box & tile, const Capabilities & caps) const;

  /** Computes the root's inputs. With `keep`, nodes that images stand for keep their pixels. */
  DeviceImages ComputeInputs(const Queue & queue, const Box & tile, bool keep) const;

  /** Computes the root, into `target`'s memory if there is one and the device can. `launch` replaces its own. */
  DeviceImage Compute(const Queue & queue,
                      const Box & tile,
                      bool keep,
                      const HostImage * target,
                      const Evaluator::Launcher & launch = {}) const;

private:
  std::size_t Add(const NodePointer & node, const Leases & cuts, std::map<const Node *, std::size_t> & known);
  void Fuse();
  DeviceImages Gather(const Queue & queue, std::size_t step, const Box & box, DeviceImages & images) const;

  std::vector<Step> m_Steps;

  /** For each step, the last one that reads it. */
  std::vector<std::size_t> m_LastUse;
  bool m_InputsOnly;
};
} // namespace itk::ocl::detail

#endif
