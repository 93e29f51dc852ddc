package io.footfall.cli;

import com.google.gson.stream.JsonWriter;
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
    void print(CellRows rows, PrintWriter out) throws SQLException {
      List<List<Cell>> first = new ArrayList<>();
      first.add(rows.names().stream().map(name -> new Cell(name, false)).toList());
      List<Cell> row = rows.next();
      for (; row != null && first.size() < ROWS_THAT_SET_WIDTHS; row = rows.next()) {
        first.add(row);
      }
      int[] widths = new int[rows.names().size()];
      for (List<Cell> cells : first) {
        Arrays.setAll(
            widths, i -> Math.max(widths[i], Math.min(WIDEST, shown(cells.get(i)).length())));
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
    void print(CellRows rows, PrintWriter out) throws IOException, SQLException {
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
    void print(CellRows rows, PrintWriter out) throws IOException, SQLException {
      JsonWriter json = new JsonWriter(out);
      json.setIndent("  ");
      json.beginArray();
      for (List<Cell> row = rows.next(); row != null; row = rows.next()) {
        json.beginObject();
        for (int i = 0; i < row.size(); i++) {
          json.name(rows.names().get(i));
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

  abstract void print(CellRows rows, PrintWriter out) throws IOException, SQLException;

  private static void printAligned(List<Cell> row, int[] widths, PrintWriter out) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < widths.length; i++) {
      String text = shown(row.get(i));
      String padding = " ".repeat(Math.max(0, widths[i] - text.length()));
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
