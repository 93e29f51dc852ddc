package io.footfall.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the page tag reports in the query of one request: a page view or an event. Anyone can send
 * one, so nothing in it is taken on trust.
 *
 * @param query the page's own
 * @param linkQuery the query that the page had when the reader arrived, which holds the campaign
 * @param referrer a URL, or {@link #SAME_HOST}
 * @param event its name; null for a page view
 * @param sentMillis the reader's clock, below {@link #END_OF_CLOCK}; 0 if unknown
 */
public record Beacon(
    String path,
    @Nullable String query,
    @Nullable String linkQuery,
    @Nullable String referrer,
    @Nullable String event,
    @Nullable Double value,
    long sentMillis) {
  public static final String SAME_HOST = "self";
  public static final long END_OF_CLOCK = 1_000_000_000_000_000L;
  public static final int LONGEST_NAME = 80;

  private static final int LONGEST_ADDRESS = 2000;
  private static final int DECIMALS = 4;
  private static final BigDecimal LARGEST_VALUE = BigDecimal.valueOf(1_000_000_000);
  private static final Pattern ROUTE = Pattern.compile("[^?#]*#!?/[^?=]+(?=\\?|$)");
  private static final Pattern CLOCK = Pattern.compile("\\d{1,15}");
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,20}(\\.\\d{1,30})?(e-\\d{1,3})?");

  /** Null if the query names no page, or an event with no proper name. */
  public static @Nullable Beacon parse(@Nullable String report) {
    if (report == null) {
      return null;
    }
    String page = address(report, "ff_page");
    String event = Queries.words(report, "ff_event", UTF_8);
    boolean isEvent = ("&" + report).contains("&ff_event=");
    if (page == null || !page.startsWith("/") || (isEvent && !isName(event))) {
      return null;
    }
    page = withRouteOnly(page);
    int mark = page.indexOf('?');
    String query = mark < 0 ? null : page.substring(mark + 1);
    String linkQuery = address(report, "ff_link");
    String clock = Queries.value(report, "ff_time");
    return new Beacon(
        mark < 0 ? page : page.substring(0, mark),
        query,
        linkQuery == null ? query : linkQuery,
        address(report, "ff_from"),
        event,
        number(Queries.value(report, "ff_value")),
        clock != null && CLOCK.matcher(clock).matches() ? Long.parseLong(clock) : 0);
  }

  /** Whether an event can have this name, in which blanks are single spaces already. */
  public static boolean isName(@Nullable String text) {
    return text != null
        && !text.isEmpty()
        && text.length() <= LONGEST_NAME
        && CharMatcher.javaIsoControl().matchesNoneOf(text);
  }

  /** Any other fragment may hold a token. The tag sends none, but a copy or a script may. */
  private static String withRouteOnly(String page) {
    int hash = page.indexOf('#');
    return hash < 0 || ROUTE.matcher(page).lookingAt() ? page : page.substring(0, hash);
  }

  /**
   * The tag has escapes of its own for an address, and leaves its percent-encoding alone. Encoded
   * twice, a client named in it would escape masking and erasure.
   */
  private static @Nullable String address(String report, String parameter) {
    String text = Queries.value(report, parameter);
    return text == null || text.length() > LONGEST_ADDRESS
        ? null
        : text.replace("!n", "&").replace("!h", "#").replace("!q", "'").replace("!x", "!");
  }

  /** With few enough digits that every engine can add such numbers exactly. */
  private static @Nullable Double number(@Nullable String text) {
    if (text == null || !NUMBER.matcher(text).matches()) {
      return null;
    }
    BigDecimal number = new BigDecimal(text).setScale(DECIMALS, RoundingMode.HALF_UP);
    return number.abs().compareTo(LARGEST_VALUE) > 0 ? null : number.doubleValue();
  }
}
