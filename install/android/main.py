"""Where python-for-android starts the tablet, and all that is particular to Android."""

import os
import queue
from pathlib import Path

from android import activity, mActivity
from android.runnable import run_on_ui_thread
from jnius import autoclass, cast

from handheld_app import TabletSettings, run_own_tablet
from handheld_app.joining.device import Device

Intent = autoclass("android.content.Intent")
Locale = autoclass("java.util.Locale")
ComponentName = autoclass("android.content.ComponentName")
IntentFilter = autoclass("android.content.IntentFilter")
RECEIVER = "org.greenway.tablet.AdminReceiver"


class Android(Device):
    def __init__(self) -> None:
        self._links: queue.SimpleQueue[str] = queue.SimpleQueue()
        # Reopened from the list of recent apps, it is given its old link again.
        if not mActivity.getIntent().getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY:
            self._note(mActivity.getIntent())
        activity.bind(on_new_intent=self._note)

    def folder(self) -> Path:
        # Not the folder `app` in it, which an update replaces.
        return Path(mActivity.getFilesDir().getAbsolutePath()) / "greenway"

    def cache_folder(self) -> Path:
        """A package has no sources from which to tell that the park's code changed."""
        package = mActivity.getPackageManager().getPackageInfo(mActivity.getPackageName(), 0)
        return Path(mActivity.getCacheDir().getAbsolutePath()) / str(package.lastUpdateTime)

    def languages(self) -> list[str]:
        return [Locale.getDefault().toLanguageTag()]

    def next_link(self) -> str:
        return "" if self._links.empty() else self._links.get()

    def lock(self, locked: bool) -> None:
        service = mActivity.getSystemService("device_policy")
        policy = cast("android.app.admin.DevicePolicyManager", service)
        package = mActivity.getPackageName()
        if policy.isDeviceOwnerApp(package):
            admin = ComponentName(package, RECEIVER)
            policy.setLockTaskPackages(admin, [package])
            policy.clearPackagePersistentPreferredActivities(admin, package)
            if locked:  # As the home screen, it starts with the tablet.
                home = IntentFilter(Intent.ACTION_MAIN)
                home.addCategory(Intent.CATEGORY_HOME)
                home.addCategory(Intent.CATEGORY_DEFAULT)
                policy.addPersistentPreferredActivity(admin, home, mActivity.getComponentName())
        # A venue's own device management may permit it too.
        if policy.isLockTaskPermitted(package) and locked != self.locked:
            self.locked = locked
            _set_lock_task(locked)

    def start_afresh(self) -> None:
        mActivity.startActivity(Intent.makeRestartActivityTask(mActivity.getComponentName()))
        os._exit(0)  # Kivy allows one run in a process.

    def _note(self, intent) -> None:
        """It is called on Android's own thread."""
        if link := intent.getDataString():
            self._links.put(link)


@run_on_ui_thread
def _set_lock_task(locked: bool) -> None:
    if locked:
        mActivity.startLockTask()
    else:
        mActivity.stopLockTask()


def main() -> None:
    device = Android()
    os.environ["GREENWAY_CACHE"] = str(device.cache_folder())
    if run_own_tablet(TabletSettings(fullscreen=True), device=device):
        device.start_afresh()


if __name__ == "__main__":
    main()
