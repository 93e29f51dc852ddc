package io.footfall.figures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Range;
import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.clickstream.Channel;
import io.footfall.enrich.Agent;
import io.footfall.net.Addresses;
import io.footfall.net.Hosts;
import io.footfall.net.PercentEncoding;
import java.net.InetAddress;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What rows stand for and figures are filtered by: where it is in the detail, and how it reads. */
enum Dimension {
  SITE("Site", Level.DAY, "site"),
  WEEKDAY("Weekday", Level.DAY, "mod(dayofweek(day) - dayofweek(DATE '2024-01-01') + 7, 7) + 1"),

  COUNTRY("Country", Level.CLIENT, "country"),
  BROWSER("Browser", Level.CLIENT, "browser"),
  SYSTEM("System", Level.CLIENT, "os"),
  DEVICE("Device", Level.CLIENT, "device"),
  CLIENT("Client", Level.CLIENT, "ip"),

  ENTRY_PAGE("Entry page", Level.VISIT, "entry_path"),
  EXIT_PAGE("Exit page", Level.VISIT, "exit_path"),
  CHANNEL("Channel", Level.VISIT, "channel"),
  REFERRER("Referrer", Level.VISIT, "referrer_host"),
  SEARCH_ENGINE("Search engine", Level.VISIT, "referrer_name"),
  KEYWORD("Keyword", Level.VISIT, "keyword"),
  CAMPAIGN("Campaign", Level.VISIT, "campaign"),
  START_HOUR("Hour of arrival", Level.VISIT, "hour"),
  PAGES_PER_VISIT("Pages per visit", Level.VISIT, "least(pageviews, " + Dimension.MANY + ")"),

  GOAL("Goal", Level.SUBSET, "visit_id"),
  FUNNEL_STEP("Funnel", Level.SUBSET, "visit_id"),
  EVENT("Event", Level.SUBSET, "visit_id"),
  VISITS_PER_VISITOR("Visits per visitor", Level.SUBSET, "visitor_id"),
  COHORT("New in the week of", Level.SUBSET, "(day, visitor_id)"),

  PAGE("Page", Level.PAGEVIEW, "path"),
  SECTION("Section", Level.PAGEVIEW, "section"),
  HOUR("Hour", Level.PAGEVIEW, "hour"),

  STATUS("Status", Level.HIT, "status"),
  URL(
      "URL",
      Level.HIT,
      "CASE WHEN page_query IS NULL THEN path ELSE concat(path, '?', page_query) END"),
  FILE("File", Level.HIT, "path"),
  DOWNLOAD(
      "Download",
      Level.HIT,
      """
      CASE WHEN kind = 'download' AND method = 'GET' AND status IN (200, 206)
        AND NOT bot AND fired IS NULL AND NOT client_excluded THEN path END\
      """),
  LINKED_FROM(
      "Linked from",
      Level.HIT,
      "CASE WHEN status IN (404, 410) AND NOT bot AND fired IS NULL THEN referrer END"),
  BOT(
      "Bot",
      Level.HIT,
      "CASE WHEN bot OR fired IS NOT NULL THEN coalesce(bot_name, spammed, '(undeclared)') END"),
  BOT_PURPOSE(
      "Purpose",
      Level.HIT,
      """
      CASE WHEN bot THEN bot_purpose WHEN spammed IS NOT NULL THEN 'spam'
        WHEN fired IS NOT NULL THEN 'undeclared' END\
      """),
  BOT_RULE("Rule", Level.HIT, "CASE WHEN NOT bot THEN fired END");

  /** What has the values. */
  enum Level {
    /** Every table, so that no detail is needed. */
    DAY,
    /** Both visits and hits. */
    CLIENT,
    VISIT,
    /** Sets of visits or visitors, which {@link Subsets} works out. */
    SUBSET,
    /** Both page views and hits. */
    PAGEVIEW,
    HIT
  }

  /** In a count of pages or visits, stands for this many or more. */
  static final int MANY = 10;

  private static final int LONGEST_NAME = 40;

  final String heading;
  final Level level;

  /**
   * On the level's table. Hits also have {@code fired} and {@code spammed} of the visitor's day.
   */
  final String expression;

  Dimension(String heading, Level level, String expression) {
    this.heading = heading;
    this.level = level;
    this.expression = expression;
  }

  static Dimension of(String id) {
    for (Dimension dimension : values()) {
      if (dimension.id().equals(id)) {
        return dimension;
      }
    }
    throw new UsageException(
        "Cannot filter by \"%s\": write DIMENSION:VALUE, with one of %s."
            .formatted(
                Printable.of(id, LONGEST_NAME),
                Stream.of(values()).map(Dimension::id).sorted().collect(joining(", "))));
  }

  String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  String onHits() {
    return this == PAGE ? URL.expression : expression;
  }

  /** Whether a value means something else on each site. */
  boolean isPath() {
    return switch (this) {
      case PAGE, ENTRY_PAGE, EXIT_PAGE, URL, FILE, DOWNLOAD -> true;
      default -> false;
    };
  }

  /** People type {@code de} and {@code www.}, which would match nothing yet read as if right. */
  String asStored(String value) {
    return switch (this) {
      case COUNTRY -> value.equalsIgnoreCase("UK") ? "GB" : value.toUpperCase(Locale.ROOT);
      case REFERRER -> requireNonNullElse(Hosts.siteName(value), value);
      case CLIENT -> {
        InetAddress address = Addresses.parse(value);
        yield address == null ? value : Addresses.canonical(address);
      }
      case SITE, CHANNEL, DEVICE, BOT_PURPOSE, BOT_RULE -> value.toLowerCase(Locale.ROOT);
      default -> value;
    };
  }

  /** A value as a query takes it. Refuses one that the dimension cannot have. */
  @Nullable Object parameter(@Nullable String value) {
    return switch (this) {
      case WEEKDAY -> number(value, 1, 7);
      case HOUR, START_HOUR -> number(value, 0, 23);
      case STATUS -> number(value, 0, 999);
      case PAGES_PER_VISIT, VISITS_PER_VISITOR -> number(value, 1, MANY);
      case COUNTRY ->
          value == null
              ? null
              : require(
                  value, text -> text.matches("[A-Z]{2}"), "a code of two letters, such as DE");
      case CHANNEL -> oneOf(value, Stream.of(Channel.values()).map(Channel::code).toList());
      case DEVICE -> oneOf(value, Agent.DEVICES);
      case FUNNEL_STEP ->
          require(
              value,
              text -> text.matches("(?s).+:[1-9]\\d?"),
              "a funnel and the number of a step, such as Checkout:2");
      case COHORT -> require(value, Dimension::isDay, "a day of the week, such as 2025-03-10");
      default -> value;
    };
  }

  private @Nullable String oneOf(@Nullable String value, List<String> known) {
    return value == null
        ? null
        : require(value, known::contains, "one of " + String.join(", ", known));
  }

  private Long number(@Nullable String value, int least, int most) {
    Predicate<String> fits =
        text ->
            text.matches("\\d{1,3}") && Range.closed(least, most).contains(Integer.valueOf(text));
    return Long.valueOf(require(value, fits, "a number from %s to %s".formatted(least, most)));
  }

  private String require(@Nullable String value, Predicate<String> fits, String expected) {
    if (value == null || !fits.test(value)) {
      throw new UsageException(
          "Cannot filter by %s \"%s\": give %s."
              .formatted(
                  id(), Printable.of(requireNonNullElse(value, ""), LONGEST_NAME), expected));
    }
    return value;
  }

  private static boolean isDay(String text) {
    try {
      return Range.closed(1, 9998).contains(LocalDate.parse(text).getYear());
    } catch (DateTimeParseException e) {
      return false;
    }
  }

  /** A value as people read it. */
  String text(@Nullable String value) {
    if (value == null) {
      return switch (this) {
        case COUNTRY, BROWSER, SYSTEM, DEVICE, SEARCH_ENGINE -> "Unknown";
        default -> "None";
      };
    }
    return Panel.Type.TEXT.format(
        switch (this) {
          case COUNTRY -> new Locale("", value).getDisplayCountry(Locale.US);
          case CHANNEL, DEVICE, BOT_PURPOSE -> words(value);
          case BOT_RULE -> rule(value);
          case STATUS -> (value + " " + StatusNames.of(value)).strip();
          case WEEKDAY ->
              DayOfWeek.of(Integer.parseInt(value)).getDisplayName(TextStyle.FULL, Locale.US);
          case HOUR, START_HOUR -> String.format(Locale.US, "%02d:00", Integer.parseInt(value));
          case PAGES_PER_VISIT, VISITS_PER_VISITOR ->
              Integer.parseInt(value) == MANY ? value + " or more" : value;
          case FUNNEL_STEP -> value.replaceFirst(":(\\d+)$", ", step $1");
          case LINKED_FROM -> PercentEncoding.decode(value, UTF_8);
          default -> isPath() ? PercentEncoding.decode(value, UTF_8) : value;
        });
  }

  private static String rule(String code) {
    return switch (code) {
      case "probe" -> "Probes for secrets or tools";
      case "not_found" -> "Mostly missing pages";
      case "pace" -> "Faster than a reader";
      case "robots_txt" -> "Reads robots.txt, loads no assets";
      case "no_assets" -> "Many pages, no assets";
      case "sleepless" -> "Active round the clock";
      default -> words(code);
    };
  }

  private static String words(String code) {
    return code.equals("ai") || code.equals("seo")
        ? code.toUpperCase(Locale.ROOT)
        : StringUtils.capitalize(code.replace('_', ' '));
  }
}
