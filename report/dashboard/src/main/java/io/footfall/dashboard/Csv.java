package io.footfall.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.Spreadsheet;
import io.footfall.figures.Panel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** A panel's raw values, as a file that opens right in a spreadsheet. */
final class Csv {
  /** Without it, Excel reads UTF-8 in the machine's code page. */
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();

  private Csv() {}

  static byte[] of(Panel panel) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out = new OutputStreamWriter(bytes, UTF_8)) {
      out.write(BYTE_ORDER_MARK);
      CSVFormat.RFC4180.printRecord(out, panel.columns().stream().map(Panel.Column::id).toArray());
      for (Panel.Row row : panel.rows()) {
        FORMAT.printRecord(out, row.values().stream().map(Csv::cell).toArray());
      }
    }
    return bytes.toByteArray();
  }

  private static @Nullable Object cell(@Nullable Object value) {
    if (value instanceof String text) {
      return Spreadsheet.asText(text);
    }
    if (value instanceof Double number) {
      return Double.isFinite(number) ? BigDecimal.valueOf(number) : null;
    }
    return value;
  }
}
