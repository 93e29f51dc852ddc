# The settings of the zips in target/hadoop, for the cluster that the executor's HADOOP_CONF_DIR names.
data: hdfs:///footfall/data
engine: mapreduce
collect:
  landing: hdfs:///footfall/landing
schedule:
  command: /usr/local/bin/footfall
