// Resamples through a linear transform, in ITK's arithmetic.

#include "OnLine.clh"
#include "Sample.clh"

kernel void ResampleLines(RUN_PARAMETERS, SAMPLE_PARAMETERS, ON_LINE_PARAMETERS)
{
  EACH_PIXEL(at)
  {
    INDEX index[DIMENSION];
    INDEX_ON_LINE(at, index);
    SAMPLE(index, at);
  }
}
