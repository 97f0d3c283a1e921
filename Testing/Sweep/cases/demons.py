import SimpleITK as sitk
from sweep import Case, as_real


def case(name, parameters, **options):
    def reference(values, fixed, moving):
        oracle = getattr(sitk, f"{name}RegistrationFilter")()
        oracle.SetMaximumRMSError(0)  # ITK's default
        for key, value in values.items():
            getattr(oracle, f"Set{key}")(getattr(oracle, value) if key == "UseGradientType" else value)
        return oracle.Execute(as_real(fixed), as_real(moving))

    parameters = {"NumberOfIterations": 4, **parameters}
    return Case(name, parameters, {"MovingImage": None}, dimensions=(2, 3), reference=reference, **options)


CASES = [
    case("Demons", {"StandardDeviations": (1.5, 1.0, 0.5)}),
    case("FastSymmetricForcesDemons", {"SmoothUpdateField": True, "UseGradientType": "WarpedMoving"}),
    case("DiffeomorphicDemons", {"MaximumUpdateStepLength": 2.0}),
]
