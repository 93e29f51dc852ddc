package io.footfall.figures;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.footfall.Printable;
import io.footfall.UsageException;
import io.footfall.net.PercentEncoding;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds how the value of a typed filter is stored: a path percent-encoded, a name in its own case.
 * It is looked up once, so that the filtered queries can go on comparing exactly.
 */
final class Spellings {
  private static final int MOST_NAMED = 5;
  private static final int LONGEST_VALUE = 200;

  private record Place(String table, String column) {}

  private final Scope unfiltered;
  private final List<String> notes = new ArrayList<>();

  Spellings(Scope unfiltered) {
    this.unfiltered = unfiltered;
  }

  Selection asStored(Selection typed) throws SQLException {
    List<Filter> filters = new ArrayList<>();
    for (Filter filter : typed.filters()) {
      filters.add(asStored(filter, filter.value()));
    }
    return new Selection(typed.site(), typed.period(), filters);
  }

  /** A sentence for each value that was not found. It is no error, as other days may have it. */
  List<String> notes() {
    return notes;
  }

  private Filter asStored(Filter filter, @Nullable String value) throws SQLException {
    Dimension by = filter.by();
    List<Place> places = placesOf(by);
    if (value == null || places.isEmpty() || !find(places, "%s = %s", value, 1).isEmpty()) {
      return filter;
    }
    List<String> alike =
        by.isPath() || by == Dimension.LINKED_FROM
            ? find(
                places,
                "try(url_decode(%s)) = %s",
                PercentEncoding.decode(value, UTF_8),
                MOST_NAMED)
            : find(places, "lower(%s) = lower(%s)", value, MOST_NAMED);
    if (alike.size() == 1) {
      return new Filter(by.id(), alike.get(0));
    }
    if (!alike.isEmpty()) {
      throw new UsageException(
          "Cannot filter by %s \"%s\": it was logged in several spellings; give one of %s."
              .formatted(
                  by.id(),
                  shown(value),
                  alike.stream().sorted().map(Spellings::shown).collect(joining(", "))));
    }
    if (value.equalsIgnoreCase(by.text(null))) {
      return new Filter(by.id(), null);
    }
    notes.add(
        "Nothing on these days has the %s \"%s\". Check its spelling, or choose other days."
            .formatted(by.id(), shown(value)));
    return filter;
  }

  /** The values that meet a condition, from the first place that has any. */
  private List<String> find(List<Place> places, String condition, String value, int most)
      throws SQLException {
    for (Place place : places) {
      List<String> found =
          unfiltered.query(
              "SELECT %s %s FROM %s WHERE %s LIMIT %s"
                  .formatted(
                      // Without DISTINCT, the search ends at the first row.
                      most == 1 ? "" : "DISTINCT",
                      place.column,
                      place.table,
                      condition.formatted(place.column, unfiltered.bind(value)),
                      most),
              row -> row.getString(1));
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  /** A statistic comes first, as it is small. The hits are read only for what it leaves out. */
  private static List<Place> placesOf(Dimension by) {
    Place hits = new Place("hits", by.onHits());
    return switch (by) {
      case BROWSER -> List.of(new Place("stats_browsers", "browser"), hits);
      case SYSTEM -> List.of(new Place("stats_systems", "os"), hits);
      case CLIENT -> List.of(new Place("stats_clients", "ip"), hits);
      case PAGE -> List.of(new Place("stats_pages", "path"), hits);
      case URL -> List.of(new Place("stats_failures", "path"), hits);
      case FILE -> List.of(new Place("stats_files", "path"), hits);
      case ENTRY_PAGE -> List.of(new Place("stats_entry_pages", "path"));
      case EXIT_PAGE -> List.of(new Place("stats_exit_pages", "path"));
      case DOWNLOAD -> List.of(new Place("stats_downloads", "path"));
      case LINKED_FROM -> List.of(new Place("stats_failures", "referrer_host || referrer_path"));
      case REFERRER, SEARCH_ENGINE -> List.of(new Place("stats_referrers", by.expression));
      case KEYWORD -> List.of(new Place("stats_keywords", "keyword"));
      case CAMPAIGN -> List.of(new Place("stats_campaigns", "campaign"));
      case EVENT -> List.of(new Place("stats_events", "name"));
      case BOT -> List.of(new Place("stats_bots", "bot_name"));
      case BOT_PURPOSE, BOT_RULE -> List.of(new Place("stats_bots", by.id()));
      default -> List.of();
    };
  }

  private static String shown(String value) {
    return Printable.of(value, LONGEST_VALUE);
  }
}
