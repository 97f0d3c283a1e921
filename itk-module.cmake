set(DOCUMENTATION "Drop-in OpenCL versions of ITK's filters, on OpenCL platform, device and context classes.")

# Builds against an installed ITK read this list too.
itk_module(OpenCLFilters
  ENABLE_SHARED
  DEPENDS
    ITKAnisotropicSmoothing
    ITKBinaryMathematicalMorphology
    ITKCommon
    ITKConnectedComponents
    ITKConvolution
    ITKCurvatureFlow
    ITKImageCompare
    ITKImageCompose
    ITKImageFeature
    ITKImageFilterBase
    ITKImageGradient
    ITKImageGrid
    ITKImageIntensity
    ITKImageStatistics
    ITKLabelVoting
    ITKMathematicalMorphology
    ITKSmoothing
    ITKStatistics
    ITKThresholding
  EXCLUDE_FROM_DEFAULT
  DESCRIPTION "${DOCUMENTATION}"
)
