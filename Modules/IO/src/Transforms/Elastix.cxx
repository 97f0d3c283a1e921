#include "Elastix.h"

#include "Itk/TextHeader.h"
#include "Messages.h"
#include "TransformFiles.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLText.h"

namespace itkcl
{
namespace
{
using Numbers = std::vector<double>;

/** The entries of a file, each of which is written as: (Name value "text") */
class ElastixParameters
{
public:
  explicit ElastixParameters(const fs::path & path)
  {
    const TextHeader text(path, [](const std::string &) { return false; });
    std::vector<std::string> entry;
    bool isOpen = false;
    for (const std::string & line : text.Lines)
    {
      for (std::size_t at = 0;
           (at = line.find_first_not_of(" \t", at)) != std::string::npos && line.compare(at, 2, "//") != 0;)
      {
        const char first = line[at];
        const std::size_t end =
          first == '"' ? line.find('"', at + 1) : std::min(line.find_first_of(" \t()", at + 1), line.size());
        if (isOpen == (first == '(') || end == std::string::npos || (first == ')' && entry.empty()))
        {
          throw std::runtime_error(Text("the line \"", line.substr(0, 60), "\" is not one of elastix's entries."));
        }
        if (first == ')')
        {
          m_Entries[entry.front()].assign(entry.begin() + 1, entry.end());
          entry.clear();
        }
        else if (first != '(')
        {
          entry.push_back(first == '"' ? line.substr(at + 1, end - at - 1) : line.substr(at, end - at));
        }
        isOpen = first != ')';
        at = first == '(' || first == ')' ? at + 1 : first == '"' ? end + 1 : end;
      }
    }
    if (isOpen)
    {
      throw std::runtime_error("it is cut short.");
    }
  }

  bool Has(const std::string & name) const { return m_Entries.count(name) > 0; }

  std::string Word(const std::string & name, const std::string & otherwise = {}) const
  {
    return this->Has(name) && !m_Entries.at(name).empty() ? m_Entries.at(name).front() : otherwise;
  }

  /** A count of 0 stands for any. */
  Numbers List(const std::string & name, std::size_t count = 0) const
  {
    if (!this->Has(name))
    {
      throw std::runtime_error(Text("it has no ", name, ". Give the TransformParameters file that elastix wrote."));
    }
    Numbers numbers;
    for (const std::string & word : m_Entries.at(name))
    {
      const auto number = Scalar::Parse(word);
      if (!number || !std::isfinite(number->As<double>()))
      {
        throw std::runtime_error(Text("\"", word, "\" in ", name, " is not a finite number."));
      }
      numbers.push_back(number->As<double>());
    }
    if (count != 0 && numbers.size() != count)
    {
      throw std::runtime_error(Text(name, " has ", numbers.size(), " values, but needs ", count, "."));
    }
    return numbers;
  }

  /** By rows. elastix writes a matrix by columns. */
  Numbers Matrix(const std::string & name, unsigned int dimension) const
  {
    const unsigned int count = dimension * dimension;
    const Numbers columns = this->Has(name) ? this->List(name, count) : Numbers();
    Numbers rows(count);
    for (unsigned int i = 0; i < count; ++i)
    {
      rows[i] = !columns.empty()           ? columns[i % dimension * dimension + i / dimension]
                : i % (dimension + 1) == 0 ? 1
                                           : 0;
    }
    return rows;
  }

private:
  std::map<std::string, std::vector<std::string>> m_Entries;
};

/** elastix names a file as it was called, often on another machine. The results usually travel in one folder. */
fs::path NamedFile(const std::string & name, const fs::path & naming)
{
  const fs::path beside = naming.parent_path() / name.substr(name.find_last_of("/\\") + 1);
  for (const fs::path & place : { naming.parent_path() / name, beside, fs::path(name) })
  {
    if (std::error_code ignored; fs::is_regular_file(place, ignored) && !fs::equivalent(place, naming))
    {
      return place;
    }
  }
  throw std::runtime_error(Text("it needs ", name, ", which is neither there nor beside it."));
}

Numbers SplineGridOf(const ElastixParameters & file, unsigned int dimension)
{
  Numbers grid = file.List("GridSize", dimension);
  Numbers origin = file.List("GridOrigin", dimension);
  const Numbers spacing = file.List("GridSpacing", dimension);
  const Numbers direction = file.Matrix("GridDirection", dimension);
  const Numbers start = file.Has("GridIndex") ? file.List("GridIndex", dimension) : Numbers(dimension);
  double count = dimension;
  for (unsigned int i = 0; i < dimension * dimension; ++i)
  {
    origin[i / dimension] += direction[i] * spacing[i % dimension] * start[i % dimension];
  }
  for (const double nodes : grid)
  {
    count *= nodes >= 2 ? nodes : 0;
  }
  if (count != static_cast<double>(file.List("TransformParameters").size()))
  {
    throw std::runtime_error("its TransformParameters do not fill its GridSize.");
  }
  for (const Numbers & part : { origin, spacing, direction })
  {
    grid.insert(grid.end(), part.begin(), part.end());
  }
  return grid;
}

itk::TransformBase::ConstPointer OwnTransform(const ElastixParameters & file, const fs::path & path)
{
  const std::string kind = file.Word("Transform");
  if (kind == "DeformationFieldTransform" && file.Word("DeformationFieldInterpolationOrder", "0") != "1")
  {
    throw std::runtime_error("its deformation field is not interpolated linearly. Give the field's own file instead.");
  }
  if (kind == "File" || kind == "DeformationFieldTransform")
  {
    const fs::path named =
      NamedFile(file.Word(kind == "File" ? "TransformFileName" : "DeformationFieldFileName"), path);
    if (IsElastixFile(named))
    {
      throw std::runtime_error("it names a parameter file where ITK's transform or a field belongs.");
    }
    return ReadTransform(named.string());
  }

  const auto dimension = static_cast<unsigned int>(std::clamp(file.List("FixedImageDimension", 1).front(), 0.0, 9.0));
  if (file.Word("UseDirectionCosines") == "false" && file.Matrix("Direction", dimension) != file.Matrix("", dimension))
  {
    throw std::runtime_error(
      "elastix ignored the images' directions (UseDirectionCosines), so it is not in their physical space.");
  }
  const bool isSpline =
    (kind == "BSplineTransform" || kind == "RecursiveBSplineTransform") && file.Word("UseCyclicTransform") != "true";
  const bool isTurn = kind == "EulerTransform" || kind == "SimilarityTransform";
  if (!isSpline && !isTurn && kind != "AffineTransform" && kind != "TranslationTransform")
  {
    throw std::runtime_error(Text(
      "elastix's transform \"", kind, "\" is not supported. Have transformix write a displacement field (-def all)."));
  }
  const std::string order = file.Word("BSplineTransformSplineOrder", "3");
  const std::string name = Text(isSpline ? "BSplineTransform"
                                : isTurn ? Text(kind.substr(0, kind.find("Transform")), dimension, "DTransform")
                                         : kind,
                                "_double_",
                                dimension,
                                '_',
                                dimension,
                                isSpline && order != "3" ? "_" + order : "");
  if (file.Has("ITKTransformParameters"))
  {
    return NewTransform(name,
                        file.Has("ITKTransformFixedParameters") ? file.List("ITKTransformFixedParameters") : Numbers(),
                        file.List("ITKTransformParameters"));
  }
  Numbers fixed = isSpline                         ? SplineGridOf(file, dimension)
                  : kind == "TranslationTransform" ? Numbers()
                                                   : file.List("CenterOfRotationPoint", dimension);
  if (kind == "EulerTransform" && dimension == 3)
  {
    fixed.push_back(file.Word("ComputeZYX") == "true" ? 1 : 0);
  }
  return NewTransform(name, fixed, file.List("TransformParameters"));
}
} // namespace

bool IsElastixFile(const fs::path & path)
{
  const std::string start = FirstBytes(path, 1024);
  const std::size_t first = std::min(start.find_first_not_of("\xEF\xBB\xBF \t\r\n"), start.size());
  return start.compare(first, 2, "//") == 0 ||
         (start.compare(first, 1, "(") == 0 && std::isalpha(start[first + 1], std::locale::classic()));
}

itk::TransformBase::ConstPointer ReadElastix(const fs::path & path)
{
  std::vector<itk::TransformBase::ConstPointer> sequence;
  std::vector<fs::path> files{ path };
  for (;;)
  {
    const fs::path current = files.back();
    try
    {
      if (!IsElastixFile(current))
      {
        sequence.insert(sequence.begin(), ReadTransform(current.string()));
        break;
      }
      const ElastixParameters file(current);
      sequence.insert(sequence.begin(), OwnTransform(file, current));
      const std::string none = "NoInitialTransform";
      const std::string initial =
        file.Word("InitialTransformParameterFileName", file.Word("InitialTransformParametersFileName", none));
      if (initial == none)
      {
        break;
      }
      if (file.Word("HowToCombineTransforms", "Compose") != "Compose")
      {
        throw std::runtime_error("it is added to its initial transform, and only composing is supported. Have "
                                 "transformix write a displacement field (-def all).");
      }
      const fs::path next = NamedFile(initial, current);
      if (std::any_of(files.begin(), files.end(), [&](const fs::path & seen) { return fs::equivalent(seen, next); }))
      {
        throw std::runtime_error("its initial transforms go round in a circle.");
      }
      files.push_back(next);
    }
    catch (const std::exception & error)
    {
      throw std::runtime_error(
        Text(files.size() > 1 ? Text("in its initial transform ", current.string(), ", ") : "", MessageOf(error)));
    }
  }
  return InSequence(sequence);
}
} // namespace itkcl
