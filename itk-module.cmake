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
    ITKDisplacementField
    ITKDistanceMap
    ITKFiniteDifference
    ITKImageCompare
    ITKImageCompose
    ITKImageFeature
    ITKImageFilterBase
    ITKImageFunction
    ITKImageFusion
    ITKImageGradient
    ITKImageGrid
    ITKImageIntensity
    ITKImageLabel
    ITKImageStatistics
    ITKLabelMap
    ITKLabelVoting
    ITKLevelSets
    ITKMathematicalMorphology
    ITKMetricsv4
    ITKOptimizersv4
    ITKPDEDeformableRegistration
    ITKRegionGrowing
    ITKRegistrationCommon
    ITKRegistrationMethodsv4
    ITKSmoothing
    ITKStatistics
    ITKThresholding
    ITKTransform
    ITKWatersheds
  TEST_DEPENDS
    ITKGoogleTest
    ITKIOMeta
    ITKIONIFTI
  EXCLUDE_FROM_DEFAULT
  DESCRIPTION "${DOCUMENTATION}"
)
