"""Slips in working out a kernel's values, for any chain with the link `kernel`."""

from typing import Any

from msgspec import structs

from byhand.kit import Q, mistake
from byhand.maths.kernels import Kernel


@mistake("kernel", says="You left out the constant that the kernel adds before the power.")
def no_offset(chain: Any) -> Kernel | None:
    kernel: Kernel = chain.kernel
    return (
        structs.replace(kernel, offset=Q(0))
        if kernel.name == "polynomial" and kernel.offset
        else None
    )


@mistake("kernel", says="You did not raise to the kernel's power.")
def not_raised(chain: Any) -> Kernel | None:
    kernel: Kernel = chain.kernel
    return structs.replace(kernel, degree=1) if kernel.name == "polynomial" else None


@mistake("kernel", says=r"You divided the squared distance by $\sigma^2$, not by $2\sigma^2$.")
def half_the_width(chain: Any) -> Kernel | None:
    kernel: Kernel = chain.kernel
    is_by_sigma = kernel.name == "rbf" and not kernel.gamma
    return structs.replace(kernel, gamma=2 / kernel.width) if is_by_sigma else None
