"""Makes a pack of a scenario and every file that reading it opened."""

import os
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.packs.archive import unzipped, zipped
from game.content.packs.unpacking import reported_as_pack, unpack
from game.content.scenarios import read_scenario
from game.files import MOST_MEGABYTES, BadFile, read_bytes
from game.rules.outside_pictures import agreed, outside_pictures, with_boards
from game.rules.rule_set import Scenario

_CURE = "Keep its files in its own folder, in no hidden one, and name each by its path from there."


class Pack(NamedTuple):
    content: bytes
    names: list[str]  # of its files
    left_out: tuple[str, ...]  # the pictures from outside their maps' folders


def make_pack(path: Path, with_outside_pictures: bool = False) -> Pack:
    """The files keep their places relative to each other, so that none has to be rewritten."""
    loaded = read_scenario(path)
    left_out = () if with_outside_pictures else outside_pictures(loaded.scenario)
    paths = sorted(file for file in loaded.files if os.path.realpath(file) not in left_out)
    try:
        top = os.path.commonpath([file.parent for file in paths])
        files = {file.relative_to(top).as_posix(): read_bytes(file) for file in paths}
        content = zipped(files)
    except ValueError as error:
        cause = "its files are on two drives, or one has a name that is not text"
        raise BadFile(path, f"cannot be packed, since {cause}. {_CURE}") from error
    if len(content) > MOST_MEGABYTES * 1_000_000:
        raise BadFile(
            path, f"makes a pack of more than {MOST_MEGABYTES} MB, the limit. Use smaller pictures."
        )
    _try_out(content, path, agreed(loaded.scenario), bool(left_out))
    return Pack(content, list(files), left_out)


def _try_out(content: bytes, path: Path, scenario: Scenario, lacks_pictures: bool) -> None:
    """A pack is made only if it gives the same scenario on another computer."""
    pack = path.with_suffix(".zip")
    try:
        found = unpack(unzipped(content, pack), pack)
        with reported_as_pack(pack, found.folder):
            copies = [read_scenario(one).scenario for one in found.scenarios]
    except BadFile as fault:
        raise BadFile(
            path, f"cannot be packed, since its pack would not open. {_CURE}", *fault.problems
        ) from fault
    wanted = [scenario]
    if lacks_pictures:
        wanted, copies = with_boards((wanted, copies), lambda board: replace(board, artwork=None))
    if copies != wanted:
        raise BadFile(path, f"cannot be packed, since its pack would not give the same scenario. {_CURE}")
