"""Scrambles a play-by-file save so that it cannot be read by eye.

It is not encryption: the game on the other computer must open it unaided, to apply the rules.
"""

import base64
import zlib
from hashlib import shake_256

_NONCE_BYTES = 16


def seal(content: bytes) -> str:
    """
    >>> unseal(seal(b"the Company is at 12,7"), limit=100)
    b'the Company is at 12,7'
    """
    nonce = shake_256(content).digest(_NONCE_BYTES)
    return base64.b64encode(nonce + _scramble(zlib.compress(content), nonce)).decode()


def unseal(text: str, limit: int) -> bytes:
    """Raises ValueError if it has been changed, or holds more than `limit` bytes."""
    sealed, unpacker = base64.b64decode(text), zlib.decompressobj()
    try:
        content = unpacker.decompress(_scramble(sealed[_NONCE_BYTES:], sealed[:_NONCE_BYTES]), limit + 1)
    except zlib.error as error:
        raise ValueError("it has been changed") from error
    if len(content) > limit:
        raise ValueError(f"it holds more than {limit:,} bytes, the limit")
    if not unpacker.eof:
        raise ValueError("it has been cut short")
    return content


def _scramble(content: bytes, nonce: bytes) -> bytes:
    """Its own inverse."""
    mask = shake_256(b"deeping" + nonce).digest(len(content))
    return (int.from_bytes(content) ^ int.from_bytes(mask)).to_bytes(len(content))
