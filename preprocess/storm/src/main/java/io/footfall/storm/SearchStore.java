package io.footfall.storm;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.footfall.history.ErasedClient;
import io.footfall.live.LiveHits;
import io.footfall.live.LiveMinutes;
import io.footfall.live.LiveRow;
import io.footfall.live.LiveStore;
import io.footfall.live.PageView;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Hits;
import io.footfall.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Live rows in Elasticsearch or OpenSearch. These have no transaction, so each change of hits is
 * followed by a new count of their minutes.
 */
final class SearchStore implements LiveStore {
  private static final int PAGE_ROWS = 5000;
  private static final int EXPIRED_AT_ONCE = 20_000;

  /** Each takes up to three of a query's 1,024 clauses. */
  private static final int MINUTES_AT_ONCE = 200;

  private static final Gson JSON = new Gson();

  private record Erased(List<ErasedClient> clients) {}

  private final SearchClient server;
  private final String prefix;
  private boolean prepared;

  SearchStore(SearchClient server, String prefix) {
    this.server = server;
    this.prefix = prefix;
  }

  @Override
  public String name() {
    return server.name();
  }

  @Override
  public void add(List<LiveRow> hits) {
    change("create", hits);
  }

  @Override
  public void remove(List<LiveRow> hits) {
    change("delete", hits);
  }

  @Override
  public List<LiveRow> read(Table table, LiveRow.@Nullable Key after) {
    return read(table, after, Map.of());
  }

  @Override
  public void readPageViews(long minute, Consumer<LiveRow> reader) {
    List<Object> conditions =
        List.of(
            Map.of("term", Map.of(Documents.MINUTE, Documents.value(FieldType.TIME, minute))),
            Map.of("term", Map.of(LiveHits.PAGEVIEW.name(), true)));
    List<String> fields =
        Stream.concat(Stream.of(LiveHits.LINE_ID), PageView.FIELDS.stream())
            .map(Field::name)
            .toList();
    Map<String, Object> choice =
        Map.of("query", Map.of("bool", Map.of("filter", conditions)), "_source", fields);
    LiveRow.Key after = null;
    do {
      List<LiveRow> page = read(LiveHits.TABLE, after, choice);
      page.forEach(reader);
      after = page.size() < PAGE_ROWS ? null : page.get(PAGE_ROWS - 1).key();
    } while (after != null);
  }

  private List<LiveRow> read(Table table, LiveRow.@Nullable Key after, Map<String, Object> choice) {
    Map<String, Object> query = new HashMap<>(choice);
    query.put("size", PAGE_ROWS);
    query.put("sort", table.fields().stream().limit(2).map(Field::name).toList());
    if (after != null) {
      query.put("search_after", List.of(after.time() * 1000, Long.toString(after.id())));
    }
    return search(table, query).getAsJsonObject("hits").getAsJsonArray("hits").asList().stream()
        .map(hit -> Documents.read(table, hit.getAsJsonObject().getAsJsonObject("_source")))
        .toList();
  }

  @Override
  public boolean expire(long minute) {
    prepare();
    Object older = Map.of(Documents.MINUTE, Map.of("lt", Documents.value(FieldType.TIME, minute)));
    String query =
        JSON.toJson(Map.of("max_docs", EXPIRED_AT_ONCE, "query", Map.of("range", older)));
    long most = 0;
    for (Table table : List.of(LiveHits.TABLE, LiveMinutes.TABLE)) {
      String path = index(table) + "/_delete_by_query?conflicts=proceed&refresh=true";
      most = Math.max(most, server.call("POST", path, query).get("deleted").getAsLong());
    }
    return most < EXPIRED_AT_ONCE;
  }

  @Override
  public List<ErasedClient> erased() {
    prepare();
    // Each write starts here, and would itself make a deleted index again, without its mappings.
    Object wanted =
        Stream.of(erasedIndex(), index(LiveHits.TABLE), index(LiveMinutes.TABLE))
            .map(index -> Map.of("_index", index, "_id", "all"))
            .toList();
    JsonArray found =
        server
            .call("POST", erasedIndex() + "/_mget", JSON.toJson(Map.of("docs", wanted)))
            .getAsJsonArray("docs");
    if (found.asList().stream().anyMatch(answer -> answer.getAsJsonObject().has("error"))) {
      prepared = false;
      throw server.incomplete();
    }
    JsonObject document = found.get(0).getAsJsonObject();
    return document.has("_source")
        ? JSON.fromJson(document.get("_source"), Erased.class).clients()
        : List.of();
  }

  @Override
  public void setErased(List<ErasedClient> clients) {
    prepare();
    server.call("PUT", erasedIndex() + "/_doc/all", JSON.toJson(new Erased(clients)));
  }

  @Override
  public void close() {
    prepared = false;
  }

  private void change(String action, List<LiveRow> hits) {
    if (hits.isEmpty()) {
      return;
    }
    prepare();
    StringBuilder actions = new StringBuilder();
    hits.forEach(hit -> append(action, LiveHits.TABLE, hit, "", actions));
    server.bulk(actions);
    Lists.partition(LiveMinutes.of(hits, 1), MINUTES_AT_ONCE).forEach(this::recount);
  }

  /** Of two writers' counts, the one that began later has seen more, and so wins. */
  private void recount(List<LiveRow> touched) {
    String version = ",\"version_type\":\"external_gte\",\"version\":" + System.currentTimeMillis();
    List<LiveRow> counted = count(touched);
    Set<LiveRow.Key> left = counted.stream().map(LiveRow::key).collect(toSet());
    StringBuilder actions = new StringBuilder();
    counted.forEach(minute -> append("index", LiveMinutes.TABLE, minute, version, actions));
    touched.stream()
        .filter(minute -> !left.contains(minute.key()))
        .forEach(minute -> append("delete", LiveMinutes.TABLE, minute, version, actions));
    server.bulk(actions);
  }

  private List<LiveRow> count(List<LiveRow> minutes) {
    List<Object> sources = new ArrayList<>(List.of(groupBy(Documents.MINUTE)));
    LiveMinutes.GROUPED_BY.forEach(field -> sources.add(groupBy(field.name())));
    Map<String, Object> composite = new HashMap<>(Map.of("size", PAGE_ROWS, "sources", sources));
    Object starts =
        minutes.stream()
            .map(minute -> Documents.value(FieldType.TIME, minute.key().time()))
            .distinct()
            .toList();
    Object sum = Map.of("bytes", Map.of("sum", Map.of("field", Hits.BYTES.name())));
    Map<String, Object> query =
        Map.of(
            "size", 0,
            "query", Map.of("terms", Map.of(Documents.MINUTE, starts)),
            "aggs", Map.of("groups", Map.of("composite", composite, "aggs", sum)));
    LiveMinutes tally = new LiveMinutes();
    while (true) {
      JsonObject groups =
          search(LiveHits.TABLE, query).getAsJsonObject("aggregations").getAsJsonObject("groups");
      JsonArray buckets = groups.getAsJsonArray("buckets");
      buckets.forEach(bucket -> add(bucket.getAsJsonObject(), tally));
      if (buckets.size() < PAGE_ROWS) {
        return tally.rows();
      }
      composite.put("after", groups.get("after_key"));
    }
  }

  private static void add(JsonObject bucket, LiveMinutes tally) {
    JsonObject model = bucket.getAsJsonObject("key");
    long minute = model.get(Documents.MINUTE).getAsLong() / 1000;
    model.add(LiveHits.HIT_TIME.name(), Documents.value(FieldType.TIME, minute));
    tally.add(
        Documents.read(LiveHits.TABLE, model),
        bucket.get("doc_count").getAsLong(),
        (long) bucket.getAsJsonObject("bytes").get("value").getAsDouble());
  }

  private static Object groupBy(String field) {
    return Map.of(field, Map.of("terms", Map.of("field", field)));
  }

  private JsonObject search(Table table, Map<String, Object> query) {
    String path = index(table) + "/_search?allow_partial_search_results=false";
    if (server.access() == Access.READ) {
      return server.call("POST", path + "&ignore_unavailable=true", JSON.toJson(query));
    }
    prepare();
    return server.call("POST", path, JSON.toJson(query));
  }

  private void append(String action, Table table, LiveRow row, String more, StringBuilder actions) {
    actions.append("{\"").append(action).append("\":{\"_index\":\"").append(index(table));
    actions.append("\",\"_id\":\"").append(Documents.id(row)).append('"');
    actions.append(more).append("}}\n");
    if (!action.equals("delete")) {
      actions.append(Documents.write(table, row)).append('\n');
    }
  }

  private void prepare() {
    if (!prepared) {
      prepare(index(LiveHits.TABLE), Documents.mapping(LiveHits.TABLE));
      prepare(index(LiveMinutes.TABLE), Documents.mapping(LiveMinutes.TABLE));
      prepare(erasedIndex(), Map.of("dynamic", false));
      prepared = true;
    }
  }

  /** An index of an earlier release gets the fields that it lacks. */
  private void prepare(String index, Object mapping) {
    Object settings = Map.of("auto_expand_replicas", "0-1");
    String body = JSON.toJson(Map.of("settings", settings, "mappings", mapping));
    if (server.callOrNull("PUT", index, body, "resource_already_exists_exception") == null) {
      server.call("PUT", index + "/_mapping", JSON.toJson(mapping));
    }
  }

  private String index(Table table) {
    return prefix + "-" + table.name().replace('_', '-');
  }

  private String erasedIndex() {
    return prefix + "-live-erased";
  }
}
