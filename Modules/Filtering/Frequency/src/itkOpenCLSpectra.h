#ifndef itkOpenCLSpectra_h
#define itkOpenCLSpectra_h

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFourier.h"

namespace itk::ocl::detail
{
/** Takes images to the frequency domain and back, inside an operation's Apply(). Each axis is a node that needs whole
 * lines, so the evaluator tiles a transform of any size, and holds what lies between the axes on the host.
 *
 *   const Spectra spectra(evaluator, "Blur", ScalarType::Float);
 *   const NodePointer product = spectra.Product(spectra.Half(image), spectra.Half(kernel));
 *   return spectra.FromHalf(product, image->Info().Largest.Size[0]);
 */
class Spectra
{
public:
  /** A node whose pixels last as long as this does. */
  struct Stored
  {
    NodePointer Image;
    std::shared_ptr<PixelRef> Pixels;
  };

  /** All that it gives is of this real type. */
  Spectra(Evaluator & evaluator, std::string name, ScalarType type);

  ScalarType Type() const { return m_Type; }

  /** Of a real image: the frequencies up to the middle along x, from which the others follow. */
  NodePointer Half(const NodePointer & image) const;

  /** The real image of this length along x. A user's spectrum `mayBeAsymmetric`. */
  NodePointer FromHalf(const NodePointer & spectrum, std::int64_t length, bool mayBeAsymmetric = false) const;

  /** Of a real or a complex image: all frequencies. */
  NodePointer Whole(const NodePointer & image, FourierLines::Direction way) const;

  /** a * b, or a * conj(b). */
  NodePointer Product(const NodePointer & a, const NodePointer & b, bool conjugates = false) const;

  /** The image on a larger, periodic grid that is zero elsewhere, with its pixel at `centre`, counted from its first,
   * in the grid's first place. It grows one axis at a time, so most transforms are of a small image. */
  NodePointer HalfOfPadded(NodePointer image, const ImageInfo & grid, const Extent & centre = {}) const;

  NodePointer Pointwise(const Nodes & inputs, Formula formula, unsigned int components = 0) const;

  /** Computes a node now, and forgets what it was made from. */
  Stored Store(const NodePointer & node) const;

private:
  NodePointer Along(const NodePointer & image,
                    unsigned int axis,
                    FourierLines::Direction way,
                    std::int64_t length = 0,
                    bool pairsLines = true) const;
  NodePointer InType(const NodePointer & image) const;

  /** Left to itself, the evaluator would hold every step of a long chain of large images on the host at once. */
  NodePointer StoredIfLarge(const NodePointer & node) const;

  Evaluator & m_Evaluator;
  std::string m_Name;
  ScalarType m_Type;
};

/** The base of the operations of which each pixel needs all of each input. */
class WholeImageOperation : public Operation
{
public:
  using Operation::Operation;
  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }
};
} // namespace itk::ocl::detail

#endif
