// The label that most of RATERS images have at a pixel, or `undecided` after a tie. Generated.clh lists the images as
// the parameters IMAGES, and their values at `p` as VOTES.

#include "Generated.clh"

kernel void labelVoting(global OUTPUT * restrict output, int count, OUTPUT undecided, IMAGES)
{
  const uint first = min((size_t)count, ITEM * RUN);
  for (uint p = first; p < min(first + RUN, (uint)count); ++p)
  {
    const INPUT votes[RATERS] = { VOTES };
    OUTPUT winner = undecided;
    int most = 0;
    // A label's first vote finds them all, and each later one fewer.
    for (int i = 0; i < RATERS && RATERS - i >= most; ++i)
    {
      int own = 1;
      UNROLL for (int j = 1; j < RATERS; ++j)
      {
        own += j > i && votes[j] == votes[i];
      }
      winner = own > most ? CAST(OUTPUT, votes[i]) : own == most ? undecided : winner;
      most = max(most, own);
    }
    output[p] = winner;
  }
}
