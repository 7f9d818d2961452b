"""The one layer that finds, reads, watches and writes files.

A run goes through one ``Files``, which takes its bytes from a ``Store`` and remembers what it was
asked. ``packaged`` reads the files that ship with shaderun, which belong to no run.
"""

from shaderun.files.files import Files, Name
from shaderun.files.packaged import find_packaged, is_packaged, packaged_source
from shaderun.files.store import Listing, Status, Store, folded, write_atomically
from shaderun.files.text import decode_source, decode_text

__all__ = [
    "Files",
    "Listing",
    "Name",
    "Status",
    "Store",
    "decode_source",
    "decode_text",
    "find_packaged",
    "folded",
    "is_packaged",
    "packaged_source",
    "write_atomically",
]
