<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://localhost:8020</value></property>

  <!-- A server that is down is reported in seconds. -->
  <property><name>ipc.client.connect.max.retries</name><value>2</value></property>
  <property><name>ipc.client.connect.retry.interval</name><value>200</value></property>
</configuration>
