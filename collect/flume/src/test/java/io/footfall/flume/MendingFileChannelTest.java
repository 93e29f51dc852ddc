package io.footfall.flume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.Transaction;
import org.apache.flume.channel.ChannelUtils;
import org.apache.flume.channel.file.FileChannel;
import org.apache.flume.channel.file.LogFile;
import org.apache.flume.event.EventBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MendingFileChannelTest {
  private static final long MORE_THAN_ANY_DISK = 1L << 60;
  private static final int HALF_A_FILE = 100_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 5, 4096})
  void keepsWhatWasCommittedBeforeATornRecord(int bytesWritten) throws IOException {
    crashWhileWriting(bytesWritten);

    FileChannel mended = start(new MendingFileChannel(), "crashed");
    Transaction transaction = mended.getTransaction();
    transaction.begin();
    Event first = mended.take();
    Event second = mended.take();
    transaction.commit();
    transaction.close();
    mended.stop();

    assertThat(first.getBody()).asString().isEqualTo("committed");
    assertThat(second).isNull();
  }

  @Test
  void isNeededBecauseFlumesOwnChannelWouldNotStart() throws IOException {
    crashWhileWriting(4096);

    assertThat(start(new FileChannel(), "crashed").isOpen()).isFalse();
  }

  @Test
  void givesWhatItHoldsWhileTheDiskIsTooFullToTakeMore() {
    FileChannel roomy = start(new MendingFileChannel(), "channel");
    ChannelUtils.put(roomy, EventBuilder.withBody("kept", UTF_8));
    roomy.stop();

    FileChannel full = start(new MendingFileChannel(), "channel", MORE_THAN_ANY_DISK);
    assertThatThrownBy(() -> ChannelUtils.put(full, EventBuilder.withBody("more", UTF_8)))
        .hasMessageContaining("MiB free");
    assertThat(ChannelUtils.take(full).getBody()).asString().isEqualTo("kept");
    assertThat(ChannelUtils.take(full)).isNull();
    full.stop();
  }

  @Test
  void freesTheDiskThatItFilledOnceAllIsDelivered() {
    FileChannel channel = start(new MendingFileChannel(), "channel");
    for (int i = 0; i < 5; i++) {
      ChannelUtils.put(channel, EventBuilder.withBody(new byte[HALF_A_FILE]));
      ChannelUtils.take(channel);
    }

    configure(channel, "channel", MORE_THAN_ANY_DISK);
    for (int retry = 0; retry < 2; retry++) {
      assertThatThrownBy(() -> ChannelUtils.put(channel, EventBuilder.withBody("more", UTF_8)))
          .hasMessageContaining("MiB free");
    }

    assertThat(folder.resolve("channel/data").toFile().list())
        .filteredOn(name -> name.matches("log-\\d+"))
        .hasSize(2);
    channel.stop();
  }

  /** Copies a running channel, with the end of its last record put back as it was before. */
  private void crashWhileWriting(int bytesWritten) throws IOException {
    FileChannel channel = start(new FileChannel(), "running");
    Path log = folder.resolve("running/data/log-1");
    Transaction first = channel.getTransaction();
    first.begin();
    channel.put(EventBuilder.withBody("committed", UTF_8));
    first.commit();
    first.close();
    byte[] before = Files.readAllBytes(log);
    Transaction second = channel.getTransaction();
    second.begin();
    channel.put(EventBuilder.withBody("x".repeat(20_000), UTF_8));
    byte[] torn = Files.readAllBytes(log);
    Arrays.fill(torn, Arrays.mismatch(before, torn) + bytesWritten, torn.length, LogFile.OP_EOF);
    FileUtils.copyDirectory(folder.resolve("running").toFile(), folder.resolve("crashed").toFile());
    Files.write(folder.resolve("crashed/data/log-1"), torn);
    second.rollback();
    second.close();
    channel.stop();
  }

  private FileChannel start(FileChannel channel, String name) {
    return start(channel, name, 1 << 20);
  }

  private FileChannel start(FileChannel channel, String name, long requiredSpace) {
    channel.setName(name);
    configure(channel, name, requiredSpace);
    channel.start();
    return channel;
  }

  private void configure(FileChannel channel, String name, long requiredSpace) {
    channel.configure(
        new Context(
            Map.of(
                "checkpointDir",
                folder.resolve(name + "/checkpoint").toString(),
                "dataDirs",
                folder.resolve(name + "/data").toString(),
                "capacity",
                "10000",
                "maxFileSize",
                Integer.toString(2 * HALF_A_FILE),
                "minimumRequiredSpace",
                Long.toString(requiredSpace))));
  }
}
