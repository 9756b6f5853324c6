"""Files from a folder or a zip, for corpora that keep one folder for each label."""

import io
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from tarazu_core.errors import TarazuError
from tarazu_core.formats.refusals import check_extent, check_size, name_of

Files = dict[PurePosixPath, bytes]
_OFFICE_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}


def files_in_folder(folder: Path) -> Files:
    found = {_name_in(folder, path): path for path in folder.rglob("*")}
    found = {name: path for name, path in found.items() if _is_content(name) and path.is_file()}
    _check_limits([path.stat().st_size for path in found.values()])
    return {name: path.read_bytes() for name, path in found.items()}


def files_in_zip(data: bytes) -> Files | None:
    """None if this is no zip of files. A workbook is a zip too, but is read as a table."""
    if not data.startswith(b"PK\x03\x04"):
        return None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _OFFICE_PARTS.intersection(archive.namelist()):
                return None
            found = {
                PurePosixPath(part.filename.replace("\\", "/")): part
                for part in archive.infolist()
                if not part.is_dir()
            }
            found = {name: part for name, part in found.items() if _is_content(name)}
            _check_limits([part.file_size for part in found.values()])
            return {name: archive.read(part) for name, part in found.items()}
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise TarazuError("The file is damaged or has a password. Save or zip it again.") from None


def _name_in(folder: Path, path: Path) -> PurePosixPath:
    return PurePosixPath(*(name_of(Path(part)) for part in path.relative_to(folder).parts))


def _is_content(name: PurePosixPath) -> bool:
    return not any(part.startswith(".") or part in _CLUTTER for part in name.parts)


def _check_limits(sizes: list[int]) -> None:
    check_extent(len(sizes))
    check_size(sum(sizes))
