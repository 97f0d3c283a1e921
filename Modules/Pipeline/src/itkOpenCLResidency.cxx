#include "itkOpenCLResidency.h"

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLScopeExit.h"
#include "itkOpenCLText.h"

#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** A node for an image's host pixels. It holds the image but not its container, which ReleaseData() must be able to
 * free. */
NodePointer BorrowPixels(DataObject & image, const ImageAccess & access)
{
  const ImageInfo info = access.Info(image);
  const Box requested = access.Requested(image);
  const Box buffered = access.Buffered(image);
  const std::size_t bytes = info.Pixel.Bytes(buffered);
  if (!requested.IsEmpty() && (!buffered.Contains(requested) || access.Memory(image, bytes) == nullptr))
  {
    throw OpenCLArgumentError(Text("An input image of ",
                                   SizeText(info.Largest, info.Dimension),
                                   " pixels has no memory for the part that is needed. "
                                   "Allocate it, or update the filter that makes it."));
  }
  const auto stamp = [&access](const DataObject & data)
  {
    const Object * container = access.Container(data);
    return std::make_tuple(data.GetMTime(), container, container != nullptr ? container->GetMTime() : 0);
  };
  return Node::Borrow(
    info,
    requested,
    [=, &access, held = DataObject::ConstPointer(&image), then = stamp(image)]() -> std::optional<HostImage>
    {
      if (stamp(*held) != then)
      {
        return std::nullopt;
      }
      const auto owner = std::make_shared<Object::ConstPointer>(access.Container(*held));
      return HostImage{ std::shared_ptr<void>(owner, access.Memory(*held, bytes)), info.Pixel, buffered };
    });
}
} // namespace

Residency::~Residency()
{
  this->Forget();
}

bool Residency::IsStale(DataObject & image)
{
  return image.GetUpdateMTime() < image.GetPipelineMTime() || image.GetDataReleased() ||
         image.RequestedRegionIsOutsideOfTheBufferedRegion();
}

void Residency::Forget()
{
  if (m_Node)
  {
    m_Node->Release();
  }
  m_Node.reset();
  m_Context = nullptr;
  m_IsPending = false;
}

void Residency::Prepare()
{
  this->Forget();
  const void * memory = m_Access.Memory(m_Image, 0);
  if (memory != nullptr && memory == m_Adopted.lock().get())
  {
    this->NewContainer();
  }
}

void Residency::Receive(NodePointer node, OpenCLContext * context)
{
  const Box region = m_Access.Requested(m_Image);
  m_Access.SetBuffered(m_Image, region);
  if (m_Access.Memory(m_Image, node->Info().Pixel.Bytes(region)) == nullptr)
  {
    this->NewContainer();
  }
  node->Hold(region);
  m_Node = std::move(node);
  m_Context = context;
  m_IsPending = true;
}

void Residency::Download(Evaluator & evaluator)
{
  const PixelFormat pixel = m_Node->Info().Pixel;
  const Box region = m_Node->Region();
  if (void * supplied = m_Access.Memory(m_Image, pixel.Bytes(region)))
  {
    evaluator.ToHost(m_Node, { std::shared_ptr<void>(std::shared_ptr<void>(), supplied), pixel, region });
  }
  else
  {
    std::optional<HostImage> host;
    if (const auto held = m_Node->Acquire(); held && held->Host && held->Host->Region == region)
    {
      host = held->Host;
    }
    else
    {
      host = HostImage::Allocate(evaluator.MainQueue(), pixel, region);
      evaluator.ToHost(m_Node, *host);
    }
    this->Adopt(host->Data, pixel.Bytes(region));
    m_Adopted = host->Data;
  }
  this->Forget();
}

void Residency::FetchPending()
{
  const std::lock_guard lock(m_Mutex);
  if (!m_IsPending)
  {
    return;
  }
  Leases leases;
  if (m_Node->Lease(leases))
  {
    Evaluator evaluator(m_Context);
    this->Download(evaluator);
    return;
  }
  // The pixels were fused away or evicted, and what they were made from has gone too.
  m_Image.ReleaseData();
  if (m_Image.GetSource() == nullptr)
  {
    throw OpenCLError("An image's pixels were never downloaded, and the filter that could compute them again is gone. "
                      "Update the image while its filter exists.");
  }
  m_Image.Update();
}

void Residency::FetchIfPossible()
{
  try
  {
    this->Fetch();
  }
  catch (const ExceptionObject &)
  {
    if (!m_Image.GetDataReleased())
    {
      throw;
    }
  }
}

bool Residency::IsWatched() const
{
  // The source's reference stands against the token that this object holds itself.
  return m_Image.GetSource() != nullptr && !m_Image.ShouldIReleaseData() &&
         (m_Image.GetReferenceCount() > m_Readers.use_count() || m_Access.Memory(m_Image, 0) != nullptr);
}

void Residency::FetchIfWatched(Leases & leases)
{
  if (m_IsPending && this->IsWatched())
  {
    Evaluator evaluator(m_Context);
    evaluator.Materialize(m_Node);
    m_Node->Lease(leases);
    this->Download(evaluator);
  }
}

void Residency::UpdateFor(Leases & leases)
{
  if (m_IsPending && !IsStale(m_Image) && !m_Node->Lease(leases))
  {
    m_Image.ReleaseData();
    m_Image.PropagateRequestedRegion();
  }
  const ScopeExit restore([this, outer = std::exchange(m_Puller, &leases)] { m_Puller = outer; });
  this->UpdateWithoutFetch();
}

NodePointer Residency::Pull(DataObject & image, const ImageAccess & access, OpenCLContext & context, Leases & leases)
{
  auto * resident = dynamic_cast<Residency *>(&image);
  if (resident == nullptr)
  {
    image.UpdateOutputData();
  }
  else
  {
    resident->UpdateFor(leases);
    if (resident->m_IsPending && resident->m_Context == &context && resident->m_Node->Lease(leases))
    {
      return resident->m_Node;
    }
    resident->Fetch();
  }
  NodePointer node = BorrowPixels(image, access);
  node->Lease(leases);
  return node;
}
} // namespace itk::ocl::detail
