"""Compares hits, as JSON on standard input, with the events that Filebeat expects of the same log."""
import ipaddress
import json
import re
import sys

# Filebeat takes the first public address of a chain, else the first. A client can invent those, so
# Footfall takes the last that is no trusted proxy, else the peer.
OTHER_CLIENTS = {("nginx", 1): "127.0.0.1", ("nginx", 5): "204.246.1.1"}


def canonical(client):
    try:
        return str(ipaddress.ip_address(client))
    except ValueError:
        return client


def expected(event):
    value = {key: None if text == "-" else text for key, text in event.items()}.get
    # Filebeat leaves a fragment in the path. Footfall keeps it, with its #, in the query.
    target = value("url.original") or value("url.path") or ""
    path, query = re.fullmatch(r"([^?#]*)\??(.*)", target, re.DOTALL).groups()
    return {
        "hit_time": value("@timestamp")[:19].replace("T", " "),
        "ip": canonical(value("source.address")),
        "remote_user": value("user.name"),
        "host": value("destination.domain"),
        "method": value("http.request.method"),
        "path": path or None,
        "query": query or value("url.query"),
        "protocol": value("http.version") and "HTTP/" + value("http.version"),
        "status": value("http.response.status_code"),
        "bytes": value("http.response.body.bytes", 0),
        "duration_ms": value("event.duration") and value("event.duration") // 1_000_000,
        "referrer": value("http.request.referrer"),
        "user_agent": value("user_agent.original"),
    }


server, events_file = sys.argv[1:]
with open(events_file, encoding="utf-8") as source:
    events = json.load(source)
if not events:
    sys.exit(f"beats/{server}: {events_file} has no event to compare")
hits = json.load(sys.stdin)
faults = [] if len(hits) == len(events) else [f"{len(hits)} hits for {len(events)} events"]
for hit, event in zip(hits, events):
    wanted = expected(event)
    wanted["ip"] = OTHER_CLIENTS.get((server, hit["line_number"]), wanted["ip"])
    faults += [f"line {hit['line_number']}: {column} is {hit[column]!r}, not {value!r}"
               for column, value in wanted.items() if hit[column] != value]
if faults:
    sys.exit("\n".join(f"beats/{server}: {fault}" for fault in faults))
print(f"beats/{server}: {len(hits)} hits agree")
