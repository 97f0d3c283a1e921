#ifndef itkOpenCLLabelMeasures_h
#define itkOpenCLLabelMeasures_h

#include "itkOpenCLDeviceHistogram.h"
#include "itkOpenCLSummary.h"

#include <unordered_map>

namespace itk::ocl::detail
{
/** What is known of one label's pixels. It does not depend on how they were divided into tiles and divisions. */
struct OpenCLFilters_EXPORT LabelMeasure
{
  void Add(const LabelMeasure & other);

  /** NaN and infinities spread as in a plain sum. */
  double Sum() const;
  double SumOfSquares() const;
  double Mean() const { return this->Sum() / static_cast<double>(Count); }

  /** Of a sample; 0 for one pixel. It is never negative. */
  double Variance() const;

  /** Adds the label's frequencies to a histogram with the bins that were asked for. */
  void Fill(DeviceHistogram::Histogram & histogram) const;

  Scalar Label;

  /** As LabelTable::Keys(). */
  std::uint64_t Key = 0;
  std::uint64_t Count = 0;
  Box Bounds;

  /** Counted from the start of Bounds. */
  Extent PositionSums{};

  /** These skip NaN. */
  double Minimum = HUGE_VAL;
  double Maximum = -HUGE_VAL;
  bool HasNaN = false;
  BinnedSum Values;
  BinnedSum Squares;

  /** By bin, without the empty ones. */
  std::map<std::int64_t, std::uint64_t> Frequencies;
};

/** Measures in ascending order of their labels. Each is decoded from the device's records when it is asked for, on any
 * thread, because a list of a million would take longer to build than the device takes to measure them. */
struct OpenCLFilters_EXPORT MeasureList
{
  static MeasureList Of(std::vector<LabelMeasure> measures);
  std::vector<LabelMeasure> All() const;

  std::size_t Size = 0;
  std::function<LabelMeasure(std::size_t)> At;
};

/** Calls `visit` for ranges that cover the numbers below `count`: on several threads, if there are many. */
OpenCLFilters_EXPORT void InRanges(std::size_t count,
                                   const std::function<void(std::size_t first, std::size_t end)> & visit);

/** Measures each label of an image, 0 too, within any memory budget and however many labels there are. */
class OpenCLFilters_EXPORT LabelMeasures
{
public:
  /** Makes one pass over a region of the labels and of an image, which may be null. `first` is replaced by the node to
   * read it from afterwards, as Reducer::Image(). `share` is that of the remaining progress. */
  void Add(Evaluator & evaluator, NodePointer & first, const NodePointer & second, const Box & region, double share);

  /** All that has been added, by ascending label. */
  std::vector<LabelMeasure> Take() { return this->TakeList().All(); }
  MeasureList TakeList();

  /** Merges what ChunkedReductions has taken from Add() for several chunks. */
  static std::vector<std::uint64_t> MergeChunks(std::vector<std::vector<std::uint64_t>> chunks);

  /** Whether Add() takes the image first, and the labels second. */
  bool IsImageFirst = false;

  bool HasPositionSums = false;

  /** The bins to count each label's pixels in, if any. */
  DeviceHistogram::Histogram::ConstPointer Bins;

private:
  void Merge(MeasureList measures);

  /** The only tile so far, or else the merged measures. */
  MeasureList m_First;

  std::vector<LabelMeasure> m_Measures;

  /** By key. */
  std::unordered_map<std::uint64_t, std::size_t> m_Places;
};

/** The pixels of one label in two images, and in both. */
struct LabelOverlap
{
  Scalar Label;
  std::uint64_t Source = 0;
  std::uint64_t Target = 0;
  std::uint64_t Intersection = 0;
};

/** The exact median of the image under each of the measured labels: for an even count, the mean of the middle two. It
 * is NaN for a label that has one. */
std::vector<double> LabelMedians(Evaluator & evaluator,
                                 const NodePointer & image,
                                 const NodePointer & labels,
                                 const MeasureList & measures);

/** An image that is 1 where two label images, of any types, are equal. */
OpenCLFilters_EXPORT NodePointer Agreement(const NodePointer & first, const NodePointer & second);

/** Calls `visit` for each label of either list, in ascending order. The list that lacks it gives null. A measure lasts
 * for one call. */
OpenCLFilters_EXPORT void ForEachLabel(const MeasureList & first,
                                       const MeasureList & second,
                                       const std::function<void(const LabelMeasure *, const LabelMeasure *)> & visit);
} // namespace itk::ocl::detail

#endif
