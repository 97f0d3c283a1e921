// What the files of the extension module share. Only they know Python.

#ifndef Bindings_h
#define Bindings_h

#include "Session.h"
#include "itkTransformBase.h"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

namespace itkcl::python
{
namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;
using Integers = std::vector<std::int64_t>;
using Reals = std::vector<double>;

/** The fields of the package's Layout: type, components, size, spacing, origin, direction by rows, unit, has_time
 * and kind. */
using Layout = std::tuple<std::string, unsigned int, Integers, Reals, Reals, Reals, std::string, bool, int>;

/** Index and size. */
using Region = std::pair<Integers, Integers>;

/** The numbers that a filter reports, by name. */
using Results = std::vector<std::pair<std::string, std::vector<nb::object>>>;

/** Pixels cross as their bytes. */
using BytesIn = nb::ndarray<const std::uint8_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using BytesOut = nb::ndarray<nb::numpy, std::uint8_t, nb::ndim<1>>;

/** What an itkcl.Image holds. */
struct Pixels
{
  explicit Pixels(ValuePointer value)
    : Held(std::move(value))
  {
    Held->IsVisible = true;
  }
  Pixels(const Pixels &) = delete;
  ~Pixels() { Held->IsVisible = false; }

  const ValuePointer Held;
};

/** None gives a null value. */
Values ValuesOf(const std::vector<const Pixels *> & images);

/** What an itkcl.Transform holds. */
struct Transform
{
  itk::TransformBase::ConstPointer Held;
};

/** Calls a function without the GIL. */
template <typename TFunction>
auto Unlocked(const TFunction & function)
{
  const nb::gil_scoped_release release;
  return function();
}

/** Throws if a signal's handler has raised an exception, as Ctrl-C's does. Call it without the GIL. */
void CheckSignals();

/** A session's monitor. It checks for signals too, and calls the function of set_progress() now and then. */
void ReportProgress(const std::string & label, std::optional<double> done);

/** By NumPy's name. */
ScalarType TypeNamed(const std::string & name);

ImageInfo ToInfo(const Layout & layout);
Layout ToLayout(const ImageInfo & info);
Box ToBox(const Region & region);
Region ToRegion(const Box & box, unsigned int dimension);
nb::object ToPython(const Scalar & number);
Results ToResults(const Settings & settings);

/** It does not own the memory. */
HostImage View(const BytesIn & bytes, PixelFormat pixel, const Box & region);
BytesOut ToArray(const HostImage & pixels);

void BindAccelerator(nb::module_ & module);
void BindCatalogue(nb::module_ & module);
void BindChunks(nb::module_ & module);
void BindFiles(nb::module_ & module);
void BindMeasurements(nb::module_ & module);
void BindRegistration(nb::module_ & module);
void BindSession(nb::module_ & module);
void BindTransforms(nb::module_ & module);
} // namespace itkcl::python

#endif
