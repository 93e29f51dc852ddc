package io.footfall;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.batch.Batch;
import io.footfall.batch.BatchSink;
import io.footfall.batch.NumberColumn;
import io.footfall.table.Field;
import io.footfall.table.FieldType;
import io.footfall.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Keeps the batches that it is given as plain rows, by column name. */
public final class Tables implements BatchSink {
  private final Map<String, List<Map<String, Object>>> rowsByTable = new HashMap<>();

  @Override
  public void accept(Batch batch) {
    List<Map<String, Object>> rows = rows(batch.table());
    for (int row = 0; row < batch.rows(); row++) {
      Map<String, Object> values = new LinkedHashMap<>();
      for (Field field : batch.table().fields()) {
        values.put(field.name(), value(batch, field, row));
      }
      rows.add(values);
    }
  }

  public List<Map<String, Object>> rows(Table table) {
    return rowsByTable.computeIfAbsent(table.name(), unused -> new ArrayList<>());
  }

  /** Each row as the values of some columns, with a space between them. */
  public List<String> show(Table table, String... columns) {
    return rows(table).stream().map(row -> show(row, columns)).toList();
  }

  public static String show(Map<String, Object> row, String... columns) {
    assertThat(row).containsKeys(columns);
    return String.join(" ", Stream.of(columns).map(name -> String.valueOf(row.get(name))).toList());
  }

  private static Object value(Batch batch, Field field, int row) {
    if (field.type() == FieldType.TEXT) {
      return batch.text(field).text(Objects.checkIndex(row, batch.text(field).size()));
    }
    long value =
        batch.numbers(field).values()[Objects.checkIndex(row, batch.numbers(field).size())];
    if (value == NumberColumn.NULL) {
      return null;
    }
    return field.type() == FieldType.TIME ? Instant.ofEpochSecond(value) : value;
  }
}
