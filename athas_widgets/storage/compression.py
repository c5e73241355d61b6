"""Compressing states and entries, and bounding what a stranger's file can unpack to."""

import zstandard

from ..engine import limits
from ..rules.errors import AthasError

Base = zstandard.ZstdCompressionDict


def compress(data: bytes, base: Base | None = None) -> bytes:
    if len(data) > limits.ENTRY_BYTES:
        raise AthasError("That is more than one journal entry holds. Do it in smaller steps.")
    return zstandard.ZstdCompressor(dict_data=base, write_checksum=True).compress(data)


def decompress(blob: bytes, base: Base | None = None) -> bytes:
    if not 0 <= zstandard.frame_content_size(blob) <= limits.ENTRY_BYTES:
        raise zstandard.ZstdError("larger than any that is written")
    return zstandard.ZstdDecompressor(dict_data=base).decompress(blob)


def as_base(blob: bytes) -> Base:
    return Base(decompress(blob), dict_type=zstandard.DICT_TYPE_RAWCONTENT)


def unpacked_size(blob: bytes) -> int:
    """Read a blob's unpacked size from its header alone."""
    return max(0, zstandard.frame_content_size(blob))


def pad_to_ratio(blob: bytes, *, free: int = limits.UNPACKED_FREE_BYTES) -> bytes:
    """Pad a blob that packed so well that an upload would refuse it. Unpacking skips the pad."""
    return blob.ljust(-((free - unpacked_size(blob)) // limits.UNPACKED_RATIO), b"\0")
