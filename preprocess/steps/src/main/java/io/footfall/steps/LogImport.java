package io.footfall.steps;

import com.google.common.io.Closer;
import io.footfall.Progress;
import io.footfall.Workers;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.enrich.Origin;
import io.footfall.history.UndoneLines;
import io.footfall.ledger.Extension;
import io.footfall.ledger.Frontier;
import io.footfall.ledger.Heads;
import io.footfall.ledger.Ledger;
import io.footfall.ledger.Match;
import io.footfall.line.LineReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Reads files, asks the ledger which of their lines are new, and passes those to the cleaners. */
final class LogImport implements AutoCloseable {
  /** A last line with no line end. It waits, since a later file may hold a longer form of it. */
  private record Tail(Cleaner.Log log, LineBlock line) {}

  /** Told how far a log went, once the ledger has all of it. */
  interface Outcome {
    void accept(Frontier frontier, long lines, long pending);
  }

  private final Ledger ledger;
  private final UndoneLines undone;
  private final LineSink cleaners;
  private final Path scratch;
  private final Progress progress;
  private final Workers readers;
  private final Heads<CountDownLatch> lastReadingOfHead = new Heads<>();
  private final Map<Integer, Tail> tails = new ConcurrentHashMap<>();
  private final Set<LogPasses> unread = ConcurrentHashMap.newKeySet();
  private LineAccount uncleaned = LineAccount.NONE;

  LogImport(
      int threads,
      Ledger ledger,
      UndoneLines undone,
      LineSink cleaners,
      Path scratch,
      Progress progress) {
    this.ledger = ledger;
    this.undone = undone;
    this.cleaners = cleaners;
    this.scratch = scratch;
    this.progress = progress;
    this.readers = new Workers(threads, 0);
  }

  /** Starts on a file, and returns why it was passed over, if it was. */
  FirstLook.@Nullable PassedOver add(LogFile file, LandedChunks landed) throws IOException {
    String stamp = file.stamp();
    LineAccount unchanged =
        stamp == null ? null : ledger.unchanged(file.name(), stamp, file.origin());
    if (unchanged != null) {
      count(
          undone.withholdFrom(
              unchanged, ledger.sourceOf(file.name()), unchanged.alreadyImported()));
      progress.advance(file.size());
      return null;
    }
    OpenLog log = new OpenLog(file, scratch, progress);
    boolean handedOver = false;
    try {
      FirstLook look = FirstLook.at(log.look(), ledger);
      if (look instanceof FirstLook.PassedOver passedOver) {
        count(passedOver.account());
        return passedOver;
      }
      if (look instanceof FirstLook.AccessLog accessLog) {
        awaitOthersWith(accessLog.head());
        Match match = ledger.match(accessLog.head(), log.look());
        handedOver = true;
        take(
            match,
            log,
            file.name(),
            file.origin(),
            (frontier, lines, pending) ->
                remember(file, stamp, frontier.sourceId(), lines, pending));
      } else {
        landed.addNamed(file.name(), log.bytesForTheLastTime());
      }
      return null;
    } finally {
      if (!handedOver) {
        log.close();
      }
    }
  }

  /** Waits until the ledger has all that was added of the logs that start in one way. */
  void awaitOthersWith(long head) throws IOException {
    for (CountDownLatch sameHead : lastReadingOfHead.like(head)) {
      readers.await(sameHead);
    }
  }

  /** Takes over a log that the ledger has placed, and starts on its new lines if it has any. */
  void take(Match match, LogPasses log, String name, Origin origin, Outcome outcome)
      throws IOException {
    if (match instanceof Match.Known known) {
      log.close();
      long last = Math.max(known.frontier().lines(), known.account().alreadyImported());
      count(undone.withholdFrom(known.account(), known.frontier().sourceId(), last));
      outcome.accept(known.frontier(), known.account().read(), known.account().pending());
    } else if (match instanceof Match.Open open) {
      unread.add(log);
      Extension extension = ledger.extend(open, name, origin);
      if (open.tailHasGrown() && tails.remove(extension.log().sourceId()) != null) {
        count(new LineAccount(0, 0, 0, 1, 0));
      }
      lastReadingOfHead.put(
          extension.frontier().head(), readers.submit(() -> read(log, extension, outcome)));
    }
  }

  LineAccount finish() throws IOException {
    readers.awaitAll();
    for (Tail tail : tails.values()) {
      cleaners.clean(tail.line(), tail.log());
    }
    return cleaners.finish().plus(uncleaned);
  }

  @Override
  public void close() throws IOException {
    readers.close();
    try (Closer closer = Closer.create()) {
      unread.forEach(closer::register);
    }
  }

  private void read(LogPasses log, Extension extension, Outcome outcome) throws IOException {
    unread.remove(log);
    try (log) {
      LineReader lines = log.readForTheLastTime();
      LineBlock block = cleaners.emptyBlock();
      long known = 0;
      long lastKnown = 0;
      long pending = 0;
      while (lines.advance()) {
        switch (extension.accept(lines)) {
          case ALREADY_IMPORTED -> {
            known++;
            lastKnown = lines.number();
          }
          case PENDING -> pending++;
          case NEW_TAIL -> holdTail(extension.log(), lines);
          case NEW -> block.add(lines);
        }
        if (block.isFull()) {
          cleaners.clean(block, extension.log());
          block = cleaners.emptyBlock();
        }
      }
      cleaners.clean(block, extension.log());
      ledger.finish(extension);
      count(
          undone.withholdFrom(
              new LineAccount(0, 0, 0, known, pending), extension.log().sourceId(), lastKnown));
      outcome.accept(extension.frontier(), lines.number(), pending);
    }
  }

  private void holdTail(Cleaner.Log log, LineReader line) {
    LineBlock block = new LineBlock();
    block.add(line);
    tails.put(log.sourceId(), new Tail(log, block));
  }

  private void remember(
      LogFile file, @Nullable String stamp, int sourceId, long lines, long pending) {
    if (stamp != null) {
      ledger.remember(file.name(), stamp, file.origin(), sourceId, lines, pending);
    }
  }

  /** Adds lines to the account that reach no cleaner. */
  synchronized void count(LineAccount account) {
    uncleaned = uncleaned.plus(account);
  }
}
