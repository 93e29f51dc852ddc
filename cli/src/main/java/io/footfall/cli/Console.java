package io.footfall.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.Map;

/**
 * What a command has of the world besides its arguments.
 *
 * @param showsProgress whether {@code err} is a terminal
 */
record Console(
    PrintWriter out,
    PrintWriter err,
    boolean showsProgress,
    Map<String, String> environment,
    int threads) {
  /** About what one thread's batches and sort need at their worst. */
  private static final long MEMORY_PER_THREAD = 256 << 20;

  static Console ofProcess() {
    Runtime runtime = Runtime.getRuntime();
    long threads = Math.min(runtime.availableProcessors(), runtime.maxMemory() / MEMORY_PER_THREAD);
    // Java cannot tell whether standard error is a terminal, so the launcher says.
    return new Console(
        writer(FileDescriptor.out),
        writer(FileDescriptor.err),
        Boolean.getBoolean("footfall.terminal"),
        System.getenv(),
        (int) Math.max(1, threads));
  }

  /** Prints a line of the result at once. It may hold a stranger's text. */
  void say(String line) {
    out.println(Printable.of(line));
    out.flush();
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, UTF_8);
  }
}
