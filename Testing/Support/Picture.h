#ifndef Picture_h
#define Picture_h

#include "itkImageSource.h"
#include "itkOpenCLImageAccess.h"
#include "itkOpenCLScopeExit.h"
#include "itkRGBPixel.h"
#include "itkVectorImage.h"

#include <random>

namespace test
{
using namespace itk::ocl::detail;

using Bytes2 = itk::Image<unsigned char, 2>;
using Bytes3 = itk::Image<unsigned char, 3>;
using Shorts2 = itk::Image<short, 2>;
using Shorts3 = itk::Image<short, 3>;
using Labels3 = itk::Image<unsigned int, 3>;
using Longs2 = itk::Image<std::int64_t, 2>;
using Longs4 = itk::Image<std::int64_t, 4>;
using Floats2 = itk::Image<float, 2>;
using Floats3 = itk::Image<float, 3>;
using Floats4 = itk::Image<float, 4>;
using Doubles2 = itk::Image<double, 2>;
using Doubles3 = itk::Image<double, 3>;
using Spectra3 = itk::Image<std::complex<float>, 3>;
using Colours2 = itk::Image<itk::RGBPixel<unsigned char>, 2>;
using Colours3 = itk::Image<itk::RGBPixel<unsigned char>, 3>;
using Pairs2 = itk::Image<itk::Vector<float, 2>, 2>;
using Field3 = itk::Image<itk::Vector<float, 3>, 3>;
using Stacks2 = itk::VectorImage<float, 2>;

/** An image's length along each axis. */
using Size = std::vector<std::int64_t>;

/** An image of any type, as plain data. */
struct Picture
{
  Picture() = default;

  /** All of an image, filled with zeros. */
  explicit Picture(const ImageInfo & info);

  /** A copy of an ITK image's requested region. */
  static Picture Of(const itk::DataObject & image, const ImageAccess & access);

  template <typename TImage>
  static Picture Of(const TImage * image)
  {
    return Of(*image, AccessTo<TImage>());
  }

  std::size_t Scalars() const { return static_cast<std::size_t>(Region.Pixels()) * Info.Pixel.Components; }
  Scalar At(std::size_t scalar) const
  {
    return Scalar::Load(Info.Pixel.Type, Bytes.data() + scalar * SizeOf(Info.Pixel.Type));
  }
  void Set(std::size_t scalar, const Scalar & value);

  /** With some scalars changed. */
  Picture With(const std::map<std::size_t, Scalar> & changes) const;

  /** The scalars, with spaces between them. */
  std::string Listed() const;

  Picture Cropped(const Box & part) const;
  Picture CastTo(ScalarType type) const;

  /** Writes a part, densely. */
  void CopyTo(const Box & part, void * target) const;

  ImageInfo Info;
  Box Region;
  std::vector<char> Bytes;
};

/** Unit geometry, starting at index 0. */
ImageInfo Plain(const Size & size, PixelFormat pixel = {});

/** A start index other than 0, unequal spacings, a far origin and an oblique direction. */
ImageInfo Awkward(const Size & size, PixelFormat pixel = {});

using Random = std::mt19937_64;

/** Makes a pixel value from a level between 0 and 1. The levels are blobs with noise, or a real image's. */
using Content = std::function<Scalar(double level, Random & random, ScalarType type)>;

/** Values between two bounds, as far as the type holds them. */
Content Values(double low = -100, double high = 1000);

/** Any finite value of the type, such as integers that a double cannot hold. */
Content AnyBits();

/** `foreground` above a level; below it mostly 0, and sometimes `other`. */
Content Mask(const Scalar & foreground, double threshold = 0.5, const Scalar & other = 0);

Content OneOf(const std::vector<Scalar> & values);

/** NaN, infinities, zeros of both signs, and some plain values. */
Content SpecialReals();

Picture Generate(const ImageInfo & info, const Content & content = Values(), std::uint64_t seed = 1);

/** On a plain grid. */
Picture Sample(const Size & size,
               PixelFormat pixel = { ScalarType::Int16 },
               const Content & content = Values(),
               std::uint64_t seed = 1);

/** A 2D image of one row. */
Picture RowOf(const std::vector<Scalar> & values, PixelFormat pixel = { ScalarType::Float });

/** Doubles, for comparing the numbers that filters report. */
Picture NumbersIn(const std::vector<double> & numbers);

/** How far a result may be from its reference. */
struct Tolerance
{
  /** The bounds that docs/accuracy.md sets for real arithmetic with this output type, on the default device. */
  static Tolerance ForRealArithmetic(ScalarType type);

  /** A share of the reference's largest finite magnitude. */
  double Relative = 0;

  /** The share of integer values that may be one level off. */
  double OneOffShare = 0;

  /** What any value may be off by, beyond the relative bound. */
  double Levels = 0;
};

/** Empty if the two agree in geometry, type and every pixel; otherwise it says how they differ. NaN equals NaN. */
std::string Difference(const Picture & result, const Picture & reference, const Tolerance & tolerance = {});

/** Gives a picture to a pipeline, and only the part that is asked for, as a streaming reader does. */
template <typename TImage>
class Source : public itk::ImageSource<TImage>
{
public:
  using Self = Source;
  using Pointer = itk::SmartPointer<Self>;
  static constexpr unsigned int Dimension = TImage::ImageDimension;

  static Pointer New(Picture picture)
  {
    Pointer source = new Self;
    source->UnRegister();
    source->m_Picture = std::move(picture);
    return source;
  }

  /** The regions that it has been asked for. */
  std::vector<Box> Requests;

protected:
  void GenerateOutputInformation() override
  {
    const ImageInfo & info = m_Picture.Info;
    TImage * image = this->GetOutput();
    typename TImage::DirectionType direction;
    for (unsigned int row = 0; row < Dimension; ++row)
    {
      std::copy_n(info.Direction[row].begin(), Dimension, direction[row]);
    }
    image->SetLargestPossibleRegion(info.Largest.ToRegion<Dimension>());
    image->SetSpacing(info.Spacing.data());
    image->SetOrigin(info.Origin.data());
    image->SetDirection(direction);
    image->SetNumberOfComponentsPerPixel(info.Pixel.Components);
  }

  void GenerateData() override
  {
    this->AllocateOutputs();
    Requests.push_back(Box::Of(this->GetOutput()->GetBufferedRegion()));
    m_Picture.CopyTo(Requests.back(), this->GetOutput()->GetBufferPointer());
  }

private:
  Picture m_Picture;
};

/** A VectorImage gets three components. */
template <typename TImage>
constexpr PixelFormat FormatOf()
{
  constexpr unsigned int count = itk::OpenCLComponentCount<typename TImage::PixelType>();
  return { ComponentTypeOf<typename TImage::PixelType>(), count != 0 ? count : 3 };
}

/** A plain ITK image, with no source. */
template <typename TImage>
typename TImage::Pointer ToImage(const Picture & picture)
{
  const ScalarType type = FormatOf<TImage>().Type;
  const auto source = Source<TImage>::New(picture.Info.Pixel.Type == type ? picture : picture.CastTo(type));
  source->Update();
  typename TImage::Pointer image = source->GetOutput();
  image->DisconnectPipeline();
  return image;
}

template <typename TImage>
typename TImage::Pointer MakeImage(const Size & size, const Content & content = Values(), std::uint64_t seed = 1)
{
  return ToImage<TImage>(Generate(Plain(size, FormatOf<TImage>()), content, seed));
}
} // namespace test

#endif
