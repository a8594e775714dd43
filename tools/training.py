"""What the judge's training scripts share."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

SEED = 1


def is_held_out(key: str) -> bool:
    """One headword in six is kept from the pair network at first, so the clue weights learn how far to trust it."""
    return zlib.crc32(key.encode()) % 6 == 0


def arrays_of(module: torch.nn.Module) -> dict[str, NDArray[Any]]:
    return {name: tensor.detach().numpy().copy() for name, tensor in module.state_dict().items()}


def save(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Half precision is exact enough. The file appears whole, since a judge may be reading it."""
    halved: dict[str, Any] = {
        name: array.astype(np.float16) if array.dtype.kind == "f" else array for name, array in arrays.items()
    }
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        np.savez(file, **halved)
    draft.replace(path)
