<?xml version="1.0" encoding="UTF-8"?>
<!-- Openbox with no title bars, menus or shortcuts: a visitor can start nothing. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops><number>1</number></desktops>
  <keyboard/>
  <mouse>
    <context name="Client">
      <mousebind button="Left" action="Press"><action name="Focus"/></mousebind>
    </context>
  </mouse>
  <applications>
    <application class="*"><decor>no</decor></application>
  </applications>
</openbox_config>
