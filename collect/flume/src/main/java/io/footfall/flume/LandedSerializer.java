package io.footfall.flume;

import io.footfall.collect.LandedFormat;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.flume.Context;
import org.apache.flume.Event;
import org.apache.flume.serialization.EventSerializer;

/** Has Flume's HDFS sink write the landed format. */
public final class LandedSerializer implements EventSerializer {
  private final OutputStream out;

  LandedSerializer(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(Event event) throws IOException {
    out.write(LandedFormat.encode(ChunkEvents.toChunk(event)));
  }

  /** A record must not follow a torn one. */
  @Override
  public boolean supportsReopen() {
    return false;
  }

  @Override
  public void afterCreate() {}

  @Override
  public void afterReopen() {}

  @Override
  public void flush() {}

  @Override
  public void beforeClose() {}

  /** What a configuration names. */
  public static final class Builder implements EventSerializer.Builder {
    @Override
    public EventSerializer build(Context context, OutputStream out) {
      return new LandedSerializer(out);
    }
  }
}
