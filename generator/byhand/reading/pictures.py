"""An instructor's own PNG or JPEG, checked and made to look the same in every format."""

import io
import warnings
from functools import lru_cache
from typing import NamedTuple

from byhand.errors import InputError

PICTURE_BYTES = 5_000_000
PICTURE_PIXELS = 25_000_000
# In CSS pixels: the width of a page's text, and two fifths of its height.
_WIDEST, _TALLEST = 560, 400
_MEDIA_TYPES = {
    "png": "image/png",
    "jpg": "image/jpeg",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
}


class Picture(NamedTuple):
    content: bytes
    suffix: str
    # As it is shown, in CSS pixels.
    width: int
    height: int

    @property
    def media_type(self) -> str:
        return _MEDIA_TYPES[self.suffix]


def _too_large() -> InputError:
    return InputError(
        f"The picture is over {PICTURE_BYTES // 10**6} MB or {PICTURE_PIXELS // 10**6} million "
        "pixels. Save a smaller copy."
    )


# What `own_picture` gave for these files when a static site was built. A browser has no Pillow.
prepared: dict[bytes, Picture] = {}


@lru_cache(maxsize=64)
def own_picture(content: bytes) -> Picture:
    if content in prepared:
        return prepared[content]
    from PIL import ExifTags, Image, ImageOps

    if len(content) > PICTURE_BYTES:
        raise _too_large()
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
        if opened.width * opened.height > PICTURE_PIXELS:
            raise Image.DecompressionBombError
        # Decoding alone does not test a PNG's checksums, and Typst does.
        opened.verify()
        opened = Image.open(io.BytesIO(content))
        opened.load()
        is_turned = opened.getexif().get(ExifTags.Base.Orientation, 1) != 1
    except Image.DecompressionBombError:
        raise _too_large() from None
    except (OSError, SyntaxError, ValueError):
        raise InputError("The picture is damaged, or is no PNG or JPEG. Save it again.") from None
    suffix = "png" if opened.format == "PNG" else "jpg"
    image: Image.Image = opened
    # TeX and Word ignore a camera's note of which way is up, and viewers differ on CMYK.
    if is_turned or image.mode == "CMYK":
        image = ImageOps.exif_transpose(image.convert("RGB") if image.mode == "CMYK" else image)
        image.save(upright := io.BytesIO(), "PNG" if suffix == "png" else "JPEG", quality=92)
        content = upright.getvalue()
    scale = min(1, _WIDEST / image.width, _TALLEST / image.height)
    width, height = (max(1, round(side * scale)) for side in image.size)
    return Picture(content, suffix, width, height)
