package io.footfall.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import io.footfall.Progress;
import io.footfall.store.WatchedFiles.Change;
import io.footfall.table.Hits;
import io.footfall.table.Visits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Makes each change that a run makes to the data folder fail in turn. */
class CommitFaultsTest {
  private static final LocalDate DAY = LocalDate.parse("2025-03-10");

  /**
   * The first run, one that appends and replaces, and one that deletes at once as an erase does.
   */
  private static final int RUNS = 3;

  enum Fault {
    /** Nothing more happens, not even the tidying up. */
    KILL,
    /** Nothing more can be stored, but files can still be moved and deleted. */
    FULL_DISK,
    PASSING_ERROR;

    boolean strikes(int changesSinceItBegan, Change change) {
      return switch (this) {
        case KILL -> changesSinceItBegan >= 0;
        case FULL_DISK ->
            changesSinceItBegan >= 0 && (change == Change.CREATE || change == Change.WRITE);
        case PASSING_ERROR -> changesSinceItBegan == 0;
      };
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aRunThatFailsAtAnyStepLeavesTheOldStateOrTheNewAndTheNextRunEndsAsACleanOne(Fault fault)
      throws IOException {
    Path clean = folder.resolve("clean");
    for (int run = 1; run <= RUNS; run++) {
      Path before = copy(clean, "before-" + run);
      AtomicInteger changes = new AtomicInteger();
      run(new WatchedFiles(change -> changes.incrementAndGet()).wrap(clean), run);
      List<String> old = content(new DataFolder(before).snapshot());
      List<String> fresh = content(new DataFolder(clean).snapshot());
      Set<List<String>> outcomes = new HashSet<>();

      for (int step = 0; step < changes.get(); step++) {
        Path root = copy(before, run + "-" + step);
        boolean succeeded = attempt(root, run, fault, step);
        List<String> left = content(new DataFolder(root).snapshot());
        assertThat(left).as(root.toString()).isIn(succeeded ? List.of(fresh) : List.of(old, fresh));
        outcomes.add(left);

        // The recovery is cut short as well, before one that runs to its end.
        attempt(root, run, Fault.KILL, step % 8);
        run(new WatchedFiles(change -> {}).wrap(root), run);
        assertThat(content(new DataFolder(root).snapshot())).as(root.toString()).isEqualTo(fresh);
        assertThat(names(root)).as(root.toString()).isEqualTo(names(clean));
      }
      assertThat(outcomes).hasSize(2);
    }
  }

  @Test
  void aReaderSeesTheOldStateOrTheNewAtEveryStepAndKeepsTheOneThatItStartedWith()
      throws IOException {
    DataFolder data = new DataFolder(folder);
    run(folder, 1);
    Snapshot started = data.snapshot();
    List<String> old = content(started);
    List<List<String>> seen = new ArrayList<>();

    run(
        new WatchedFiles(
                change -> {
                  seen.add(content(data.snapshot()));
                  assertThat(content(started)).isEqualTo(old);
                })
            .wrap(folder),
        2);

    List<String> fresh = content(data.snapshot());
    assertThat(seen.stream().distinct()).containsExactly(old, fresh);
    assertThat(seen.lastIndexOf(old)).isLessThan(seen.indexOf(fresh));
  }

  private static boolean attempt(Path root, int run, Fault fault, int step) {
    AtomicInteger changes = new AtomicInteger();
    WatchedFiles failing =
        new WatchedFiles(
            change -> {
              if (fault.strikes(changes.getAndIncrement() - step, change)) {
                throw new IOException(fault.name());
              }
            });
    try {
      run(failing.wrap(root), run);
      return true;
    } catch (IOException e) {
      assertThat(Throwables.getStackTraceAsString(e)).contains("IOException: " + fault.name());
      return false;
    }
  }

  /** As an import, it adds nothing if its work was committed before. */
  private static void run(Path root, int number) throws IOException {
    try (Transaction transaction = new DataFolder(root).begin(new Silence())) {
      transaction.key(null);
      if (transaction.number() == number) {
        byte[] content = ("of run " + number).getBytes(UTF_8);
        transaction.takeFiles(Visits.TABLE, day -> true);
        Files.write(transaction.newFile(Visits.TABLE, DAY), content);
        Files.write(transaction.newFile(Hits.TABLE, DAY), content);
        Files.write(transaction.newFile(Hits.TABLE, DAY.plusDays(number)), content);
        Files.write(transaction.marksOf(number), content);
        transaction.replaceLedger(content);
        transaction.replaceNote("note", content);
        transaction.purge(path -> number == RUNS);
      }
      transaction.commit();
    }
  }

  private static List<String> content(Snapshot state) throws IOException {
    List<Path> files = new ArrayList<>(state.files(Hits.TABLE, day -> true));
    files.addAll(state.files(Visits.TABLE, day -> true));
    if (state.exists()) {
      files.addAll(List.of(state.ledger(), state.note("note")));
      files.add(state.root().resolve(Publisher.marksPath(state.number())));
    }
    List<String> content = new ArrayList<>();
    for (Path file : files) {
      content.add(state.root().relativize(file) + ": " + Files.readString(file));
    }
    return content;
  }

  private static List<Path> names(Path root) throws IOException {
    try (Stream<Path> paths = Files.exists(root) ? Files.walk(root) : Stream.of()) {
      return paths.map(root::relativize).sorted().toList();
    }
  }

  private Path copy(Path root, String name) throws IOException {
    Path copy = folder.resolve(name);
    for (Path file : names(root)) {
      Files.copy(root.resolve(file), copy.resolve(file));
    }
    return copy;
  }

  private static final class Silence implements Progress {
    @Override
    public void begin(String stage, long steps) {}

    @Override
    public void beginBytes(String stage, long bytes) {}

    @Override
    public void advance(long steps) {}

    @Override
    public void notice(String sentence) {}
  }
}
