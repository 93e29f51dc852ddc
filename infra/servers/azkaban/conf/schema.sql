-- The tables that Azkaban's statements name. Its jar comes without a schema.
CREATE TABLE IF NOT EXISTS projects (
  id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR, active BOOLEAN, modified_time BIGINT, create_time BIGINT,
  version INT, last_modified_by VARCHAR, description VARCHAR, enc_type INT, settings_blob BLOB);
CREATE TABLE IF NOT EXISTS project_versions (
  project_id INT, version INT, upload_time BIGINT, uploader VARCHAR, file_type VARCHAR, file_name VARCHAR,
  md5 BINARY, num_chunks INT);
CREATE TABLE IF NOT EXISTS project_files (project_id INT, version INT, chunk INT, size INT, file BLOB);
CREATE TABLE IF NOT EXISTS project_flows (
  project_id INT, version INT, flow_id VARCHAR, modified_time BIGINT, encoding_type INT, json BLOB);
CREATE TABLE IF NOT EXISTS project_properties (
  project_id INT, version INT, name VARCHAR, modified_time BIGINT, encoding_type INT, property BLOB);
CREATE TABLE IF NOT EXISTS project_permissions (
  project_id INT, modified_time BIGINT, name VARCHAR, permissions INT, isGroup BOOLEAN);
CREATE TABLE IF NOT EXISTS project_events (
  project_id INT, event_type INT, event_time BIGINT, username VARCHAR, message VARCHAR);

CREATE TABLE IF NOT EXISTS execution_flows (
  exec_id INT AUTO_INCREMENT PRIMARY KEY, project_id INT, flow_id VARCHAR, version INT, status INT,
  submit_time BIGINT, submit_user VARCHAR, update_time BIGINT, start_time BIGINT, end_time BIGINT,
  enc_type INT, flow_data BLOB);
CREATE TABLE IF NOT EXISTS active_executing_flows (exec_id INT, host VARCHAR, port INT, update_time BIGINT);
CREATE TABLE IF NOT EXISTS execution_jobs (
  exec_id INT, project_id INT, version INT, flow_id VARCHAR, job_id VARCHAR, attempt INT, start_time BIGINT,
  end_time BIGINT, status INT, input_params BLOB, output_params BLOB, attachments BLOB);
CREATE TABLE IF NOT EXISTS execution_logs (
  exec_id INT, name VARCHAR, attempt INT, enc_type INT, start_byte INT, end_byte INT, log BLOB, upload_time BIGINT);

CREATE TABLE IF NOT EXISTS triggers (
  trigger_id INT AUTO_INCREMENT PRIMARY KEY, trigger_source VARCHAR, modify_time BIGINT, enc_type INT, data BLOB);
