"""Picture files damaged at random."""

import struct
import zlib


def damaged(data, rng):
    """The file cut short, or with bytes changed, lost, repeated or put in. Headers suffer most."""
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(min(len(data), rng.choice([40, 700, len(data)])) or 1)
        span = rng.choice([1, 1, 4, 64])
        changes = [rng.randbytes(span), b"\xff" * span, bytes(span), b"", data[at : at + span] * 3]
        data[at : at + span] = rng.choice(changes)
    if rng.random() < 0.2:
        del data[rng.randrange(len(data) + 1) :]
    return bytes(with_right_checksums(data) if rng.random() < 0.5 else data)


def with_right_checksums(data):
    """A PNG with its checksums made good, so that the damage reaches the decoder."""
    data, at = bytearray(data), 8
    while data.startswith(b"\x89PNG") and at + 12 <= len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        data[end : end + 4] = struct.pack(">I", zlib.crc32(data[at + 4 : end]))
        at = end + 4
    return data
