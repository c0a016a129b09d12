"""Imagined worlds: numbered ways that the unseen cards might lie."""

from solver._jit import step
from solver._pro.lanes import Words

# In place of an option's number, a play-out may be asked for one of these.
OWN_CHOICE = -1  # The policy makes the first choice too.
LIST_ONLY = -2  # Stop once the first options are listed.


@step
def imagine(unseen: Words, number: int, really: Words) -> None:
    """For each unseen card's stand-in, write the card that it really is in this world."""
    for at in range(len(unseen)):
        number = (number ^ number >> 31) * 0x2545_F491_4F6C_DD1D + 0x1405_7B7E_F767_814F
        number = (number ^ number >> 29) * 0x5851_F42D_4C95_7F2D
        other = unseen[(number >> 32 & 0xFFFF_FFFF) * (at + 1) >> 32]
        really[unseen[at]] = really[other]
        really[other] = unseen[at]
