"""The one layer that finds, reads, watches and writes files.

A run goes through one ``Files``, which takes its bytes from a ``Store`` and remembers what it was
asked. ``packaged`` reads the files that ship with shaderun, which belong to no run.
"""

from shaderun.files.archives import ZIP_SUFFIXES as ZIP_SUFFIXES
from shaderun.files.boundary import (
    MEDIA_SUFFIXES as MEDIA_SUFFIXES,
    PACKAGE_SUFFIX as PACKAGE_SUFFIX,
    SOURCE_SUFFIXES as SOURCE_SUFFIXES,
    raise_if_outside as raise_if_outside,
)
from shaderun.files.files import (
    Files as Files,
    Name as Name,
    as_paths as as_paths,
    missing_file as missing_file,
)
from shaderun.files.packaged import (
    find_packaged as find_packaged,
    is_packaged as is_packaged,
    packaged_source as packaged_source,
)
from shaderun.files.seals import BLANK_SEAL as BLANK_SEAL, sealed as sealed
from shaderun.files.sightings import (
    Sightings as Sightings,
    are_seen_here as are_seen_here,
    sightings_by as sightings_by,
    sightings_of as sightings_of,
)
from shaderun.files.store import (
    DISK as DISK,
    Listing as Listing,
    Status as Status,
    Store as Store,
    folded as folded,
    write_atomically as write_atomically,
)
from shaderun.files.text import (
    decode as decode,
    decode_source as decode_source,
    decode_text as decode_text,
    encode as encode,
)
