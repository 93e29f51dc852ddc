#!/usr/bin/env bash
# shellcheck disable=SC2154 # infra/stack sources this file, and sets $servers and $stack
# How each server is started. A launch_NAME function runs in the server's own folder and ends in `serve`.

declare -A port=([hdfs]=8020 [yarn]=8032 [hive]=10000 [mariadb]=3306 [azkaban]=8081 [mail]=3025
  [kafka]=9092 [opensearch]=9200)

java=("${JAVA_HOME:+$JAVA_HOME/bin/}java" "-XX:TieredStopAtLevel=${FOOTFALL_STACK_JIT_LEVEL:-1}" -XX:+UseSerialGC -XX:-UsePerfData
  -Djava.net.preferIPv4Stack=true --add-opens=java.base/java.lang=ALL-UNNAMED)
hadoop_java=("${java[@]}" "-Dlog4j.configuration=file:$servers/hadoop/log4j.properties")

libraries() { cat "$servers/$1/target/classpath"; }

# Writes a random password into a file unless it has one, and prints it.
password() {
  [[ -s $stack/$1 ]] || (umask 077 && od -An -N16 -tx1 /dev/urandom | tr -d ' ' >"$stack/$1")
  cat "$stack/$1"
}

serve_hadoop() {
  STACK_CLASSPATH=$(libraries hadoop)
  JAVA_HOME=${JAVA_HOME:-$(dirname "$(dirname "$(readlink -f "$(command -v java)")")")}
  export STACK_CLASSPATH JAVA_HOME
  export CLASSPATH=$stack/hadoop:$servers/hadoop/target/server.jar:$STACK_CLASSPATH
  serve "${hadoop_java[@]}" -Xmx768m "-Djava.io.tmpdir=$PWD/tmp" "-Dhadoop.tmp.dir=$PWD" \
    "-Dyarn.log.dir=$stack/logs" "io.footfall.servers.$1"
}

launch_hdfs() { serve_hadoop Hdfs; }

launch_yarn() { serve_hadoop Yarn; }

launch_hive() {
  password hive-password >/dev/null
  local target=$servers/hive/target
  CLASSPATH=$servers/hive/conf:$stack/hadoop:$target/loose:$target/server.jar:$(libraries hive)
  export CLASSPATH
  # Santiago is not on UTC and its clocks jump at midnight, so faults with times and days both show.
  serve "${java[@]}" -Xmx2g -Duser.timezone=America/Santiago -Dfile.encoding=UTF-8 \
    --add-opens=java.base/java.{net,nio,util,util.concurrent.atomic,util.regex}=ALL-UNNAMED \
    "-Djava.io.tmpdir=$PWD/tmp" "-Dhadoop.tmp.dir=$PWD/tmp" -Dlog4j.configurationFile=hive-log4j2.properties \
    "-Dhive.jar.path=file:$target/server.jar" org.apache.hive.service.server.HiveServer2
}

launch_mariadb() {
  local options=(--no-defaults "--datadir=$PWD/data" "--tmpdir=$PWD/tmp" --innodb-log-file-size=64M --skip-name-resolve)
  if ((EUID == 0)); then options+=(--user=root); fi
  if [[ ! -e installed ]]; then
    rm -rf data
    mariadb-install-db "${options[@]}" --skip-test-db
    touch installed
  fi
  (umask 077 && cat >init.sql) <<SQL
CREATE DATABASE IF NOT EXISTS footfall;
CREATE DATABASE IF NOT EXISTS footfall_live;
CREATE OR REPLACE USER footfall IDENTIFIED BY '$(password mysql-password)';
GRANT ALL ON footfall.* TO footfall;
GRANT ALL ON \`footfall\\_%\`.* TO footfall;
SQL
  # The socket's path is relative to the data folder, as a whole one may be too long.
  serve mariadbd "${options[@]}" "--init-file=$PWD/init.sql" --socket=mariadb.sock \
    --bind-address=127.0.0.1 "--port=${port[mariadb]}" --character-set-server=utf8mb4 --local-infile=1 \
    --innodb-buffer-pool-size=512M
}

launch_azkaban() {
  cp "$servers"/azkaban/conf/* .
  (umask 077 && cat >users.xml) <<XML
<azkaban-users>
  <user username="footfall" password="$(password azkaban-password)" roles="admin"/>
  <role name="admin" permissions="ADMIN"/>
</azkaban-users>
XML
  serve "${java[@]}" -Xmx768m "-Djava.io.tmpdir=$PWD/tmp" -Dlog4j.configuration=file:log4j.properties \
    -cp "$servers/azkaban/target/server.jar:$(libraries azkaban)" io.footfall.servers.Azkaban
}

launch_mail() {
  serve "${java[@]}" -Xmx256m -cp "$servers/mail/target/server.jar:$(libraries mail)" \
    io.footfall.servers.MailSink "${port[mail]}" inbox
}

launch_kafka() {
  local conf=$servers/kafka/conf/server.properties
  CLASSPATH=$(libraries kafka)
  export CLASSPATH
  if [[ ! -e data/meta.properties ]]; then
    "${java[@]}" kafka.tools.StorageTool format --standalone --config "$conf" --cluster-id footfall-local-stack-A
  fi
  serve "${java[@]}" -Xmx512m "-Djava.io.tmpdir=$PWD/tmp" kafka.Kafka "$conf"
}

launch_opensearch() {
  serve "${java[@]}" -Xmx1g "-Djava.io.tmpdir=$PWD/tmp" -Dorg.apache.logging.log4j.level=WARN \
    -cp "$servers/opensearch/target/server.jar:$(libraries opensearch)" io.footfall.servers.OpenSearch "${port[opensearch]}"
}

# The others open their ports before they can do any work.
has_started() { [[ $1 == hive ]] || grep -Eqs 'ready for connections|Kafka Server started' "$stack/logs/$1.log"; }
