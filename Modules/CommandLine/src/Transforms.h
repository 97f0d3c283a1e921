#ifndef Transforms_h
#define Transforms_h

#include "Commands.h"
#include "ImageWriter.h"
#include "itkOpenCLAnyImage.h"
#include "itkTransformBase.h"

namespace itkcl
{
/** The file that a word such as [affine.mat,1] names, and whether it asks for the inverse. */
std::pair<std::string, bool> ParseTransformWord(const std::string & word);

/** The transforms that words such as warp.nii.gz and [affine.mat,1] name, as one. Points go through them in their
 * order, as in ANTs. Inverting one that is not linear starts the device. */
itk::TransformBase::ConstPointer ReadTransforms(const std::vector<std::string> & words,
                                                LengthUnit unit,
                                                const DeviceOptions & device);

/** A file for a transform. An image's format gets its displacements on a grid. */
class TransformOutput
{
public:
  /** Throws now if it could not be written. An empty path stands for no file. */
  TransformOutput(const std::string & path, bool isLinear, const AnyImage & grid);

  void Write(const itk::TransformBase & transform);

  /** Null if there is none. */
  const AtomicFile * File() const { return m_Field ? &m_Field->File() : m_File.get(); }

private:
  const AnyImage & m_Grid;
  std::unique_ptr<AtomicFile> m_File;
  std::unique_ptr<ImageWriter> m_Field;
};
} // namespace itkcl

#endif
