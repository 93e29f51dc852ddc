package io.footfall.clickstream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.footfall.batch.Batch;
import io.footfall.batch.NumberColumn;
import io.footfall.batch.NumberDictionary;
import io.footfall.batch.TextColumn;
import io.footfall.batch.TextDictionary;
import io.footfall.clickstream.SpamHosts.Standing;
import io.footfall.clickstream.Tally.Sign;
import io.footfall.enrich.RequestKind;
import io.footfall.table.Hits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** A {@link Tally} for each visitor of one batch of hits. */
final class BatchTallies {
  private static final Hasher64 HASHER = Hashing.wyhashFinal4();

  private static final class Entry {
    final Tally tally = new Tally();
    final int firstHit;

    /** The first page view that a stranger referred, and how many were just like it. */
    int model;

    int likeModel;

    Entry(int firstHit) {
      this.firstHit = firstHit;
    }
  }

  private final NumberDictionary distinctVisitors = new NumberDictionary();
  private final List<Entry> entries = new ArrayList<>();
  private final Batch hits;
  private final TextColumn path;
  private final TextColumn referrer;
  private final int[] kinds;
  private final long[] visitors;
  private final long[] times;
  private final long[] statuses;
  private final long[] bots;
  private final int page;
  private final int asset;
  private final long[] bitOfPath;
  private final @Nullable Probe[] probeOfServed;
  private final @Nullable Probe[] probeOfRefused;
  private @Nullable Entry latest;

  BatchTallies(Batch hits, LongPredicate chosen) {
    checkArgument(hits.rows() < 1 << Tally.COUNT_BITS, "Too many rows for a tally");
    TextColumn kind = hits.text(Hits.KIND);
    this.hits = hits;
    path = hits.text(Hits.PATH);
    referrer = hits.text(Hits.REFERRER);
    kinds = kind.codes();
    visitors = hits.numbers(Hits.VISITOR_ID).values();
    times = hits.numbers(Hits.HIT_TIME).values();
    statuses = hits.numbers(Hits.STATUS).values();
    bots = hits.numbers(Hits.BOT).values();
    page = kind.dictionary().intern(RequestKind.PAGE.code());
    asset = kind.dictionary().intern(RequestKind.ASSET.code());
    bitOfPath = new long[path.dictionary().size()];
    probeOfServed = new Probe[bitOfPath.length];
    probeOfRefused = new Probe[bitOfPath.length];

    long[] proxies = hits.numbers(Hits.CLIENT_IS_PROXY).values();
    long[] excluded = hits.numbers(Hits.CLIENT_EXCLUDED).values();
    for (int row = 0; row < path.size(); row++) {
      if (chosen.test(visitors[row])) {
        Tally tally = entry(row).tally;
        tally.hits++;
        if (bots[row] == 1) {
          tally.botHits++;
        } else if (proxies[row] == 1 || excluded[row] == 1) {
          tally.note(Sign.EXEMPT);
        } else {
          addConduct(row, tally);
        }
      }
    }
  }

  /** A visitor's hits mostly lie together. */
  private Entry entry(int row) {
    if (latest == null || visitors[latest.firstHit] != visitors[row]) {
      int index = distinctVisitors.intern(visitors[row]) - 1;
      if (index == entries.size()) {
        entries.add(new Entry(row));
      }
      latest = entries.get(index);
    }
    return latest;
  }

  private void addConduct(int row, Tally tally) {
    boolean served = DaySurvey.isServed(statuses[row]);
    if (statuses[row] == 304) {
      tally.note(Sign.HAS_CACHE);
    }
    if (kinds[row] == page) {
      addPage(row, tally);
    }
    // A missing asset that no page asked for is a guess.
    if (kinds[row] == asset && (served || !referrer.isNull(row))) {
      tally.assets++;
    } else if ((kinds[row] != page || !served) && !path.isNull(row)) {
      Probe probe = probe(path.codes()[row], served);
      tally.probes += probe.holdsFor(statuses[row]) ? 1 : 0;
      if (probe == Probe.ROBOTS_TXT) {
        tally.note(Sign.READ_ROBOTS_TXT);
      }
    }
  }

  private void addPage(int row, Tally tally) {
    tally.pages++;
    tally.missingPages += statuses[row] == 404 ? 1 : 0;
    tally.referredPages += referrer.isNull(row) ? 0 : 1;
    tally.hours |= 1L << (times[row] / 3600 % 24);
    tally.firstPageTime = Math.min(tally.firstPageTime, times[row]);
    tally.lastPageTime = Math.max(tally.lastPageTime, times[row]);
    int code = path.codes()[row];
    if (bitOfPath[code] == 0) {
      TextDictionary paths = path.dictionary();
      long hash = HASHER.hashBytesToLong(paths.bytes(), paths.start(code), paths.length(code));
      bitOfPath[code] = 1L << Math.floorMod(hash, Tally.SKETCH_BITS);
    }
    tally.pathSketch |= bitOfPath[code];
  }

  private Probe probe(int code, boolean served) {
    @Nullable Probe[] known = served ? probeOfServed : probeOfRefused;
    Probe probe = known[code];
    if (probe == null) {
      String text = requireNonNull(path.dictionary().text(code));
      probe = served ? Probe.ofServed(text) : Probe.of(text);
      known[code] = probe;
    }
    return probe;
  }

  /** A page that ran the tag was in a browser, which is all that a loaded asset shows. */
  void addTaggedViews(int[] views) {
    for (int row : views) {
      entry(row).tally.assets += bots[row] == 1 ? 0 : 1;
    }
  }

  /**
   * Looks for spam in the page views, whose referrers have been read already.
   *
   * @param views their rows among the hits; they are the last rows of the activities
   */
  void addReferrers(int[] views, Batch activities, SpamHosts spamHosts) {
    TextColumn pages = activities.text(Activities.PAGE);
    TextColumn hosts = activities.text(Activities.REFERRER_HOST);
    TextColumn names = activities.text(Activities.REFERRER_NAME);
    @Nullable Standing[] standings = new Standing[hosts.dictionary().size()];
    int view = hosts.size() - views.length;
    for (int i = 0; i < views.length; i++, view++) {
      if (hosts.isNull(view) || bots[views[i]] == 1) {
        continue;
      }
      int host = hosts.codes()[view];
      Standing standing = standings[host];
      if (standing == null) {
        standing = spamHosts.of(requireNonNull(hosts.text(view)));
        standings[host] = standing;
      }
      Entry entry = entry(views[i]);
      if (standing == Standing.LISTED) {
        entry.tally.note(Sign.SPAM_LISTED);
      }
      if (standing == Standing.LISTED || standing == Standing.SUSPECT) {
        entry.tally.noteSpam(hosts.text(view));
      }
      if (standing == Standing.UNKNOWN && names.isNull(view)) {
        entry.model = entry.likeModel == 0 ? view : entry.model;
        if (host == hosts.codes()[entry.model]
            && pages.codes()[view] == pages.codes()[entry.model]
            && ++entry.likeModel == entry.tally.hits) {
          entry.tally.repeat =
              new Tally.Repeat(requireNonNull(pages.text(view)), requireNonNull(hosts.text(view)));
        }
      }
    }
  }

  void appendTo(Batch activities, DaySurvey survey) {
    TextColumn site = hits.text(Hits.SITE);
    List<AssetUse> assetUse =
        site.mapDistinct(name -> name == null ? AssetUse.NONE : survey.assetUse(name));
    for (Entry entry : entries) {
      AssetUse use = assetUse.get(site.codes()[entry.firstHit]);
      if (use != AssetUse.NONE) {
        entry.tally.note(Sign.SITE_HAS_ASSETS);
      }
      if (use == AssetUse.USUAL) {
        entry.tally.note(Sign.SITE_ASSETS_USUAL);
      }
      activities.numbers(Activities.VISITOR_ID).add(visitors[entry.firstHit]);
      activities.text(Activities.SITE).add(site, entry.firstHit);
      entry.tally.appendTo(activities);
    }
    activities.numbers(Activities.TIME).addRepeated(NumberColumn.NULL, entries.size());
    Activities.fillUp(activities);
  }
}
