#include "TransformFiles.h"

#include "ImageReader.h"
#include "Itk/TextHeader.h"
#include "Messages.h"
#include "itkBSplineDeformableTransform.h"

#include "Elastix.h"
#include "itkCompositeTransformIOHelper.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLText.h"
#include "itkOutputWindow.h"
#include "itkTransformFileReader.h"
#include "itkTransformFileWriter.h"
#include "itkTransformIOFactory.h"

#include <cmath>
#include <cstring>
#include <fstream>

namespace itkcl
{
namespace
{
using Formats = itk::TransformIOFactoryTemplate<double>;

/** What a file says of one transform. */
struct Record
{
  std::string Class;
  std::optional<std::size_t> Parameters{};
  std::optional<std::size_t> FixedParameters{};
};

std::size_t CountNumbers(const std::vector<std::string> & words)
{
  for (const std::string & word : words)
  {
    if (const auto number = Scalar::Parse(word); !number || !std::isfinite(number->As<double>()))
    {
      throw std::runtime_error(Text("the parameter \"", word, "\" is not a finite number."));
    }
  }
  return words.size();
}

std::vector<Record> TextRecords(const std::string & path)
{
  std::vector<Record> records;
  std::ifstream stream(path, std::ios::binary);
  for (std::string line; std::getline(stream, line);)
  {
    const std::size_t colon = std::min(line.find(':'), line.size());
    const std::string key = Join(Words(line.substr(0, colon)), " ");
    const std::vector<std::string> values = Words(line.substr(std::min(colon + 1, line.size())));
    if (key == "Transform")
    {
      records.push_back({ Join(values, " ") });
    }
    else if ((key == "Parameters" || key == "FixedParameters") && !records.empty())
    {
      (key == "Parameters" ? records.back().Parameters : records.back().FixedParameters) = CountNumbers(values);
    }
  }
  return records;
}

/** A MATLAB 4 file is a row of named arrays: for each transform its parameters, then its fixed ones. */
std::vector<Record> MatlabRecords(const std::string & path)
{
  constexpr std::uint32_t singlePrecision = 10;
  constexpr std::uint32_t longestName = 1000;
  const std::uintmax_t length = std::filesystem::file_size(path);
  std::vector<Record> records;
  std::ifstream stream(path, std::ios::binary);
  for (std::uintmax_t at = 0; at < length;)
  {
    struct
    {
      std::uint32_t Type, Rows, Columns, IsComplex, NameLength;
    } header{};
    stream.seekg(static_cast<std::streamoff>(at)).read(reinterpret_cast<char *>(&header), sizeof(header));
    const bool isSingle = header.Type % 100 == singlePrecision;
    at +=
      sizeof(header) + header.NameLength + std::uintmax_t{ header.Rows } * (isSingle ? sizeof(float) : sizeof(double));
    if (!stream || header.Columns != 1 || header.IsComplex != 0 || header.NameLength > longestName || at > length)
    {
      throw std::runtime_error("it is cut short, or is not one of ITK's MATLAB transform files.");
    }
    std::vector<char> name(header.NameLength + 1);
    stream.read(name.data(), header.NameLength);
    if (records.empty() || records.back().FixedParameters)
    {
      records.push_back({ name.data(), header.Rows });
    }
    else
    {
      records.back().FixedParameters = header.Rows;
    }
  }
  return records;
}

/** ITK would take a transform without parameters for the identity, and read past the end of too few. */
void CheckRecords(const std::string & path, const std::string & format)
{
  const bool isText = format.rfind("Txt", 0) == 0;
  if (!isText && format.rfind("Matlab", 0) != 0)
  {
    return;
  }
  const std::vector<Record> records = isText ? TextRecords(path) : MatlabRecords(path);
  if (records.empty())
  {
    throw std::runtime_error("it holds no transform.");
  }
  for (const Record & record : records)
  {
    const itk::TransformBase::Pointer blank = NewTransform(record.Class);
    if (record.Class.rfind("CompositeTransform", 0) == 0)
    {
      continue;
    }
    const std::size_t centre =
      std::min<std::size_t>(blank->GetFixedParameters().size(), blank->GetInputSpaceDimension());
    if (!record.Parameters || !record.FixedParameters || *record.FixedParameters < centre)
    {
      throw std::runtime_error(
        Text("its ", record.Class, " lacks ", record.Parameters ? "FixedParameters." : "Parameters."));
    }
    // A transform with a grid checks the count itself.
    if (blank->GetTransformCategory() == itk::TransformBase::TransformCategoryEnum::Linear &&
        *record.Parameters != blank->GetNumberOfParameters())
    {
      throw std::runtime_error(Text("its ",
                                    record.Class,
                                    " has ",
                                    *record.Parameters,
                                    " Parameters, but needs ",
                                    blank->GetNumberOfParameters(),
                                    "."));
    }
  }
}

itk::TransformBase::Pointer ReadTransformFile(const std::string & path, itk::TransformIOBaseTemplate<double> & io)
{
  std::optional<TextHeader> text;
  if (std::string_view(io.GetNameOfClass()).rfind("Txt", 0) == 0)
  {
    text.emplace(path, [](const std::string &) { return false; });
  }
  const std::string clean = text ? text->CleanFile(false).string() : path;
  CheckRecords(clean, io.GetNameOfClass());
  const auto reader = itk::TransformFileReaderTemplate<double>::New();
  reader->SetTransformIO(&io);
  reader->SetFileName(clean);
  reader->Update();
  const auto & list = *reader->GetTransformList();
  // Older programs write a B-spline's bulk transform after it.
  auto * spline = dynamic_cast<itk::BSplineDeformableTransform<double, 3, 3> *>(list.front().GetPointer());
  const auto * bulk = dynamic_cast<const itk::Transform<double, 3, 3> *>(list.back().GetPointer());
  if (list.size() == 2 && spline != nullptr && bulk != nullptr)
  {
    spline->SetBulkTransform(bulk);
  }
  else if (list.size() > 1)
  {
    itk::OutputWindow::GetInstance()->DisplayWarningText(
      Text(path, " holds ", list.size(), " transforms that are not a composite. Only the first is used.\n").c_str());
  }
  return list.front();
}

/** A composite counts only the parameters that are being optimised. */
std::size_t NumbersOf(const itk::TransformBase & transform)
{
  if (transform.GetTransformTypeAsString().rfind("CompositeTransform", 0) != 0)
  {
    return transform.GetNumberOfParameters();
  }
  itk::CompositeTransformIOHelperTemplate<double> helper;
  std::size_t count = 0;
  for (const auto & part : helper.GetTransformList(&transform))
  {
    count += part == &transform ? 0 : NumbersOf(*part);
  }
  return count;
}

itk::TransformBase::Pointer ReadField(const std::string & path, LengthUnit unit)
{
  ImageReader reader(path);
  const ImageInfo info = reader.Info().InUnit(unit);
  const unsigned int dimension = info.Dimension;
  if (dimension < 2 || info.Pixel.Components != dimension || !IsReal(info.Pixel.Type))
  {
    throw std::runtime_error(Text("Cannot read ",
                                  path,
                                  " as a transform: it is an image of ",
                                  dimension,
                                  " dimensions with ",
                                  info.Pixel.Components,
                                  " ",
                                  UserName(info.Pixel.Type),
                                  " per pixel, but a displacement field has a float or double for each axis."));
  }
  std::vector<char> bytes(info.Pixel.Bytes(info.Largest));
  reader.Read(info.Largest, bytes.data());

  itk::TransformBase::Pointer transform = NewField(info, bytes.data());
  // The parameters are the field's own memory.
  const_cast<itk::TransformBase::ParametersType &>(transform->GetParameters()) *=
    info.Spacing[0] / reader.Info().Spacing[0];
  return transform;
}
} // namespace

itk::TransformBase::ConstPointer ReadTransform(const std::string & path, LengthUnit unit)
{
  try
  {
    if (!std::ifstream(path) || std::filesystem::is_directory(path))
    {
      throw std::runtime_error(std::filesystem::is_directory(path) ? "it is a folder."
                                                                   : Text(std::strerror(errno), "."));
    }
    if (IsElastixFile(path))
    {
      return ReadElastix(path);
    }
    const auto lock = LockItk();
    RegisterMoreTransforms();
    // Some formats go by the file's content, and others by an extension in lower case.
    const std::string lower = WithLowercaseExtension(path).string();
    auto io = Formats::CreateTransformIO(path.c_str(), itk::IOFileModeEnum::ReadMode);
    if (io || (lower != path && (io = Formats::CreateTransformIO(lower.c_str(), itk::IOFileModeEnum::WriteMode))))
    {
      return ReadTransformFile(path, *io);
    }
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(Text("Cannot read ", path, ": ", MessageOf(error)));
  }
  catch (...)
  {
    // HDF5's exceptions have no common base with the others.
    throw std::runtime_error(Text("Cannot read ", path, ": it is damaged."));
  }

  return ReadField(path, unit);
}

void WriteTransform(const itk::TransformBase & transform, const AtomicFile & output)
{
  const auto lock = LockItk();
  RegisterMoreTransforms();
  const auto io = Formats::CreateTransformIO(output.Path().c_str(), itk::IOFileModeEnum::WriteMode);
  if (!io)
  {
    throw itk::OpenCLArgumentError(Text(
      "Cannot write ", output.Target(), ": its extension names no transform format. Use .tfm, .txt, .mat or .h5."));
  }
  // ITK would write the composite's name, and none of its parts.
  if (std::strstr(io->GetNameOfClass(), "Matlab") != nullptr &&
      transform.GetTransformTypeAsString().rfind("CompositeTransform", 0) == 0)
  {
    throw itk::OpenCLArgumentError(
      Text("Cannot write ",
           output.Target(),
           ": a .mat file cannot hold a composite, such as a deformable result. Use .h5 or .tfm."));
  }
  try
  {
    if (std::strstr(io->GetNameOfClass(), "HDF5") != nullptr)
    {
      output.CheckRoom(sizeof(double) * NumbersOf(transform));
    }
    const auto writer = itk::TransformFileWriterTemplate<double>::New();
    writer->SetTransformIO(io);
    writer->SetFileName(output.Path());
    writer->SetInput(&transform);
    errno = 0;
    writer->Update();
    CheckDisk();
  }
  catch (const std::exception & error)
  {
    Refuse("Cannot write ", output.Target(), ": ", output.Renamed(MessageOf(error)));
  }
}

void WriteTransform(const itk::TransformBase & transform, const std::string & path)
{
  const AtomicFile output(path);
  WriteTransform(transform, output);
  AtomicFile::Commit({ &output });
}
} // namespace itkcl
