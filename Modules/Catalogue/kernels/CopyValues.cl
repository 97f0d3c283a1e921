// Copies values that lie so many values apart, to take a channel or a time point out of an image or to put it back.

kernel void copyValues(global const VALUE * source,
                       int sourceFirst,
                       int sourceStep,
                       global VALUE * target,
                       int targetFirst,
                       int targetStep,
                       int count)
{
  if (ITEM < count)
  {
    target[targetFirst + ITEM * targetStep] = source[sourceFirst + ITEM * sourceStep];
  }
}
