package io.footfall.store;

import com.google.gson.TypeAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import io.footfall.store.Manifest.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition as {@code [generation, version, stamp, shared, file...]}. A year has ten thousand of
 * them, and every command reads them all, which as objects takes twice as long.
 */
final class PartitionJson extends TypeAdapter<Partition> {
  @Override
  public void write(JsonWriter out, Partition partition) throws IOException {
    out.beginArray()
        .value(partition.generation())
        .value(partition.version())
        .value(partition.stamp())
        .value(partition.shared());
    for (String file : partition.files()) {
      out.value(file);
    }
    out.endArray();
  }

  @Override
  public Partition read(JsonReader in) throws IOException {
    in.beginArray();
    long generation = in.nextLong();
    long version = in.nextLong();
    String stamp = in.nextString();
    boolean shared = in.nextBoolean();
    List<String> files = new ArrayList<>();
    while (in.hasNext()) {
      files.add(in.nextString());
    }
    in.endArray();
    return new Partition(generation, version, stamp, files, shared);
  }
}
