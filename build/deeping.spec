"""PyInstaller's recipe, for every system. `python build/package.py` runs it with the pinned packages."""

import sys
from importlib.resources import files
from pathlib import Path

import pygame
from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF

ROOT = Path(CONF["specpath"]).parent
WORK = Path(CONF["workpath"])
sys.path[:0] = [str(ROOT / "build"), str(ROOT)]

from notices import write_notices  # noqa: E402

from game import __version__  # noqa: E402
from game.ui.widgets import fonts  # noqa: E402

COPYRIGHT = next(
    line for line in (ROOT / "LICENSE").read_text("utf-8").splitlines() if line.startswith("Copyright")
)
FONTS = fonts._FILES.values()
# Reached only by imports that the game never makes. hashlib does without OpenSSL.
UNUSED = [
    *("_hashlib", "_ssl", "ssl", "_uuid", "_wmi", "curses", "readline", "sqlite3", "tkinter"),
    *("numpy", "PIL", "pkg_resources", "setuptools", "pydoc", "pygments"),
    *("pygame.docs", "pygame.examples", "pygame.tests"),
]
# Part of every Windows 10 and every Linux desktop, whose own drivers need their own copies.
SYSTEM_LIBRARIES = ("api-ms-win-", "ucrtbase", "libgcc_s", "libstdc++")


def icon():
    """PyInstaller turns this picture into an .ico or .icns. The Dock wants a margin round its icons."""
    side, margin = 1024, 60 if sys.platform == "darwin" else 0
    picture = pygame.Surface((side, side), pygame.SRCALPHA)
    drawn = pygame.image.load_sized_svg(ROOT / "assets" / "icon.svg", (side - 2 * margin,) * 2)
    picture.blit(drawn, (margin, margin))
    pygame.image.save(picture, WORK / "icon.png")
    return str(WORK / "icon.png")


def version_details(name):
    """What Windows shows under Properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*Version(__version__).release, 0, 0)[:4]
    details = {
        "FileDescription": name,
        "FileVersion": __version__,
        "InternalName": name,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "Deeping",
        "ProductVersion": __version__,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in details.items()])
    english_in_unicode = info.VarStruct("Translation", [0x0409, 1200])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([english_in_unicode])],
    )


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # or Windows fails to pipe a name outside its code page
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon(),
        version=version_details(name) if sys.platform == "win32" else None,
    )


sources = [path.relative_to(ROOT).with_suffix("") for path in sorted((ROOT / "game").rglob("*.py"))]
analysis = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*(".".join(path.parts).removesuffix(".__init__") for path in sources), *dict(FONTS)],
    # Laid out as in the wheel.
    datas=[
        (str(ROOT / "assets"), "game/assets"),
        (str(ROOT / "maps"), "game/maps"),
        (str(ROOT / "docs" / "*.md"), "game/docs"),
        *((str(files(package) / "files" / name), f"{package}/files") for package, name in FONTS),
    ],
    excludes=UNUSED,
)
libraries = [
    entry for entry in analysis.binaries if not Path(entry[0]).name.lower().startswith(SYSTEM_LIBRARIES)
]
if sys.platform == "win32":  # pygame's libraries are found twice: in its folder and at the top
    at_top = {name for name, *_ in libraries}
    libraries = [
        entry
        for entry in libraries
        if Path(entry[0]).parent.name != "pygame" or Path(entry[0]).name not in at_top
    ]
modules = PYZ(analysis.pure)

notices = WORK / "Licences.txt"
write_notices(notices, [name for name, *_ in analysis.pure], [name for name, *_ in libraries])

programs = [program("Deeping", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("Deeping-console", console=True))

if sys.platform == "darwin":
    BUNDLE(
        COLLECT(*programs, libraries, analysis.datas, [(notices.name, str(notices), "DATA")], name="Deeping"),
        name="Deeping.app",
        icon=icon(),
        bundle_identifier="game.deeping.Deeping",
        version=__version__,
        info_plist={
            "CFBundleVersion": __version__,
            "LSApplicationCategoryType": "public.app-category.strategy-games",
            "LSMinimumSystemVersion": "11.0",
            "NSHighResolutionCapable": True,
            "NSHumanReadableCopyright": COPYRIGHT,
            "NSPrincipalClass": "NSApplication",
            "NSSupportsAutomaticGraphicsSwitching": True,
            # Lets a file be dropped on the Dock's icon, without making the game the opener of all JSON.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Deeping save or scenario",
                    "CFBundleTypeExtensions": ["json", "toml"],
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "None",
                }
            ],
        },
    )
else:
    folder = COLLECT(*programs, libraries, analysis.datas, name="Deeping")
    notices.replace(Path(folder.name) / notices.name)  # beside the program, where it will be seen
