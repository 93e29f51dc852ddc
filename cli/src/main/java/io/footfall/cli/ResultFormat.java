package io.footfall.cli;

import com.google.gson.stream.JsonWriter;
import io.footfall.FootfallException;
import io.footfall.Printable;
import io.footfall.Spreadsheet;
import io.footfall.cli.ResultRows.Cell;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/** The ways to print a query's result. None holds all of it in memory. */
enum ResultFormat {
  /** Aligned columns for a terminal, with control characters made visible. */
  TABLE {
    @Override
    void write(CellRows rows, PrintWriter out) throws SQLException {
      if (rows.names().equals(PLAN_COLUMNS)) {
        printPlan(rows, out);
        return;
      }
      List<List<Cell>> first = new ArrayList<>();
      first.add(rows.names().stream().map(name -> new Cell(name, false)).toList());
      List<Cell> row = rows.next();
      for (; row != null && first.size() < ROWS_THAT_SET_WIDTHS; row = rows.next()) {
        first.add(row);
      }
      int[] widths = new int[rows.names().size()];
      for (List<Cell> cells : first) {
        Arrays.setAll(
            widths,
            i -> Math.max(widths[i], Math.min(WIDEST, TerminalWidth.of(shown(cells.get(i))))));
      }
      first.add(
          1, Arrays.stream(widths).mapToObj(width -> new Cell("-".repeat(width), false)).toList());
      first.forEach(cells -> printAligned(cells, widths, out));
      for (; row != null; row = rows.next()) {
        printAligned(row, widths, out);
      }
    }
  },

  /** RFC 4180 with LF line ends. A text that a spreadsheet would run gets an apostrophe. */
  CSV {
    @Override
    void write(CellRows rows, PrintWriter out) throws IOException, SQLException {
      CSVFormat csv = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();
      // A PIVOT makes names out of log text.
      csv.printRecord(out, rows.names().stream().map(Spreadsheet::asText).toArray());
      for (List<Cell> row = rows.next(); row != null; row = rows.next()) {
        csv.printRecord(out, row.stream().map(ResultFormat::withoutFormula).toArray());
      }
    }
  },

  /** An array with an object for each row, and every text exactly as it is stored. */
  JSON {
    @Override
    void write(CellRows rows, PrintWriter out) throws IOException, SQLException {
      List<String> keys = distinct(rows.names());
      JsonWriter json = new JsonWriter(out);
      json.setIndent("  ");
      json.beginArray();
      for (List<Cell> row = rows.next(); row != null; row = rows.next()) {
        json.beginObject();
        for (int i = 0; i < row.size(); i++) {
          json.name(keys.get(i));
          if (row.get(i).bare()) {
            json.jsonValue(row.get(i).text());
          } else {
            json.value(row.get(i).text());
          }
        }
        json.endObject();
      }
      json.endArray();
      out.println();
    }
  };

  private static final int ROWS_THAT_SET_WIDTHS = 1000;
  private static final int WIDEST = 120;
  private static final int ROWS_BETWEEN_CHECKS = 1000;
  private static final List<String> PLAN_COLUMNS = List.of("explain_key", "explain_value");

  /** Fails, and reads no further, once the output takes no more. */
  void print(CellRows rows, PrintWriter out) throws IOException, SQLException {
    write(
        new CellRows() {
          private long read;

          @Override
          public List<String> names() {
            return rows.names();
          }

          @Override
          public @Nullable List<Cell> next() throws SQLException {
            if (++read % ROWS_BETWEEN_CHECKS == 0) {
              requireWritten(out);
            }
            return rows.next();
          }
        },
        out);
    requireWritten(out);
  }

  abstract void write(CellRows rows, PrintWriter out) throws IOException, SQLException;

  private static void requireWritten(PrintWriter out) {
    if (out.checkError()) {
      throw new FootfallException(
          "Cannot write the whole result: the output is closed or its disk is full.");
    }
  }

  /** A reader of JSON keeps one value for each key, and a join repeats names. */
  private static List<String> distinct(List<String> names) {
    List<String> keys = new ArrayList<>();
    for (String name : names) {
      String key = name;
      for (int n = 1; keys.contains(key) || (n > 1 && names.contains(key)); n++) {
        key = name + "_" + n;
      }
      keys.add(key);
    }
    return keys;
  }

  /** DuckDB draws a plan in one value, which a table would print on one line. */
  private static void printPlan(CellRows rows, PrintWriter out) throws SQLException {
    for (List<Cell> row = rows.next(); row != null; row = rows.next()) {
      String.valueOf(row.get(1).text()).lines().map(Printable::of).forEach(out::println);
    }
  }

  private static void printAligned(List<Cell> row, int[] widths, PrintWriter out) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < widths.length; i++) {
      String text = shown(row.get(i));
      String padding = " ".repeat(Math.max(0, widths[i] - TerminalWidth.of(text)));
      line.add(row.get(i).bare() ? padding + text : text + padding);
    }
    out.println(line.toString().stripTrailing());
  }

  private static String shown(Cell cell) {
    return cell.text() == null ? "NULL" : Printable.of(cell.text());
  }

  private static @Nullable String withoutFormula(Cell cell) {
    String text = cell.text();
    return text == null || cell.bare() ? text : Spreadsheet.asText(text);
  }
}
