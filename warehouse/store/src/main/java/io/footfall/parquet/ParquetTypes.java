package io.footfall.parquet;

import io.footfall.table.Field;
import io.footfall.table.Table;
import org.apache.parquet.schema.ColumnOrder;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** How a declared table looks in Parquet. Every column is optional, as Hive's are. */
final class ParquetTypes {
  /** Batches hold times in seconds, and Parquet's coarsest unit is the millisecond. */
  private static final long MILLIS_PER_SECOND = 1000;

  private ParquetTypes() {}

  static void toMillis(long[] times, int count) {
    for (int i = 0; i < count; i++) {
      times[i] *= MILLIS_PER_SECOND;
    }
  }

  static void toSeconds(long[] times, int count) {
    for (int i = 0; i < count; i++) {
      times[i] /= MILLIS_PER_SECOND;
    }
  }

  static MessageType schema(Table table) {
    return new MessageType(table.name(), table.fields().stream().map(ParquetTypes::type).toList());
  }

  private static Type type(Field field) {
    return (switch (field.type()) {
          case TEXT ->
              Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
          case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
          case INT -> Types.optional(PrimitiveTypeName.INT32);
          case BIGINT, ID -> Types.optional(PrimitiveTypeName.INT64);
          // Not marked as adjusted to UTC, so that no reader shifts it into its own zone.
          case TIME ->
              Types.optional(PrimitiveTypeName.INT64)
                  .as(
                      LogicalTypeAnnotation.timestampType(
                          false, LogicalTypeAnnotation.TimeUnit.MILLIS));
          // Hive cannot find a column that has the newer order, which is this library's default.
          case DOUBLE ->
              Types.optional(PrimitiveTypeName.DOUBLE).columnOrder(ColumnOrder.typeDefined());
          case DECIMAL, DATE -> throw new IllegalArgumentException("Batches cannot hold " + field);
        })
        .named(field.name());
  }
}
