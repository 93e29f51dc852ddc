package io.footfall.steps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.footfall.Progress;
import io.footfall.clean.Cleaner;
import io.footfall.clean.LineAccount;
import io.footfall.collect.Chunk;
import io.footfall.collect.LandedFormat;
import io.footfall.enrich.Enricher;
import io.footfall.parquet.BatchReader;
import io.footfall.parquet.BatchWriter;
import io.footfall.settings.Settings;
import io.footfall.store.DataFolder;
import io.footfall.store.Transaction;
import io.footfall.table.Field;
import io.footfall.table.Hits;
import io.footfall.table.Rejects;
import io.footfall.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A data folder and a landing folder, with an engine that cleans on one thread. */
final class TestWarehouse implements Progress {
  private static final Settings SETTINGS = Settings.defaults();

  final List<String> notices = new ArrayList<>();
  final Path landing;
  private final DataFolder folder;
  private int landedFiles;

  TestWarehouse(Path root, Path landing) throws IOException {
    this.folder = new DataFolder(root);
    this.landing = Files.createDirectories(landing);
  }

  /** The bytes of a log between two offsets, as an agent labels them. */
  static Chunk chunk(String server, String log, int from, int to) {
    byte[] bytes = log.getBytes(ISO_8859_1);
    long hash = Chunk.extendHash(Chunk.FIRST_HASH, bytes, 0, from);
    return new Chunk(
        new Chunk.Label("of " + server, from, hash, null, server, "/logs/access.log"),
        Arrays.copyOfRange(bytes, from, to));
  }

  Path land(Chunk... chunks) throws IOException {
    ByteArrayOutputStream records = new ByteArrayOutputStream();
    for (Chunk chunk : chunks) {
      records.write(LandedFormat.encode(chunk));
    }
    return Files.write(landing.resolve(landedFiles++ + ".landed"), records.toByteArray());
  }

  /** Imports the landing folder and some files. */
  LineAccount importAll(LogFile... files) throws IOException {
    Landing landed = new Landing(landing);
    LineAccount account = commit(landed, files);
    landed.archiveImported(this);
    return account;
  }

  /** As an import that crashes just after its commit. */
  LineAccount commit(Landing landed, LogFile... files) throws IOException {
    try (Transaction transaction = folder.begin(this)) {
      Assignment assignment =
          new Assignment(transaction, SETTINGS, transaction.key("the key of these tests"), 2, this);
      LineAccount account =
          new CleanStep(assignment, new OneThread(transaction)).run(List.of(files), landed);
      transaction.commit();
      return account;
    }
  }

  /**
   * The server, line number and path of each hit, and the line number and reason of each reject.
   */
  List<String> rows() throws IOException {
    List<String> rows = new ArrayList<>();
    read(Hits.TABLE, List.of(Hits.SERVER, Hits.PATH, Hits.FORWARDED_FOR), rows);
    read(Rejects.TABLE, List.of(Rejects.REASON), rows);
    Collections.sort(rows);
    return rows;
  }

  private void read(Table table, List<Field> texts, List<String> rows) throws IOException {
    Field number = table.equals(Hits.TABLE) ? Hits.LINE_NUMBER : Rejects.LINE_NUMBER;
    try (BatchReader reader = new BatchReader(table)) {
      for (Path file : folder.snapshot().files(table, day -> true)) {
        reader.read(
            file,
            table.fields(),
            batch -> {
              for (int i = 0; i < batch.rows(); i++) {
                int row = i;
                rows.add(
                    batch.numbers(number).values()[row]
                        + " "
                        + texts.stream().map(field -> batch.text(field).text(row)).toList());
              }
            });
      }
    }
  }

  @Override
  public void begin(String stage, long steps) {}

  @Override
  public void beginBytes(String stage, long bytes) {}

  @Override
  public void advance(long steps) {}

  @Override
  public void notice(String sentence) {
    notices.add(sentence);
  }

  private record OneThread(Transaction transaction) implements Engine {
    @Override
    public String name() {
      return "one thread";
    }

    @Override
    public LineSink startCleaning(Enricher enricher) {
      BatchWriter writer = new BatchWriter(transaction::newFile);
      Cleaner cleaner =
          new Cleaner(
              SETTINGS, enricher, writer.cleanedSink(ZoneOffset.UTC, transaction.localScratch()));
      return new LineSink() {
        @Override
        public LineBlock emptyBlock() {
          return new LineBlock();
        }

        @Override
        public synchronized void clean(LineBlock block, Cleaner.Log log) throws IOException {
          block.emptyInto(cleaner, log);
        }

        @Override
        public LineAccount finish() throws IOException {
          LineAccount account = cleaner.finish();
          writer.finish();
          return account;
        }

        @Override
        public void close() throws IOException {
          writer.close();
        }
      };
    }

    @Override
    public void rewrite(
        List<HitRewriter.Input> files, HitRewriter.Changes changes, Enricher enricher)
        throws IOException {
      try (BatchWriter writer = new BatchWriter(transaction::newFile);
          HitRewriter rewriter =
              new HitRewriter(
                  changes,
                  transaction.key("the key of these tests"),
                  enricher,
                  ZoneOffset.UTC,
                  writer)) {
        for (HitRewriter.Input file : files) {
          rewriter.rewrite(file, 0, 1);
        }
        writer.finish();
      }
    }

    @Override
    public void cutVisits(Set<LocalDate> days) {
      throw new UnsupportedOperationException("cleaning cuts no visits");
    }
  }
}
