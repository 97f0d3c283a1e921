#ifndef TransformFiles_h
#define TransformFiles_h

#include "AtomicFile.h"
#include "FileHeader.h"
#include "itkTransformBase.h"

namespace itkcl
{
/** Reads any of ITK's transform files, which ANTs's are, elastix's parameters, or an image of vectors as a displacement
 * field. The result is in double, whatever the file holds. A field is converted to `unit`. Errors name the path. */
itk::TransformBase::ConstPointer ReadTransform(const std::string & path, LengthUnit unit = LengthUnit::Unknown);

/** The name's extension chooses the format. The caller commits the output. */
void WriteTransform(const itk::TransformBase & transform, const AtomicFile & output);

/** The file takes its name only when it is complete. */
void WriteTransform(const itk::TransformBase & transform, const std::string & path);

/** From a name such as "AffineTransform_float_3_3", but in double. */
itk::TransformBase::Pointer NewTransform(std::string name);

/** The same for one that is no composite, with the numbers that a file would have. */
itk::TransformBase::Pointer NewTransform(const std::string & name,
                                         const std::vector<double> & fixed,
                                         const std::vector<double> & parameters);

/** Lets ITK's readers make the transforms that run on the device but are missing from their list. */
void RegisterMoreTransforms();
} // namespace itkcl

#endif
