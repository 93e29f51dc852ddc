package io.footfall.clickstream;

import io.footfall.batch.Batch;
import io.footfall.batch.TextColumn;
import io.footfall.enrich.RequestKind;
import io.footfall.enrich.SessionIds;
import io.footfall.net.Beacon;
import io.footfall.net.PagePattern;
import io.footfall.net.Queries;
import io.footfall.settings.Settings;
import io.footfall.table.Hits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which of the tag's beacons count: those that the server accepted, from no bot. An event counts on
 * every site, and a page view only where the site counts from the tag.
 */
final class BeaconRule {
  /**
   * A beacon that counts.
   *
   * @param row its hit
   * @param page the reported path, with the parameters that choose content
   */
  record Report(int row, String page, Beacon beacon) {
    boolean isView() {
      return beacon.event() == null;
    }
  }

  private final Settings.PageViews settings;
  private final PageViewRule logged;

  BeaconRule(Settings settings) {
    this.settings = settings.pageViews();
    this.logged = new PageViewRule(settings);
  }

  /** In the order of their rows. A batch with no beacon costs a look at its few kinds. */
  List<Report> reports(Batch hits, IntPredicate chosen) {
    TextColumn kind = hits.text(Hits.KIND);
    int beaconKind = kind.mapDistinct(RequestKind.BEACON.code()::equals).indexOf(true);
    if (beaconKind < 0) {
      return List.of();
    }
    IntPredicate isReader = logged.byReader(hits);
    IntPredicate countsFromTag = logged.countsFromTag(hits);
    List<Report> reports = new ArrayList<>();
    for (int row = 0; row < kind.size(); row++) {
      if (kind.codes()[row] == beaconKind && chosen.test(row) && isReader.test(row)) {
        Beacon beacon = accepted(hits, row);
        if (beacon == null) {
          continue;
        }
        String path = SessionIds.without(beacon.path());
        if (!logged.isExcluded(path, beacon.query())
            && (beacon.event() != null || (countsFromTag.test(row) && isIncluded(path)))) {
          String query = Queries.only(beacon.query(), settings.parameters());
          reports.add(new Report(row, Queries.appendTo(path, query), beacon));
        }
      }
    }
    return reports;
  }

  /**
   * A redirected beacon comes again, a refused one is unwanted, and a GET is a scanner's replay.
   */
  private static @Nullable Beacon accepted(Batch hits, int row) {
    return hits.numbers(Hits.STATUS).values()[row] / 100 == 2
            && "POST".equals(hits.text(Hits.METHOD).text(row))
        ? Beacon.parse(hits.text(Hits.QUERY).text(row))
        : null;
  }

  /** Whatever ran the tag is a page, so the built-in test has no say. */
  private boolean isIncluded(String path) {
    return settings.include().isEmpty() || PagePattern.anyMatches(settings.include(), path);
  }
}
