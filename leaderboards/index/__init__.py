"""The rank index: recent boards in Redis sorted sets, believed only when proven whole.

SQL records which copy of a set is current, its version, and every change not yet in it.
The set carries its own version as its last member, so a set that was emptied, evicted or restored
from an old snapshot gives itself away in the very reply that would have used it.
"""
