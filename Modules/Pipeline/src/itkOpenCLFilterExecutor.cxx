#include "itkOpenCLFilterExecutor.h"

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFallback.h"
#include "itkOpenCLScopeExit.h"
#include "itkOpenCLSharedInputs.h"
#include "itkOpenCLText.h"

#include <set>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** The protected parts of ProcessObject that an override of UpdateOutputData() needs. */
struct Protected : ProcessObject
{
  static bool & IsUpdating(ProcessObject & filter) { return filter.*&Protected::m_Updating; }
  static void CacheFlags(ProcessObject & filter) { (filter.*&Protected::CacheInputReleaseDataFlags)(); }
  static void RestoreFlags(ProcessObject & filter) { (filter.*&Protected::RestoreInputReleaseDataFlags)(); }
  static void Release(ProcessObject & filter) { (filter.*&Protected::ReleaseInputs)(); }

  static DataObject * PrimaryOutput(ProcessObject & filter)
  {
    return (filter.*static_cast<DataObject * (ProcessObject::*)()>(&Protected::GetPrimaryOutput))();
  }
};

void RequestWholeInputs(ProcessObject & filter)
{
  for (const auto & input : filter.GetInputs())
  {
    if (input)
    {
      input->SetRequestedRegionToLargestPossibleRegion();
    }
  }
}

/** Allocates an image's requested region as ITK's filters do: in its own container, which grafted images share. */
template <unsigned int VDimension = 1>
void AllocateAsItkDoes(DataObject & data)
{
  if (auto * image = dynamic_cast<ImageBase<VDimension> *>(&data))
  {
    image->SetBufferedRegion(image->GetRequestedRegion());
    image->Allocate();
  }
  else if constexpr (VDimension < Axes)
  {
    AllocateAsItkDoes<VDimension + 1>(data);
  }
}

/** A program may make thousands of filters that it does not know to be ours. */
bool IsFirstInProcess(const std::string & warning)
{
  static auto & mutex = *new std::mutex;
  static auto & given = *new std::set<std::string>;
  const std::lock_guard lock(mutex);
  return given.insert(warning).second;
}
} // namespace

FilterExecutor::FilterExecutor(OpenCLFilter & hooks,
                               ProcessObject & filter,
                               const char * className,
                               const ImageAccess * output)
  : Filter(filter)
  , m_Hooks(hooks)
  , m_Output(output)
  , m_Operation(className, output)
{
}

void ActAsSubstitute(OpenCLFilter & filter, std::function<DataObject *()> takeInput)
{
  FilterExecutor::Of(filter).IsSubstitute = true;
  FilterExecutor::Of(filter).TakeInput = std::move(takeInput);
}

std::string OperationOf(OpenCLFilter & filter)
{
  return FilterExecutor::Of(filter).Described().Name;
}

DataObject * FilterExecutor::OutputImage() const
{
  return m_Output != nullptr ? Protected::PrimaryOutput(Filter) : nullptr;
}

OpenCLContext::Pointer FilterExecutor::Prepare()
{
  const auto describe = [this](Request & request) { m_Hooks.Describe(request); };
  if (m_HasFailed || !m_Operation.Refresh(Filter, this->OutputImage(), IsSubstitute, describe))
  {
    return nullptr;
  }
  OpenCLContext::Pointer context = m_Hooks.GetContext();
  m_Operation.CheckDevices(*context);
  return context;
}

bool FilterExecutor::RequestInputs()
{
  try
  {
    RanOnDevice = this->Prepare() != nullptr;
  }
  catch (const OpenCLError & reason)
  {
    // Run() meets the same error. Throwing here would leave the filters downstream stuck.
    RanOnDevice = false;
    if (!this->LeavesToCpu(reason))
    {
      // The parent must not make the request: it trusts its values, and may index an array with one.
      RequestWholeInputs(Filter);
      return true;
    }
  }
  if (RanOnDevice)
  {
    m_Operation.RequestInputs(this->OutputImage());
  }
  return RanOnDevice;
}

bool FilterExecutor::LeavesToCpu(const OpenCLError & reason) const
{
  // A substitute must not fail where ITK's class would work, and leaves it to ITK to refuse a wrong value.
  const bool isUnsupported = dynamic_cast<const OpenCLUnsupportedError *>(&reason) != nullptr;
  return m_Hooks.HasCpuParent() && !m_Operation.CorrectsParent() && (isUnsupported || (IsSubstitute && MayFallBack()));
}

void FilterExecutor::FallBack(const OpenCLError & reason)
{
  if (m_Operation.CorrectsParent() && dynamic_cast<const OpenCLUnsupportedError *>(&reason) != nullptr)
  {
    throw OpenCLUnsupportedError(Text(reason.what(),
                                      ' ',
                                      Filter.GetNameOfClass(),
                                      " does not fall back to the CPU here, because ITK's own result may be wrong."));
  }
  if (!this->LeavesToCpu(reason))
  {
    throw;
  }
  const std::string name = Filter.GetNameOfClass();
  CheckFallback(name, reason);
  if (IsSubstitute ? IsFirstInProcess(name + reason.what()) : !std::exchange(m_HasWarned, true))
  {
    WarnOfFallback(name, reason);
  }
}

/** After a failed run: the parent may need more of the inputs than the operation has asked for. */
void FilterExecutor::RequestForCpu()
{
  m_HasFailed = true;
  const ScopeExit restore([this] { m_HasFailed = false; });
  Filter.PropagateRequestedRegion(Protected::PrimaryOutput(Filter));
}

bool FilterExecutor::KeepsHostPixels() const
{
  return IsSubstitute && !this->OutputImage()->ShouldIReleaseData();
}

bool FilterExecutor::Run()
{
  if (Protected::IsUpdating(Filter))
  {
    return true;
  }
  OpenCLContext::Pointer context;
  RanOnDevice = false;
  try
  {
    context = this->Prepare();
  }
  catch (const OpenCLError & reason)
  {
    this->FallBack(reason);
  }

  if (context)
  {
    RanOnDevice = true;
    m_Log.Watch(Filter, [&] { return context->GetDevice().GetName(); });
    try
    {
      this->Execute(*context);
      return true;
    }
    catch (const OpenCLError & reason)
    {
      if (!IsSubstitute || !MayFallBack() || m_Taken != nullptr)
      {
        throw;
      }
      this->FallBack(reason);
      this->RequestForCpu();
    }
  }

  RanOnDevice = false;
  m_Log.Watch(Filter, [] { return "the CPU"; });
  if (auto * resident = dynamic_cast<Residency *>(this->OutputImage()))
  {
    resident->Prepare();
  }
  return false;
}

void FilterExecutor::Execute(OpenCLContext & context)
{
  Protected::IsUpdating(Filter) = true;
  m_Taken = nullptr;
  try
  {
    this->Generate(context);
  }
  catch (...)
  {
    // The output may look buffered and current, though it has no pixels.
    if (DataObject * output = this->OutputImage())
    {
      output->ReleaseData();
    }
    Protected::IsUpdating(Filter) = false;
    Filter.ResetPipeline();
    throw;
  }
  Protected::IsUpdating(Filter) = false;
}

Nodes FilterExecutor::PullInputs(OpenCLContext & context, Leases & leases)
{
  const std::vector<Request::Port> & ports = m_Operation.Ports();
  bool hasSeveralBranches = ports.size() > 1;
  for (const auto & input : Filter.GetInputs())
  {
    if (input && input->GetSource() && !m_Operation.Reads(input))
    {
      input->PropagateRequestedRegion();
      input->UpdateOutputData();
      hasSeveralBranches = true;
    }
  }
  Nodes nodes;
  // A copy, because requesting the inputs may make the operation again.
  for (const auto & port : std::vector(ports))
  {
    if (hasSeveralBranches)
    {
      // Inputs with an image upstream in common overwrite each other's requests.
      this->RequestInputs();
      port.Image->PropagateRequestedRegion();
    }
    for (std::size_t earlier = 0; earlier < nodes.size(); ++earlier)
    {
      if (ports[earlier].Image != port.Image && MayOverwrite(port.Image, ports[earlier].Image))
      {
        nodes[earlier] = Secure(nodes[earlier], context, leases);
      }
    }
    nodes.push_back(Residency::Pull(*port.Image, *port.Access, context, leases));
    if (auto * resident = dynamic_cast<Residency *>(port.Image))
    {
      resident->FetchIfWatched(leases);
    }
  }
  return nodes;
}

void FilterExecutor::Deliver(const NodePointer & node, Evaluator & evaluator, OpenCLContext & context, Leases & leases)
{
  auto & resident = dynamic_cast<Residency &>(*this->OutputImage());
  Leases * const puller = this->KeepsHostPixels() ? nullptr : resident.Puller();
  // Only what the result is made from stays held.
  Leases needed;
  node->Lease(puller != nullptr ? *puller : needed);
  leases.clear();
  if (this->KeepsHostPixels())
  {
    m_Taken = TakeInput();
    AllocateAsItkDoes(*this->OutputImage());
  }
  resident.Receive(node, &context);
  if (puller == nullptr)
  {
    resident.Download(evaluator);
  }
  else if (m_IsLastOnDevice)
  {
    evaluator.Materialize(node);
    node->Lease(*puller);
  }
  else if (node->Recipe())
  {
    m_Log.MarkDeferred();
  }
}

void FilterExecutor::DeliverFurther(const Settings & results, Evaluator & evaluator)
{
  bool isForDevice = false;
  for (const auto & output : Filter.GetOutputs())
  {
    const auto * resident = dynamic_cast<const Residency *>(output.GetPointer());
    isForDevice = isForDevice || (resident != nullptr && resident->Puller() != nullptr);
  }
  for (const Request::Port & port : m_Operation.FurtherOutputs())
  {
    const auto & node = results.Object<NodePointer>(port.Name);
    auto * resident = dynamic_cast<Residency *>(port.Image);
    if (resident == nullptr)
    {
      const ImageInfo & info = node->Info();
      port.Image->SetRequestedRegionToLargestPossibleRegion();
      AllocateAsItkDoes(*port.Image);
      void * memory = port.Access->Memory(*port.Image, info.Pixel.Bytes(info.Largest));
      evaluator.ToHost(node, { std::shared_ptr<void>(std::shared_ptr<void>(), memory), info.Pixel, info.Largest });
      continue;
    }
    resident->Prepare();
    resident->Receive(node, &evaluator.Context());
    if (resident->Puller() != nullptr)
    {
      node->Lease(*resident->Puller());
    }
    else if (!isForDevice || resident->IsWatched())
    {
      resident->Fetch();
    }
  }
}

void FilterExecutor::Generate(OpenCLContext & context)
{
  auto * resident = dynamic_cast<Residency *>(this->OutputImage());
  if (m_Output != nullptr && resident == nullptr)
  {
    throw OpenCLError(Text(Filter.GetNameOfClass(), "'s output was replaced by another image. Use GraftOutput()."));
  }
  Filter.PrepareOutputs();
  if (resident != nullptr)
  {
    resident->Prepare();
  }
  Leases leases;
  const Nodes inputs = this->PullInputs(context, leases);

  Protected::CacheFlags(Filter);
  try
  {
    Filter.InvokeEvent(StartEvent());
    Filter.SetAbortGenerateData(false);
    const auto report = [this](double progress)
    {
      Filter.UpdateProgress(static_cast<float>(progress));
      if (Filter.GetAbortGenerateData())
      {
        Filter.InvokeEvent(AbortEvent());
        throw ProcessAborted(__FILE__, __LINE__);
      }
    };
    report(0);
    if (!this->Prepare())
    {
      throw OpenCLUnsupportedError(Text(this->Described().Name, "'s input has changed its size during the update."));
    }
    m_Operation->Verify();

    const std::string label = Filter.GetObjectName().empty() ? this->Described().Name : Filter.GetObjectName();
    Evaluator evaluator(&context, report, label);
    Settings results;
    const NodePointer node = WithFittingGroups([&] { return m_Operation->Apply(inputs, evaluator, results = {}); });
    m_Hooks.TakeResults(results);
    this->DeliverFurther(results, evaluator);
    if (resident != nullptr)
    {
      node->LabelNew(label);
      this->Deliver(node, evaluator, context, leases);
    }
    Tiles = evaluator.TileCount();
    if (Filter.GetProgress() < 1)
    {
      report(1);
    }
    Filter.InvokeEvent(EndEvent());
  }
  catch (...)
  {
    Protected::RestoreFlags(Filter);
    throw;
  }
  for (const auto & output : Filter.GetOutputs())
  {
    if (output)
    {
      output->DataHasBeenGenerated();
    }
  }
  Protected::RestoreFlags(Filter);
  Protected::Release(Filter);
  if (m_Taken != nullptr)
  {
    m_Taken->ReleaseData();
  }
}

NodePointer FilterExecutor::UpdateOnDevice(Leases & leases)
{
  DataObject * output = this->OutputImage();
  if (output == nullptr)
  {
    Filter.Update();
    return nullptr;
  }
  const OpenCLContext::Pointer context = m_Hooks.GetContext();
  output->UpdateOutputInformation();
  output->PropagateRequestedRegion();
  m_IsLastOnDevice = true;
  const ScopeExit restore([this] { m_IsLastOnDevice = false; });
  NodePointer node = Residency::Pull(*output, *m_Output, *context, leases);

  // The filter may have been up to date, with its work still deferred.
  Evaluator evaluator(context);
  evaluator.Materialize(node);
  node->Lease(leases);
  return node;
}

void FilterExecutor::NoteInputs()
{
  m_ReaderTokens.clear();
  for (const auto & input : Filter.GetInputs())
  {
    if (const auto * resident = dynamic_cast<const Residency *>(input.GetPointer()))
    {
      m_ReaderTokens.push_back(resident->ReaderToken());
    }
  }
}

void FilterExecutor::FetchOutput() const
{
  if (auto * resident = dynamic_cast<Residency *>(this->OutputImage()))
  {
    resident->FetchIfPossible();
  }
}
} // namespace itk::ocl::detail
