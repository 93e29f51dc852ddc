package io.footfall.flume;

import java.util.List;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.interceptor.Interceptor;

/**
 * Refuses a batch with a foreign event, which no sink could land and which would block the rest.
 */
public final class ChunkCheck implements Interceptor {
  @Override
  public void initialize() {}

  @Override
  public Event intercept(Event event) {
    ChunkEvents.toChunk(event);
    return event;
  }

  @Override
  public List<Event> intercept(List<Event> events) {
    events.forEach(this::intercept);
    return events;
  }

  @Override
  public void close() {}

  /** What a configuration names. */
  public static final class Builder implements Interceptor.Builder {
    @Override
    public void configure(Context context) {}

    @Override
    public Interceptor build() {
      return new ChunkCheck();
    }
  }
}
