import numpy as np

from byhand.results.scanning.measuring import SCALE, _writing


def test_a_digit_in_pieces_is_taller_than_a_minus_sign():
    box = np.zeros((7 * SCALE, 4 * SCALE), np.float32)
    box[SCALE : 2 * SCALE, SCALE : 3 * SCALE] = 0.5
    assert _writing(box, 0.16).height < 1.5
    box[4 * SCALE : 5 * SCALE, SCALE : 3 * SCALE] = 0.5
    assert _writing(box, 0.16).height >= 4
