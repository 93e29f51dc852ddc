package io.footfall.figures;

import org.jspecify.annotations.Nullable;

/**
 * One value of a dimension, to which all figures are narrowed.
 *
 * @param value as it is stored; null for the unknown value
 */
public record Filter(String dimension, @Nullable String value) {
  public Filter {
    Dimension by = Dimension.of(dimension);
    value = value == null ? null : by.asStored(value);
    by.parameter(value);
  }

  /** Reads {@code dimension:value}, or a bare dimension for its unknown value. */
  public static Filter parse(String text) {
    int colon = text.indexOf(':');
    return colon < 0
        ? new Filter(text, null)
        : new Filter(text.substring(0, colon), text.substring(colon + 1));
  }

  /** As people read it, such as {@code Country: Germany}. */
  public String label() {
    return by().heading + ": " + by().text(value);
  }

  Dimension by() {
    return Dimension.of(dimension);
  }

  /** The condition that an expression has this value. */
  String on(String expression, Scope scope) {
    Object parameter = by().parameter(value);
    return "(%s) %s"
        .formatted(expression, parameter == null ? "IS NULL" : "= " + scope.bind(parameter));
  }

  /** What {@link #parse} reads. */
  @Override
  public String toString() {
    return value == null ? dimension : dimension + ":" + value;
  }
}
