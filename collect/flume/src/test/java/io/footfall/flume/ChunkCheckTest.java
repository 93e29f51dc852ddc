package io.footfall.flume;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.collect.Chunk;
import java.util.List;
import org.apache.flume.Event;
import org.apache.flume.event.EventBuilder;
import org.junit.jupiter.api.Test;

class ChunkCheckTest {
  private final Chunk.Label label = new Chunk.Label("s", 7, -1, "example.com", null, "/a.log");
  private final Event ours = ChunkEvents.toEvent(new Chunk(label, "line\n".getBytes(UTF_8)));

  @Test
  void letsAChunkThroughWithItsLabel() {
    assertThat(new ChunkCheck().intercept(List.of(ours)))
        .singleElement()
        .satisfies(event -> assertThat(ChunkEvents.toChunk(event).label()).isEqualTo(label));
  }

  @Test
  void refusesABatchWithABareLine() {
    List<Event> batch = List.of(ours, EventBuilder.withBody("line", UTF_8));

    assertThatThrownBy(() -> new ChunkCheck().intercept(batch))
        .hasMessageContaining("does not come from Footfall's source");
  }
}
