// The extension module itkcl._core, and the conversions that its parts share.

#include "Bindings.h"
#include "itkOpenCLText.h"

#include <chrono>

namespace itkcl::python
{
namespace
{
/** It is never released, because work may go on while Python ends. */
nb::handle ProgressFunction;

std::string NumPyName(ScalarType type)
{
  return IsReal(type) ? Text("float", 8 * SizeOf(type)) : UserName(type);
}

void Translate(const std::exception_ptr & exception, void * /*payload*/)
{
  const auto raise = [](PyObject * type, const std::string & message)
  {
    // Drivers' logs and file names need not be UTF-8.
    PyErr_SetObject(type, nb::steal(PyUnicode_DecodeUTF8(message.data(), message.size(), "replace")).ptr());
  };
  try
  {
    std::rethrow_exception(exception);
  }
  catch (const itk::OpenCLArgumentError & error)
  {
    raise(PyExc_ValueError, error.what());
  }
  catch (const itk::OpenCLOutOfMemoryError & error)
  {
    raise(PyExc_MemoryError, error.what());
  }
  catch (const itk::OpenCLOutOfHostMemoryError & error)
  {
    raise(PyExc_MemoryError, error.what());
  }
  catch (const itk::ExceptionObject & error)
  {
    raise(PyExc_RuntimeError, error.GetDescription());
  }
  catch (const std::runtime_error & error)
  {
    raise(PyExc_RuntimeError, error.what());
  }
}
} // namespace

Values ValuesOf(const std::vector<const Pixels *> & images)
{
  Values values;
  for (const Pixels * image : images)
  {
    values.push_back(image != nullptr ? image->Held : nullptr);
  }
  return values;
}

void CheckSignals()
{
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0)
  {
    throw nb::python_error();
  }
}

void ReportProgress(const std::string & label, std::optional<double> done)
{
  // Getting the GIL from a busy thread takes milliseconds.
  thread_local std::chrono::steady_clock::time_point last;
  thread_local bool isUnderWay = false;
  if (done ? std::chrono::steady_clock::now() - last > std::chrono::milliseconds(40) : isUnderWay)
  {
    const nb::gil_scoped_acquire gil;
    last = std::chrono::steady_clock::now();
    isUnderWay = done.has_value();
    ProgressFunction(label, done);
    CheckSignals();
  }
}

ScalarType TypeNamed(const std::string & name)
{
  for (const ScalarType type : AllScalarTypes)
  {
    if (NumPyName(type) == name)
    {
      return type;
    }
  }
  throw itk::OpenCLArgumentError(Text("There are no ", name, " pixels."));
}

Box ToBox(const Region & region)
{
  Box box;
  for (std::size_t axis = 0; axis < region.first.size(); ++axis)
  {
    box.Index.at(axis) = region.first[axis];
    box.Size.at(axis) = region.second.at(axis);
  }
  return box;
}

Region ToRegion(const Box & box, unsigned int dimension)
{
  // A box may be empty along an axis that the image lacks.
  return { Integers(box.Index.begin(), box.Index.begin() + dimension),
           Product(box.Size, dimension, Axes) == 0 ? Integers(dimension)
                                                   : Integers(box.Size.begin(), box.Size.begin() + dimension) };
}

ImageInfo ToInfo(const Layout & layout)
{
  const auto & [type, components, size, spacing, origin, direction, unit, hasTime, kind] = layout;
  ImageInfo info{ { TypeNamed(type), components, static_cast<PixelKind>(kind) },
                  static_cast<unsigned int>(size.size()),
                  ToBox({ Integers(size.size()), size }) };
  info.Unit = unit == "um" ? LengthUnit::Micrometre : unit == "mm" ? LengthUnit::Millimetre : LengthUnit::Unknown;
  info.HasTime = hasTime;
  for (unsigned int row = 0; row < info.Dimension; ++row)
  {
    info.Spacing.at(row) = spacing.at(row);
    info.Origin.at(row) = origin.at(row);
    for (unsigned int column = 0; column < info.Dimension; ++column)
    {
      info.Direction.at(row).at(column) = direction.at(row * info.Dimension + column);
    }
  }
  return info;
}

Layout ToLayout(const ImageInfo & info)
{
  const auto used = [&](const auto & values) { return Reals(values.begin(), values.begin() + info.Dimension); };
  Reals direction;
  for (unsigned int row = 0; row < info.Dimension; ++row)
  {
    direction.insert(direction.end(), info.Direction[row].begin(), info.Direction[row].begin() + info.Dimension);
  }
  const Integers size = ToRegion(info.Largest, info.Dimension).second;
  return { NumPyName(info.Pixel.Type), info.Pixel.Components, size,
           used(info.Spacing),         used(info.Origin),     direction,
           UnitName(info.Unit),        info.HasTime,          static_cast<int>(info.Pixel.Kind) };
}

nb::object ToPython(const Scalar & number)
{
  return IsReal(number.Type())     ? nb::cast(number.As<double>())
         : IsSigned(number.Type()) ? nb::cast(number.As<std::int64_t>())
                                   : nb::cast(number.As<std::uint64_t>());
}

Results ToResults(const Settings & settings)
{
  Results results;
  for (const std::string & name : settings.Names())
  {
    if (settings.IsNumeric(name))
    {
      const Settings::Numbers & numbers = settings.List(name);
      results.emplace_back(name, std::vector<nb::object>());
      std::transform(numbers.begin(), numbers.end(), std::back_inserter(results.back().second), ToPython);
    }
  }
  return results;
}

HostImage View(const BytesIn & bytes, PixelFormat pixel, const Box & region)
{
  if (bytes.size() != pixel.Bytes(region))
  {
    throw itk::OpenCLArgumentError(
      Text("An array has ", bytes.size(), " bytes, but its shape and type need ", pixel.Bytes(region), "."));
  }
  return { std::shared_ptr<void>(std::shared_ptr<void>(), const_cast<std::uint8_t *>(bytes.data())), pixel, region };
}

BytesOut ToArray(const HostImage & pixels)
{
  using Memory = std::shared_ptr<void>;
  const nb::capsule owner(new Memory(pixels.Data),
                          [](void * memory) noexcept { delete static_cast<Memory *>(memory); });
  return BytesOut(pixels.Data.get(), { pixels.Pixel.Bytes(pixels.Region) }, owner);
}
} // namespace itkcl::python

NB_MODULE(_core, module)
{
  using namespace itkcl::python;
  // ITK sets up its factories and its clock with its first object, which two threads must not do at once.
  itk::Object::New();
  nb::set_leak_warnings(false);
  nb::register_exception_translator(Translate);
  module.attr("version") = ITKCL_VERSION;
  module.def("set_progress", [](nb::callable function) { ProgressFunction = function.release(); });
  BindTransforms(module);
  BindCatalogue(module);
  BindSession(module);
  BindChunks(module);
  BindFiles(module);
  BindMeasurements(module);
  BindRegistration(module);
  BindAccelerator(module);
}
