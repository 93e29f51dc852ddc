package io.footfall.figures;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.Printable;
import io.footfall.net.PercentEncoding;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;

/** What the rows of a top table stand for: the columns that tell them apart, and their label. */
enum Dimension {
  PAGE("Page", "site, path"),
  FAILING_URL("Status and URL", "status, site, path"),
  CHANNEL("Channel", "channel"),
  REFERRER("Host", "referrer_host"),
  KEYWORD("Keyword", "keyword"),
  CAMPAIGN("Campaign", "campaign"),
  COUNTRY("Country", "country"),
  BROWSER("Browser", "browser"),
  SYSTEM("System", "os"),
  DEVICE("Device", "device"),
  STATUS("Status", "status"),
  BOT("Bot", "bot_name"),
  CLIENT("Client", "ip");

  private static final int LONGEST_LABEL = 300;

  final String heading;
  final String columns;

  Dimension(String heading, String columns) {
    this.heading = heading;
    this.columns = columns;
  }

  /** The label of a result row that starts with this dimension's columns. */
  String label(ResultSet row, boolean severalSites) throws SQLException {
    String value = row.getString(1);
    if (value == null) {
      return "Unknown";
    }
    String label =
        switch (this) {
          case PAGE -> page(row, severalSites);
          case FAILING_URL -> value + "  " + page(row, severalSites);
          case COUNTRY -> new Locale("", value).getDisplayCountry(Locale.US);
          case CHANNEL, DEVICE -> value.equals("ai") ? "AI" : capitalize(value);
          case STATUS -> (value + "  " + StatusNames.of(value)).strip();
          default -> value;
        };
    return Printable.of(label, LONGEST_LABEL);
  }

  private static String page(ResultSet row, boolean withSite) throws SQLException {
    return (withSite ? row.getString("site") : "")
        + PercentEncoding.decode(row.getString("path"), UTF_8);
  }

  private static String capitalize(String word) {
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }
}
