package io.footfall.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.common.io.MoreFiles;
import io.footfall.UsageException;
import io.footfall.enrich.HashKey;
import io.footfall.parquet.BatchReader;
import io.footfall.settings.SettingsText;
import io.footfall.table.Hits;
import io.footfall.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change to a data folder. New files gather in the work folder, and nobody else sees them until
 * {@link #commit}. Closing without a commit leaves no trace. Safe for many threads.
 */
public final class Transaction implements TableFiles, Closeable {
  private static final int SHORTEST_KEY = 16;

  private final Path root;
  private final Manifest base;
  private final WriterLock lock;
  private final Publisher publisher;
  private final long commit;
  private final Path localScratch;
  private final Map<String, TableDraft> tables = new TreeMap<>();

  private final Set<Path> counted = new HashSet<>();
  private final Set<LocalDate> expired;
  private final Map<String, String> notes = new TreeMap<>();
  private SettingsText settings;
  private Map<String, String> ownStatistics;
  private String keyFingerprint;
  private @Nullable String ledger;
  private int filesNamed;
  private boolean committed;

  Transaction(Path root, Manifest base, WriterLock lock) throws IOException {
    this.root = root;
    this.base = base;
    this.lock = lock;
    this.commit = base.commit() + 1;
    this.settings = base.settings();
    this.ownStatistics = base.ownStatistics();
    this.keyFingerprint = base.keyFingerprint();
    this.ledger = base.ledger();
    this.expired = base.expired();
    notes.putAll(base.notes());
    base.tables().forEach((name, table) -> tables.put(name, new TableDraft(name, table)));
    publisher = new Publisher(root);
    publisher.prepare(base);
    localScratch =
        Locations.isLocal(root)
            ? scratch()
            : TemporaryFolders.create(TemporaryFolders.ofJava(), "footfall-");
  }

  /** The state that this transaction started from. */
  public Snapshot before() {
    return new Snapshot(root, base);
  }

  /** The number that the commit will have. */
  public long number() {
    return commit;
  }

  public void recordSettings(SettingsText text) {
    // Hits keep only the cookie that was named when they were read.
    String cookie = text.parse().visitor().cookieName();
    if (cookie != null
        && base.commit() > 0
        && !cookie.equals(base.settings().parse().visitor().cookieName())) {
      throw new UsageException(
          "Cannot change visits.visitor to cookie:%s: the stored hits do not all have that cookie; import the logs into a new data folder."
              .formatted(cookie));
    }
    settings = text;
  }

  public SettingsText settings() {
    return settings;
  }

  public void recordOwnStatistics(Map<String, String> statistics) {
    ownStatistics = statistics;
  }

  public Map<String, String> ownStatistics() {
    return ownStatistics;
  }

  /** The folder's key: the given secret if there is one, else its own, made on first use. */
  public HashKey key(@Nullable String givenSecret) throws IOException {
    Path file = root.resolve(DataFolder.KEY);
    String secret = givenSecret == null ? null : givenSecret.strip();
    if (secret != null && secret.length() < SHORTEST_KEY) {
      throw new UsageException(
          "Cannot use the given key: it is too short; give %d characters or more."
              .formatted(SHORTEST_KEY));
    }
    if (secret == null && base.commit() == 0) {
      secret = HashKey.newSecret();
      Disk.replace(stage(DataFolder.KEY), (secret + "\n").getBytes(UTF_8), localScratch);
    } else if (secret == null && Files.exists(file)) {
      secret = Files.readString(file).strip();
    }
    HashKey key = secret == null ? null : new HashKey(secret);
    if (key == null || (base.commit() > 0 && !key.fingerprint().equals(keyFingerprint))) {
      throw DataFolder.wrongKey("write to", root);
    }
    keyFingerprint = key.fingerprint();
    return key;
  }

  /** A folder for temporary files, which is removed at the end. */
  public Path scratch() {
    return root.resolve(DataFolder.WORK);
  }

  /** As {@link #scratch}, but on this machine even where the data folder is not. */
  public Path localScratch() {
    return localScratch;
  }

  @Override
  public synchronized List<Slice> slices(Table table, Predicate<LocalDate> days) {
    return draft(table).slices(root, days);
  }

  public synchronized List<Path> newFiles(Table table) {
    return draft(table).newFiles();
  }

  /** Whether a table's file was written by this transaction. */
  public boolean isNew(Path file) {
    return file.startsWith(scratch());
  }

  /** Adds a file to a partition, and returns where the caller must write it. */
  public Path newFile(Table table, @Nullable LocalDate day) throws IOException {
    return newFileOf(table, Manifest.keyOf(day));
  }

  /** Moves the files that an engine wrote into a folder to a partition. */
  public void adopt(Table table, @Nullable LocalDate day, Path folder) throws IOException {
    adoptInto(table, Manifest.keyOf(day), folder);
  }

  /** Has some days, which have no files, share those that their months adopt from now on. */
  public synchronized void share(Table table, Set<LocalDate> days) {
    draft(table).share(days, commit);
  }

  public void adoptShared(Table table, YearMonth month, Path folder) throws IOException {
    adoptInto(table, month.toString(), folder);
  }

  /** The days that share files with one that was replaced. They must move before the commit. */
  public synchronized Set<LocalDate> stranded(Table table) {
    return draft(table).stranded();
  }

  /** The rows that each table has gained in new files since the last call. */
  public synchronized Map<String, Long> takeRowCounts() throws IOException {
    Map<String, Long> counts = new TreeMap<>();
    for (TableDraft table : tables.values()) {
      for (Path file : table.newFiles()) {
        if (counted.add(file)) {
          counts.merge(table.name, BatchReader.countRows(file), Long::sum);
        }
      }
    }
    return counts;
  }

  /** Empties the chosen partitions, and returns their files for the caller to write again. */
  public synchronized List<Path> takeFiles(Table table, Predicate<LocalDate> days) {
    List<Slice> taken = slices(table, days);
    for (Slice slice : taken) {
      draft(table).empty(Manifest.keyOf(slice.day()), commit);
    }
    return taken.stream().flatMap(slice -> slice.files().stream()).toList();
  }

  /** Empties a partition that the caller fills with the same rows, so that none goes stale. */
  public synchronized void takeForMerging(Table table, @Nullable LocalDate day) {
    draft(table).emptyForSameRows(Manifest.keyOf(day), commit);
  }

  /** Drops all other tables. */
  public synchronized void keepOnly(List<Table> kept) {
    tables.keySet().retainAll(kept.stream().map(Table::name).toList());
  }

  /** The recipe that a table was made by; empty for a new table. */
  public synchronized String recipe(Table table) {
    return draft(table).recipe;
  }

  /** Empties the chosen days of hits, and returns their files to be written again by a recipe. */
  public synchronized List<Path> takeHits(Predicate<LocalDate> days, String recipe) {
    List<Path> files = files(Hits.TABLE, days);
    TableDraft hits = draft(Hits.TABLE);
    hits.recipe = recipe;
    for (String key : List.copyOf(hits.days.keySet())) {
      if (Manifest.isChosen(key, days)) {
        hits.empty(key, commit);
      }
    }
    return files;
  }

  /**
   * Empties and returns the partitions of a derived table that are out of date: those older than
   * their hits, or all of them if the recipe has changed. The caller must fill them.
   *
   * @param partitionOfDay the partition that a day's hits feed
   */
  public synchronized Set<LocalDate> takeStale(
      Table table, String recipe, UnaryOperator<LocalDate> partitionOfDay) {
    return draft(table).takeStale(draft(Hits.TABLE), recipe, partitionOfDay, expired, commit);
  }

  /** The days that have statistics and visitors, but no detail any more. */
  public synchronized NavigableSet<LocalDate> expiredDays() {
    return new TreeSet<>(expired);
  }

  /** Drops some days of the tables of detail. The other tables keep those days as they are. */
  public synchronized void expire(Set<LocalDate> days, List<Table> detail) {
    expired.addAll(days);
    for (Table table : detail) {
      days.forEach(day -> draft(table).days.remove(day.toString()));
    }
  }

  /** Has the commit delete superseded files at once, by their paths in the data folder. */
  public synchronized void purge(Predicate<String> paths) {
    publisher.purge(paths);
  }

  /** As {@link #purge(Predicate)}, for some days of a table. */
  public void purge(Table table, Set<LocalDate> days) {
    Set<String> folders =
        (table.byDay() ? days.stream().map(LocalDate::toString) : Stream.of(Manifest.UNDIVIDED))
            .map(key -> Manifest.partitionFolder(table.name(), key) + "/")
            .collect(toSet());
    purge(path -> folders.stream().anyMatch(path::startsWith));
  }

  public void replaceLedger(byte[] content) throws IOException {
    ledger = DataFolder.LEDGER + "/ledger-" + commit + ".json";
    Files.write(stage(ledger), content);
  }

  /** Stores a small JSON record with the commit, in place of the last one of that name. */
  public void replaceNote(String name, byte[] content) throws IOException {
    String path = DataFolder.LEDGER + "/" + name + "-" + commit + ".json";
    Files.write(stage(path), content);
    notes.put(name, path);
  }

  /** The line marks that a commit wrote. For this commit it is the file to append them to. */
  public synchronized Path marksOf(long commitNumber) throws IOException {
    return commitNumber == commit
        ? stage(Publisher.marksPath(commit))
        : before().marksOf(commitNumber);
  }

  /** Publishes all changes at once. With none, it leaves the folder as it is. */
  public synchronized Snapshot commit() throws IOException {
    return commitShowing(null);
  }

  /** Keeps all changes for the next writer. Readers get them with the next {@link #commit}. */
  public synchronized Snapshot commitUnfinished() throws IOException {
    return commitShowing(base.forReaders().withSuperseded(List.of()));
  }

  private Snapshot commitShowing(@Nullable Manifest shown) throws IOException {
    // A signal may have deleted the local scratch, with rows in it.
    TemporaryFolders.requireRunning();
    lock.confirm();
    String stamp = UUID.randomUUID().toString().substring(0, 13);
    Map<String, Manifest.StoredTable> stored = new TreeMap<>();
    for (TableDraft table : tables.values()) {
      stored.put(table.name, table.committed(commit, stamp));
      table
          .partitions()
          .forEach(
              (key, day) -> {
                Path staged = day.stagedFolder();
                if (staged != null) {
                  publisher.add(
                      staged,
                      Manifest.folder(table.name, key, day.committed(commit, stamp))
                          + "/"
                          + day.subfolder(commit));
                }
              });
    }
    String id = base.commit() == 0 ? UUID.randomUUID().toString() : base.id();
    Manifest next =
        publisher.publish(
            base,
            new Manifest(
                Manifest.FORMAT,
                id,
                commit,
                settings,
                ownStatistics,
                keyFingerprint,
                ledger,
                notes,
                stored,
                expired.stream().map(LocalDate::toString).toList(),
                List.of(),
                shown));
    committed = true;
    return new Snapshot(root, next);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (!Locations.isLocal(root)) {
        TemporaryFolders.delete(localScratch);
      }
      // A writer that has lost its lock must leave the work folder to the next one.
      lock.confirm();
      if (publisher.cleanUp() && !committed && base.commit() == 0) {
        lock.removeTraces();
      }
    }
  }

  /** Where to write a small file that is to be published under a path of the data folder. */
  private Path stage(String path) throws IOException {
    Path staged = localScratch.resolve(path);
    MoreFiles.createParentDirectories(staged);
    publisher.add(staged, path);
    return staged;
  }

  private synchronized void adoptInto(Table table, String key, Path folder) throws IOException {
    for (Path file : Disk.visibleFiles(folder)) {
      Files.move(file, newFileOf(table, key));
    }
  }

  private synchronized Path newFileOf(Table table, String key) throws IOException {
    PartitionDraft partition = draft(table).open(key, commit);
    Path folder = partition.stagedFolder();
    if (folder == null) {
      folder =
          Files.createDirectories(
              scratch().resolve(Manifest.partitionFolder(table.name(), key) + "/" + filesNamed));
    }
    Path file = folder.resolve("part-" + commit + "-" + filesNamed++ + ".parquet");
    partition.staged.add(file);
    return file;
  }

  private TableDraft draft(Table table) {
    return tables.computeIfAbsent(table.name(), TableDraft::new);
  }
}
