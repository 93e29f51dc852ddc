<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>mapreduce.application.classpath</name><value>$HADOOP_CONF_DIR,$STACK_CLASSPATH</value></property>
  <property><name>mapreduce.jobhistory.address</name><value>localhost:10020</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>1</value></property>

  <!-- Small JVMs that start quickly, since the jobs are short. -->
  <property><name>stack.java.opts</name><value>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Djava.net.preferIPv4Stack=true</value></property>
  <property><name>yarn.app.mapreduce.am.resource.mb</name><value>512</value></property>
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>-Xmx400m</value></property>
  <property><name>yarn.app.mapreduce.am.admin-command-opts</name><value>${stack.java.opts} --add-opens=java.base/java.lang=ALL-UNNAMED</value></property>
  <property><name>mapreduce.admin.map.child.java.opts</name><value>${stack.java.opts}</value></property>
  <property><name>mapreduce.admin.reduce.child.java.opts</name><value>${stack.java.opts}</value></property>
  <property><name>mapreduce.map.memory.mb</name><value>1024</value></property>
  <property><name>mapreduce.reduce.memory.mb</name><value>1024</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>64</value></property>

  <!-- Short waits. -->
  <property><name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name><value>100</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>100</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>100</value></property>
</configuration>
