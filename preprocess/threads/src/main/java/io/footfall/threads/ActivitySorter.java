package io.footfall.threads;

import com.google.common.collect.Iterators;
import io.footfall.clickstream.Activity;
import io.footfall.clickstream.ActivityCodec;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts activities in bounded memory, by way of sorted runs on disk when they do not fit. */
final class ActivitySorter implements Closeable {
  private static final int BUFFER = 1 << 16;

  private final Path scratch;
  private final long memoryBytes;
  private final List<Activity> held = new ArrayList<>();
  private final List<Run> runs = new ArrayList<>();
  private long heldBytes;

  ActivitySorter(Path scratch, long memoryBytes) {
    this.scratch = scratch;
    this.memoryBytes = memoryBytes;
  }

  void addAll(List<Activity> activities) throws IOException {
    for (Activity activity : activities) {
      held.add(activity);
      heldBytes += weight(activity);
      if (heldBytes > memoryBytes) {
        spill();
      }
    }
  }

  Iterator<Activity> sorted() {
    sortHeld();
    List<Iterator<Activity>> sources = new ArrayList<>(runs);
    sources.add(held.iterator());
    return runs.isEmpty() ? held.iterator() : Iterators.mergeSorted(sources, Activity.ORDER);
  }

  @Override
  public void close() throws IOException {
    for (Run run : runs) {
      run.in.close();
    }
  }

  /** An upper estimate, since most texts are shared between views. */
  private static long weight(Activity activity) {
    return activity instanceof Activity.View view
        ? 120L
            + view.page().length()
            + view.ip().length()
            + length(view.query())
            + length(view.referrer())
        : 40;
  }

  private static int length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }

  private void sortHeld() {
    held.sort(Activity.ORDER);
  }

  private void spill() throws IOException {
    sortHeld();
    Path file = Files.createTempFile(scratch, "run-", "");
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), BUFFER))) {
      for (Activity activity : held) {
        ActivityCodec.write(activity, out);
      }
    }
    runs.add(new Run(file, held.size()));
    held.clear();
    heldBytes = 0;
  }

  private static final class Run implements Iterator<Activity> {
    private final DataInputStream in;
    private int left;

    Run(Path file, int count) throws IOException {
      this.in =
          new DataInputStream(
              new BufferedInputStream(
                  Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE), BUFFER));
      this.left = count;
    }

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public Activity next() {
      left--;
      try {
        return ActivityCodec.read(in);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
