package io.footfall;

/** Makes a stranger's text safe to open in a spreadsheet. */
public final class Spreadsheet {
  private static final String FORMULA_STARTS = "=+-@\t\r";

  /** Where lists are parted by semicolons, Excel starts a cell after these, even within quotes. */
  private static final String CELL_ENDS = ";\t\r\n";

  private Spreadsheet() {}

  /** The text of a field, with an apostrophe before each part that a spreadsheet would run. */
  public static String asText(String field) {
    StringBuilder text = new StringBuilder(field.length());
    for (int i = 0; i < field.length(); i++) {
      if (FORMULA_STARTS.indexOf(field.charAt(i)) >= 0 && startsCell(field, i)) {
        text.append('\'');
      }
      text.append(field.charAt(i));
    }
    return text.toString();
  }

  private static boolean startsCell(String field, int at) {
    int before = at > 1 && field.charAt(at - 1) == '"' ? at - 2 : at - 1;
    return at == 0 || CELL_ENDS.indexOf(field.charAt(before)) >= 0;
  }
}
