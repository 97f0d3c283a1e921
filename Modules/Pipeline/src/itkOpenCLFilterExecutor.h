#ifndef itkOpenCLFilterExecutor_h
#define itkOpenCLFilterExecutor_h

#include "itkOpenCLFilterOperation.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLRunLog.h"

namespace itk::ocl::detail
{
/** Takes one filter's operation through the stages of ITK's pipeline. */
class FilterExecutor
{
public:
  FilterExecutor(OpenCLFilter & hooks, ProcessObject & filter, const char * className, const ImageAccess * output);

  static FilterExecutor & Of(OpenCLFilter & filter) { return *filter.m_Executor; }

  bool RequestInputs();
  bool Run();

  /** Updates the output without a download, and gives it as a leased node. */
  NodePointer UpdateOnDevice(Leases & leases);
  void FetchOutput() const;
  void NoteInputs();
  const Description & Described() const { return m_Operation.Described(); }
  Box OutputRegion() const { return m_Output->Requested(*this->OutputImage()); }

  ProcessObject & Filter;
  OpenCLContext::Pointer Context;

  /** Whether the last run was on the device or, once the inputs are requested, whether the coming one will be. */
  bool RanOnDevice = false;
  std::size_t Tiles = 0;

  /** Whether it stands in for ITK's class, for a caller who knows nothing of devices. */
  bool IsSubstitute = false;
  std::function<DataObject *()> TakeInput;

private:
  /** Refreshes m_Operation for the present settings, and gives the context to run it in: null if a substitute leaves
   * this run to the CPU. Throws OpenCLUnsupportedError if it cannot run on the device. */
  OpenCLContext::Pointer Prepare();

  /** Whether an error is one that the CPU parent may step in for. */
  bool LeavesToCpu(const OpenCLError & reason) const;

  /** Call in a handler: lets the CPU parent run, or throws. */
  void FallBack(const OpenCLError & reason);
  void RequestForCpu();
  bool KeepsHostPixels() const;
  void Execute(OpenCLContext & context);
  void Generate(OpenCLContext & context);
  void Deliver(const NodePointer & node, Evaluator & evaluator, OpenCLContext & context, Leases & leases);
  void DeliverFurther(const Settings & results, Evaluator & evaluator);
  Nodes PullInputs(OpenCLContext & context, Leases & leases);
  DataObject * OutputImage() const;

  OpenCLFilter & m_Hooks;
  const ImageAccess * m_Output;
  FilterOperation m_Operation;
  RunLog m_Log;

  /** A Residency::ReaderToken() for each input that has one. */
  std::vector<std::shared_ptr<void>> m_ReaderTokens;

  /** The input that this run writes over. */
  DataObject * m_Taken = nullptr;
  bool m_HasFailed = false;
  bool m_HasWarned = false;
  bool m_IsLastOnDevice = false;
};
} // namespace itk::ocl::detail

#endif
