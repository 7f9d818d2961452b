"""Writes archives."""

import io
import tarfile


def packed(members):
    """A tar in gzip, as a ``.unitypackage`` is, with the given bytes for each name."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", format=tarfile.GNU_FORMAT) as tar:
        for name, content in members.items():
            header = tarfile.TarInfo(name)
            header.size = len(content)
            tar.addfile(header, io.BytesIO(content))
    return data.getvalue()
