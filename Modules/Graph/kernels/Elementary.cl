// Elementary functions for formulas: FUNCTION(result, arguments) sets `result`. They are macros, because a formula
// includes this file inside its function.
//
// A GPU takes its built-in functions. A CPU driver's scalar ones are up to nine times slower than the C library's, so
// there the argument is reduced and a power series summed, in double and with selections only, which the compiler
// vectorises. The relative error is a few times 1e-16; for POW, that times the logarithm of the result.

#define SQRT(result, x) result = sqrt(x)
#define EXP(result, x) result = exp(x)

#if !IS_CPU || !HAS_DOUBLE

#define LOG(result, x) result = log(x)
#define LOG10(result, x) result = log10(x)
#define POW(result, x, y) result = pow(x, y)
#define SIN(result, x) result = sin(x)
#define COS(result, x) result = cos(x)
#define ATAN2(result, y, x) result = atan2(y, x)

#else

// Declares `sum`: 1 + z / 3 + z^2 / 5 + ..., which times t is atanh(t) for z = t^2, and atan(t) for z = -t^2.
#define ARC_SERIES(sum, z, terms)                                                                                      \
  double sum = 0;                                                                                                      \
  UNROLL for (int term_ = terms - 1; term_ >= 0; --term_)                                                              \
  {                                                                                                                    \
    sum = sum * (z) + 1.0 / (2 * term_ + 1);                                                                           \
  }

// x is 2^e m, with m between the square roots of 1/2 and 2, and log m is 2 atanh((m - 1) / (m + 1)).
#define LOG(result, x)                                                                                                 \
  {                                                                                                                    \
    const double x_ = x;                                                                                               \
    const bool isTiny_ = x_ < DBL_MIN;                                                                                 \
    const ulong bits_ = as_ulong(isTiny_ ? x_ * 0x1p64 : x_);                                                          \
    const ulong exponent_ = (bits_ - as_ulong(M_SQRT1_2)) & 0xfff0000000000000;                                        \
    const double m_ = as_double(bits_ - exponent_);                                                                    \
    const double t_ = (m_ - 1) / (m_ + 1);                                                                             \
    ARC_SERIES(sum_, t_ * t_, 10)                                                                                      \
    const int e_ = ((int)(exponent_ >> 32) >> 20) - (isTiny_ ? 64 : 0);                                                \
    result = x_ == 0 ? -INFINITY : x_ < 0 ? NAN : x_ <= DBL_MAX ? e_ * M_LN2 + 2 * t_ * sum_ : x_;                     \
  }

#define LOG10(result, x)                                                                                               \
  {                                                                                                                    \
    double natural_;                                                                                                   \
    LOG(natural_, x)                                                                                                   \
    result = natural_ * M_LOG10E;                                                                                      \
  }

#define POW(result, x, y)                                                                                              \
  {                                                                                                                    \
    const double base_ = x;                                                                                            \
    const double power_ = y;                                                                                           \
    double log_;                                                                                                       \
    LOG(log_, fabs(base_))                                                                                             \
    const bool isWhole_ = rint(power_) == power_;                                                                      \
    const bool isOdd_ = isWhole_ && rint(power_ / 2) != power_ / 2;                                                    \
    const bool isOne_ = power_ == 0 || base_ == 1 || (base_ == -1 && isWhole_);                                        \
    const double magnitude_ = exp(isOne_ ? 0 : power_ * log_);                                                         \
    const bool isComplex_ = !isWhole_ && base_ < 0 && base_ >= -DBL_MAX;                                               \
    result = isComplex_ ? NAN : isOdd_ && as_long(base_) < 0 ? -magnitude_ : magnitude_;                               \
  }

// The sine of x plus `turn` right angles. Pi / 2 is in three parts, of which two have exact multiples up to 2^20.
#define TURNED_SINE(result, x, turn, beyond)                                                                           \
  {                                                                                                                    \
    const double x_ = x;                                                                                               \
    if (fabs(x_) < 0x1p20)                                                                                             \
    {                                                                                                                  \
      const double angles_ = rint(x_ * M_2_PI);                                                                        \
      const double rest_ =                                                                                             \
        x_ - angles_ * 0x1.921fb544p0 - angles_ * 0x1.0b4611a6p-34 - angles_ * 0x1.3198a2e037073p-69;                  \
      const int quadrant_ = (int)angles_ + turn;                                                                       \
      double2 sums_ = 1;                                                                                               \
      UNROLL for (int n_ = 16; n_ > 0; n_ -= 2)                                                                        \
      {                                                                                                                \
        sums_ = 1 - rest_ * rest_ * (double2)(1.0 / (n_ * (n_ + 1)), 1.0 / (n_ * (n_ - 1))) * sums_;                   \
      }                                                                                                                \
      const double factors_[] = { rest_ * sums_.s0, sums_.s1 };                                                        \
      result = factors_[quadrant_ & 1] * (1 - (quadrant_ & 2));                                                        \
    }                                                                                                                  \
    else                                                                                                               \
    {                                                                                                                  \
      result = beyond(x_);                                                                                             \
    }                                                                                                                  \
  }
#define SIN(result, x) TURNED_SINE(result, x, 0, sin)
#define COS(result, x) TURNED_SINE(result, x, 1, cos)

// The point is mirrored into the first octant, whose upper half is measured from its diagonal.
#define ATAN2(result, y, x)                                                                                            \
  {                                                                                                                    \
    const double y_ = y;                                                                                               \
    const double x_ = x;                                                                                               \
    const bool isSteep_ = fabs(y_) > fabs(x_);                                                                         \
    const double short_ = isSteep_ ? fabs(x_) : fabs(y_);                                                              \
    const double long_ = isSteep_ ? fabs(y_) : fabs(x_);                                                               \
    const double scale_ = long_ > 0x1p1000 ? 0.25 : 1;                                                                 \
    const double rise_ = short_ == INFINITY ? 1 : long_ == INFINITY ? short_ * 0 : short_ * scale_;                    \
    const double run_ = long_ == INFINITY || long_ == 0 ? 1 : long_ * scale_;                                          \
    const bool isUpper_ = rise_ > run_ * (M_SQRT2 - 1);                                                                \
    const double t_ = (isUpper_ ? rise_ - run_ : rise_) / (isUpper_ ? rise_ + run_ : run_);                            \
    ARC_SERIES(sum_, -t_ * t_, 19)                                                                                     \
    const double octant_ = t_ * sum_ + (isUpper_ ? M_PI_4 : 0);                                                        \
    const double quadrant_ = isSteep_ ? M_PI_2 - octant_ : octant_;                                                    \
    const double angle_ = as_long(x_) < 0 ? M_PI - quadrant_ : quadrant_;                                              \
    result = as_long(y_) < 0 ? -angle_ : angle_;                                                                       \
  }

#endif
