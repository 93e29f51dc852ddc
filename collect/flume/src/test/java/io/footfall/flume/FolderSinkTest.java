package io.footfall.flume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.collect.Chunk;
import io.footfall.collect.LandedFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flume.Context;
import org.apache.flume.EventDeliveryException;
import org.apache.flume.channel.ChannelUtils;
import org.apache.flume.channel.MemoryChannel;
import org.apache.flume.event.EventBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderSinkTest {
  @TempDir Path landing;

  @Test
  void keepsWhatItDeliveredAndLeavesNoFileForAFailedRetry()
      throws EventDeliveryException, IOException {
    Chunk chunk =
        new Chunk(new Chunk.Label("s", 0, 0, null, null, "/a.log"), "line\n".getBytes(UTF_8));
    MemoryChannel channel = new MemoryChannel();
    channel.configure(new Context(Map.of("keep-alive", "0")));
    FolderSink sink = new FolderSink();
    sink.configure(new Context(Map.of("folder", landing.toString())));
    sink.setChannel(channel);
    ChannelUtils.put(channel, ChunkEvents.toEvent(chunk));
    sink.process();

    // As on a full disk, the batch fails once its file is open.
    ChannelUtils.put(channel, EventBuilder.withBody("foreign", UTF_8));
    for (int retry = 0; retry < 3; retry++) {
      assertThatThrownBy(sink::process).isInstanceOf(EventDeliveryException.class);
    }

    try (Stream<Path> listing = Files.list(landing)) {
      List<Path> files = listing.toList();
      assertThat(files).hasSize(1);
      assertThat(files.get(0)).hasExtension("landed").hasBinaryContent(LandedFormat.encode(chunk));
    }
  }
}
