package io.footfall.mapreduce;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import io.footfall.clean.Cleaner;
import io.footfall.steps.LineBlock;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A record of the cleaning job's input: consecutive new lines of one log. */
final class NewLines implements Writable {
  private static final Gson JSON = new Gson();

  private final LineBlock block;
  private Cleaner.@Nullable Log log;

  NewLines() {
    this(new LineBlock(), null);
  }

  NewLines(LineBlock block, Cleaner.@Nullable Log log) {
    this.block = block;
    this.log = log;
  }

  void emptyInto(Cleaner cleaner) throws IOException {
    block.emptyInto(cleaner, requireNonNull(log));
  }

  @Override
  public void write(DataOutput out) throws IOException {
    Text.writeString(out, JSON.toJson(log));
    block.emptyInto(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    log = JSON.fromJson(Text.readString(in), Cleaner.Log.class);
    block.fillFrom(in);
  }
}
