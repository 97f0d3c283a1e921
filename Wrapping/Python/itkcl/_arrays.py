"""Other libraries' arrays as NumPy's."""

import importlib
import sys
from typing import Any

import numpy as np

from ._layout import Array

_HOST_DEVICES = (1, 3, 11)
"""DLPack's numbers for the CPU, and for the pinned memory of CUDA and of ROCm."""


def unmasked(array: Any) -> Array:
    if np.ma.is_masked(array):
        raise TypeError(
            "An image has no masked pixels, so this array's mask would be lost. Give array.filled(value), and "
            "~array.mask to a filter that takes a mask_image."
        )
    return np.asarray(array)


def is_tensor(value: object) -> bool:
    return hasattr(value, "__dlpack__")


def _from_torch(tensor: Any) -> Array:
    torch = sys.modules["torch"]
    tensor = tensor.detach().resolve_conj().resolve_neg()
    tensor = tensor.float() if tensor.dtype in (torch.float16, torch.bfloat16) else tensor
    if tensor.device.type == "cpu":
        return np.from_dlpack(tensor)
    host = torch.empty(tensor.shape, dtype=tensor.dtype, device="cpu", pin_memory=tensor.is_cuda)
    return np.asarray(host.copy_(tensor).numpy())


def as_array(data: Any) -> Array:
    """The data's own memory, if that is the host's. DLPack's own copy from a GPU is not pinned, and so is slow."""
    if isinstance(data, np.ndarray) or not is_tensor(data):
        return unmasked(np.asanyarray(data))
    if "torch" in sys.modules and isinstance(data, sys.modules["torch"].Tensor):
        return _from_torch(data)
    if data.__dlpack_device__()[0] in _HOST_DEVICES:
        return np.from_dlpack(data)
    if "cupy" in sys.modules and isinstance(data, sys.modules["cupy"].ndarray):
        return np.asarray(data.get(out=importlib.import_module("cupyx").empty_pinned(data.shape, data.dtype)))
    return np.from_dlpack(data, device="cpu")
