#ifndef Elastix_h
#define Elastix_h

#include "itkTransformBase.h"

#include <filesystem>

namespace itkcl
{
/** Whether a file starts as elastix's parameter files do. */
bool IsElastixFile(const std::filesystem::path & path);

/** With its initial transforms. */
itk::TransformBase::ConstPointer ReadElastix(const std::filesystem::path & path);
} // namespace itkcl

#endif
