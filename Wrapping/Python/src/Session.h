#ifndef Session_h
#define Session_h

#include "Value.h"
#include "itkOpenCLAnyImage.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLStep.h"

#include <set>

namespace itkcl::python
{
/** A context, and the values that live in it. Threads take turns, because nodes are not made to be shared. */
class Session
{
public:
  /** Called now and then during long work, with the share that is done, and with no value at its end. It throws to
   * stop the work. */
  using Monitor = void (*)(const std::string & label, std::optional<double> done);

  /** The monitor, for one piece of work. */
  struct Poll
  {
    void operator()(double done = 0) const { Tell(Label, done); }

    Monitor Tell;
    std::string Label;
  };

  using Maker = std::function<OperationPointer(const Nodes & inputs, Evaluator &)>;

  struct Usage
  {
    itk::OpenCLStatistics Counts;
    std::size_t Tiles = 0;

    /** The time of each filter's kernels, in the order of their first launches. */
    std::vector<std::pair<std::string, double>> Milliseconds;
  };

  Session(const std::vector<itk::OpenCLDevice> & devices, Monitor monitor);

  itk::OpenCLContext & Context() const { return *m_Context; }
  void SetMemoryBudget(std::uint64_t bytes);

  /** A value with its own copy of the pixels: on the device if they fit. */
  ValuePointer Take(const ImageInfo & info, const HostImage & pixels);

  ValuePointer Apply(const Step & step, const Values & inputs, Settings & results);
  ValuePointer Apply(const Maker & make, const std::string & label, const Values & inputs, Settings & results);

  /** Computes a value now, if the device can hold it. */
  void Compute(const ValuePointer & value);

  /** New host memory with a region's pixels. */
  HostImage Fetch(const ValuePointer & value, const Box & region);

  /** Runs work on values as images of ITK's pipeline, whose pixels stay on the device. A null value gives a null image.
   */
  void Lend(const Values & values,
            const std::string & label,
            const std::function<void(const std::vector<AnyImage::Pointer> &, const Poll &)> & work);

  /** Runs work on nodes of its own, beside that of other threads. */
  void Evaluate(const std::string & label, const std::function<void(Evaluator &)> & work);

  Usage Used(bool reset);

private:
  class Turn;

  /** Runs work that reads these values' nodes. It is run again if it fails for lack of device memory. */
  void Use(const Values & values, const std::string & label, const std::function<void(Evaluator &)> & work);

  bool IsWorthKeeping(const ImageInfo & info) const;
  void Keep(const ValuePointer & value, Evaluator & evaluator);
  bool Settle(const ValuePointer & value);
  void Link(Value & value, const NodePointer & node, const Values & inputs, std::set<const Node *> & seen);
  Values Refresh(const Values & roots);
  void AddUpEvents();
  bool Spill(std::uint64_t wanted);

  const itk::OpenCLContext::Pointer m_Context;
  const Monitor m_Monitor;

  std::timed_mutex m_Turn;
  std::vector<std::weak_ptr<Value>> m_Settled;
  std::uint64_t m_Clock = 0;

  std::mutex m_UsageMutex;
  Usage m_Usage;
  std::vector<std::pair<std::string, itk::OpenCLEvent>> m_Events;
};
} // namespace itkcl::python

#endif
