package io.footfall.flume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.Transaction;
import org.apache.flume.channel.file.FileChannel;
import org.apache.flume.channel.file.LogFile;
import org.apache.flume.event.EventBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MendingFileChannelTest {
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
    channel.setName(name);
    channel.configure(
        new Context(
            Map.of(
                "checkpointDir",
                folder.resolve(name + "/checkpoint").toString(),
                "dataDirs",
                folder.resolve(name + "/data").toString(),
                "capacity",
                "10000",
                "minimumRequiredSpace",
                "1048576")));
    channel.start();
    return channel;
  }
}
