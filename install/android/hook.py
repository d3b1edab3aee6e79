"""Declares the device owner's receiver, for which the manifest's template has no place."""

from pathlib import Path

RECEIVER = """
        <receiver android:name="org.greenway.tablet.AdminReceiver"
                  android:permission="android.permission.BIND_DEVICE_ADMIN"
                  android:exported="true">
            <meta-data android:name="android.app.device_admin"
                       android:resource="@xml/device_admin" />
            <intent-filter>
                <action android:name="android.app.action.DEVICE_ADMIN_ENABLED" />
            </intent-filter>
        </receiver>
"""


def before_apk_assemble(_toolchain: object) -> None:
    """python-for-android calls it in the Gradle project, once it has written the manifest."""
    manifest = Path("src/main/AndroidManifest.xml")
    head, end, tail = manifest.read_text("utf-8").rpartition("</application>")
    if not end:
        raise ValueError(f"{manifest} has no application element")
    manifest.write_text(head + RECEIVER + end + tail, "utf-8")
