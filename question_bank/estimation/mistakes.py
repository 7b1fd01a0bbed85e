"""The mistakes that several kinds share, each with its sentence.

A kind decorates the method that gives the wrong value, as in `@mistakes.prior_left_out("mean")`.
"""

from functools import partial

from byhand.kit import mistake

prior_left_out = partial(mistake, says="You left out the prior, and used the data alone.")
weights_left_out = partial(mistake, says="You left out the weights of the components.")
dropped_factor_two = partial(
    mistake, says="You divided the squared gap by the variance, not by twice the variance."
)
variance_squared = partial(
    mistake, says="You squared the variance. It is already the square of the standard deviation."
)
standard_deviation = partial(
    mistake, says="You gave the standard deviation. The variance is its square."
)
deviation_left_out = partial(
    mistake, says="You left out the standard deviation in front of each density."
)
scale_left_out = partial(mistake, says="You left out the scale, as if it were $1$.")
other_geometric = partial(
    mistake,
    says="You mixed up the trials and the failures. Each observation has one success, "
    "so its failures are one fewer than its trials.",
)
