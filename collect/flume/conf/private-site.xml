<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <!-- Logs hold personal data. footfall collect adds this to Hadoop's settings. -->
  <property><name>fs.permissions.umask-mode</name><value>077</value></property>
</configuration>
