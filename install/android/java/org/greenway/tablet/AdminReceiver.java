package org.greenway.tablet;

/** Android makes an app the device's owner only through a receiver of this kind. */
public class AdminReceiver extends android.app.admin.DeviceAdminReceiver {}
