package io.footfall.table;

/** One column of a table; {@code index} is its position there. */
public record Field(int index, String name, FieldType type, String description) {}
