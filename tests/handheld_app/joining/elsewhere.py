"""Runs an entry point of the tablet as if on another system, worked by lines of JSON.

It is started as a script, so that on "Android" it sees nothing of the project but the package.
"""

import builtins
import json
import os
import queue
import runpy
import select
import signal
import sys
import threading
import time
from types import SimpleNamespace
from unittest.mock import MagicMock

POSIX_ONLY = {"fcntl", "grp", "pty", "pwd", "resource", "syslog", "termios", "tty"}
OWN = {"avatars_hanim", "bike_station", "character_data", "greenway", "handheld_app"}
OWN |= {"network_layer", "park_director", "park_world", "wall_renderer"}


def pretend_windows():
    """Libraries that see Linux rely on those modules, so only Greenway's own code loses them."""
    real_import = builtins.__import__

    def guarded(name, scope=None, *more, **named):
        if name in POSIX_ONLY and (scope or {}).get("__name__", "").partition(".")[0] in OWN:
            raise ModuleNotFoundError(f"Windows has no {name}", name=name)
        return real_import(name, scope, *more, **named)

    builtins.__import__ = guarded
    del signal.SIGHUP, signal.SIGUSR1, signal.SIGALRM, select.poll, os.fork, os.setsid, os.killpg


def pretend_android(package, modules, files):
    """Only the package, the standard library and `modules` can be imported."""
    allowed = {*modules, *sys.stdlib_module_names, *os.listdir(package)}  # noqa: PTH208
    allowed -= {"grp", "termios", "tkinter"}

    def find_spec(name, *_):
        if name.partition(".")[0] not in allowed and not name.startswith("_sysconfigdata"):
            raise ModuleNotFoundError(f"the recipe lacks {name}", name=name)

    finders = [each for each in sys.meta_path if "editable" not in repr(each).lower()]
    sys.meta_path[:] = [SimpleNamespace(find_spec=find_spec), *finders]
    sys.path.insert(0, package)
    android, jnius = MagicMock(), MagicMock()
    android.runnable.run_on_ui_thread = lambda function: function
    jnius.autoclass().getDefault().toLanguageTag.return_value = "en-GB"
    activity = android.mActivity
    activity.getFilesDir().getAbsolutePath.return_value = files
    activity.getCacheDir().getAbsolutePath.return_value = files
    activity.getPackageManager().getPackageInfo().lastUpdateTime = "cache"
    activity.startActivity.side_effect = lambda _: print('"started afresh"', flush=True)
    sys.modules.update({"android": android, "android.runnable": android.runnable, "jnius": jnius})
    return android


class Backstage:
    """What a test needs besides `Remote`."""

    def __init__(self, android):
        self.skipped_s, self._android = 0.0, android

    def skip(self, _app, seconds):
        self.skipped_s += seconds

    def copy(self, _app, text):
        sys.modules["kivy.core.clipboard"].Clipboard.copy(text)

    def write(self, _app, text):
        sys.modules["kivy.core.window"].Window.dispatch("on_textinput", text)

    def hit(self, _app, key, times=1):
        window = sys.modules["kivy.core.window"]
        for _ in range(times):
            window.Window.dispatch("on_key_down", window.Keyboard.keycodes[key], 0, None, [])

    def scan(self, _app, link):
        listener = self._android.activity.bind.call_args.kwargs["on_new_intent"]
        listener(SimpleNamespace(getDataString=lambda: link))

    def locked(self, _app):
        activity = self._android.mActivity
        return activity.startLockTask.call_count > activity.stopLockTask.call_count

    def panels(self, app):
        sheets = (each for each in self._visible(app) if type(each).__name__ == "Sheet")
        return [key.tag for sheet in sheets for key in sheet.ids.buttons.children]

    def tabs(self, app):
        return [option[0] for each in self._visible(app) for option in getattr(each, "options", ())]

    def cut_short(self, app):
        return [each.text for each in self._visible(app) if getattr(each, "is_shortened", False)]

    @staticmethod
    def _visible(app):
        from handheld_app.ui.finding import visible

        app.draw()
        return visible(app.root)


def main(system, entry, arguments):
    backstage = Backstage(pretend_android(*system) if system else pretend_windows())
    calls = queue.SimpleQueue()
    from handheld_app import Remote, launch

    def listen():
        for line in os.fdopen(0, "rb", buffering=0, closefd=False):
            calls.put(json.loads(line))
        calls.put(["stop"])

    def polling(app, on_frame):
        def poll():
            usual()
            if not calls.empty():
                action, *values = calls.get()
                if hasattr(backstage, action):
                    answer = getattr(backstage, action)(app, *values)
                else:
                    answer = getattr(Remote(app), action)(*values)
                print(json.dumps(answer), flush=True)

        usual = usual_polling(app, on_frame)
        return poll

    usual_polling, launch._polling = launch._polling, polling
    launch.time = SimpleNamespace(monotonic=lambda: time.monotonic() + backstage.skipped_s)
    threading.Thread(target=listen, daemon=True).start()
    sys.argv[1:] = arguments
    if system:
        runpy.run_path(f"{system[0]}/{entry}", run_name="__main__")
    else:
        runpy.run_module(entry, run_name="__main__")


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
