# Points the live chain at the stack's servers, which answer only under `infra/stack run`.
data: live/data

# `footfall collect LOG` lands the lines for the batch chain, and also sends them to Kafka.
collect: {landing: live/landing, state: live/agent, kafka: true}

# `footfall stream` writes them to OpenSearch and MariaDB.
stream:
  kafka: localhost:9092
  search: {url: "http://localhost:9200"}
mysql:
  url: jdbc:mysql://localhost:3306/footfall_live
  user: footfall
  password_file: mysql-password
