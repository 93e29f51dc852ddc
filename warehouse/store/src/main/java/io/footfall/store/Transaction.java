package io.footfall.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.UsageException;
import io.footfall.enrich.HashKey;
import io.footfall.settings.SettingsText;
import io.footfall.table.Hits;
import io.footfall.table.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One change to a data folder. New files gather in the work folder, and nobody else sees them until
 * {@link #commit}. Closing without a commit leaves no trace. Safe for many threads.
 */
public final class Transaction implements TableFiles, Closeable {
  private final Path root;
  private final Manifest base;
  private final WriterLock lock;
  private final Publisher publisher;
  private final long commit;
  private final Map<String, TableDraft> tables = new TreeMap<>();

  private SettingsText settings;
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
    this.keyFingerprint = base.keyFingerprint();
    this.ledger = base.ledger();
    base.tables().forEach((name, table) -> tables.put(name, new TableDraft(table)));
    publisher = new Publisher(root);
    publisher.prepare(base);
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
    settings = text;
  }

  /** The folder's key: the given secret if there is one, else its own, made on first use. */
  public HashKey key(@Nullable String givenSecret) throws IOException {
    Path file = root.resolve(DataFolder.KEY);
    String secret = givenSecret;
    if (secret == null && base.commit() == 0) {
      secret = HashKey.newSecret();
      Disk.replace(publisher.stage(DataFolder.KEY), (secret + "\n").getBytes(UTF_8), scratch());
    } else if (secret == null && Files.exists(file)) {
      secret = Files.readString(file).strip();
    }
    HashKey key = secret == null ? null : new HashKey(secret);
    if (key == null || (base.commit() > 0 && !key.fingerprint().equals(keyFingerprint))) {
      throw new UsageException(
          "Cannot write to %s: its tables were made with another key; give that key in FOOTFALL_KEY or privacy.key_file, or neither if the folder made its own."
              .formatted(root));
    }
    keyFingerprint = key.fingerprint();
    return key;
  }

  /** A folder for temporary files, which is removed at the end. */
  public Path scratch() {
    return root.resolve(DataFolder.WORK);
  }

  @Override
  public synchronized List<Path> files(Table table, Predicate<LocalDate> days) {
    return draft(table).days.keySet().stream()
        .filter(key -> Manifest.isChosen(key, days))
        .flatMap(key -> files(table, key).stream())
        .toList();
  }

  public synchronized List<Path> filesOfDay(Table table, LocalDate day) {
    return files(table, day.toString());
  }

  /** Whether a table's file was written by this transaction. */
  public boolean isNew(Path file) {
    return file.startsWith(scratch());
  }

  /** Adds a file to a partition, and returns where the caller must write it. */
  public synchronized Path newFile(Table table, @Nullable LocalDate day) throws IOException {
    String key = day == null ? Manifest.UNDIVIDED : day.toString();
    TableDraft.Day partition = draft(table).days.get(key);
    if (partition == null) {
      partition = draft(table).empty(key, commit);
    }
    Path folder =
        Files.createDirectories(scratch().resolve(Manifest.partitionFolder(table.name(), key)));
    Path file = folder.resolve("part-" + commit + "-" + filesNamed++ + ".parquet");
    partition.staged.add(file);
    partition.version = commit;
    return file;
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
    TableDraft derived = draft(table);
    if (!derived.recipe.equals(recipe)) {
      derived.recipe = recipe;
      derived.days.clear();
    }
    Set<LocalDate> stale = new TreeSet<>();
    draft(Hits.TABLE)
        .days
        .forEach(
            (key, hits) -> {
              LocalDate partition = partitionOfDay.apply(LocalDate.parse(key));
              TableDraft.Day built = derived.days.get(partition.toString());
              if (built == null || built.version < hits.version) {
                stale.add(partition);
              }
            });
    stale.forEach(day -> derived.empty(day.toString(), commit));
    return stale;
  }

  /** The committed ledger, if there is one. */
  public @Nullable Path ledger() {
    return base.ledger() == null ? null : root.resolve(base.ledger());
  }

  public void replaceLedger(byte[] content) throws IOException {
    ledger = DataFolder.LEDGER + "/ledger-" + commit + ".json";
    Files.write(publisher.stage(ledger), content);
  }

  /** The line marks that a commit wrote. For this commit it is the file to append them to. */
  public synchronized Path marksOf(long commitNumber) throws IOException {
    String path = Publisher.marksPath(commitNumber);
    return commitNumber == commit ? publisher.stage(path) : root.resolve(path);
  }

  /** Publishes all changes at once. With none, it leaves the folder as it is. */
  public synchronized Snapshot commit() throws IOException {
    Map<String, Manifest.StoredTable> stored = new TreeMap<>();
    tables.forEach((name, table) -> stored.put(name, table.committed()));
    tables.forEach(
        (name, table) ->
            table.days.forEach(
                (key, day) -> {
                  Manifest.Partition partition = day.committed();
                  List<String> paths = Manifest.paths(name, key, partition);
                  for (int i = 0; i < day.staged.size(); i++) {
                    publisher.add(day.staged.get(i), paths.get(day.kept.files().size() + i));
                  }
                }));
    Manifest next =
        publisher.publish(
            base,
            new Manifest(
                Manifest.FORMAT, commit, settings, keyFingerprint, ledger, stored, List.of()));
    committed = true;
    return new Snapshot(root, next);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      if (publisher.cleanUp() && !committed && base.commit() == 0) {
        lock.removeTraces();
      }
    }
  }

  private List<Path> files(Table table, String key) {
    List<Path> files = new ArrayList<>();
    TableDraft.Day day = draft(table).days.get(key);
    if (day != null) {
      Manifest.paths(table.name(), key, day.kept).forEach(path -> files.add(root.resolve(path)));
      files.addAll(day.staged);
    }
    return files;
  }

  private TableDraft draft(Table table) {
    return tables.computeIfAbsent(table.name(), name -> new TableDraft());
  }
}
