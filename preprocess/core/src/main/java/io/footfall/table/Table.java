package io.footfall.table;

import java.util.ArrayList;
import java.util.List;

/**
 * The one declaration of a table, from which its files, views and reference page follow.
 *
 * <p>A table {@code byDay} also has the column {@code day}, which is in its folder names.
 */
public record Table(String name, String description, boolean byDay, List<Field> fields) {
  /** Collects the fields of a table in the order in which they are declared. */
  public static final class Builder {
    private final List<Field> fields = new ArrayList<>();

    public Field add(String name, FieldType type, String description) {
      Field field = new Field(fields.size(), name, type, description);
      fields.add(field);
      return field;
    }

    /** Adds a field that means the same as one of another table. */
    public Field add(Field model) {
      return add(model.name(), model.type(), model.description());
    }

    public Table byDay(String name, String description) {
      return new Table(name, description, true, List.copyOf(fields));
    }

    public Table undivided(String name, String description) {
      return new Table(name, description, false, List.copyOf(fields));
    }
  }
}
