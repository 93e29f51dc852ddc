<?xml version="1.0" encoding="UTF-8"?>
<!-- A second queue shows whether a job went where it was sent. -->
<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>default,analytics</value></property>
  <property><name>yarn.scheduler.capacity.root.default.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.default.user-limit-factor</name><value>2</value></property>
  <property><name>yarn.scheduler.capacity.root.analytics.capacity</name><value>50</value></property>
  <property><name>yarn.scheduler.capacity.root.analytics.user-limit-factor</name><value>2</value></property>
  <property><name>yarn.scheduler.capacity.maximum-am-resource-percent</name><value>0.5</value></property>
  <property><name>yarn.scheduler.capacity.node-locality-delay</name><value>-1</value></property>
</configuration>
