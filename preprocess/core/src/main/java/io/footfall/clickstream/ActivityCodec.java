package io.footfall.clickstream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.footfall.clickstream.Activity.Tally;
import io.footfall.clickstream.Activity.View;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Activities as bytes, for a sort that does not fit in memory. They never outlive a run. */
public final class ActivityCodec {
  private ActivityCodec() {}

  public static void write(Activity activity, DataOutput out) throws IOException {
    out.writeBoolean(activity instanceof View);
    out.writeLong(activity.visitorId());
    if (activity instanceof View view) {
      out.writeLong(view.epochSecond());
      write(view.page(), out);
      write(view.query(), out);
      write(view.referrer(), out);
      out.writeBoolean(view.internal());
      write(view.ip(), out);
      write(view.country(), out);
      write(view.browser(), out);
      write(view.os(), out);
      write(view.device(), out);
    } else if (activity instanceof Tally tally) {
      write(tally.site(), out);
      out.writeInt(tally.hits());
      out.writeInt(tally.botHits());
    }
  }

  public static Activity read(DataInput in) throws IOException {
    if (!in.readBoolean()) {
      return new Tally(in.readLong(), requireNonNull(text(in)), in.readInt(), in.readInt());
    }
    return new View(
        in.readLong(),
        in.readLong(),
        requireNonNull(text(in)),
        text(in),
        text(in),
        in.readBoolean(),
        requireNonNull(text(in)),
        text(in),
        text(in),
        text(in),
        requireNonNull(text(in)));
  }

  // DataOutput's own writeUTF stops at 64 KiB, and a path can be longer.
  private static void write(@Nullable String text, DataOutput out) throws IOException {
    byte[] bytes = text == null ? new byte[0] : text.getBytes(UTF_8);
    out.writeInt(text == null ? -1 : bytes.length);
    out.write(bytes);
  }

  private static @Nullable String text(DataInput in) throws IOException {
    int length = in.readInt();
    if (length < 0) {
      return null;
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }
}
