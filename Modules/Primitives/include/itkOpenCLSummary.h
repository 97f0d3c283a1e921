#ifndef itkOpenCLSummary_h
#define itkOpenCLSummary_h

#include "itkOpenCLReducer.h"

namespace itk::ocl::detail
{
/** A sum whose value does not depend on the order or the grouping of its terms. Summarize.cl describes it. */
class OpenCLFilters_EXPORT BinnedSum
{
public:
  static constexpr int Folds = 3;

  /** A slice must fit in a double with two bits to spare, and a group's slices in 64 bits. */
  static constexpr int BinBits = 42;

  /** Whether Summarize.cl cuts such pixels into slices with doubles, and not with integers; and its macros. */
  static bool IsInDouble(const OpenCLContext & context, ScalarType pixels);
  static void AddDefines(OpenCLDefines & defines, bool isInDouble);

  /** Fold k counts units of 2^(exponent - k * BinBits). */
  void Add(int exponent, const std::int64_t * folds);
  void Add(const BinnedSum & other);
  double Value() const;

private:
  /** High * 2^32 + Low, with Low from 0 to 2^32 - 1. */
  struct Wide
  {
    std::int64_t High = 0;
    std::int64_t Low = 0;
  };

  void Add(int exponent, const std::array<Wide, Folds> & folds);

  std::array<Wide, Folds> m_Folds{};
  int m_Exponent = 0;
  /** An int, so that the object has no padding. */
  int m_HasTerms = 0;
};

/** The extremes and moments of some pixels, identical however they are divided into tiles and divisions. */
class OpenCLFilters_EXPORT Summary
{
public:
  /** Of no pixels. */
  explicit Summary(ScalarType type);

  /** Each makes one pass. Only the extremes follow a mask. */
  static Summary Extremes(Reducer & pixels) { return Of(pixels, false); }
  static Summary Moments(Reducer & pixels) { return Of(pixels, true); }

  void Add(const Summary & other);

  /** These skip NaN. Without a pixel they are the type's highest and lowest value, as in ITK. */
  const Scalar & Minimum() const { return m_Minimum; }
  const Scalar & Maximum() const { return m_Maximum; }

  /** These are NaN if a pixel is not finite, as in ITK. */
  double Sum() const { return this->IsFinite() ? m_Sum.Value() : std::nan(""); }
  double SumOfSquares() const { return this->IsFinite() ? m_Squares.Value() : std::nan(""); }
  double Mean() const { return this->Sum() / static_cast<double>(m_Count); }

  /** Of a sample. It is never negative. */
  double Variance() const;

private:
  static Summary Of(Reducer & pixels, bool hasSums);
  static Summary Of(const Reducer::Tile & tile, bool hasSums, bool isInDouble);
  bool IsFinite() const;

  Scalar m_Minimum;
  Scalar m_Maximum;
  BinnedSum m_Sum;
  BinnedSum m_Squares;
  std::int64_t m_Count = 0;
  bool m_HasNaN = false;
};
} // namespace itk::ocl::detail

#endif
