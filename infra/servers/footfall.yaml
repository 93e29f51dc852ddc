# Points Footfall at the stack's servers, which answer only under `infra/stack run`.
data: hdfs://localhost:8020/footfall/data

# Cleaning and clickstream run as jobs on YARN.
engine: mapreduce
hadoop:
  conf_dir: hadoop

# Statistics and `footfall sql` run on HiveServer2.
hive:
  url: jdbc:hive2://localhost:10000
  database: footfall

# Statistics are exported to MariaDB.
mysql:
  url: jdbc:mysql://localhost:3306/footfall
  user: footfall
  password_file: mysql-password

# Mail ends as files in mail/inbox.
mail: {host: localhost, port: 3025, security: none, from: footfall@example.com}

# `footfall schedule deploy` uploads to Azkaban. Its version reads Flow 1.0 alone.
schedule:
  url: http://localhost:8081
  user: footfall
  password_file: azkaban-password
