<?xml version="1.0" encoding="UTF-8"?>
<tools>
  <monitor id="12" platform="web"><name>Browser probe</name></monitor>
  <monitor id="18" platform="tv"><name>Set-top probe</name></monitor>
  <monitor id="21" platform="mobile"><name>Phone probe</name></monitor>
  <feedback id="45" language="es"><name>Buzón</name></feedback>
  <feedback id="77" language="en"><name>Rate this stream</name></feedback>
</tools>
