package io.footfall.store;

import io.footfall.FootfallException;
import io.footfall.Progress;
import io.footfall.UsageException;
import io.footfall.enrich.HashKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folder that holds a warehouse. It has any number of readers and one writer at a time. */
public final class DataFolder {
  static final String MANIFEST = "manifest.json";
  static final String KEY = "key";
  static final String LOCK = "footfall.lock";
  static final String TABLES = "tables";
  static final String LEDGER = "ledger";
  static final String WORK = "work";

  private final Path root;
  private @Nullable String lastText;
  private Manifest lastManifest = Manifest.EMPTY;

  public DataFolder(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  public Path root() {
    return root;
  }

  public Snapshot snapshot() {
    return new Snapshot(root, readManifest().forReaders());
  }

  /** Changes with each commit, and is far quicker to get than a snapshot. */
  public List<Object> markOfCommit() throws IOException {
    try {
      BasicFileAttributes file =
          Files.readAttributes(root.resolve(MANIFEST), BasicFileAttributes.class);
      return List.of(file.lastModifiedTime(), file.size(), String.valueOf(file.fileKey()));
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  /** The key of the tables, for a reader: the given secret if there is one, else the folder's. */
  public HashKey key(@Nullable String givenSecret) throws IOException {
    Path file = root.resolve(KEY);
    String secret =
        givenSecret == null && Files.exists(file) ? Files.readString(file) : givenSecret;
    HashKey key = secret == null ? null : new HashKey(secret.strip());
    if (key == null || !key.fingerprint().equals(readManifest().keyFingerprint())) {
      throw wrongKey("know the erased clients of", root);
    }
    return key;
  }

  static UsageException wrongKey(String verb, Path root) {
    return new UsageException(
        "Cannot %s %s: its tables were made with another key; give that key in FOOTFALL_KEY or privacy.key_file, or neither if the folder made its own."
            .formatted(verb, root));
  }

  /** Starts a change, after any other writer has finished. */
  public Transaction begin(Progress progress) throws IOException {
    requireOwner();
    if (readManifest().commit() == 0) {
      refuseForeignFiles();
    }
    WriterLock lock =
        WriterLock.acquire(
            root, () -> progress.notice("Waiting for another run on " + root + " to finish."));
    try {
      return new Transaction(root, readManifest(), lock);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  /** What a writer makes is for its own user alone, so one run by root would lock the owner out. */
  public void requireOwner() throws IOException {
    Path manifest = root.resolve(MANIFEST);
    if (!Locations.isLocal(root) || !Files.exists(manifest)) {
      return;
    }
    UserPrincipal owner = Files.getOwner(manifest);
    if (!owner.equals(Disk.ownerOfNewFiles(root))) {
      throw new FootfallException(
          "Cannot change the data folder %s: it belongs to %s, who could not open it afterwards; run as that user, as with sudo -u, or take it over with chown -R."
              .formatted(root, owner.getName()));
    }
  }

  private Manifest readManifest() {
    Manifest manifest;
    try {
      manifest = parse(Files.readString(root.resolve(MANIFEST)));
    } catch (NoSuchFileException e) {
      return Manifest.EMPTY;
    } catch (IOException e) {
      throw FootfallException.cannot("open the data folder " + root, e);
    }
    if (manifest.format() < 1) {
      throw foreign(MANIFEST);
    }
    if (manifest.format() > Manifest.FORMAT) {
      throw new FootfallException(
          "Cannot open the data folder %s: it has format %d, and this Footfall reads up to %d; upgrade Footfall."
              .formatted(root, manifest.format(), Manifest.FORMAT));
    }
    return manifest;
  }

  /** A command reads the manifest several times, and years of history make it slow to parse. */
  private synchronized Manifest parse(String text) {
    if (!text.equals(lastText)) {
      lastManifest = Disk.parseJson(root.resolve(MANIFEST), text, Manifest.class);
      lastText = text;
    }
    return lastManifest;
  }

  /** A writer deletes what it finds under these names, so they must be our own. */
  private void refuseForeignFiles() {
    for (String name : List.of(TABLES, LEDGER, WORK, KEY)) {
      if (Files.exists(root.resolve(name)) && !isFirstWriterAtWork()) {
        throw foreign(name);
      }
    }
  }

  private boolean isFirstWriterAtWork() {
    return (Files.exists(root.resolve(LOCK)) && Files.exists(root.resolve(WORK)))
        || Files.exists(root.resolve(MANIFEST));
  }

  private FootfallException foreign(String name) {
    return new FootfallException(
        "Cannot use %s as the data folder: it holds \"%s\", which no Footfall manifest accounts for; choose another with --data."
            .formatted(root, name));
  }
}
