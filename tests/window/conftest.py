import os
import shutil

import pytest

from tests.window.driver import Window, virtual_screen


@pytest.fixture
def window(tmp_path):
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        why = f"a real window needs {' and '.join(missing)} (in Debian's xvfb, xdotool and x11-xkb-utils)"
        assert not os.environ.get("CI"), why
        pytest.skip(why)
    with virtual_screen((1280, 720)) as display:
        window = Window(display, tmp_path)
        yield window
        window.kill()
