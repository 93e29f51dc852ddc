package io.footfall.steps;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.Workers;
import io.footfall.clean.LineAccount;
import io.footfall.collect.Chunk;
import io.footfall.enrich.Origin;
import io.footfall.ledger.Frontier;
import io.footfall.ledger.Ledger;
import io.footfall.ledger.Match;
import io.footfall.ledger.StreamCursor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Imports the streams that agents delivered, each from where the ledger left it.
 *
 * <p>Seldom that is not enough, as when a stream began like another log and now goes its own way.
 * Then it is read again from its first line, which the archive has.
 */
final class StreamImport {
  private final Ledger ledger;
  private final LogImport reading;
  private final LandedChunks chunks;
  private final @Nullable Landing landing;
  private final Progress progress;
  private final Set<ChunkSpool.Entry> waiting = new HashSet<>();

  StreamImport(
      Ledger ledger,
      LogImport reading,
      LandedChunks chunks,
      @Nullable Landing landing,
      Progress progress) {
    this.ledger = ledger;
    this.reading = reading;
    this.chunks = chunks;
    this.landing = landing;
    this.progress = progress;
  }

  void run() throws IOException {
    if (landing != null) {
      if (!Files.isDirectory(landing.folder())) {
        progress.notice("Nothing has landed: " + landing.folder() + " is not a folder yet.");
      }
      readLanding(landing, () -> chunks.addLanding(landing));
    }
    Map<String, StreamCursor> toReadAgain = new LinkedHashMap<>();
    for (String stream : chunks.streams()) {
      StreamCursor cursor = cursorOf(stream);
      if (!goOn(stream, cursor)) {
        toReadAgain.put(stream, cursor);
      }
    }
    if (landing != null && !toReadAgain.isEmpty()) {
      readLanding(landing, () -> chunks.addArchived(landing, toReadAgain));
    }
    for (Map.Entry<String, StreamCursor> stream : toReadAgain.entrySet()) {
      readAgain(stream.getKey(), stream.getValue());
    }
    if (landing != null) {
      for (Path file : chunks.landedFilesWithout(waiting)) {
        landing.markImported(file);
      }
    }
  }

  /** Nothing was imported of a stream that has shown no hit, so it may as well start again. */
  private StreamCursor cursorOf(String stream) throws IOException {
    StreamCursor cursor = ledger.cursor(stream);
    return cursor == null || (cursor.frontier() == null && chunks.hasAllBefore(stream, cursor))
        ? Assembly.START
        : cursor;
  }

  /** Imports what follows the cursor, unless that takes the lines before it. */
  private boolean goOn(String stream, StreamCursor cursor) throws IOException {
    Assembly assembly = chunks.assemble(stream, cursor);
    if (assembly.waiting().stream()
        .anyMatch(chunk -> chunk.offset() > assembly.end() && chunk.offset() <= cursor.reach())) {
      return false; // The rest of a very long line, whose first pieces are archived.
    }
    Chunk.Label label = assembly.label();
    Frontier frontier = cursor.frontier();
    if (label != null && frontier != null && frontier.lines() > 0) {
      reading.awaitOthersWith(frontier.head());
      Match match = ledger.resume(frontier, assembly.look());
      if (match == null) {
        return false;
      }
      take(match, assembly, label);
    } else if (label != null) {
      FirstLook look = FirstLook.at(assembly.look(), ledger);
      if (look instanceof FirstLook.AccessLog log) {
        if (cursor.offset() > 0) {
          return false;
        }
        reading.awaitOthersWith(log.head());
        take(ledger.match(log.head(), assembly.look()), assembly, label);
      } else {
        passOver(look, assembly, label);
      }
    }
    reading.count(assembly.leftOut());
    holdBack(assembly.waiting());
    return true;
  }

  private void readAgain(String stream, StreamCursor cursor) throws IOException {
    if (chunks.hasAllBefore(stream, cursor)) {
      goOn(stream, Assembly.START);
      return;
    }
    List<ChunkSpool.Entry> later = new ArrayList<>();
    for (ChunkSpool.Entry chunk : chunks.chunksOf(stream)) {
      if (chunk.end() > cursor.reach()) {
        later.add(chunk);
        reading.count(new LineAccount(0, 0, 0, 0, chunk.allLines()));
      } else {
        reading.count(new LineAccount(0, 0, 0, chunk.allLines(), 0));
      }
    }
    holdBack(later);
  }

  private void take(Match match, Assembly assembly, Chunk.Label label) throws IOException {
    reading.take(
        match,
        assembly,
        label.file(),
        new Origin(label.site(), label.server()),
        (frontier, lines, pending) -> ledger.advance(label.stream(), assembly.cursor(frontier)));
  }

  private void passOver(FirstLook look, Assembly assembly, Chunk.Label label) {
    if (look instanceof FirstLook.PassedOver reason) {
      reading.count(reason.account());
      if (!reason.isEmpty()) {
        String cure =
            landing == null
                ? ""
                : " If it is an access log, set its format and import %s once."
                    .formatted(landing.archive());
        progress.notice(
            "Passed over %s: %s.%s".formatted(describe(label), reason.explanation(), cure));
      }
    }
    ledger.advance(label.stream(), assembly.cursor(null));
  }

  private void holdBack(List<ChunkSpool.Entry> later) {
    if (!later.isEmpty()) {
      waiting.addAll(later);
      progress.notice(
          "Some lines of %s wait for earlier ones that have not landed; if they still do next time, import %s once."
              .formatted(
                  describe(later.get(0).label()),
                  landing == null ? "all of its landed files at" : landing.archive()));
    }
  }

  private static String describe(Chunk.Label label) {
    return label.file() + (label.server() == null ? "" : " on " + label.server());
  }

  private static void readLanding(Landing landing, Workers.Task work) {
    try {
      work.run();
    } catch (IOException e) {
      throw FootfallException.cannot("read the landing folder " + landing.folder(), e);
    }
  }
}
