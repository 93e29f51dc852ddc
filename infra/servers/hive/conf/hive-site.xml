<?xml version="1.0" encoding="UTF-8"?>
<!-- Relative paths start at the server's own folder in the stack. -->
<configuration>
  <property><name>hive.server2.thrift.bind.host</name><value>localhost</value></property>
  <property><name>hive.server2.webui.port</name><value>0</value></property>
  <property><name>hive.server2.enable.doAs</name><value>false</value></property>
  <property><name>hive.server2.authentication</name><value>CUSTOM</value></property>
  <property><name>hive.server2.custom.authentication.class</name><value>io.footfall.servers.GuardedUser</value></property>
  <property><name>hive.server2.logging.operation.enabled</name><value>false</value></property>
  <property><name>hive.server2.graceful.stop.timeout</name><value>1s</value></property>
  <property><name>hive.server2.max.start.attempts</name><value>1</value></property>

  <!-- The metastore is Derby, in this process. -->
  <property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:;databaseName=metastore;create=true</value></property>
  <property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
  <property><name>hive.metastore.schema.verification</name><value>false</value></property>
  <property><name>hive.metastore.client.cache.v2.enabled</name><value>false</value></property>

  <!-- These need tables that only the schema tool makes. -->
  <property><name>hive.stats.autogather</name><value>false</value></property>
  <property><name>hive.stats.column.autogather</name><value>false</value></property>
  <property><name>hive.stats.fetch.column.stats</name><value>false</value></property>
  <property><name>hive.scheduled.queries.executor.enabled</name><value>false</value></property>
  <property><name>hive.notification.event.poll.interval</name><value>0s</value></property>
  <property><name>hive.server2.materializedviews.registry.impl</name><value>DUMMY</value></property>
  <property><name>hive.materializedview.rewriting</name><value>false</value></property>
  <property><name>hive.materializedview.rewriting.sql</name><value>false</value></property>

  <!-- Tez runs in this process too, on the files in HDFS. -->
  <property><name>hive.execution.engine</name><value>tez</value></property>
  <property><name>hive.server2.tez.initialize.default.sessions</name><value>false</value></property>
  <property><name>tez.local.mode</name><value>true</value></property>
  <property><name>tez.local.mode.without.network</name><value>true</value></property>
  <property><name>tez.runtime.optimize.local.fetch</name><value>true</value></property>
  <property><name>tez.ignore.lib.uris</name><value>true</value></property>
  <property><name>tez.am.tez-ui.webservice.enable</name><value>false</value></property>
  <property><name>tez.am.inline.task.execution.max-tasks</name><value>2</value></property>
  <property><name>tez.runtime.io.sort.mb</name><value>32</value></property>
  <property><name>tez.runtime.unordered.output.buffer.size-mb</name><value>16</value></property>

  <!-- Short waits. -->
  <property><name>hive.tez.dag.status.check.interval</name><value>50ms</value></property>
  <property><name>tez.dag.status.pollinterval-ms</name><value>50</value></property>
  <property><name>tez.task.am.heartbeat.interval-ms.max</name><value>10</value></property>
  <property><name>tez.task.get-task.sleep.interval-ms.max</name><value>10</value></property>
</configuration>
