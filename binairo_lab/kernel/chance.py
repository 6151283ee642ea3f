"""The kernel's random numbers, the same interpreted and compiled: Doty-Humphrey's SFC32."""

from binairo_lab.kernel.memory import Ints, ints

_WORD = (1 << 32) - 1


def seeded(key: int, number: int) -> Ints:
    """A generator of its own for each key of up to 62 bits, and each number."""
    rng = ints(4)
    rng[0], rng[1], rng[2], rng[3] = number & _WORD, key & _WORD, key >> 32, 1 + (number >> 32)
    for _ in range(16):
        random_word(rng)
    return rng


def random_word(rng: Ints) -> int:
    """32 random bits."""
    a, b, c, counter = rng[0], rng[1], rng[2], rng[3]
    word = a + b + counter & _WORD
    rng[0], rng[1] = b ^ b >> 9, c + (c << 3) & _WORD
    rng[2], rng[3] = (c << 21 | c >> 11) + word & _WORD, counter + 1 & _WORD
    return word


def below(rng: Ints, limit: int) -> int:
    """A whole number below a `limit` of up to 62 bits, each with exactly the same chance."""
    mask = (1 << (limit - 1).bit_length()) - 1
    while True:
        number = random_word(rng)
        if mask > _WORD:
            number |= random_word(rng) >> 2 << 32
        if number & mask < limit:
            return number & mask


def shuffle(rng: Ints, items: Ints) -> None:
    for at in range(len(items) - 1, 0, -1):
        other = below(rng, at + 1)
        items[at], items[other] = items[other], items[at]
