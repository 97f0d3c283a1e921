// The package reads images only as displacement fields, which are never DICOM. This keeps GDCM out of the wheel.

#include "DicomSeries.h"

// As in the file that this replaces, it registers the image formats.
#include "itkImageFileReader.h"

#include <stdexcept>

namespace itkcl
{
DicomSeries::DicomSeries(const std::string & /*folder*/, const std::vector<std::string> & /*choices*/)
{
  throw std::runtime_error("it is a folder.");
}

void DicomSeries::Read(const Box & /*slab*/, char * /*pixels*/) {}
} // namespace itkcl
