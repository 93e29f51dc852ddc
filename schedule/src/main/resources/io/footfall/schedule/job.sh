#!/usr/bin/env bash
# Runs one step of a flow. A variable flow_NAME holds the flow parameter footfall.NAME.
set -euo pipefail

package=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
arguments=(step "$1")

refuse() { echo "$*" >&2 && exit 2; }

# Azkaban deletes a run's folder, so nothing may be kept relative to it.
for name in command config data logs; do
  variable=flow_$name
  [[ ${!variable:-/} =~ ^(/|[a-z][a-z0-9+.-]+://) ]] ||
    refuse "Cannot use the flow parameter footfall.$name: give an absolute path."
done

if [[ -n ${flow_config:-} ]]; then
  [[ -f $flow_config ]] || refuse "Cannot use the flow parameter footfall.config: there is no such file."
  cd "$(dirname "$flow_config")"
  arguments+=("--config=$flow_config")
else
  arguments+=("--package=$package")
fi
if [[ -n ${flow_data:-} ]]; then arguments+=("--data=$flow_data"); fi
if [[ -n ${flow_logs:-} ]]; then arguments+=("--log=$flow_logs"); fi
if [[ -n ${flow_java_opts:-} ]]; then export FOOTFALL_JAVA_OPTS=$flow_java_opts; fi

installed=$(<"$package/conf/command")
if [[ -n ${flow_command:-} ]]; then
  exec "$flow_command" "${arguments[@]}"
elif [[ -e $package/bundle/footfall ]]; then
  exec bash "$package/bundle/footfall" "${arguments[@]}"
elif [[ -x $installed ]]; then
  exec "$installed" "${arguments[@]}"
elif command -v footfall >/dev/null; then
  exec footfall "${arguments[@]}"
fi
refuse "Cannot find Footfall at $installed or on the PATH: set schedule.command, or package with --bundle."
