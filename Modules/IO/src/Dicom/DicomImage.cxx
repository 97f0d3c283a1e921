// Geometry and values, by PS3.3 of the standard. They are taken wherever they stand, whatever the class of the image.

#include "DicomImage.h"

#include "vnl/vnl_cross.h"

namespace itkcl
{
namespace
{
enum Tag : std::uint32_t
{
  ImageType = 0x00080008,
  SopInstanceUid = 0x00080018,
  AcquisitionTime = 0x00080032,
  SeriesDescription = 0x0008103E,
  SliceThickness = 0x00180050,
  EchoNumbers = 0x00180086,
  SpacingBetweenSlices = 0x00180088,
  TriggerTime = 0x00181060,
  FrameTime = 0x00181063,
  FrameTimeVector = 0x00181065,
  ImagerPixelSpacing = 0x00181164,
  NominalScannedPixelSpacing = 0x00182010,
  UltrasoundRegions = 0x00186011,
  PhysicalUnitsX = 0x00186024,
  PhysicalUnitsY = 0x00186026,
  PhysicalDeltaX = 0x0018602C,
  PhysicalDeltaY = 0x0018602E,
  FrameAcquisitionDateTime = 0x00189074,
  SeriesUid = 0x0020000E,
  SeriesNumber = 0x00200011,
  AcquisitionNumber = 0x00200012,
  InstanceNumber = 0x00200013,
  ImagePosition = 0x00200032,
  ImageOrientation = 0x00200037,
  TemporalPositionIdentifier = 0x00200100,
  FrameContent = 0x00209111,
  PlanePosition = 0x00209113,
  PlaneOrientation = 0x00209116,
  TemporalPositionIndex = 0x00209128,
  DimensionIndexValues = 0x00209157,
  SamplesPerPixel = 0x00280002,
  PhotometricInterpretation = 0x00280004,
  NumberOfFrames = 0x00280008,
  Rows = 0x00280010,
  Columns = 0x00280011,
  PixelSpacing = 0x00280030,
  PixelAspectRatio = 0x00280034,
  AllocatedBits = 0x00280100,
  StoredBits = 0x00280101,
  PixelRepresentation = 0x00280103,
  RescaleIntercept = 0x00281052,
  RescaleSlope = 0x00281053,
  ModalityLut = 0x00283000,
  LutDescriptor = 0x00283002,
  LutData = 0x00283006,
  PixelMeasures = 0x00289110,
  PixelValueTransformation = 0x00289145,
  FramePixelDataProperties = 0x00289443,
  TotalPixelMatrixColumns = 0x00480006,
  DetectorInformation = 0x00540022,
  SliceVector = 0x00540080,
  FrameReferenceTime = 0x00541300,
  ImagePlanePixelSpacing = 0x30020011,
  GridFrameOffsetVector = 0x3004000C,
  DoseGridScaling = 0x3004000E,
  SharedFunctionalGroups = 0x52009229,
  PerFrameFunctionalGroups = 0x52009230
};

/** The places where a frame's attribute may stand: its own functional group, the shared one, and the file. */
struct Places
{
  /** From the first that has the attribute; `group` is the sequence that holds it in an enhanced file. */
  std::vector<double> Numbers(Tag group, Tag tag) const
  {
    for (const Attributes * groups : { &Own, &Shared })
    {
      if (const Attributes item = groups->FirstItem(group); item.Has(tag))
      {
        return item.Numbers(tag);
      }
    }
    return (Top.Has(tag) ? Top : Detector).Numbers(tag);
  }

  /** 0 if it is nowhere. */
  double Number(Tag group, Tag tag) const
  {
    const std::vector<double> numbers = this->Numbers(group, tag);
    return numbers.empty() ? 0 : numbers[0];
  }

  const Attributes & Own;
  const Attributes & Shared;
  const Attributes & Top;

  /** Nuclear medicine has the geometry there. */
  const Attributes & Detector;
};

void SetSpacing(SliceShape & shape, const Places & places)
{
  // PixelSpacing has been calibrated to the patient where the others have not (10.7.1).
  for (const auto & [group, tag] : { std::pair(PixelMeasures, PixelSpacing),
                                     std::pair(FramePixelDataProperties, ImagerPixelSpacing),
                                     std::pair(PixelMeasures, NominalScannedPixelSpacing),
                                     std::pair(PixelMeasures, ImagePlanePixelSpacing) })
  {
    // The distance between rows comes first.
    if (const std::vector<double> lengths = places.Numbers(group, tag);
        !lengths.empty() && lengths.front() > 0 && lengths.back() > 0)
    {
      shape.Spacing = { lengths.back(), lengths.front() };
      shape.HasSpacing = true;
      return;
    }
  }
  constexpr std::uint16_t centimetres = 3;
  for (const Attributes & region : places.Top.Items(UltrasoundRegions))
  {
    const std::array<double, 2> lengths{ 10 * std::abs(region.Value<double>(PhysicalDeltaX)),
                                         10 * std::abs(region.Value<double>(PhysicalDeltaY)) };
    if (region.Value<std::uint16_t>(PhysicalUnitsX) == centimetres &&
        region.Value<std::uint16_t>(PhysicalUnitsY) == centimetres && lengths[0] * lengths[1] > 0)
    {
      shape.Spacing = lengths;
      shape.HasSpacing = true;
      return;
    }
  }
  if (const std::vector<double> ratio = places.Top.Numbers(PixelAspectRatio);
      ratio.size() == 2 && ratio[0] > 0 && ratio[1] > 0)
  {
    shape.Spacing[1] = ratio[0] / ratio[1];
  }
}

void SetPlace(DicomFrame & frame, const Places & places)
{
  SliceShape & shape = frame.Shape;
  const std::vector<double> cosines = places.Numbers(PlaneOrientation, ImageOrientation);
  if (cosines.size() == 6 && !Point(&cosines[0]).is_zero() && !Point(&cosines[3]).is_zero())
  {
    auto & [across, down] = shape.Directions = { Point(&cosines[0]).normalize(), Point(&cosines[3]).normalize() };
    // So little is their rounding.
    const double cosine = dot_product(across, down);
    down = std::abs(cosine) < 1e-3 ? (down - cosine * across).normalize() : down;
  }

  const double gap = places.Number(PixelMeasures, SpacingBetweenSlices);
  const double thickness = std::abs(places.Number(PixelMeasures, SliceThickness));
  frame.Thickness = thickness > 0 && (frame.Image->Frames.size() == 1 || gap == 0) ? thickness : std::abs(gap);

  const std::vector<double> position = places.Numbers(PlanePosition, ImagePosition);
  shape.HasPosition = position.size() == 3;
  frame.Position = shape.HasPosition ? Point(position.data()) : frame.Position;
}

/** Older files of several frames have one position, and say in one of these ways how far each frame is from it. */
void SpreadFrames(DicomImage & image, const Attributes & top)
{
  const std::vector<double> offsets = top.Numbers(GridFrameOffsetVector);
  const std::vector<std::uint16_t> slices = top.Values<std::uint16_t>(SliceVector);
  const std::vector<double> delays = top.Numbers(FrameTimeVector);
  if (!offsets.empty() && offsets.size() < image.Frames.size())
  {
    Refuse("has ", image.Frames.size(), " frames, but offsets for only ", offsets.size(), ".");
  }
  const bool isCine = offsets.empty() && slices.empty() && (top.Has(FrameTime) || !delays.empty());
  const double sign = top.Number(SpacingBetweenSlices) < 0 && !slices.empty() ? -1 : 1;
  double time = 0;
  for (DicomFrame & frame : image.Frames)
  {
    const std::size_t i = frame.Number;
    const double steps = i < slices.size() ? slices[i] - 1 : isCine ? 0 : static_cast<double>(i);
    const double distance =
      !offsets.empty() ? offsets[i] - offsets[0] : steps * sign * (frame.Thickness > 0 ? frame.Thickness : 1);
    frame.Position += distance * vnl_cross_3d(frame.Shape.Directions[0], frame.Shape.Directions[1]);
    frame.Shape.HasPosition = true;
    time += (i < delays.size() ? delays[i] : top.Number(FrameTime)) / 1000;
    frame.Time = isCine ? time : frame.Time;
  }
}

ValueMap TableOf(const Attributes & top, bool isSigned)
{
  const Attributes table = top.FirstItem(ModalityLut);
  const std::vector<std::uint16_t> about = table.Values<std::uint16_t>(LutDescriptor);
  ValueMap map;
  if (about.size() == 3)
  {
    const std::size_t count = about[0] == 0 ? 65536 : about[0];
    const std::vector<std::uint8_t> bytes = table.Values<std::uint8_t>(LutData);
    std::vector<std::uint16_t> entries = about[2] == 8 && bytes.size() < 2 * count
                                           ? std::vector<std::uint16_t>(bytes.begin(), bytes.end())
                                           : table.Values<std::uint16_t>(LutData);
    entries.size() < count ? Refuse("has a modality table that is shorter than it says.") : entries.resize(count);
    map.Table = std::make_shared<const std::vector<std::uint16_t>>(std::move(entries));
    map.FirstInTable = isSigned ? static_cast<std::int16_t>(about[1]) : about[1];
  }
  return map;
}

void SetScale(ValueMap & map, const Places & places)
{
  const double dose = places.Top.Number(DoseGridScaling);
  const double slope = places.Number(PixelValueTransformation, RescaleSlope);
  map.Slope = dose != 0 ? dose : slope != 0 ? slope : 1;
  map.Intercept = dose != 0 ? 0 : places.Number(PixelValueTransformation, RescaleIntercept);
}

/** From HHMMSS.FFFFFF. */
double SecondsOfDay(const std::string & time)
{
  const std::vector<double> parts = time.size() < 6
                                      ? std::vector<double>()
                                      : NumbersIn(Text(time.substr(0, 2), ' ', time.substr(2, 2), ' ', time.substr(4)));
  return parts.size() >= 3 ? (parts[0] * 60 + parts[1]) * 60 + parts[2] : std::nan("");
}

void SetOrder(DicomFrame & frame, const Places & places)
{
  const Attributes & top = places.Top;
  const Attributes content = places.Own.FirstItem(FrameContent);
  const std::string dated = content.String(FrameAcquisitionDateTime);
  frame.Time = top.Has(FrameReferenceTime) ? top.Number(FrameReferenceTime) / 1000
               : top.Has(TriggerTime)      ? top.Number(TriggerTime) / 1000
                                      : SecondsOfDay(dated.size() > 8 ? dated.substr(8) : top.String(AcquisitionTime));
  frame.Order = { top.Number(TemporalPositionIdentifier, content.Value<std::uint32_t>(TemporalPositionIndex)),
                  top.Number(EchoNumbers),
                  top.Number(FrameReferenceTime),
                  top.Number(TriggerTime),
                  top.Number(AcquisitionNumber) };
  const std::vector<std::uint32_t> indices = content.Values<std::uint32_t>(DimensionIndexValues);
  frame.Order.insert(frame.Order.end(), indices.begin(), indices.end());
  frame.Order.push_back(top.Number(InstanceNumber));
}

void DescribeFrames(DicomImage & image, const Attributes & top)
{
  SliceShape shape;
  shape.Columns = top.Value<std::uint16_t>(Columns);
  shape.Rows = top.Value<std::uint16_t>(Rows);
  shape.Samples = top.Value<std::uint16_t>(SamplesPerPixel, 1);
  const std::optional<Scalar> stated = top.Has(NumberOfFrames) ? Scalar::Parse(top.String(NumberOfFrames)) : 1;
  if (!stated || !(stated->As<double>() >= 0))
  {
    Refuse("has \"", top.String(NumberOfFrames), "\" for its number of frames.");
  }
  const double count = std::max(stated->As<double>(), 1.0);
  const unsigned int bits = image.BitsAllocated;
  if ((bits != 1 && bits != 8 && bits != 16 && bits != 32 && bits != 64) || (shape.Samples != 1 && shape.Samples != 3))
  {
    Refuse("has pixels of ", shape.Samples, " x ", bits, " bits, which are not supported.");
  }
  // A compressed frame takes at least the header of a fragment.
  const double frameBytes = image.IsCompressed ? 8 : static_cast<double>(shape.Columns * shape.Rows) * bits / 8;
  if (count * frameBytes > static_cast<double>(fs::file_size(image.File)))
  {
    Refuse("is cut short: it is too short for its ", shape.Columns, 'x', shape.Rows, 'x', count, " pixels.");
  }
  if (top.String(ImageType).find("MOSAIC") != std::string::npos)
  {
    Refuse("is a Siemens mosaic, and those are not supported. Convert it with dcm2niix.");
  }
  if (top.Has(TotalPixelMatrixColumns) && count > 1)
  {
    Refuse("is a slide in tiles, and those are not supported.");
  }

  const Attributes shared = top.FirstItem(SharedFunctionalGroups);
  const Attributes detector = top.FirstItem(DetectorInformation);
  std::vector<Attributes> groups = top.Items(PerFrameFunctionalGroups);
  groups.resize(static_cast<std::size_t>(count));
  image.Frames.assign(groups.size(), { &image, 0, shape, Point(0.0), 0, TableOf(top, image.IsSigned), {} });
  for (std::size_t i = 0; i < groups.size(); ++i)
  {
    const Places places{ groups[i], shared, top, detector };
    DicomFrame & frame = image.Frames[i];
    frame.Number = i;
    SetSpacing(frame.Shape, places);
    SetPlace(frame, places);
    shape.Samples == 1 ? SetScale(frame.Values, places) : void();
    SetOrder(frame, places);
  }
  if (groups.size() > 1 && !groups[0].FirstItem(PlanePosition).Has(ImagePosition))
  {
    SpreadFrames(image, top);
  }
}
} // namespace

bool SliceShape::IsLike(const SliceShape & other) const
{
  bool isLike = std::tie(Columns, Rows, Samples, HasPosition) ==
                std::tie(other.Columns, other.Rows, other.Samples, other.HasPosition);
  for (std::size_t axis = 0; axis < 2; ++axis)
  {
    isLike = isLike && (Directions[axis] - other.Directions[axis]).magnitude() < 2e-4 &&
             std::abs(Spacing[axis] / other.Spacing[axis] - 1) < 2e-4;
  }
  return isLike;
}

std::string DicomFrame::Name() const
{
  return Image->Frames.size() > 1 ? Text("frame ", Number + 1, " of ", Image->Name) : Image->Name;
}

DicomImage::DicomImage(fs::path file, std::string name)
  : File(std::move(file))
  , Name(std::move(name))
{
  const DicomFile parsed(File, false);
  const Attributes & top = parsed.Data;
  Fault = parsed.Fault;
  SopClass = parsed.SopClass;
  InstanceUid = top.String(SopInstanceUid);
  Of = { top.String(SeriesNumber), top.String(SeriesDescription), "", top.String(SeriesUid) };
  IsLocalizer = top.String(ImageType).find("LOCALIZER") != std::string::npos;
  // The plain syntaxes have the shortest UIDs.
  IsCompressed = parsed.TransferSyntax.size() > RleSyntax.size() || parsed.TransferSyntax == RleSyntax;
  BitsAllocated = top.Value<std::uint16_t>(AllocatedBits);
  BitsStored =
    std::clamp<unsigned int>(top.Value<std::uint16_t>(StoredBits, BitsAllocated), 1, std::max(BitsAllocated, 1U));
  IsSigned = top.Value<std::uint16_t>(PixelRepresentation) != 0;
  IsReal = BitsAllocated >= 32 && !top.Has(PixelRepresentation);
  Photometric = top.String(PhotometricInterpretation);
  if (Fault.empty() && top.Has(Rows) && top.Has(Columns))
  {
    try
    {
      DescribeFrames(*this, top);
    }
    catch (const std::runtime_error & error)
    {
      Fault = error.what();
    }
  }
}

ScalarType DicomImage::Type() const
{
  return IsReal ? (BitsAllocated == 32 ? ScalarType::Float : ScalarType::Double)
                : IntegerType(DivideUp(BitsAllocated, 8), IsSigned && BitsAllocated > 1);
}
} // namespace itkcl
