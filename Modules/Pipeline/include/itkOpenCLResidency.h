#ifndef itkOpenCLResidency_h
#define itkOpenCLResidency_h

#include "itkImage.h"
#include "itkOpenCLImageAccess.h"
#include "itkOpenCLNode.h"

#include <atomic>

namespace itk::ocl::detail
{
/** The part of a device filter's output that users do not see. The image is *pending* while a node stands for its
 * pixels. A device consumer *pulls* that node. Anything else *fetches* the pixels to the host; from then on they are
 * the truth, and the node is dropped. An image is *watched* if a user could read it without a fetch, so that it must be
 * fetched at once.
 *
 *   smooth->SetInput(median->GetOutput());
 *   smooth->Update();                       // pulls the median's node, and leaves its image pending
 *   median->GetOutput()->GetPixel(index);   // fetches it now */
class OpenCLFilters_EXPORT Residency
{
public:
  /** Updates an image for a device consumer, with no download, and gives its pixels as a leased node. */
  static NodePointer Pull(DataObject & image, const ImageAccess & access, OpenCLContext & context, Leases & leases);

  /** Whether an update of the image would run its source. */
  static bool IsStale(DataObject & image);

  /** Brings pending pixels to the host. */
  void Fetch()
  {
    if (m_IsPending)
    {
      this->FetchPending();
    }
  }

  /** As Fetch(), for a caller who may only want to connect the image. If the pixels have gone and the pipeline is in no
   * state to give them again, the image is left empty, and its next update reports why. */
  void FetchIfPossible();

  /** A device filter holds one for each of its inputs that is this image. */
  std::shared_ptr<void> ReaderToken() const { return m_Readers; }

  /** Whether a user could read the pixels through a method that is not virtual: something but device filters holds the
   * image, or it has memory of its own, which would otherwise go on showing old pixels. */
  bool IsWatched() const;

  /** Gives a watched image its pixels. They stay on the device too, for the consumer with these leases. */
  void FetchIfWatched(Leases & leases);

  /** The leases of the device consumer that is updating this image; null for any other consumer. */
  Leases * Puller() const { return m_Puller; }

  /** Before the source runs: drops the old result, but not memory that the user supplied. */
  void Prepare();

  /** The source's result, which becomes the buffered region. */
  void Receive(NodePointer node, OpenCLContext * context);

  void Download(Evaluator & evaluator);

protected:
  Residency(DataObject & image, const ImageAccess & access)
    : m_Image(image)
    , m_Access(access)
  {
  }
  virtual ~Residency();

  void Forget();

  virtual void UpdateWithoutFetch() = 0;
  virtual void NewContainer() = 0;

  /** Gives the container its memory, without modifying the image. */
  virtual void Adopt(const std::shared_ptr<void> & memory, std::size_t bytes) = 0;

private:
  void FetchPending();
  void UpdateFor(Leases & leases);

  DataObject & m_Image;
  const ImageAccess & m_Access;
  NodePointer m_Node;
  OpenCLContext::Pointer m_Context;
  Leases * m_Puller = nullptr;
  std::weak_ptr<void> m_Adopted;
  const std::shared_ptr<void> m_Readers = std::make_shared<char>();

  // A CPU filter's threads may all ask for the buffer at once.
  std::atomic<bool> m_IsPending{ false };
  std::recursive_mutex m_Mutex;
};

/** A pixel container whose memory may come from a context's pool. */
template <typename TContainer>
class PooledContainer : public TContainer
{
public:
  using Self = PooledContainer;
  using Pointer = SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void Adopt(const std::shared_ptr<void> & memory, std::size_t bytes)
  {
    using Value = typename TContainer::Element;
    this->SetImportPointer(static_cast<Value *>(memory.get()), bytes / sizeof(Value), false);
    m_Memory = memory;
  }

protected:
  void DeallocateManagedMemory() override
  {
    // A user who asks the container to manage its memory must not have it delete the pool's.
    if (m_Memory)
    {
      this->SetContainerManageMemory(false);
    }
    TContainer::DeallocateManagedMemory();
    m_Memory.reset();
  }

  ~PooledContainer() override { Self::DeallocateManagedMemory(); }

private:
  std::shared_ptr<void> m_Memory;
};

/** An image that downloads its pixels when a consumer in the pipeline asks for them. */
template <typename TImage>
class FetchingImage
  : public TImage
  , public Residency
{
public:
  void UpdateOutputData() override
  {
    TImage::UpdateOutputData();
    this->Fetch();
  }

  void Initialize() override
  {
    this->Forget();
    TImage::Initialize();
  }

  void Allocate(bool initialize = false) override
  {
    this->Forget();
    TImage::Allocate(initialize);
  }

protected:
  using Container = PooledContainer<typename TImage::PixelContainer>;

  FetchingImage()
    : Residency(*this, AccessTo<TImage>())
  {
  }

  void UpdateWithoutFetch() override { TImage::UpdateOutputData(); }
  void NewContainer() override { this->SetPixelContainer(Container::New()); }

  void Adopt(const std::shared_ptr<void> & memory, std::size_t bytes) override
  {
    if (dynamic_cast<Container *>(this->GetPixelContainer()) == nullptr)
    {
      this->NewContainer();
    }
    static_cast<Container *>(this->GetPixelContainer())->Adopt(memory, bytes);
  }
};

/** The true type of a device filter's output. */
template <typename TImage>
class ResidentImage : public FetchingImage<TImage>
{
};

/** Only itk::Image has a virtual GetBufferPointer(), which its iterators call. */
template <typename TPixel, unsigned int VDimension>
class ResidentImage<Image<TPixel, VDimension>> : public FetchingImage<Image<TPixel, VDimension>>
{
public:
  TPixel * GetBufferPointer() override
  {
    this->Fetch();
    return Image<TPixel, VDimension>::GetBufferPointer();
  }

  const TPixel * GetBufferPointer() const override { return const_cast<ResidentImage *>(this)->GetBufferPointer(); }
};

template <typename TImage>
DataObject::Pointer MakeResidentImage()
{
  DataObject::Pointer image = new ResidentImage<TImage>;
  image->UnRegister();
  return image;
}
} // namespace itk::ocl::detail

#endif
