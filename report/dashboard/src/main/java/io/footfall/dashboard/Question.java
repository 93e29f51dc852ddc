package io.footfall.dashboard;

import static java.util.Objects.requireNonNullElse;

import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.figures.FigureSource;
import io.footfall.figures.Filter;
import io.footfall.figures.Options;
import io.footfall.figures.Period;
import io.footfall.figures.Selection;
import io.footfall.net.Hosts;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters of a request, checked as far as they can be without the data. */
record Question(
    @Nullable String site,
    @Nullable LocalDate from,
    @Nullable LocalDate to,
    List<Filter> filters,
    Options options,
    @Nullable String view) {

  /** For anything but CSV, which is the way to get a whole table. */
  static final int MOST_ROWS_SHOWN = 1000;

  private static final String SITE = "site";
  private static final String FILTER = "filter";
  private static final List<String> NAMES =
      List.of(SITE, "from", "to", "compare", FILTER, "limit", "page", "funnel", "visit", "view");
  private static final int USUAL_DAYS = 30;
  private static final int MOST_YEARS = 100;
  private static final int LONGEST_QUOTE = 60;

  /** An empty parameter is taken as none, since forms send such. */
  static Question parse(Map<String, List<String>> parameters, int usualRows, int mostRows) {
    parameters.forEach(Question::checkName);
    List<String> filters =
        parameters.getOrDefault(FILTER, List.of()).stream()
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    return new Question(
        value(parameters, SITE),
        day("from", value(parameters, "from")),
        day("to", value(parameters, "to")),
        filters.stream().map(Filter::parse).toList(),
        new Options(
            compare(value(parameters, "compare")),
            limit(value(parameters, "limit"), usualRows, mostRows),
            value(parameters, "page"),
            value(parameters, "funnel"),
            value(parameters, "visit")),
        value(parameters, "view"));
  }

  Selection selection(FigureSource.State state) {
    return new Selection(
        imported(site, state),
        period(state),
        filters.stream()
            .map(
                filter ->
                    filter.dimension().equals(SITE)
                        ? new Filter(SITE, imported(filter.value(), state))
                        : filter)
            .toList());
  }

  /** A site as it is stored, from a name that may have capitals, a scheme or {@code www.}. */
  private static @Nullable String asStored(String typed, FigureSource.State state) {
    return state.sites().contains(typed) ? typed : Hosts.siteName(typed);
  }

  private static @Nullable String imported(@Nullable String typed, FigureSource.State state) {
    if (typed == null) {
      return null;
    }
    String name = asStored(typed, state);
    if (name == null || !state.sites().contains(name)) {
      throw wrong(SITE, typed, "no line of it was imported; choose one of those in api/state");
    }
    return name;
  }

  Period period(FigureSource.State state) {
    Period ofSite = daysOfSite(state);
    LocalDate latest =
        requireNonNullElse(
            ofSite == null ? state.lastDay() : ofSite.last(), LocalDate.now(state.timezone()));
    LocalDate last = to != null ? to : from != null && from.isAfter(latest) ? from : latest;
    LocalDate first = requireNonNullElse(from, last.minusDays(USUAL_DAYS - 1));
    LocalDate earliest = ofSite == null ? state.firstDay() : ofSite.first();
    if (from == null && to == null && earliest != null && earliest.isAfter(first)) {
      return Period.range(earliest, last);
    }
    if (first.isAfter(last)) {
      throw wrong("from", first.toString(), "it is after " + last + "; swap the two days");
    }
    if (!first.plusYears(MOST_YEARS).isAfter(last)) {
      throw wrong("from", first.toString(), "choose a range of at most " + MOST_YEARS + " years");
    }
    return Period.range(first, last);
  }

  /** Null for all sites. A row's filter on a site keeps the days in which that row was seen. */
  private @Nullable Period daysOfSite(FigureSource.State state) {
    return site == null ? null : state.daysOfSites().get(asStored(site, state));
  }

  static String quote(String text) {
    return '"' + Printable.of(text, LONGEST_QUOTE) + '"';
  }

  private static void checkName(String name, List<String> values) {
    if (!NAMES.contains(name)) {
      throw new UsageException(
          "Cannot use the parameter %s: choose among %s."
              .formatted(quote(name), String.join(", ", NAMES)));
    }
    if (values.size() > 1 && !name.equals(FILTER)) {
      throw new UsageException("Cannot use %s twice: keep one.".formatted(name));
    }
  }

  private static @Nullable String value(Map<String, List<String>> parameters, String name) {
    return parameters.getOrDefault(name, List.of()).stream()
        .filter(text -> !text.isEmpty())
        .findAny()
        .orElse(null);
  }

  private static @Nullable LocalDate day(String name, @Nullable String text) {
    if (text == null) {
      return null;
    }
    String cure = "give a day such as 2025-03-10";
    if (!text.matches("[1-9]\\d{3}-\\d\\d-\\d\\d")) {
      throw wrong(name, text, cure);
    }
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException e) {
      throw wrong(name, text, "the calendar lacks it; " + cure);
    }
  }

  private static boolean compare(@Nullable String text) {
    if (text != null && !text.matches("true|false")) {
      throw wrong("compare", text, "give true or false");
    }
    return "true".equals(text);
  }

  private static int limit(@Nullable String text, int usual, int most) {
    if (text == null) {
      return usual;
    }
    if (!text.matches("[1-9]\\d{0,8}") || Integer.parseInt(text) > most) {
      throw wrong("limit", text, "give a number of rows from 1 to " + most);
    }
    return Integer.parseInt(text);
  }

  private static UsageException wrong(String name, String value, String cure) {
    return new UsageException("Cannot use %s %s: %s.".formatted(name, quote(value), cure));
  }
}
