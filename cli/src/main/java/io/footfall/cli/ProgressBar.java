package io.footfall.cli;

import static java.util.Objects.requireNonNull;

import io.footfall.Printable;
import io.footfall.Progress;
import io.footfall.figures.Quantities;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Progress on one line of a terminal, redrawn in place. Elsewhere only notices are written. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final String ERASE_LINE = "\r\033[K";
  private static final int WIDTH = 20;
  private static final long REDRAW_MILLIS = 200;

  /** A stage of the work, and how far it is. */
  record Stage(String name, long total, boolean countsBytes, long startNanos, LongAdder done) {
    String describe(long nowNanos) {
      long steps = done.sum();
      double seconds = (nowNanos - startNanos) / 1e9;
      StringJoiner line = new StringJoiner("  ").add(String.format(Locale.US, "%-10s", name));
      if (total > 0) {
        // A live log can grow past the size that it had at the start.
        double part = Math.min(1, (double) steps / total);
        int filled = (int) (part * WIDTH);
        line.add("[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "]");
        line.add(String.format(Locale.US, "%3d%%", (int) (part * 100)));
      }
      if (countsBytes && steps > 0) {
        line.add(Quantities.size(steps)).add(Quantities.size((long) (steps / seconds)) + "/s");
        if (steps < total) {
          line.add(
              Quantities.duration((long) Math.ceil(seconds * (total - steps) / steps)) + " left");
        }
      }
      return line.toString();
    }
  }

  private final PrintWriter err;
  private final @Nullable ScheduledExecutorService timer;
  private volatile @Nullable Stage stage;

  @SuppressWarnings("FutureReturnValueIgnored") // drawing has no result, and must not fail a run
  ProgressBar(Console console) {
    err = console.err();
    timer = console.showsProgress() ? Executors.newSingleThreadScheduledExecutor() : null;
    if (timer != null) {
      timer.scheduleAtFixedRate(this::draw, REDRAW_MILLIS, REDRAW_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  @Override
  public void begin(String name, long steps) {
    stage = new Stage(name, steps, false, System.nanoTime(), new LongAdder());
  }

  @Override
  public void beginBytes(String name, long bytes) {
    stage = new Stage(name, bytes, true, System.nanoTime(), new LongAdder());
  }

  @Override
  public void advance(long steps) {
    requireNonNull(stage).done().add(steps);
  }

  @Override
  public synchronized void notice(String sentence) {
    write(Printable.of(sentence) + System.lineSeparator());
  }

  @Override
  public synchronized void close() {
    stage = null;
    if (timer != null) {
      timer.shutdownNow();
      write("");
    }
  }

  private synchronized void draw() {
    Stage current = stage;
    if (current != null) {
      write(current.describe(System.nanoTime()));
    }
  }

  private void write(String text) {
    err.print(timer == null ? text : ERASE_LINE + text);
    err.flush();
  }
}
