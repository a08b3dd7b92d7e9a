"""Reads a zip file into memory, refusing any that could do harm, and writes one."""

import re
import stat
import zlib
from contextlib import suppress
from io import BytesIO
from itertools import takewhile
from pathlib import Path, PurePosixPath
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.content.errors import quoted
from game.files import MOST_MEGABYTES, BadFile, read_bytes

MOST_ENTRIES = 2500
MOST_TOML_FILES, MOST_TOML_MEGABYTES = 100, 4
LONGEST_PATH = 180  # bytes, which leaves room for the player's folder within the limit of Windows
# Nothing else is unpacked, so a pack is data alone.
DATA = frozenset(
    {".toml", ".tmx", ".tmj", ".json", ".tsx", ".tsj", ".xml", ".tx", ".tj",
     ".png", ".jpg", ".jpeg", ".txt", ".md"}
)  # fmt: skip

_ENTRY_MARK = b"PK\x01\x02"
_IS_ENCRYPTED, _IS_UTF8 = 0x1, 0x800
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)', re.IGNORECASE
)
_AGAIN = "Have it made again with `deeping pack`."

Files = dict[str, bytes]  # by path, with forward slashes


def read_archive(path: Path) -> Files:
    """Its data files, without any folder that holds them all."""
    return unzipped(read_bytes(path), path)


def unzipped(content: bytes, path: Path) -> Files:
    if content.count(_ENTRY_MARK) > MOST_ENTRIES:  # counted first, since listing a million is slow
        raise BadFile(path, f"holds more than {MOST_ENTRIES:,} files and folders, the limit. Take some out.")
    try:
        with ZipFile(BytesIO(content)) as archive:
            entries = _data_entries(archive.infolist(), path)
            levels = zip(*(parts[:-1] for parts in entries), strict=False)
            top = len([*takewhile(lambda folders: len(set(folders)) == 1, levels)])
            return {"/".join(parts[top:]): _contents(archive, entry) for parts, entry in entries.items()}
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError) as error:
        raise BadFile(path, f"is not a whole zip file ({str(error)[:200]}). Get another copy.") from error


def zipped(files: Files) -> bytes:
    """The same files always give the same zip, which tells nothing of when or by whom it was made."""
    content = BytesIO()
    with ZipFile(content, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED)
    return content.getvalue()


def _contents(archive: ZipFile, entry: ZipInfo) -> bytes:
    """Never more than it declares, which is what was counted. One that holds more fails its checksum."""
    with archive.open(entry) as file:
        content = file.read(entry.file_size + 1)
    if len(content) != entry.file_size:
        raise BadZipFile(f"{entry.filename!r} is not of the size that it declares")
    return content


def _data_entries(entries: list[ZipInfo], path: Path) -> dict[tuple[str, ...], ZipInfo]:
    if sum(entry.file_size for entry in entries) > MOST_MEGABYTES * 1_000_000:
        raise BadFile(path, f"unpacks to more than {MOST_MEGABYTES} MB, the limit. Use smaller pictures.")
    data, seen = {}, dict[str, tuple[str, bool]]()
    for entry in entries:
        name = _name(entry)
        parts = PurePosixPath(name).parts
        is_litter = any(part.startswith(".") or part in ("__MACOSX", "Icon\r") for part in parts)
        fault = _entry_fault(entry, name)
        if fault := fault or ("" if is_litter else _name_fault(parts, name.endswith("/"), seen)):
            raise BadFile(path, f"is not a safe pack: {quoted(name)} {fault}")
        if not (is_litter or name.endswith("/")) and PurePosixPath(name).suffix.lower() in DATA:
            data[parts] = entry
    sizes = [entry.file_size for parts, entry in data.items() if parts[-1].lower().endswith(".toml")]
    if len(sizes) > MOST_TOML_FILES or sum(sizes) > MOST_TOML_MEGABYTES * 1_000_000:
        limit = f"{MOST_TOML_FILES} .toml files, or {MOST_TOML_MEGABYTES} MB of them"
        raise BadFile(path, f"holds more than {limit}, the limit. Pack each scenario by itself.")
    return data


def _name(entry: ZipInfo) -> str:
    """As it is stored. macOS and Linux write UTF-8 without saying so."""
    if not entry.flag_bits & _IS_UTF8:
        with suppress(UnicodeError):
            return entry.orig_filename.encode("cp437").decode()
    return entry.orig_filename


def _entry_fault(entry: ZipInfo, name: str) -> str:
    if "\\" in name:
        return f"has a backslash in its path. {_AGAIN}"
    if re.match("/|[a-zA-Z]:", name) or ".." in name.split("/"):
        return f"leads out of its folder. {_AGAIN}"
    if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
        return f"is a link or a device, not a file. {_AGAIN}"
    if entry.flag_bits & _IS_ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return f"has a password, or is compressed in an unusual way. {_AGAIN}"
    return ""


def _name_fault(parts: tuple[str, ...], is_folder: bool, seen: dict[str, tuple[str, bool]]) -> str:
    """`seen` holds each path so far, and whether it is a folder, under the name that any system gives it."""
    if len("/".join(parts).encode()) > LONGEST_PATH:
        return f"has a path of more than {LONGEST_PATH} letters. Shorten it."
    if any(map(_NOT_ON_WINDOWS.search, parts)):
        return "has a name that Windows forbids. Rename it."
    for count in range(1, len(parts) + 1):
        this = "/".join(parts[:count]), is_folder or count < len(parts)
        other = seen.setdefault(normalize("NFC", this[0]).casefold(), this)
        if other is not this and (other != this or not this[1]):
            return f"and {quoted(other[0])} would be one file on some systems. Rename one."
    return ""
