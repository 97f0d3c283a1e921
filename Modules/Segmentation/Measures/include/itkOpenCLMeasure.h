#ifndef itkOpenCLMeasure_h
#define itkOpenCLMeasure_h

#include "itkOpenCLContext.h"
#include "itkOpenCLImageAccess.h"

#include <functional>
#include <iosfwd>
#include <optional>

namespace itk
{
inline namespace ocl_v1
{
/** \brief Named columns of numbers. docs/measuring.md defines them.
 * \ingroup OpenCLFilters */
struct OpenCLFilters_EXPORT OpenCLTable
{
  /** One of the table's columns, with a value for each row. */
  struct Column
  {
    ocl::detail::Scalar operator[](std::size_t row) const
    {
      return ocl::detail::Scalar::Load(Type, static_cast<const double *>(Values.get()) + row);
    }

    std::string Name;
    /** Double, Int64, or UInt64 for labels that need it. */
    ocl::detail::ScalarType Type;
    /** One for each row. */
    std::shared_ptr<void> Values;
  };

  /** A copy of a column. For an unknown name it throws. */
  template <typename T = double>
  std::vector<T> Get(const std::string & name) const
  {
    const Column & column = this->Find(name);
    std::vector<T> values(Rows);
    for (std::size_t row = 0; row < Rows; ++row)
    {
      values[row] = column[row].As<T>();
    }
    return values;
  }

  const Column & Find(const std::string & name) const;

  /** With a header line. It does not depend on the locale, and its numbers read back exactly. */
  void WriteCsv(std::ostream & stream) const;

  std::vector<Column> Columns;
  std::size_t Rows = 0;
  ocl::detail::LengthUnit Unit = ocl::detail::LengthUnit::Unknown;
};

/** \brief A pointer to an image of any type, or null. Calls convert to it by themselves.
 * \ingroup OpenCLFilters */
struct OpenCLMeasuredImage
{
  OpenCLMeasuredImage(std::nullptr_t = nullptr) {}

  template <typename TImage>
  OpenCLMeasuredImage(const TImage * image)
    : Image(const_cast<TImage *>(image))
    , Access(&ocl::detail::AccessTo<TImage>())
  {
  }

  template <typename TImage>
  OpenCLMeasuredImage(const SmartPointer<TImage> & image)
    : OpenCLMeasuredImage(image.GetPointer())
  {
  }

  DataObject * Image = nullptr;
  const ocl::detail::ImageAccess * Access = nullptr;
};

/** \brief What OpenCLMeasure() takes besides the labels.
 * \ingroup OpenCLFilters */
struct OpenCLMeasureOptions
{
  /** For the intensities under each label. It may have channels. */
  OpenCLMeasuredImage Image;

  /** Other labels, for the scores. */
  OpenCLMeasuredImage Reference;

  /** The names of columns, or their stems such as "centroid", or "default" or "all". The label always comes first. */
  std::vector<std::string> Columns;

  /** The physical distance within which surfaces agree, for surface_dice. By default the largest spacing. */
  std::optional<double> Tolerance;

  /** Null stands for OpenCLContext::GetDefault(). */
  OpenCLContext::Pointer Context;

  /** Told the progress, from 0 to 1. It may throw to stop the work. */
  std::function<void(double)> Monitor;
};

/** A table with a row for each label other than 0, in ascending order, and for each time point in turn. It updates the
 * images, which must lie on one grid, and downloads none of them. The table does not depend on the memory budget.
 * \code
 * itk::OpenCLMeasureOptions options;
 * options.Image = reader->GetOutput();
 * options.Columns = { "volume", "sphericity", "median" };
 * const std::vector<double> volumes = itk::OpenCLMeasure(components->GetOutput(), options).Get("volume");
 * \endcode
 * \ingroup OpenCLFilters */
OpenCLFilters_EXPORT OpenCLTable OpenCLMeasure(const OpenCLMeasuredImage & labels,
                                               const OpenCLMeasureOptions & options = {});

/** A table with a row for each two labels other than 0 that share faces of pixels. Of the options, it takes the context
 * and the monitor.
 * \ingroup OpenCLFilters */
OpenCLFilters_EXPORT OpenCLTable OpenCLTouchingPairs(const OpenCLMeasuredImage & labels,
                                                     const OpenCLMeasureOptions & options = {});
} // namespace ocl_v1
} // namespace itk

#endif
