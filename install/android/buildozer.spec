# docs/reference/tablets.md says how to build with this. `stage.py` fills the folder `app` first.
[app]
title = Greenway
package.domain = org.greenway
package.name = tablet
version = 0.1.0

source.dir = app
source.include_exts = py,kv,po,vert,frag,txt,toml
source.exclude_dirs = network_layer/doors,network_layer/hub
icon.filename = %(source.dir)s/icon.png
presplash.filename = %(source.dir)s/icon.png
android.presplash_color = #BFE3F2

# python-for-android finds no dependencies for a recipe, so all are listed. What has no version here
# has its recipe's. service-identity and pyOpenSSL are the last that fit its cryptography, 46.
requirements = python3,android,pyjnius,kivy,filetype,numpy,msgpack,segno==1.6.6,
    cryptography,cffi,pyopenssl,service-identity==24.2.0,pyasn1,pyasn1-modules,idna,
    twisted,zope_interface,attrs,automat,constantly,hyperlink,incremental,packaging,typing-extensions

orientation = portrait,landscape,portrait-reverse,landscape-reverse
android.manifest.orientation = fullUser
fullscreen = 1
android.wakelock = True
android.permissions = android.permission.INTERNET,android.permission.WAKE_LOCK
android.api = 35
android.minapi = 24
android.ndk_api = 24
android.archs = arm64-v8a
# A backup would carry the venue's token off the tablet.
android.allow_backup = False

# A greenway:// link reaches the running app, and starts no second one.
android.manifest.intent_filters = intent_filters.xml
android.manifest.launch_mode = singleTask

# For lock-task mode.
android.home_app = True
android.add_src = java
android.res_xml = device_admin.xml
p4a.hook = hook.py

p4a.bootstrap = sdl2
p4a.branch = v2026.05.09
p4a.local_recipes = recipes

[buildozer]
log_level = 2
