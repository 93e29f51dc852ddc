package io.footfall.steps;

import io.footfall.Progress;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.ledger.Extension;
import io.footfall.ledger.Ledger;
import io.footfall.ledger.Match;
import io.footfall.line.LineReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** Reads files, asks the ledger which of their lines are new, and passes those to the cleaners. */
final class LogImport implements AutoCloseable {
  /** A last line with no line end. It waits, since a later file may hold a longer form of it. */
  private record Tail(Cleaner.Log log, LineBlock line) {}

  private final Ledger ledger;
  private final LineSink cleaners;
  private final Path scratch;
  private final Progress progress;
  private final Workers readers;
  private final Map<Long, CountDownLatch> lastReadingOfHead = new HashMap<>();
  private final Map<Integer, Tail> tails = new ConcurrentHashMap<>();
  private final Set<OpenLog> unread = ConcurrentHashMap.newKeySet();
  private LineAccount uncleaned = LineAccount.NONE;

  LogImport(int threads, Ledger ledger, LineSink cleaners, Path scratch, Progress progress) {
    this.ledger = ledger;
    this.cleaners = cleaners;
    this.scratch = scratch;
    this.progress = progress;
    this.readers = new Workers(threads, 0);
  }

  /** Starts on a file, and returns why it was passed over, if it was. */
  FirstLook.@Nullable PassedOver add(LogFile file) throws IOException {
    String stamp = file.stamp();
    LineAccount unchanged =
        stamp == null ? null : ledger.unchanged(file.name(), stamp, file.origin());
    if (unchanged != null) {
      count(unchanged);
      progress.advance(file.size());
      return null;
    }
    OpenLog log = new OpenLog(file, scratch, progress);
    boolean handedOver = false;
    try {
      FirstLook look = FirstLook.at(log.look(), ledger);
      if (!(look instanceof FirstLook.AccessLog accessLog)) {
        FirstLook.PassedOver passedOver = (FirstLook.PassedOver) look;
        count(passedOver.account());
        return passedOver;
      }
      CountDownLatch sameHead = lastReadingOfHead.get(accessLog.head());
      if (sameHead != null) {
        readers.await(sameHead);
      }
      Match match = ledger.match(accessLog.head(), log.look());
      if (match instanceof Match.Known known) {
        count(known.account());
        remember(file, stamp, known.account().read(), known.account().pending());
      } else if (match instanceof Match.Open open) {
        Extension extension = ledger.extend(open, file.name(), file.origin());
        if (open.tailHasGrown() && tails.remove(extension.log().sourceId()) != null) {
          count(new LineAccount(0, 0, 0, 1, 0));
        }
        unread.add(log);
        handedOver = true;
        lastReadingOfHead.put(
            accessLog.head(), readers.submit(() -> read(log, extension, file, stamp)));
      }
      return null;
    } finally {
      if (!handedOver) {
        log.close();
      }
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
    for (OpenLog log : unread) {
      log.close();
    }
  }

  private void read(OpenLog log, Extension extension, LogFile file, @Nullable String stamp)
      throws IOException {
    unread.remove(log);
    try (log) {
      LineReader lines = log.readForTheLastTime();
      LineBlock block = cleaners.emptyBlock();
      long known = 0;
      long pending = 0;
      while (lines.advance()) {
        switch (extension.accept(lines)) {
          case ALREADY_IMPORTED -> known++;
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
      count(new LineAccount(0, 0, 0, known, pending));
      remember(file, stamp, lines.number(), pending);
    }
  }

  private void holdTail(Cleaner.Log log, LineReader line) {
    LineBlock block = new LineBlock();
    block.add(line);
    tails.put(log.sourceId(), new Tail(log, block));
  }

  private void remember(LogFile file, @Nullable String stamp, long lines, long pending) {
    if (stamp != null) {
      ledger.remember(file.name(), stamp, file.origin(), lines, pending);
    }
  }

  private synchronized void count(LineAccount account) {
    uncleaned = uncleaned.plus(account);
  }
}
