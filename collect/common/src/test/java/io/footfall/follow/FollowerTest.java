package io.footfall.follow;

import static io.footfall.follow.FollowedFolder.append;
import static io.footfall.follow.FollowedFolder.gzip;
import static io.footfall.follow.FollowedFolder.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.collect.Chunk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FollowerTest {
  private static final String OLD = lines("old", 0, 200);

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void sendsEachLogWholeWhateverHappensToItAndToTheAgent(int seed) throws IOException {
    Random random = new Random(seed);
    FollowedFolder logs = new FollowedFolder(folder, "access.log*");
    List<String> written = new ArrayList<>();
    int count = 0;
    for (int step = 0; step < 60; step++) {
      switch (random.nextInt(10)) {
        case 0 -> logs.restart(false);
        case 1 -> logs.sendWithoutSaving();
        case 2, 3 -> logs.follow();
        case 4 -> logs.settle();
        case 5 -> {
          if (count > 0) {
            written.add(Files.readString(logs.live));
            rotate(logs, written.size(), random.nextBoolean(), random.nextBoolean());
            count = 0;
          }
        }
        default -> {
          int added = 1 + random.nextInt(random.nextBoolean() ? 3 : 200);
          append(
              logs.live,
              (count == 0 ? "health check\n" : "")
                  + lines("log " + written.size(), count, count + added));
          count += added;
        }
      }
    }
    if (count > 0) {
      written.add(Files.readString(logs.live));
    }
    logs.settle();

    assertThat(logs.logs()).containsExactlyInAnyOrderElementsOf(written);
    assertThat(logs.complaints).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"access.log,false", "access.log,true", "access.log*,false", "access.log*,true"})
  void goesOnInTheRotatedFileAfterARestartWithoutSendingItAgain(String pattern, boolean copy)
      throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, pattern);
    append(logs.live, OLD);
    logs.follow();
    append(logs.live, "unread\n");
    rotate(logs, 1, copy, false);
    // A file's time is coarser than the clock's, which dates the start of following.
    Files.setLastModifiedTime(logs.rotated(1), FileTime.from(Instant.now()));
    append(logs.live, lines("new", 0, 300));
    logs.restart(false);
    logs.settle();
    gzip(logs.rotated(1));
    logs.settle();

    assertThat(logs.streams()).containsExactlyInAnyOrder(OLD + "unread\n", lines("new", 0, 300));
    assertThat(logs.bytesSent()).isEqualTo(String.join("", logs.streams()).length());
  }

  @Test
  void knowsACopyThatLacksTheLastLinesItRead() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "access.log*");
    append(logs.live, OLD);
    logs.follow();
    Files.copy(logs.live, logs.rotated(1));
    append(logs.live, "between copy and truncation\n");
    logs.follow();
    Files.writeString(logs.live, "new\n");
    logs.settle();
    logs.restart(false);
    gzip(logs.rotated(1));
    logs.settle();

    assertThat(logs.streams()).containsExactly(OLD + "between copy and truncation\n", "new\n");
  }

  @Test
  void sendsBothOfTwoLogsThatStartAlikeAtLength() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "*");
    append(logs.live, OLD);
    logs.follow();
    append(logs.live.resolveSibling("other.log"), OLD + "other\n");
    logs.settle();
    append(logs.live, "first\n");
    logs.settle();

    assertThat(logs.streams()).containsExactly(OLD + "first\n", OLD + "other\n");
  }

  @Test
  void holdsBackHalfALineUntilItsFileIsFinished() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "access.log");
    append(logs.live, "whole\nha");
    logs.settle();
    assertThat(logs.streams()).containsExactly("whole\n");

    Path elsewhere = Files.move(logs.live, folder.resolve("moved"));
    append(elsewhere, "lf\nlast");
    logs.settle();
    assertThat(logs.streams()).containsExactly("whole\nhalf\nlast");
  }

  @ParameterizedTest
  @CsvSource({"access.log.1,access.log", "access-2025-01-31.log,access-2025-02-01.log"})
  void takesAFileAsFinishedByItsName(String finished, String live) throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "*");
    append(logs.live.resolveSibling(finished), "old\nlast");
    append(logs.live.resolveSibling(live), "new\nhalf");
    logs.settle();

    assertThat(logs.streams()).containsExactlyInAnyOrder("old\nlast", "new\n");
  }

  @Test
  void sendsAVeryLongLineInPiecesAndLeavesOutAHole() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "access.log");
    String content = "first\r\n" + "x".repeat(3 * Chunk.LARGEST) + "\r\nlast\r\n";
    append(logs.live, "\0".repeat(100_000) + content);
    logs.follow();

    assertThat(logs.streams()).containsExactly(content);
  }

  @Test
  void readsMoreFilesThanItKeepsOpenAndNoneTwice() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "*");
    for (int i = 0; i < 300; i++) {
      append(logs.rotated(i), "only line of " + i);
      if (i % 10 == 0) {
        gzip(logs.rotated(i));
      }
    }
    logs.runOnce();
    logs.runOnce();

    assertThat(logs.streams()).hasSize(300).doesNotHaveDuplicates();
  }

  @Test
  void readsAnOlderLogBehindMoreEmptyFilesThanItKeepsOpen() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "*");
    append(logs.rotated(1), OLD);
    Files.setLastModifiedTime(logs.rotated(1), FileTime.from(Instant.EPOCH));
    for (int i = 0; i < 300; i++) {
      Files.createFile(logs.live.resolveSibling("quiet-site-" + i + ".txt"));
    }
    logs.settle();

    assertThat(logs.streams()).containsExactly(OLD);
  }

  @Test
  void leavesOlderRotationsOfANamedFileAlone() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "access.log");
    append(logs.rotated(1), OLD);
    Files.setLastModifiedTime(logs.rotated(1), FileTime.from(Instant.EPOCH));
    append(logs.live, "live\n");
    logs.runOnce();

    assertThat(logs.streams()).containsExactly("live\n");
  }

  @Test
  void namesADamagedFileOnceAndReadsTheOthers() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "access.log*");
    append(logs.rotated(1), OLD);
    gzip(logs.rotated(1));
    Path packed = Path.of(logs.rotated(1) + ".gz");
    Files.write(packed, Arrays.copyOf(Files.readAllBytes(packed), 100));
    append(logs.live, "live\n");
    logs.settle();

    assertThat(logs.streams()).containsExactly("live\n");
    assertThat(logs.complaints).singleElement().asString().contains(packed + ": it is cut short");
  }

  @Test
  void sendsTheLogAgainIfThePositionFileIsDamaged() throws IOException {
    FollowedFolder logs = new FollowedFolder(folder, "access.log");
    append(logs.live, OLD);
    logs.follow();
    append(folder.resolve("state/positions"), "stream cut");
    logs.runOnce();

    assertThat(logs.streams()).containsExactly(OLD, OLD);
  }

  private static void rotate(FollowedFolder logs, int number, boolean copy, boolean compress)
      throws IOException {
    if (copy) {
      Files.copy(logs.live, logs.rotated(number));
    } else {
      Files.move(logs.live, logs.rotated(number));
    }
    Files.writeString(logs.live, "");
    if (compress) {
      gzip(logs.rotated(number));
    }
  }
}
