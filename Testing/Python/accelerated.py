"""What the tests of itkcl.accelerate share."""

import contextlib
import io
import os
from unittest import mock

import numpy as np
import SimpleITK as sitk

import itkcl.accelerate


class Profile(io.StringIO):
    def names(self, place):
        """Of the calls that ran there."""
        lines = [line.split() for line in self.getvalue().splitlines() if line.startswith("itkcl:")]
        return [words[1] for words in lines if place in words[2:4]]


@contextlib.contextmanager
def accelerated(minimum_pixels=0, **options):
    with (
        mock.patch.dict(os.environ, ITKCL_MINIMUM_PIXELS=str(minimum_pixels)),
        contextlib.redirect_stderr(Profile()) as profile,
    ):
        itkcl.accelerate.install(profile=True, **options)
        try:
            yield profile
        finally:
            itkcl.accelerate.uninstall()


def measurements(filter, labels=()):
    """What each getter without a setter gives, for nothing and for each label."""
    found = {}
    for name in set(dir(filter)) - set(dir(sitk.ImageFilter)):
        if name.startswith(("Get", "Has")) and not hasattr(filter, "S" + name[1:]):
            for arguments in [(), *((label,) for label in labels)]:
                with contextlib.suppress(TypeError):
                    value = getattr(filter, name)(*arguments)
                    found[name, *arguments] = tuple(sorted(value)) if name == "GetLabels" else value
    return found


def assert_same_measurements(ours, theirs, share=1e-9):
    assert ours.keys() == theirs.keys()
    for key, value in theirs.items():
        assert type(ours[key]) is type(value), key
        np.testing.assert_allclose(ours[key], value, rtol=share, atol=share, err_msg=str(key))
