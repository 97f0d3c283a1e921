#ifndef itkOpenCLNode_h
#define itkOpenCLNode_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** A reference to a node's pixels, on the device or on the host. They stay there for as long as it lives. */
struct PixelRef
{
  DeviceImage Device;
  std::optional<HostImage> Host;
};

/** A *lease* keeps a node computable while an update needs it: it refers to the pixels that the node would be made
 * from, so that neither the pool nor ReleaseData() takes them away. A node that is yet to be computed has a null
 * reference. */
using Leases = std::map<NodePointer, std::shared_ptr<PixelRef>>;

/** A *node* is an image in a graph of work. It has pixels, which it *owns* or *borrows* from an ITK image, or it is
 * *deferred*: it has a *recipe*, which is an operation on other nodes. Device filters hand each other nodes and compute
 * nothing until pixels are needed, so the evaluator sees a whole chain, and can fuse and tile it.
 *
 *   const NodePointer scan = Node::Own(info, pixels);
 *   const NodePointer smooth = Node::Defer(median, { scan });   // nothing has run yet
 *   Evaluator(context).ToHost(smooth, target);                  // one upload, the kernels, one download */
class OpenCLFilters_EXPORT Node : public std::enable_shared_from_this<Node>
{
public:
  /** Gives the pixels of an ITK image, or nothing once they have changed or gone. */
  using HostSource = std::function<std::optional<HostImage>()>;

  static NodePointer Defer(OperationPointer operation, Nodes inputs);
  static NodePointer Borrow(const ImageInfo & info, const Box & region, HostSource source);
  static NodePointer Own(const ImageInfo & info, const HostImage & pixels);

  const ImageInfo & Info() const { return m_Info; }

  /** Null unless it is deferred. */
  const OperationPointer & Recipe() const { return m_Operation; }
  const Nodes & Inputs() const { return m_Inputs; }

  /** Names its launches in the context's profile. */
  const std::string & Label() const { return m_Label; }

  /** Labels this node, and those it is made from, unless they have a label. */
  void LabelNew(const std::string & label);

  /** The part that its holder stands for: at first the whole image. */
  const Box & Region() const { return m_Region; }

  /** Says that an image stands for this part of the node, so that it is worth keeping once it has been computed. */
  void Hold(const Box & region);
  bool IsHeld() const { return m_IsHeld; }

  /** The image has let go: the pixels last only as long as the references to them. */
  void Release();

  /** Keeps pixels on the device until the pool needs the room. */
  void Keep(const DeviceImage & pixels);
  void Keep(const HostImage & pixels);

  /** Forgets the recipe, which cannot be followed for part of the image. */
  void Detach();

  /** Null if the pixels are nowhere. */
  std::shared_ptr<PixelRef> Acquire();

  /** Leases all that the node's pixels would be computed from. False if some of that has gone. */
  bool Lease(Leases & leases);

private:
  explicit Node(const ImageInfo & info)
    : m_Info(info)
    , m_Region(info.Largest)
  {
  }

  ImageInfo m_Info;
  Box m_Region;
  std::string m_Label;
  OperationPointer m_Operation;
  Nodes m_Inputs;
  HostSource m_Source;
  bool m_IsHeld = false;

  KeptBuffer m_Kept;
  Box m_KeptRegion;
  std::optional<HostImage> m_Host;
  std::weak_ptr<PixelRef> m_Reference;
};

/** A deferred point-wise step inside an operation's Apply(). */
OpenCLFilters_EXPORT NodePointer ApplyFormula(
  const std::string & name, const Nodes & inputs, ScalarType outputType, Formula formula, unsigned int components = 0);

OpenCLFilters_EXPORT std::vector<ImageInfo> InfosOf(const Nodes & nodes);
} // namespace itk::ocl::detail

#endif
