"""ImageRegistrationMethod, demons and N4 with the accelerator and without."""

import numpy as np
import pytest
import SimpleITK as sitk
from accelerated import accelerated
from support import blobs, oblique

Method = sitk.ImageRegistrationMethod
VOLUME = sitk.SmoothingRecursiveGaussian(oblique(blobs((16, 24, 28))), 1.5)
SLICE = VOLUME[:, :, 6]


def moved(image):
    return sitk.Resample(image, sitk.TranslationTransform(image.GetDimension(), (0.8, -0.5, 0.4)), sitk.sitkBSpline)


def rigid(image):
    transform = sitk.Euler2DTransform() if image.GetDimension() == 2 else sitk.Euler3DTransform()
    return sitk.CenteredTransformInitializer(image, image, transform, sitk.CenteredTransformInitializerFilter.GEOMETRY)


def both(program):
    """Its result with the accelerator, where it must stay on the device, and without."""
    with accelerated() as profile:
        ours = program()
    assert profile.names("device") and "ImageRegistrationMethod" not in profile.names("SimpleITK"), profile.getvalue()
    return ours, program()


def register(image, transform, *setters):
    """The result, and all that the getters and observers see."""
    method, seen = Method(), []
    method.SetMetricAsMeanSquares()
    method.SetInitialTransform(transform)
    method.SetOptimizerAsRegularStepGradientDescent(0.5, 1e-4, 4)
    for name, *arguments in setters:
        getattr(method, name)(*arguments)

    def look(event):
        names = "OptimizerIteration CurrentLevel MetricValue OptimizerPosition OptimizerScales"
        names += " OptimizerLearningRate MetricNumberOfValidPoints"
        numbers = [getattr(method, "Get" + name)() for name in names.split()] if event in ("Iteration", "") else []
        is_field = isinstance(transform, sitk.DisplacementFieldTransform)
        seen.append((event, np.hstack([*numbers, () if is_field else transform.GetParameters()])))

    for event in ("Start", "Iteration", "MultiResolutionIteration", "Progress", "End"):
        method.AddCommand(getattr(sitk, f"sitk{event}Event"), lambda event=event: look(event))
    result = method.Execute(image, moved(image))
    look("")
    seen.append((type(result).__name__, np.hstack([result.GetParameters(), result.GetFixedParameters()])))
    seen.append((method.GetOptimizerStopConditionDescription()[:30], np.array(transform.GetParameters())))
    return seen


def assert_same_course(program):
    ours, theirs = both(program)
    assert [event for event, _ in ours] == [event for event, _ in theirs]
    for (event, numbers), (_, expected) in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(numbers, expected, rtol=1e-3, atol=1e-4, err_msg=event)


@pytest.mark.parametrize(
    "optimizer",
    [
        ("GradientDescent", 1, 4),
        ("GradientDescentLineSearch", 1, 2),
        ("ConjugateGradientLineSearch", 1, 2),
        ("RegularStepGradientDescent", 1, 1e-3, 4, 0.7),
        ("LBFGSB", 1e-5, 3, 5, 100, 1e7, -0.5),
        ("LBFGS2", 1e-5, 3),
        ("Exhaustive", [1, 2], 0.5),
        ("Amoeba", 0.5, 10),
        ("Powell", 1, 5),
        ("OnePlusOneEvolutionary", 8, 1e-4, 0.5, -1, -1, 7),
    ],
    ids=lambda optimizer: optimizer[0],
)
def test_each_optimizer(optimizer):
    setters = [("SetOptimizerAs" + optimizer[0], *optimizer[1:])]
    setters += [("SetOptimizerScalesFromPhysicalShift",)] * ("Gradient" in optimizer[0])
    assert_same_course(lambda: register(SLICE, sitk.TranslationTransform(2), *setters))


LEVELS = ("SetShrinkFactorsPerLevel", [2, 1]), ("SetSmoothingSigmasPerLevel", [1.5, 0])
SHIFTS = ("SetOptimizerScalesFromPhysicalShift",)


def test_mutual_information_of_samples_in_levels():
    setters = [("SetMetricAsMattesMutualInformation", 20), ("SetMetricSamplingStrategy", Method.RANDOM)]
    setters += [("SetMetricSamplingPercentage", 0.5, 42), ("SmoothingSigmasAreSpecifiedInPhysicalUnitsOff",)]
    assert_same_course(lambda: register(VOLUME, rigid(VOLUME), *setters, *LEVELS, SHIFTS))


def test_a_copy_between_initial_transforms_in_a_mask():
    def program():
        transform, image = sitk.AffineTransform(2), sitk.Cast(SLICE, sitk.sitkFloat64)
        setters = [
            ("SetMetricAsCorrelation",),
            ("SetMetricFixedMask", SLICE > -100),
            ("SetOptimizerScalesFromJacobian",),
        ]
        setters += [("SetMovingInitialTransform", rigid(SLICE)), ("SetVirtualDomainFromImage", SLICE[2:-2, 2:-2])]
        setters += [("SetFixedInitialTransform", sitk.TranslationTransform(2, (0.2, 0.1)))]
        return register(image, transform, *setters, ("SetInitialTransform", transform, False))

    assert_same_course(program)


def test_the_last_of_a_composite():
    def program():
        composite = sitk.CompositeTransform([rigid(SLICE), sitk.TranslationTransform(2)])
        return register(SLICE, composite, ("SetOptimizerWeights", [1, 0.5]), ("MetricUseMovingImageGradientFilterOff",))

    assert_same_course(program)


def test_a_spline_that_is_refined():
    def program():
        spline = sitk.BSplineTransformInitializer(SLICE, [2, 2])
        return register(SLICE, spline, *LEVELS, SHIFTS, ("SetInitialTransformAsBSpline", spline, True, [1, 2]))

    assert_same_course(program)


def test_line_searches_for_a_spline_are_left():
    spline = sitk.BSplineTransformInitializer(SLICE, [2, 2])
    with accelerated() as profile:
        register(SLICE, spline, ("SetOptimizerAsGradientDescentLineSearch", 1, 1))
    assert "ImageRegistrationMethod" in profile.names("SimpleITK") and "line searches" in profile.getvalue()


def test_a_smoothed_field():
    def program():
        field = sitk.Image(SLICE.GetSize(), sitk.sitkVectorFloat64)
        field.CopyInformation(SLICE)
        transform = sitk.DisplacementFieldTransform(field)
        transform.SetSmoothingGaussianOnUpdate(2, 0.75)
        setters = ("SetMetricAsANTSNeighborhoodCorrelation", 2), ("SetOptimizerAsGradientDescent", 1, 3)
        return register(SLICE, transform, *setters, *LEVELS, SHIFTS)

    assert_same_course(program)


def test_an_observer_stops_it_and_the_metric_is_evaluated():
    def program():
        method = Method()
        method.SetMetricAsMeanSquares()
        method.SetInitialTransform(sitk.TranslationTransform(2))
        method.SetOptimizerAsRegularStepGradientDescent(learningRate=0.5, minStep=1e-9, numberOfIterations=50)
        method.AddCommand(
            sitk.sitkIterationEvent, lambda: method.GetOptimizerIteration() > 1 and method.StopRegistration()
        )
        method.Execute(SLICE, moved(SLICE))
        return method.GetOptimizerIteration(), method.MetricEvaluate(SLICE, moved(SLICE))

    ours, theirs = both(program)
    assert ours == pytest.approx(theirs, rel=1e-4) and ours[0] < 5


def test_images_apart_get_simpleitks_exception():
    with accelerated(), pytest.raises(RuntimeError, match="All samples map outside"):
        register(SLICE, sitk.TranslationTransform(2, (900, 0)), ("SetMetricAsMattesMutualInformation",))


def test_demons_are_observed_and_stopped():
    def program():
        demons, seen = sitk.DemonsRegistrationFilter(), []
        demons.AddCommand(
            sitk.sitkIterationEvent, lambda: seen.append((demons.GetElapsedIterations(), demons.GetMetric()))
        )
        demons.AddCommand(sitk.sitkIterationEvent, lambda: len(seen) == 3 and demons.StopRegistration())
        field = demons.Execute(SLICE, moved(SLICE))
        return np.hstack([np.ravel(seen), demons.GetElapsedIterations(), sitk.GetArrayFromImage(field).ravel()])

    np.testing.assert_allclose(*both(program), rtol=1e-4, atol=1e-4)


def test_n4_gives_its_field_on_a_finer_grid():
    def program():
        n4, seen = sitk.N4BiasFieldCorrectionImageFilter(), []
        n4.SetMaximumNumberOfIterations([2, 2])
        n4.AddCommand(sitk.sitkIterationEvent, lambda: seen.append((n4.GetCurrentLevel(), n4.GetElapsedIterations())))
        n4.Execute(sitk.Shrink(VOLUME + 600, [2] * 3))
        return seen, n4.GetLogBiasFieldAsImage(VOLUME)

    (seen, field), (expected, their_field) = both(program)
    assert seen == expected and field.IsSameImageGeometryAs(their_field)
    assert field.GetPixelID() == their_field.GetPixelID()
    np.testing.assert_allclose(sitk.GetArrayFromImage(field), sitk.GetArrayFromImage(their_field), atol=1e-4)
