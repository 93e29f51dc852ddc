#!/usr/bin/env bash
# shellcheck disable=SC2154 # compare-engines and compare-live source this file, and set $root
# What the two comparisons share.

stack=$(readlink -m "${FOOTFALL_STACK:-$root/stack}")
export FOOTFALL_STACK=$stack LC_ALL=C.UTF-8
unset FOOTFALL_KEY FOOTFALL_MYSQL_PASSWORD

inside() { "$root/infra/stack" run "$@"; }
footfall() { inside "$root/footfall" "$@"; }
step() { echo "== $*"; }

is_down() { [[ $("$root/infra/stack" status "$1") == *" down" ]]; }

# start_servers SERVER...: has them all up, and on exit stops just those that were down.
start_servers() {
  local name
  started=() stack_was_up=true
  inside true 2>/dev/null || stack_was_up=false
  for name; do
    if is_down "$name"; then started+=("$name"); fi
  done
  trap stop_started EXIT
  "$root/infra/stack" up "$@" >/dev/null
}

stop_started() {
  if ((${#started[@]})); then "$root/infra/stack" down "${started[@]}"; fi
  # The namespace stays if someone has started another server in it meanwhile.
  if ! $stack_was_up && ! grep -qv ' down$' <<<"$("$root/infra/stack" status)"; then "$root/infra/stack" down; fi
}

inputs_setting() { echo "inputs: [{path: '${1//\'/\'\'}', server: web1}]"; }

create_database() {
  MYSQL_PWD=$(<"$stack/mysql-password") inside mariadb -h 127.0.0.1 -u footfall -e "CREATE DATABASE $1"
}

# judge REFERENCE SIDE TABLE: adds to $verdict whether the two folders in rows/ agree, and fails if not.
judge() {
  local files=("rows/$1/$3" "rows/$2/$3")
  if cmp -s "${files[@]}"; then
    verdict+="  $2 equal"
  else
    verdict+="  $2 DIFFERS"$'\n'$(diff "${files[@]}" | grep -m 4 '^[<>]' | cut -c 1-200 || true)$'\n'
    return 1
  fi
}
